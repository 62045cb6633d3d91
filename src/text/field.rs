//! What one place in the input may hold, and what is stored for it.

use super::bare::is_missing_value;
use super::{Flaw, Misspelling, ParseStepsError, Spelling, spelling};
use crate::number::Number;

/// What is stored for the number that marks a root.
pub const ROOT: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    pub spelling: Spelling,
    pub least: i128,
    /// `None` admits numbers of any size.
    pub most: Option<i128>,
    /// The number that marks a root, if there may be one.
    pub root_mark: Option<i8>,
    /// Taken from each number as it is stored. A negative number is stored in two's complement.
    pub origin: u32,
}

pub(super) enum Stored {
    Cell(u64),
    Large(Number),
}

impl Field {
    /// A whole number in a range, stored as it is.
    #[inline]
    pub fn between(least: impl Into<i128>, most: impl Into<i128>) -> Self {
        Self {
            spelling: Spelling::Whole,
            least: least.into(),
            most: Some(most.into()),
            root_mark: None,
            origin: 0,
        }
    }

    #[inline(always)]
    pub(super) fn read(&self, token: &[u8]) -> Result<Stored, Flaw> {
        let unsigned = token
            .strip_prefix(b"-")
            .filter(|rest| rest.first().is_some_and(u8::is_ascii_digit));
        let is_negative = unsigned.is_some();
        if is_negative && self.least >= 0 && self.root_mark.is_none() {
            return Err(self.misspelt(token, ParseStepsError::Negative));
        }
        let number = match spelling::parse(unsigned.unwrap_or(token), self.spelling) {
            Ok(number) => number,
            Err(error) => return Err(self.misspelt(token, error)),
        };
        let Some(size) = number.value() else {
            let is_admitted = !is_negative && self.most.is_none();
            return if is_admitted {
                Ok(Stored::Large(number))
            } else {
                Err(Flaw::OutOfRange {
                    field: *self,
                    value: None,
                })
            };
        };
        let value = if is_negative {
            -i128::from(size)
        } else {
            size.into()
        };
        match self.cell_for(value) {
            Some(cell) => Ok(Stored::Cell(cell)),
            None => Err(Flaw::OutOfRange {
                field: *self,
                value: Some(value),
            }),
        }
    }

    /// `None` if the value is out of range.
    #[inline(always)]
    pub(super) fn cell_for(&self, value: i128) -> Option<u64> {
        if value >= self.least && self.most.is_none_or(|most| value <= most) {
            return Some((value - i128::from(self.origin)) as u64);
        }
        self.root_mark
            .filter(|&mark| value == mark.into())
            .map(|_| ROOT.into())
    }

    #[cold]
    fn misspelt(&self, token: &[u8], error: ParseStepsError) -> Flaw {
        let text = String::from_utf8_lossy(token);
        let misspelling = match text {
            _ if token.contains(&0) => Misspelling::Binary,
            _ if text.contains(char::REPLACEMENT_CHARACTER) => Misspelling::NotUtf8,
            _ if is_missing_value(&text) => return Flaw::MissingValue,
            _ if text.starts_with('[') => Misspelling::Bracket,
            _ if text
                .contains(|character: char| character.is_numeric() && !character.is_ascii()) =>
            {
                Misspelling::OtherDigits
            }
            _ if text.contains("**") => Misspelling::DoubleStar,
            _ => Misspelling::Number(error),
        };
        Flaw::Misspelt {
            field: *self,
            misspelling,
        }
    }
}
