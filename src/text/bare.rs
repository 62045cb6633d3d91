//! A list with no count. Whatever is skipped in it would renumber every later city, so nothing that
//! could be one of its cells ever is.

use super::title::Opening;
use super::tokens::{Tokens, is_line_end, is_mark, is_separator};
use super::{Flaw, Position, ReadError, Spelling, Spot, spelling};

/// This much of a list shows whether it is a column, and whether its first line is a header.
const PREVIEW_BYTES: usize = 256;

/// What programs and people write for a missing number.
const MISSING_VALUES: [&str; 15] = [
    "",
    "-",
    "?",
    "\\n",
    "<na>",
    "inf",
    "missing",
    "n/a",
    "na",
    "nan",
    "nil",
    "none",
    "null",
    "root",
    "undefined",
];

/// Whether a cell holds a missing value, or a spreadsheet's error such as `#REF!` or `Err:502`.
pub fn is_missing_value(cell: &str) -> bool {
    let cell = cell.trim().trim_matches('"');
    // In every language, an error is in capitals. A comment has a space or small letters.
    let is_error = cell.strip_prefix('#').is_some_and(|name| {
        let has_small_letters = name.contains(char::is_lowercase);
        !name.is_empty() && !name.starts_with(' ') && !has_small_letters
    });
    is_error
        || cell.starts_with("Err:")
        || MISSING_VALUES
            .iter()
            .any(|word| cell.eq_ignore_ascii_case(word))
}

/// The separators since the last token, counted as the borders of cells.
#[derive(Clone, Copy, Debug, Default)]
pub struct Borders {
    starts_input: bool,
    /// All line ends but carriage returns.
    line_feeds: u32,
    carriage_returns: u32,
    /// Commas and semicolons.
    marks: u32,
    marks_in_line: u32,
    tabs_in_line: u32,
}

impl Borders {
    /// The start of an input counts as the end of a line.
    pub fn at_start() -> Self {
        Self {
            starts_input: true,
            ..Self::default()
        }
    }

    #[inline(always)]
    pub fn add(&mut self, separator: char) {
        if is_line_end(separator) {
            self.carriage_returns += u32::from(separator == '\r');
            self.line_feeds += u32::from(separator != '\r');
            self.marks_in_line = 0;
            self.tabs_in_line = 0;
        } else if is_mark(separator) {
            self.marks += 1;
            self.marks_in_line += 1;
        } else if separator == '\t' {
            self.tabs_in_line += 1;
        }
    }

    /// Carriage returns count only where no line feed follows them, since Windows tools write CR CR
    /// LF.
    fn line_ends(self) -> u32 {
        let written = if self.line_feeds > 0 {
            self.line_feeds
        } else {
            self.carriage_returns
        };
        written + u32::from(self.starts_input)
    }

    /// The empty cell between two numbers of a list, if there is one.
    #[inline(always)]
    pub fn empty_cell(self, is_bracketed: bool) -> Option<EmptyCell> {
        let is_in_line = match self.line_ends() {
            0 => self.marks > 1 || self.marks == 0 && self.tabs_in_line > 1,
            1 if is_bracketed => self.marks > 1,
            1 => self.marks_in_line > 0,
            line_ends => return Some(EmptyCell::LinesAbove(line_ends - 1)),
        };
        is_in_line.then_some(EmptyCell::InLine)
    }

    /// The empty cell before the first number, if there is one. Only a column's cells are lines.
    fn empty_first_cell(self, form: Form) -> Option<EmptyCell> {
        match form {
            Form::Column => self.empty_cell(false),
            Form::Row => (self.marks_in_line + self.tabs_in_line > 0).then_some(EmptyCell::InLine),
            Form::Bracketed => (self.marks > 0).then_some(EmptyCell::InLine),
        }
    }
}

/// Where an empty cell stands, seen from the number after it.
#[derive(Clone, Copy, Debug)]
pub enum EmptyCell {
    InLine,
    LinesAbove(u32),
}

impl EmptyCell {
    /// The fault, with the cursor at the number after the cell.
    #[cold]
    pub fn fault(self, tokens: &Tokens) -> ReadError {
        let number = tokens.spot(String::new());
        Spot {
            position: self.position_from(number.position),
            ..number
        }
        .with(Flaw::EmptyCell)
    }

    fn position_from(self, number: Position) -> Position {
        match self {
            Self::InLine => number.one_left(),
            Self::LinesAbove(lines) => number.lines_up(lines.into()),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Column,
    Row,
    Bracketed,
}

/// Moves to the first number, and tells whether the list is in brackets.
pub fn open(tokens: &mut Tokens, opening: &Opening) -> Result<bool, ReadError> {
    let is_bracketed = tokens.skip_gap()? == Some('[');
    if is_bracketed {
        tokens.skip_words(1);
    }
    if tokens.skip_gap()?.is_none() {
        return Ok(is_bracketed);
    }
    let preview = String::from_utf8_lossy(tokens.peek_bytes(PREVIEW_BYTES)?).into_owned();
    let mut lines = preview
        .split(is_line_end)
        .map(|line| line.trim_matches(is_separator));
    let first_line = lines.next().unwrap_or_default();
    let form = match (is_bracketed, first_line.contains(is_separator)) {
        (true, _) => Form::Bracketed,
        (false, true) => Form::Row,
        (false, false) => Form::Column,
    };
    // Below the names of several columns, even a single line is a row of a table.
    if opening.names_columns && !is_bracketed {
        return Err(tokens.spot_of_line()?.with(Flaw::Columns));
    }
    // A fence shows where the list begins, so nothing above it is a cell.
    if let Some(cell) = opening
        .possible_cell
        .as_ref()
        .filter(|_| form == Form::Column && !opening.is_fenced)
    {
        return Err(cell.clone().with(Flaw::SecondHeader));
    }
    if let Some(cell) = tokens.borders.empty_first_cell(form) {
        return Err(cell.fault(tokens));
    }
    let second_line = lines.find(|line| !line.is_empty()).unwrap_or_default();
    if form == Form::Column && opening.title.is_none() && heads_floats(first_line, second_line) {
        return Err(tokens.fault_in_token(Flaw::NumberAsHeader));
    }
    Ok(is_bracketed)
}

/// Whether the first line is plain digits above a float, as pandas writes a column that has no
/// name.
fn heads_floats(first_line: &str, second_line: &str) -> bool {
    let unsigned = second_line.trim_start_matches('-');
    let is_float =
        unsigned.contains('.') && spelling::parse(unsigned.as_bytes(), Spelling::Whole).is_ok();
    is_float && first_line.bytes().all(|byte| byte.is_ascii_digit())
}
