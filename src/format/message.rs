//! Faults in an input, worded in the format's own terms.

use std::{fmt, io};

use super::{Dialect, Format};
use crate::text::{Fault, Field, Flaw, ParseStepsError, Position};

#[derive(Debug)]
pub enum InputError {
    Io(io::Error),
    Invalid { position: Position, message: String, hint: Option<String> },
}

/// Follows the name of the source.
impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => write!(f, ": cannot read: {error}"),
            Self::Invalid { position, message, hint } => {
                write!(f, ":{position}: {message}")?;
                hint.iter().try_for_each(|hint| write!(f, "\nhint: {hint}"))
            }
        }
    }
}

/// A place in an input.
#[derive(Clone, Copy, Debug)]
pub enum Place {
    CityCount,
    QueryCount,
    Successor { city: usize },
    Query { row: usize, column: usize, rows: usize },
    End { cities: usize, queries: usize },
}

impl Place {
    fn describe(self, Dialect { format, origin }: Dialect) -> String {
        match self {
            Self::CityCount => format!("the number of {}", format.plural_noun()),
            Self::QueryCount => "the number of queries".into(),
            Self::Successor { city } => {
                format!("the successor of {} {}", format.noun(), city + origin as usize)
            }
            Self::Query { row, column, rows } => {
                format!("{} of query {} of {rows}", format.query_fields()[column], row + 1)
            }
            Self::End { cities, .. } if format == Format::Fixpoint => {
                format!("the input to end after successor {cities} of {cities}")
            }
            Self::End { queries: 0, .. } => "the input to end, since there are 0 queries".into(),
            Self::End { queries, .. } => format!("the input to end after query {queries} of {queries}"),
        }
    }
}

/// Words a fault at `place`, which should hold `field`.
pub fn word(fault: &Fault, place: Place, field: Option<Field>, dialect: Dialect) -> InputError {
    let range = match field {
        Some(Field { least, most: Some(most), .. }) if fault.flaw != Flaw::End => {
            format!(" (from {least} to {most})")
        }
        _ => String::new(),
    };
    let found = match (fault.flaw, place) {
        (Flaw::End, Place::CityCount) => "the input is empty, or has no numbers".into(),
        (Flaw::End, _) => "the input ends here".into(),
        (Flaw::EndlessGap, _) => "found only blank space for more than 16 MiB".into(),
        _ => format!("found `{}`", fault.found),
    };
    let message = format!("expected {}{range}, but {found}", place.describe(dialect));
    InputError::Invalid { position: fault.position, message, hint: hint(fault, place, field, dialect) }
}

fn hint(fault: &Fault, place: Place, field: Option<Field>, dialect: Dialect) -> Option<String> {
    let found = fault.found.as_str();
    let is_city = matches!(place, Place::Successor { .. } | Place::Query { column: 0, .. });
    let is_one_too_large =
        || field.and_then(|field| field.most).is_some_and(|most| found.parse() == Ok(most + 1));
    let hint = match (fault.flaw, place) {
        (Flaw::Misspelt(_) | Flaw::NoTitle, _) if found.contains("\\0") => {
            "this is a binary file, or UTF-16 without a byte order mark; save it as plain UTF-8 text"
        }
        (Flaw::Misspelt(_), _) if found.contains(char::REPLACEMENT_CHARACTER) => {
            "this is not UTF-8 text; save it as UTF-8"
        }
        (Flaw::Misspelt(_), Place::CityCount | Place::QueryCount) if found.starts_with('[') => {
            return Some(format!("a list needs the header before it: {}", dialect.format.describe_layout()));
        }
        (Flaw::Misspelt(_), _)
            if found.chars().any(|character| character.is_numeric() && !character.is_ascii()) =>
        {
            "write numbers with the ASCII digits 0 to 9"
        }
        (Flaw::Misspelt(ParseStepsError::Negative), Place::Successor { .. }) => {
            "a successor cannot be negative; a root must point to itself"
        }
        (Flaw::Misspelt(_), _) if found.contains("**") => "write a power as `A^B`",
        (Flaw::Misspelt(error), _) => return Some(error.to_string()),
        (Flaw::NoTitle, _) => {
            "a title is at most 3 short lines that hold at most one number; write the header as bare numbers"
        }
        (Flaw::TooSmall, Place::Successor { .. }) => {
            "if numbering starts at 0, pass --zero-based; if 0 marks a root, make the root point to itself"
        }
        (Flaw::TooSmall, _) if is_city => "if numbering starts at 0, pass --zero-based",
        (Flaw::TooLarge, _) if is_city && dialect.origin == 0 && is_one_too_large() => {
            "if numbering starts at 1, leave out --zero-based"
        }
        (Flaw::Extra { starts_line: true }, _) => {
            "if a sample's output was pasted below its input, remove it; or else a count is too small"
        }
        (Flaw::Extra { .. }, _) if found.len() == 3 && found.bytes().all(|byte| byte.is_ascii_digit()) => {
            "commas and spaces separate numbers, so thousands cannot be grouped; or else a count is too small"
        }
        (Flaw::Extra { .. }, _) => {
            "a count is too small, a line has a number too many, or a sample's output was pasted here"
        }
        (Flaw::End, Place::Successor { .. } | Place::Query { .. }) => {
            "the file is cut short, or a count is too large"
        }
        _ => return None,
    };
    Some(hint.into())
}
