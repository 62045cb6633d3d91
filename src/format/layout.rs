//! The numbers of an input, line by line, and what it asks.

use std::fmt;
use std::ops::Range;

use super::{LayoutError, Question};
use crate::engine::Steps;

/// A single number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name {
    Cities,
    Queries,
    Start,
    /// A second city.
    Goal,
    Steps,
    Base,
    Exponent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum List {
    Successors,
    /// The successors of all cities but the first, which is a root.
    Parents,
    Weights,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Name(Name),
    Literal(u64),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    Numbers(Vec<Item>),
    List(List),
}

/// A value that the layout gives, and the input does not.
#[derive(Clone, Debug)]
pub struct Fixed {
    pub name: Name,
    /// A city is numbered as in the input.
    pub value: Steps,
    /// Where it stands in the notation.
    pub span: Range<usize>,
}

/// Where a name gets its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Absent,
    Fixed,
    /// A line before the queries, so it holds for all of them.
    Head,
    Query {
        column: usize,
    },
}

#[derive(Clone, Debug)]
pub struct Layout {
    pub notation: String,
    /// The lines before the queries.
    pub head: Vec<Line>,
    /// The line of one query. Empty without `m`.
    pub query: Vec<Item>,
    pub fixed: Vec<Fixed>,
    /// Empty if none is written and the default lacks a step count. Such a layout still describes an input.
    pub questions: Vec<Question>,
}

impl Name {
    pub const ALL: [Self; 7] =
        [Self::Cities, Self::Queries, Self::Start, Self::Goal, Self::Steps, Self::Base, Self::Exponent];
    pub const OF_CITIES: [Self; 2] = [Self::Start, Self::Goal];
    pub const OF_STEPS: [Self; 3] = [Self::Steps, Self::Base, Self::Exponent];

    pub fn word(self) -> &'static str {
        match self {
            Self::Cities => "n",
            Self::Queries => "m",
            Self::Start => "S",
            Self::Goal => "E",
            Self::Steps => "t",
            Self::Base => "t1",
            Self::Exponent => "t2",
        }
    }
}

impl List {
    pub const ALL: [Self; 3] = [Self::Successors, Self::Parents, Self::Weights];

    pub fn word(self) -> &'static str {
        match self {
            Self::Successors => "a",
            Self::Parents => "p",
            Self::Weights => "w",
        }
    }

    /// The city that its first number belongs to.
    pub fn first_city(self) -> usize {
        usize::from(self == Self::Parents)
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

/// A line of numbers in the notation, such as `S t`.
pub fn spell(items: &[Item]) -> String {
    items.iter().map(Item::to_string).collect::<Vec<_>>().join(" ")
}

impl Layout {
    pub fn source(&self, name: Name) -> Source {
        let item = Item::Name(name);
        if let Some(column) = self.query.iter().position(|&other| other == item) {
            Source::Query { column }
        } else if self.head.iter().any(|line| matches!(line, Line::Numbers(items) if items.contains(&item))) {
            Source::Head
        } else if self.fixed.iter().any(|fixed| fixed.name == name) {
            Source::Fixed
        } else {
            Source::Absent
        }
    }

    pub fn has(&self, name: Name) -> bool {
        self.source(name) != Source::Absent
    }

    /// Whether the name's value is written in the input.
    pub fn reads(&self, name: Name) -> bool {
        matches!(self.source(name), Source::Head | Source::Query { .. })
    }

    pub fn has_steps(&self) -> bool {
        self.has(Name::Steps) || self.has(Name::Base)
    }

    pub fn reads_steps(&self) -> bool {
        Name::OF_STEPS.into_iter().any(|name| self.reads(name))
    }

    pub fn has_steps_in_queries(&self) -> bool {
        Name::OF_STEPS.into_iter().any(|name| self.query.contains(&Item::Name(name)))
    }

    pub fn has_queries(&self) -> bool {
        !self.query.is_empty()
    }

    pub fn has_list(&self, list: List) -> bool {
        self.head.contains(&Line::List(list))
    }

    /// Whether the input is one list with no count before it.
    pub fn is_bare(&self) -> bool {
        !self.has(Name::Cities)
    }

    pub fn asks(&self, question: Question) -> bool {
        self.questions.contains(&question)
    }

    /// How many walks an input of this size asks about: its queries, or one, or one from every city.
    pub fn walks(&self, cities: usize, queries: usize) -> usize {
        match (self.has_queries(), self.has(Name::Start)) {
            (true, _) => queries,
            (false, true) => 1,
            (false, false) => cities,
        }
    }

    /// How many numbers stand before this city's successor.
    pub fn numbers_before_successor(&self, city: usize, cities: usize) -> usize {
        let mut numbers = 0;
        for line in &self.head {
            match line {
                Line::Numbers(items) => numbers += items.len(),
                Line::List(List::Weights) => numbers += cities,
                Line::List(list) => return numbers + city - list.first_city(),
            }
        }
        unreachable!("a layout has successors or parents")
    }

    /// How many numbers the answer about one walk has.
    pub fn values(&self) -> usize {
        self.questions.iter().map(|question| question.values()).sum()
    }

    /// No weights have a least or a greatest.
    pub fn refuses_zero_steps(&self) -> bool {
        self.asks(Question::Min) || self.asks(Question::Max)
    }

    /// A sum of more weights might not fit 128 bits.
    pub fn refuses_large_steps(&self) -> bool {
        self.asks(Question::Sum)
    }

    /// Whether all questions have an answer for this step count.
    pub fn admits(&self, steps: &Steps) -> bool {
        match steps.value() {
            Some(0) => !self.refuses_zero_steps(),
            Some(_) => true,
            None => !self.refuses_large_steps(),
        }
    }

    /// The lines of an input in the notation, for the help.
    pub fn describe_lines(&self) -> Vec<String> {
        let head = self.head.iter().map(|line| match line {
            Line::Numbers(items) => spell(items),
            Line::List(list) => format!("{0}_{1} ... {0}_n", list.word(), list.first_city() + 1),
        });
        head.chain(self.has_queries().then(|| format!("m lines `{}`", spell(&self.query)))).collect()
    }

    /// The same layout with another value for its fixed t.
    pub fn with_fixed_steps(&self, steps: Steps) -> Self {
        let mut layout = self.clone();
        let fixed = layout.fixed.iter_mut().find(|fixed| fixed.name == Name::Steps);
        fixed.expect("the layout has a fixed t").value = steps;
        layout
    }

    /// Fails if there is no question to answer.
    pub fn require_question(&self) -> Result<(), LayoutError> {
        if self.questions.is_empty() { Err(LayoutError::without_question(self)) } else { Ok(()) }
    }

    /// Fails if a fixed city is below the first city's number.
    pub fn require_cities_from(&self, origin: u32) -> Result<(), LayoutError> {
        let is_too_low = |fixed: &&Fixed| {
            Name::OF_CITIES.contains(&fixed.name)
                && fixed.value.value().is_some_and(|city| city < origin.into())
        };
        self.fixed.iter().find(is_too_low).map_or(Ok(()), |fixed| Err(LayoutError::below_origin(self, fixed)))
    }
}
