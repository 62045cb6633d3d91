//! The rules for what stands between two numbers.

/// What the layout has before a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Break,
    NoBreak,
    Either,
}

/// The separators between two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    /// At least one of them ends a line.
    Break,
    /// Spaces and tabs only.
    BareSpace,
    /// One comma, with a digit after it.
    BareComma,
    Other,
}

impl Gap {
    /// This gap before a token that starts with `first`.
    #[inline(always)]
    pub fn before(self, first: char) -> Self {
        if self == Self::BareComma && !first.is_ascii_digit() {
            Self::Other
        } else {
            self
        }
    }
}

/// The ways to read an input that its lines so far allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Readings {
    pub by_lines: bool,
    pub one_line: bool,
    pub one_per_line: bool,
}

impl Readings {
    pub const ALL: Self = Self {
        by_lines: true,
        one_line: true,
        one_per_line: true,
    };
    pub const BY_LINES: Self = Self {
        by_lines: true,
        one_line: false,
        one_per_line: false,
    };

    #[inline(always)]
    pub fn any(self) -> bool {
        self.by_lines | self.one_line | self.one_per_line
    }
}

/// Which bare separators have been met. On one line, both together could be thousands, as in
/// `1 1,000`.
#[derive(Clone, Copy, Debug, Default)]
struct Bare {
    comma: bool,
    space: bool,
}

impl Bare {
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self {
            comma: self.comma | other.comma,
            space: self.space | other.space,
        }
    }

    #[inline(always)]
    fn has_both(self) -> bool {
        self.comma & self.space
    }
}

/// What the gaps so far say about the input's lines.
#[derive(Clone, Copy, Debug)]
pub struct Lines {
    pub readings: Readings,
    /// In the line of the first number. `None` until that line has ended.
    first_line: Option<Bare>,
    this_line: Bare,
}

impl Lines {
    pub fn new(readings: Readings) -> Self {
        Self {
            readings,
            first_line: None,
            this_line: Bare::default(),
        }
    }

    #[inline(always)]
    pub fn pass(&mut self, gap: Gap, wanted: Wanted) {
        let is_break = gap == Gap::Break;
        self.readings.by_lines &= wanted
            != if is_break {
                Wanted::NoBreak
            } else {
                Wanted::Break
            };
        self.readings.one_line &= !is_break;
        self.readings.one_per_line &= is_break;
        match gap {
            Gap::Break => {
                self.first_line.get_or_insert(self.this_line);
                self.this_line = Bare::default();
            }
            Gap::BareSpace => self.this_line.space = true,
            Gap::BareComma => self.this_line.comma = true,
            Gap::Other => {}
        }
    }

    #[inline(always)]
    pub fn is_ambiguous(&self) -> bool {
        self.this_line.has_both()
    }

    /// Whether there is nothing to report or to remember about the gaps since `earlier`.
    #[inline(always)]
    pub fn is_uneventful_since(&self, earlier: &Self) -> bool {
        self.readings.any()
            && self.readings.by_lines == earlier.readings.by_lines
            && !self.is_ambiguous()
    }

    /// The state after a text that was read on its own, or `None` if that has an event in this
    /// place.
    pub fn followed_by(self, later: Self) -> Option<Self> {
        let joint_line = self
            .this_line
            .or(later.first_line.unwrap_or(later.this_line));
        let joined = Self {
            readings: Readings {
                by_lines: self.readings.by_lines && later.readings.by_lines,
                one_line: self.readings.one_line && later.readings.one_line,
                one_per_line: self.readings.one_per_line && later.readings.one_per_line,
            },
            first_line: self.first_line.or(later.first_line.map(|_| joint_line)),
            this_line: if later.first_line.is_some() {
                later.this_line
            } else {
                joint_line
            },
        };
        Some(joined).filter(|joined| joined.is_uneventful_since(&self) && !joint_line.has_both())
    }
}
