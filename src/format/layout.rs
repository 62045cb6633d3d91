//! The numbers of an input, line by line, and what it asks.

use std::fmt;
use std::ops::Range;

use crate::number::Number;
use crate::question::{Need, Question, Role, StepRule, Topic};

/// What a number of the input is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name {
    Cases,
    Cities,
    Queries,
    Start,
    /// A second city.
    Goal,
    Steps,
    Base,
    Exponent,
    Successor,
    /// The successor of any city but the first, which is a root.
    Parent,
    Weight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Name(Name),
    Literal(u64),
}

/// How often a line's items come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeat {
    Once,
    /// For each city, all on one line.
    Across,
    /// On a line for each city.
    Down,
    EachQuery,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub items: Vec<Item>,
    pub repeat: Repeat,
}

/// A value that the layout gives, and the input does not.
#[derive(Clone, Debug)]
pub struct Fixed {
    pub name: Name,
    /// A city is numbered as in the input.
    pub value: Number,
    /// Where it stands in the notation.
    pub span: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub notation: String,
    /// Whether a count of cases comes first.
    pub has_cases: bool,
    /// The lines of one case.
    pub lines: Vec<Line>,
    pub fixed: Vec<Fixed>,
    /// Empty if none is written and the default lacks a step count. Such a layout still describes
    /// an input.
    pub questions: Vec<&'static Question>,
    /// Whether the notation has `->`.
    pub is_question_written: bool,
}

/// The counts of a case, as far as they are known.
#[derive(Clone, Copy, Debug, Default)]
pub struct Size {
    pub cities: Option<usize>,
    pub queries: usize,
}

/// Where one number of a case stands.
#[derive(Clone, Copy, Debug)]
pub struct Place<'a> {
    pub line: &'a Line,
    pub row: usize,
    pub column: usize,
}

impl Name {
    pub const ALL: [Self; 11] = [
        Self::Cases,
        Self::Cities,
        Self::Queries,
        Self::Start,
        Self::Goal,
        Self::Steps,
        Self::Base,
        Self::Exponent,
        Self::Successor,
        Self::Parent,
        Self::Weight,
    ];
    pub const OF_STEPS: [Self; 3] = [Self::Steps, Self::Base, Self::Exponent];

    pub fn word(self) -> &'static str {
        match self {
            Self::Cases => "T",
            Self::Cities => "n",
            Self::Queries => "m",
            Self::Start => "S",
            Self::Goal => "E",
            Self::Steps => "t",
            Self::Base => "t1",
            Self::Exponent => "t2",
            Self::Successor => "a",
            Self::Parent => "p",
            Self::Weight => "w",
        }
    }

    /// `None` unless it is a value of a walk.
    #[inline]
    pub fn role(self) -> Option<Role> {
        match self {
            Self::Start => Some(Role::Start),
            Self::Goal => Some(Role::Goal),
            Self::Steps | Self::Base => Some(Role::Base),
            Self::Exponent => Some(Role::Exponent),
            Self::Cases
            | Self::Cities
            | Self::Queries
            | Self::Successor
            | Self::Parent
            | Self::Weight => None,
        }
    }

    pub fn is_list(self) -> bool {
        matches!(self, Self::Successor | Self::Parent | Self::Weight)
    }
}

impl Item {
    #[inline]
    pub fn role(self) -> Option<Role> {
        match self {
            Self::Name(name) => name.role(),
            Self::Literal(_) => None,
        }
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => f.write_str(name.word()),
            Self::Literal(number) => write!(f, "{number}"),
        }
    }
}

impl Line {
    #[inline]
    pub fn has(&self, name: Name) -> bool {
        self.items.contains(&Item::Name(name))
    }

    /// The city that the first row of a list belongs to.
    #[inline]
    pub fn first_city(&self) -> usize {
        usize::from(self.has(Name::Parent))
    }

    /// A bare list is endless until it has ended.
    #[inline]
    pub fn rows(&self, size: Size) -> usize {
        match self.repeat {
            Repeat::Once => 1,
            Repeat::Across | Repeat::Down => size
                .cities
                .map_or(usize::MAX, |cities| cities - self.first_city()),
            Repeat::EachQuery => size.queries,
        }
    }

    /// The items of one row in the notation, such as `S t` or `a_i w_i`.
    pub fn spell(&self) -> String {
        let suffix = if self.repeat == Repeat::Down {
            "_i"
        } else {
            ""
        };
        let words: Vec<String> = self
            .items
            .iter()
            .map(|item| format!("{item}{suffix}"))
            .collect();
        words.join(" ")
    }

    fn describe(&self) -> String {
        match (self.repeat, self.first_city()) {
            (Repeat::Once, _) => self.spell(),
            (Repeat::Across, first) => format!("{0}_{1} ... {0}_n", self.spell(), first + 1),
            (Repeat::Down, 0) => format!("n lines `{}`", self.spell()),
            (Repeat::Down, _) => format!("n - 1 lines `{}`", self.spell()),
            (Repeat::EachQuery, _) => format!("m lines `{}`", self.spell()),
        }
    }
}

impl Place<'_> {
    pub fn item(self) -> Item {
        self.line.items[self.column]
    }
}

impl Layout {
    /// Whether the name's value is written in the input.
    pub fn reads(&self, name: Name) -> bool {
        self.lines.iter().any(|line| line.has(name))
    }

    /// The name under which the input holds this role, if it does.
    pub fn name_of(&self, role: Role) -> Option<Name> {
        Name::ALL
            .into_iter()
            .find(|&name| name.role() == Some(role) && self.reads(name))
    }

    pub fn has(&self, name: Name) -> bool {
        self.reads(name) || self.fixed.iter().any(|fixed| fixed.name == name)
    }

    pub fn has_steps(&self) -> bool {
        self.has(Name::Steps) || self.has(Name::Base)
    }

    pub fn reads_steps(&self) -> bool {
        Name::OF_STEPS.into_iter().any(|name| self.reads(name))
    }

    /// Empty without `m`.
    #[inline]
    pub fn query_items(&self) -> &[Item] {
        self.lines
            .last()
            .filter(|line| line.repeat == Repeat::EachQuery)
            .map_or(&[], |line| &line.items)
    }

    #[inline]
    pub fn has_queries(&self) -> bool {
        !self.query_items().is_empty()
    }

    pub fn is_in_queries(&self, role: Role) -> bool {
        self.query_items()
            .iter()
            .any(|item| item.role() == Some(role))
    }

    /// The lines before the queries.
    #[inline]
    pub fn head(&self) -> &[Line] {
        &self.lines[..self.lines.len() - usize::from(self.has_queries())]
    }

    /// Whether the input is one list with no count before it.
    pub fn is_bare(&self) -> bool {
        !self.reads(Name::Cities)
    }

    /// The name of the list that makes the graph.
    pub fn graph_name(&self) -> Name {
        if self.reads(Name::Parent) {
            Name::Parent
        } else {
            Name::Successor
        }
    }

    pub fn has_topic(&self, topic: Topic) -> bool {
        self.questions
            .iter()
            .any(|question| question.topic == topic)
    }

    pub fn needs(&self, need: Need) -> bool {
        self.questions.iter().any(|question| question.need == need)
    }

    /// How many numbers the answer about one walk has.
    pub fn values(&self) -> usize {
        self.questions
            .iter()
            .map(|question| question.kinds.len())
            .sum()
    }

    pub fn step_rule(&self) -> StepRule {
        self.questions
            .iter()
            .fold(StepRule::ANY, |rule, question| rule.and(question.step_rule))
    }

    /// Whether both describe the same inputs.
    pub fn has_inputs_of(&self, other: &Self) -> bool {
        self.has_cases == other.has_cases && self.lines == other.lines
    }

    /// The lines of an input in words, for the help.
    pub fn describe_lines(&self) -> Vec<String> {
        let count = self.has_cases.then(|| "T, and then for each case:".into());
        count
            .into_iter()
            .chain(self.lines.iter().map(Line::describe))
            .collect()
    }

    /// The same layout with another value for its fixed t.
    pub fn with_fixed_steps(&self, steps: Number) -> Self {
        let mut layout = self.clone();
        let fixed = layout
            .fixed
            .iter_mut()
            .find(|fixed| fixed.name == Name::Steps);
        fixed.expect("the layout has a fixed t").value = steps;
        layout
    }

    /// Each line with the range of the case's numbers that it holds. Every position follows from
    /// this.
    pub fn extents(&self, size: Size) -> impl Iterator<Item = (&Line, Range<u64>)> {
        let mut end = 0u64;
        self.lines.iter().map(move |line| {
            let start = end;
            end = start
                .saturating_add((line.rows(size) as u64).saturating_mul(line.items.len() as u64));
            (line, start..end)
        })
    }

    /// The place of the number that has so many of its case before it, or `None` past the case's
    /// end.
    pub fn place(&self, size: Size, numbers_before: u64) -> Option<Place<'_>> {
        let (line, numbers) = self
            .extents(size)
            .find(|(_, numbers)| numbers.contains(&numbers_before))?;
        let index = (numbers_before - numbers.start) as usize;
        Some(Place {
            line,
            row: index / line.items.len(),
            column: index % line.items.len(),
        })
    }

    /// How many numbers of a case stand before a name's value for one city or query.
    pub fn numbers_before(&self, size: Size, name: Name, index: usize) -> u64 {
        let (line, numbers) = self
            .extents(size)
            .find(|(line, _)| line.has(name))
            .expect("the input holds the name");
        let row = if line.repeat == Repeat::Once {
            0
        } else {
            index.saturating_sub(line.first_city())
        };
        let column = line
            .items
            .iter()
            .take_while(|&&item| item != Item::Name(name))
            .count();
        numbers.start + (row * line.items.len() + column) as u64
    }

    pub fn numbers_in_case(&self, size: Size) -> u64 {
        self.extents(size)
            .last()
            .map_or(0, |(_, numbers)| numbers.end)
    }
}
