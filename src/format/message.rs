//! Faults in an input, worded in the format's own terms when they are shown.

use std::{fmt, io};

use super::layout::{Item, Line, spell};
use super::place::{Place, Size};
use super::{Format, List, Name};
use crate::text::{Fault, Field, Flaw, ParseStepsError, Position, ReadError};

/// An invalid input's message starts with its position, so it follows the name of the source and a colon.
#[derive(Debug, thiserror::Error)]
pub enum InputError {
    #[error("cannot read: {0}")]
    Io(io::Error),
    #[error("{0}")]
    Invalid(Box<Invalid>),
}

#[derive(Debug)]
pub enum Cause {
    Read(ReadError),
    /// `named` is the fixed city that needs more, unless a limit does.
    TooFewCities {
        least: usize,
        named: Option<Name>,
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
    pub(super) format: Format,
    pub(super) size: Size,
    /// A title that was skipped.
    pub(super) title: Option<String>,
    /// Another format that accepts the input.
    pub(super) fits: Option<Format>,
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (position, message, hint) = match &self.cause {
            Cause::Read(ReadError::Text(fault)) => (fault.position, self.describe(fault), self.hint(fault)),
            Cause::Read(ReadError::Io(error)) => (Position::default(), error.to_string(), None),
            Cause::TooFewCities { least, named } => {
                (Position::default(), self.too_few_cities(*least, *named), None)
            }
        };
        write!(f, "{position}: {message}")?;
        let other = self.fits.as_ref().map(|other| {
            let (other, own) = (other.label(), self.format.label());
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

fn numbers(count: usize) -> String {
    format!("{count} number{}", if count == 1 { "" } else { "s" })
}

impl Invalid {
    fn place(&self, numbers_before: u64) -> Place<'_> {
        self.size.place(&self.format.layout, numbers_before)
    }

    fn too_few_cities(&self, least: usize, named: Option<Name>) -> String {
        let why = named.map_or_default(|name| {
            format!(", since the layout has {}={}", name.word(), least - 1 + self.format.origin as usize)
        });
        let found = self.size.cities.unwrap_or(0);
        format!("expected at least {least} {}{why}, but found {found}", self.format.nouns.cities)
    }

    /// What the number in this place is.
    fn name(&self, place: Place) -> String {
        let (nouns, origin) = (self.format.nouns, self.format.origin as usize);
        match place {
            Place::Item { line, column, query } => {
                let item = match line[column] {
                    Item::Name(Name::Cities) => format!("the number of {}", nouns.cities),
                    Item::Name(Name::Queries) => "the number of queries".into(),
                    Item::Name(Name::Start) => "the start".into(),
                    Item::Name(Name::Goal) => format!("the second {} E", nouns.city),
                    Item::Name(Name::Steps) => "the step count".into(),
                    Item::Name(Name::Base) => "the base t1".into(),
                    Item::Name(Name::Exponent) => "the exponent t2".into(),
                    Item::Literal(number) => format!("the number {number}"),
                };
                item + &query.map_or_default(|query| format!(" of {}", self.query(query)))
            }
            Place::Entry { list, index } => {
                format!("the {} of {} {}", noun_of(list), nouns.city, index + list.first_city() + origin)
            }
            Place::End => format!("the input to end {}", self.last_part()),
        }
    }

    fn query(&self, index: usize) -> String {
        format!("query {} of {}", index + 1, self.size.queries)
    }

    fn last_entry(&self, list: List) -> String {
        let length = self.size.length_of(&Line::List(list));
        format!("{} {length} of {length}", noun_of(list))
    }

    fn last_part(&self) -> String {
        match (self.format.layout.has_queries(), self.size.queries, self.format.layout.head.last()) {
            (true, 0, _) => "here, since there are 0 queries".into(),
            (true, queries, _) => format!("after {}", self.query(queries - 1)),
            (false, _, Some(Line::List(list))) => format!("after {}", self.last_entry(*list)),
            (false, _, Some(Line::Numbers(items))) => format!("after `{}`", spell(items)),
            (false, _, None) => unreachable!("a layout has a list"),
        }
    }

    fn describe(&self, fault: &Fault) -> String {
        let (place, found) = (self.place(fault.numbers_before), &fault.found);
        let expected = self.name(place);
        let line = if found.is_empty() { String::new() } else { format!(": `{found}`") };
        match fault.flaw {
            Flaw::End if fault.numbers_before == 0 => {
                format!("expected {expected}, but the input is empty, or has no numbers")
            }
            Flaw::End => format!("expected {expected}, but the input ends here"),
            Flaw::EndlessGap => {
                format!("expected {expected}, but found only blank space for more than 16 MiB")
            }
            Flaw::Misspelt(field, _) | Flaw::TooSmall(field) | Flaw::TooLarge(field) => {
                format!("expected {expected}{}, but found `{found}`", self.range(field, place))
            }
            Flaw::BrokenRule => {
                format!("expected {expected} to give a step count that can be answered, but found `{found}`")
            }
            Flaw::EmptyCell => format!("expected {expected}, but its line or cell is empty"),
            Flaw::MissingValue => {
                format!("expected {expected}, but found `{found}`, which is a missing value or an error")
            }
            Flaw::SecondHeader => format!("expected {expected}, but found a second line of words: `{found}`"),
            Flaw::NumberAsHeader => {
                format!("`{found}` stands above a column of floats, so it could be a header or {expected}")
            }
            Flaw::Extra | Flaw::NoTitle => format!("expected {expected}, but found `{found}`"),
            Flaw::Bracket if found.is_empty() => {
                "expected `]` to close the list, but the input ends here".into()
            }
            Flaw::Bracket => format!("expected `]` to close the list, but found `{found}`"),
            Flaw::ShortLine => self.describe_line(fault, 0) + &line,
            Flaw::LongLine { more_numbers } => self.describe_line(fault, more_numbers as usize) + &line,
            Flaw::CrowdedLine { numbers } => {
                format!("expected one number on this line, as on every line above, but found {numbers}{line}")
            }
            Flaw::Columns => {
                format!("expected a list that is one line or one column, but found several columns{line}")
            }
            Flaw::CommaAndSpace => {
                format!(
                    "this line is ambiguous: it has both a bare comma and a bare space between digits{line}"
                )
            }
        }
    }

    /// What the line of the last number before the fault should hold, and what it holds with `more` after that.
    fn describe_line(&self, fault: &Fault, more: usize) -> String {
        let is_complete = matches!(self.place(fault.numbers_before), Place::End);
        match self.place(fault.numbers_before - 1) {
            _ if is_complete => {
                format!(
                    "expected the input to end {}, but this line has {} more",
                    self.last_part(),
                    numbers(more)
                )
            }
            Place::Item { line, column, query } => {
                let query = query.map_or_default(|query| format!(", {}", self.query(query)));
                let (count, found) = (numbers(line.len()), column + 1 + more);
                format!("expected {count} on this line (`{}`{query}), but found {found}", spell(line))
            }
            Place::Entry { list, index } if more == 0 => {
                let length = self.size.length_of(&Line::List(list));
                format!("expected all {length} {}s on this line, but found {}", noun_of(list), index + 1)
            }
            Place::Entry { list, .. } => {
                format!(
                    "expected this line to end with {}, but it has {} more",
                    self.last_entry(list),
                    numbers(more)
                )
            }
            Place::End => unreachable!("a number that was read has a place"),
        }
    }

    fn range(&self, field: Field, place: Place) -> String {
        let is_literal =
            matches!(place, Place::Item { line, column, .. } if matches!(line[column], Item::Literal(_)));
        let root = if field.allows_root { ", or -1 for a root" } else { "" };
        match field.most {
            _ if is_literal => String::new(),
            Some(most) => format!(" (from {} to {most}{root})", field.least),
            None if field.least > 0 => format!(" (at least {})", field.least),
            None => String::new(),
        }
    }

    fn hint(&self, fault: &Fault) -> Option<String> {
        let place = self.place(fault.numbers_before);
        let hint = match fault.flaw {
            Flaw::Misspelt(_, error) => return Some(self.spelling_hint(&fault.found, error, place)),
            Flaw::TooSmall(field) | Flaw::TooLarge(field) => {
                return self.range_hint(fault, field, place).map(Into::into);
            }
            Flaw::NoTitle if fault.found.contains("\\0") => BINARY_FILE,
            Flaw::NoTitle => {
                "a title is at most 3 short lines that hold at most one number, and is no missing value such as \
                 `nan`; write the header as bare numbers"
            }
            Flaw::BrokenRule => STEPS_REFUSED,
            Flaw::EmptyCell => "write -1 for a root, and remove a line that is no city",
            Flaw::MissingValue => "write -1 for a root",
            Flaw::SecondHeader => "a column may have one header; write -1 for a root",
            Flaw::NumberAsHeader => {
                "remove a header, or write a first successor as a float too; write -1 for a root"
            }
            Flaw::Extra
                if self.format.layout.is_bare() && fault.found.starts_with(|c: char| c.is_ascii_digit()) =>
            {
                "the list is longer than the limit on n, or something follows it"
            }
            Flaw::Extra => {
                "if a sample's output was pasted below its input, remove it; or else a count is too small"
            }
            Flaw::End
                if matches!(place, Place::Entry { index: 1.., .. } | Place::Item { query: Some(_), .. }) =>
            {
                "the file is cut short, or a count is too large"
            }
            Flaw::LongLine { .. } if matches!(place, Place::End) => {
                "a count is too small, a line has a number too many, or thousands are grouped"
            }
            Flaw::LongLine { .. } if matches!(self.place(fault.numbers_before - 1), Place::Entry { .. }) => {
                "the list has a number too few or too many, or its count is wrong"
            }
            Flaw::ShortLine | Flaw::LongLine { .. } | Flaw::CrowdedLine { .. } => {
                return Some(format!("the lines are: {}", self.format.layout.describe_lines().join(" / ")));
            }
            Flaw::Columns => "save only the list, with no index column; or put a wrapped list in brackets",
            Flaw::CommaAndSpace => "write thousands without commas, and separate all numbers of a line alike",
            Flaw::End | Flaw::Bracket | Flaw::EndlessGap => return None,
        };
        Some(hint.into())
    }

    fn spelling_hint(&self, found: &str, error: ParseStepsError, place: Place) -> String {
        let is_successor = matches!(place, Place::Entry { list: List::Successors | List::Parents, .. });
        let hint = match error {
            _ if found.contains("\\0") => BINARY_FILE,
            _ if found.contains(char::REPLACEMENT_CHARACTER) => "this is not UTF-8 text; save it as UTF-8",
            _ if found.starts_with('[') && self.format.layout.is_bare() => {
                "a list is flat; this is a table of columns"
            }
            _ if found.starts_with('[') => {
                return format!(
                    "a list needs the header before it: {}",
                    self.format.layout.describe_lines().join(" / ")
                );
            }
            _ if found.chars().any(|character| character.is_numeric() && !character.is_ascii()) => {
                "write numbers with the ASCII digits 0 to 9"
            }
            _ if found.contains("**") => "write a power as `A^B`",
            ParseStepsError::Negative if is_successor => {
                "a successor cannot be negative here; a root must point to itself"
            }
            _ => return error.to_string(),
        };
        hint.into()
    }

    fn range_hint(&self, fault: &Fault, field: Field, place: Place) -> Option<&'static str> {
        let name = match place {
            Place::Item { line, column, .. } => Some(line[column]),
            Place::Entry { .. } | Place::End => None,
        };
        let is_successor = matches!(place, Place::Entry { list: List::Successors | List::Parents, .. });
        let is_city = is_successor || matches!(name, Some(Item::Name(Name::Start | Name::Goal)));
        let found = fault.found.parse::<f64>().ok();
        let is_one_too_large = field.most.is_some_and(|most| found == Some(most as f64 + 1.0));
        let layout = &self.format.layout;
        match name {
            _ if is_city && field.origin == 0 && is_one_too_large => {
                Some("if numbering starts at 1, leave out --zero-based")
            }
            _ if is_city && found == Some(0.0) => Some(match (is_successor, field.allows_root) {
                (true, true) => {
                    "if numbering starts at 0, pass --zero-based; if 0 marks a root, write -1 for it"
                }
                (true, false) => {
                    "if numbering starts at 0, pass --zero-based; if 0 marks a root, make the root point to itself"
                }
                (false, _) => "if numbering starts at 0, pass --zero-based",
            }),
            Some(Item::Literal(_)) => {
                Some("the layout has this very number here; each test case needs a file of its own")
            }
            Some(Item::Name(Name::Steps)) if found == Some(0.0) && layout.refuses_zero_steps() => {
                Some(STEPS_REFUSED)
            }
            Some(Item::Name(Name::Steps))
                if field.most == Some(u64::MAX.into()) && layout.refuses_large_steps() =>
            {
                Some(STEPS_REFUSED)
            }
            Some(Item::Name(Name::Steps | Name::Base | Name::Exponent)) if found == Some(0.0) => {
                Some("--zeros allows 0")
            }
            _ => None,
        }
    }
}

const BINARY_FILE: &str =
    "this is a binary file, or UTF-16 without a byte order mark; save it as plain UTF-8 text";
const STEPS_REFUSED: &str = "`min` and `max` need at least one step, and `sum` fewer than 2^64";

fn noun_of(list: List) -> &'static str {
    match list {
        List::Successors => "successor",
        List::Parents => "parent",
        List::Weights => "weight",
    }
}
