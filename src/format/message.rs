//! Faults in an input, worded in the problem's own terms when they are shown.

use std::{fmt, io};

use super::layout::{Line, Place};
use super::read::Progress;
use super::{Item, Name, Problem, Repeat};
use crate::text::{Fault, Field, Flaw, Misspelling, ParseStepsError, Position, ReadError};

const BINARY_FILE: &str =
    "this is a binary file, or UTF-16 without a byte order mark; save it as plain UTF-8 text";

/// An invalid input's message starts with its position, so it follows the name of the source and a
/// colon.
#[derive(Debug, thiserror::Error)]
pub enum InputError {
    #[error("cannot read: {0}")]
    Io(io::Error),
    #[error("{0}")]
    Invalid(Box<Invalid>),
    /// It can be read, but breaks a promise on which the problem's model relies.
    #[error("{0}")]
    Unanswerable(String),
}

#[derive(Debug)]
pub enum Cause {
    Read(ReadError),
    /// The case has too few cities for one that the layout fixes.
    NoFixedCity {
        name: Name,
        city: u64,
    },
}

impl From<ReadError> for Cause {
    fn from(error: ReadError) -> Self {
        Self::Read(error)
    }
}

#[derive(Debug)]
pub struct Invalid {
    pub(super) cause: Cause,
    pub(super) problem: Problem,
    pub(super) progress: Progress,
    /// A title that was skipped.
    pub(super) title: Option<String>,
    /// The input, if another format might accept it.
    pub whole_text: Option<Vec<u8>>,
    /// The name of one that does.
    pub other_format: Option<String>,
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (position, message, hint) = match &self.cause {
            Cause::Read(ReadError::Text(fault)) => {
                (fault.spot.position, self.describe(fault), self.hint(fault))
            }
            Cause::Read(ReadError::Io(error)) => (Position::default(), error.to_string(), None),
            Cause::NoFixedCity { name, city } => {
                (Position::default(), self.no_fixed_city(*name, *city), None)
            }
        };
        let Progress { begun, cases, .. } = self.progress;
        match begun.checked_sub(1) {
            Some(index) => write!(
                f,
                "{position}: {}",
                self.problem
                    .naming_case(index, cases.unwrap_or(0), &message)
            )?,
            None => write!(f, "{position}: {message}")?,
        }
        let own = &self.problem.label;
        let other = self.other_format.as_ref().map(|other| {
            format!("this is laid out as a {other} input; use `{other}` in place of `{own}`")
        });
        if let Some(hint) = other.or(hint) {
            write!(f, "\nhint: {hint}")?;
        }
        if let Some(title) = &self.title {
            write!(
                f,
                "\nnote: `{title}` was skipped as a title; remove it, and write any header as bare numbers"
            )?;
        }
        Ok(())
    }
}

/// What stands at some count of numbers into the input.
#[derive(Clone, Copy)]
enum Expected<'a> {
    CaseCount,
    Number(Place<'a>),
    End,
}

impl Expected<'_> {
    fn item(self) -> Option<Item> {
        match self {
            Self::CaseCount => Some(Item::Name(Name::Cases)),
            Self::Number(place) => Some(place.item()),
            Self::End => None,
        }
    }

    fn is(self, names: &[Name]) -> bool {
        matches!(self.item(), Some(Item::Name(name)) if names.contains(&name))
    }
}

const SUCCESSORS: &[Name] = &[Name::Successor, Name::Parent];

impl Invalid {
    fn wanted_at(&self, numbers_before: u64) -> Expected<'_> {
        let Progress {
            begun,
            case_start,
            size,
            ..
        } = self.progress;
        let layout = &self.problem.layout;
        match numbers_before.checked_sub(case_start) {
            _ if layout.has_cases && numbers_before == 0 => Expected::CaseCount,
            Some(index) if begun > 0 || !layout.has_cases => layout
                .place(size, index)
                .map_or(Expected::End, Expected::Number),
            _ => Expected::End,
        }
    }

    fn no_fixed_city(&self, name: Name, city: u64) -> String {
        let number = city + u64::from(self.problem.origin);
        let found = self.progress.size.cities.unwrap_or(0);
        let cities = self.problem.nouns.cities;
        format!(
            "expected at least {} {cities}, since the layout has {}={number}, but found {found}",
            city + 1,
            name.word()
        )
    }

    fn name(&self, wanted: Expected) -> String {
        let place = match wanted {
            Expected::CaseCount => return "the number of cases".into(),
            Expected::End => return format!("the input to end {}", self.last_part()),
            Expected::Number(place) => place,
        };
        let item = self.noun_of(place.item());
        match place.line.repeat {
            Repeat::Once => format!("the {item}"),
            Repeat::Across | Repeat::Down => format!("the {item} of {}", self.city(place)),
            Repeat::EachQuery => format!("the {item} of {}", self.query(place.row)),
        }
    }

    fn noun_of(&self, item: Item) -> String {
        let nouns = self.problem.nouns;
        match item {
            Item::Literal(number) => format!("number {number}"),
            Item::Name(Name::Cases) => "number of cases".into(),
            Item::Name(Name::Cities) => format!("number of {}", nouns.cities),
            Item::Name(Name::Queries) => "number of queries".into(),
            Item::Name(Name::Start) => "start".into(),
            Item::Name(Name::Goal) => format!("second {} E", nouns.city),
            Item::Name(Name::Steps) => "step count".into(),
            Item::Name(Name::Base) => "base t1".into(),
            Item::Name(Name::Exponent) => "exponent t2".into(),
            Item::Name(Name::Successor) => "successor".into(),
            Item::Name(Name::Parent) => "parent".into(),
            Item::Name(Name::Weight) => "weight".into(),
        }
    }

    fn city(&self, place: Place) -> String {
        format!(
            "{} {}",
            self.problem.nouns.city,
            place.row + place.line.first_city() + self.problem.origin as usize
        )
    }

    fn query(&self, index: usize) -> String {
        format!("query {} of {}", index + 1, self.progress.size.queries)
    }

    fn last_entry(&self, line: &Line) -> String {
        let length = line.rows(self.progress.size);
        format!(
            "{} {length} of {length}",
            self.noun_of(line.items[line.items.len() - 1])
        )
    }

    fn last_part(&self) -> String {
        let line = self
            .problem
            .layout
            .lines
            .last()
            .expect("a layout has a list");
        match (line.repeat, self.progress.size.queries) {
            _ if self.progress.cases == Some(0) => "here, since there are 0 cases".into(),
            (Repeat::EachQuery, 0) => "here, since there are 0 queries".into(),
            (Repeat::EachQuery, queries) => format!("after {}", self.query(queries - 1)),
            (Repeat::Across | Repeat::Down, _) => format!("after {}", self.last_entry(line)),
            (Repeat::Once, _) => format!("after `{}`", line.spell()),
        }
    }

    fn describe(&self, fault: &Fault) -> String {
        let wanted = self.wanted_at(fault.spot.numbers_before);
        let expected = self.name(wanted);
        let found = &fault.spot.found;
        let line = if found.is_empty() {
            String::new()
        } else {
            format!(": `{found}`")
        };
        match fault.flaw {
            Flaw::End if fault.spot.numbers_before == 0 => {
                format!("expected {expected}, but the input is empty, or has no numbers")
            }
            Flaw::End => format!("expected {expected}, but the input ends here"),
            Flaw::EndlessGap => {
                format!("expected {expected}, but found only blank space for more than 16 MiB")
            }
            Flaw::Misspelt { field, .. } | Flaw::OutOfRange { field, .. } => format!(
                "expected {expected}{}, but found `{found}`",
                range(field, wanted)
            ),
            Flaw::BrokenRule => format!(
                "expected {expected} to give a step count that can be answered, but found `{found}`"
            ),
            Flaw::EmptyCell => format!("expected {expected}, but its line or cell is empty"),
            Flaw::MissingValue => format!(
                "expected {expected}, but found `{found}`, which is a missing value or an error"
            ),
            Flaw::SecondHeader => {
                format!("expected {expected}, but found a second line of words: `{found}`")
            }
            Flaw::NumberAsHeader => format!(
                "`{found}` stands above a column of floats, so it could be a header or {expected}"
            ),
            Flaw::Extra { .. } | Flaw::NoTitle { .. } => {
                format!("expected {expected}, but found `{found}`")
            }
            Flaw::Bracket if found.is_empty() => {
                "expected `]` to close the list, but the input ends here".into()
            }
            Flaw::Bracket => format!("expected `]` to close the list, but found `{found}`"),
            Flaw::ShortLine => self.describe_line(fault.spot.numbers_before, 0) + &line,
            Flaw::LongLine { more_numbers } => {
                self.describe_line(fault.spot.numbers_before, more_numbers as usize) + &line
            }
            Flaw::CrowdedLine { numbers } => format!(
                "expected one number on this line, as on every line above, but found {numbers}{line}"
            ),
            Flaw::Columns => format!(
                "expected a list that is one line or one column, but found several columns{line}"
            ),
            Flaw::CommaAndSpace => format!(
                "this line is ambiguous: it has both a bare comma and a bare space between digits{line}"
            ),
        }
    }

    /// What the line of the last number before the fault should hold, and what it holds with `more`
    /// after that.
    fn describe_line(&self, numbers_before: u64, more: usize) -> String {
        let is_complete = matches!(self.wanted_at(numbers_before), Expected::End)
            && numbers_before >= self.progress.case_start;
        let place = match self.wanted_at(numbers_before - 1) {
            _ if is_complete => {
                return format!(
                    "expected the input to end {}, but this line has {} more",
                    self.last_part(),
                    numbers(more)
                );
            }
            Expected::CaseCount => {
                return format!(
                    "expected 1 number on this line (`T`), but found {}",
                    1 + more
                );
            }
            Expected::End if more == 0 => return "expected more numbers on this line".into(),
            Expected::End => {
                return format!(
                    "expected the case to begin on a new line, but the line before it has {} more",
                    numbers(more)
                );
            }
            Expected::Number(place) => place,
        };
        let line = place.line;
        let row = match (line.repeat, line.items.len()) {
            (Repeat::Once, _) => String::new(),
            (Repeat::EachQuery, _) => format!(", {}", self.query(place.row)),
            (Repeat::Down, 2..) => format!(", {}", self.city(place)),
            _ if more > 0 => {
                return format!(
                    "expected this line to end with {}, but it has {} more",
                    self.last_entry(line),
                    numbers(more)
                );
            }
            _ => {
                let length = line.rows(self.progress.size);
                return format!(
                    "expected all {length} {}s on this line, but found {}",
                    self.noun_of(place.item()),
                    place.row + 1
                );
            }
        };
        format!(
            "expected {} on this line (`{}`{row}), but found {}",
            numbers(line.items.len()),
            line.spell(),
            place.column + 1 + more
        )
    }

    fn hint(&self, fault: &Fault) -> Option<String> {
        let wanted = self.wanted_at(fault.spot.numbers_before);
        let layout = &self.problem.layout;
        let write_root = format!("write {} for a root", self.problem.root_mark() as i8);
        let is_within_rows = matches!(wanted, Expected::Number(place) if place.row > 0 || place.line.repeat == Repeat::EachQuery);
        Some(match fault.flaw {
            Flaw::Misspelt { misspelling, .. } => self.spelling_hint(misspelling, wanted),
            Flaw::OutOfRange { field, value } => self.range_hint(field, value, wanted)?.into(),
            Flaw::NoTitle { is_binary: true } => BINARY_FILE.into(),
            Flaw::NoTitle { is_binary: false } => "a title is at most 3 short lines that hold at most one number; write the header as bare numbers".into(),
            Flaw::BrokenRule => self.problem.step_rule().reason().into(),
            Flaw::EmptyCell => format!("{write_root}, and remove a line that is no city"),
            Flaw::MissingValue if wanted.is(SUCCESSORS) && self.problem.reads_roots() => write_root,
            Flaw::SecondHeader => format!("a column may have one header; {write_root}"),
            Flaw::NumberAsHeader => format!("remove a header, or write a first successor as a float too; {write_root}"),
            Flaw::Extra { is_number: true } if layout.is_bare() => "the list is longer than the limit on n, or something follows it".into(),
            Flaw::Extra { .. } => "if a sample's output was pasted below its input, remove it; or else a count is too small".into(),
            Flaw::End if is_within_rows || self.progress.begun > 1 => "the file is cut short, or a count is too large".into(),
            Flaw::LongLine { .. } if matches!(wanted, Expected::End) => "a count is too small, a line has a number too many, or thousands are grouped".into(),
            Flaw::LongLine { .. } if self.ends_one_list(fault) => "the list has a number too few or too many, or its count is wrong".into(),
            Flaw::ShortLine | Flaw::LongLine { .. } | Flaw::CrowdedLine { .. } => format!("the lines are: {}", layout.describe_lines().join(" / ")),
            Flaw::Columns => "save only the list, with no index column; or put a wrapped list in brackets".into(),
            Flaw::CommaAndSpace => "write thousands without commas, and separate all numbers of a line alike".into(),
            Flaw::End | Flaw::Bracket | Flaw::EndlessGap | Flaw::MissingValue => return None,
        })
    }

    fn ends_one_list(&self, fault: &Fault) -> bool {
        matches!(self.wanted_at(fault.spot.numbers_before - 1), Expected::Number(place) if place.line.repeat == Repeat::Across)
    }

    fn spelling_hint(&self, misspelling: Misspelling, wanted: Expected) -> String {
        let layout = &self.problem.layout;
        match misspelling {
            Misspelling::Binary => BINARY_FILE.into(),
            Misspelling::NotUtf8 => "this is not UTF-8 text; save it as UTF-8".into(),
            Misspelling::Bracket if layout.is_bare() => {
                "a list is flat; this is a table of columns".into()
            }
            Misspelling::Bracket => format!(
                "a list needs the header before it: {}",
                layout.describe_lines().join(" / ")
            ),
            Misspelling::OtherDigits => "write numbers with the ASCII digits 0 to 9".into(),
            Misspelling::DoubleStar => "write a power as `A^B`".into(),
            Misspelling::Number(ParseStepsError::Negative)
                if wanted.is(SUCCESSORS) && self.problem.reads_roots() =>
            {
                "a successor cannot be negative here; --graph roots allows roots".into()
            }
            Misspelling::Number(ParseStepsError::Negative) if wanted.is(SUCCESSORS) => {
                "a successor cannot be negative here; a root must point to itself".into()
            }
            Misspelling::Number(error) => error.to_string(),
        }
    }

    fn range_hint(
        &self,
        field: Field,
        value: Option<i128>,
        wanted: Expected,
    ) -> Option<&'static str> {
        let is_successor = wanted.is(SUCCESSORS);
        let is_city = is_successor || wanted.is(&[Name::Start, Name::Goal]);
        let is_one_too_large = field.most.is_some_and(|most| value == Some(most + 1));
        let rule = self.problem.step_rule();
        let breaks_rule = value.map_or(rule.most.is_some(), |value| value < rule.least.into());
        Some(match value {
            _ if is_city && field.origin == 0 && is_one_too_large => {
                "if numbering starts at 1, leave out --zero-based"
            }
            Some(0) if is_successor && field.root_mark.is_some() => {
                "if numbering starts at 0, pass --zero-based; if 0 marks a root, pass --root 0"
            }
            Some(0) if is_successor && self.problem.root_mark() as i8 == 0 => {
                "--graph roots allows roots"
            }
            Some(0) if is_successor => {
                "if numbering starts at 0, pass --zero-based; if 0 marks a root, make the root point to itself"
            }
            Some(0) if is_city => "if numbering starts at 0, pass --zero-based",
            _ if matches!(wanted.item(), Some(Item::Literal(_))) => {
                "the layout has this very number here; for a count of test cases, write `T` in its place"
            }
            _ if wanted.is(&[Name::Steps]) && breaks_rule => rule.reason(),
            Some(0) if wanted.is(&Name::OF_STEPS) => "--zeros allows 0",
            _ => return None,
        })
    }
}

fn numbers(count: usize) -> String {
    format!("{count} number{}", if count == 1 { "" } else { "s" })
}

fn range(field: Field, wanted: Expected) -> String {
    let root = field
        .root_mark
        .map_or_default(|mark| format!(", or {mark} for a root"));
    match field.most {
        _ if matches!(wanted.item(), Some(Item::Literal(_))) => String::new(),
        Some(most) => format!(" (from {} to {most}{root})", field.least),
        None if field.least > 0 => format!(" (at least {})", field.least),
        None => String::new(),
    }
}
