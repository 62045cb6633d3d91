//! What is wrong with a text and where. The format layer words it in the problem's own terms.

use std::io;

use super::{Field, ParseStepsError, Position};

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{}: {:?}", .0.spot.position, .0.flaw)]
    Text(Box<Fault>),
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub spot: Spot,
    pub flaw: Flaw,
}

/// A token or a line of the input.
#[derive(Clone, Debug, Default)]
pub struct Spot {
    pub position: Position,
    /// How many numbers were read before it.
    pub numbers_before: u64,
    /// Its text, cut short and escaped. Empty for a line whose start is far back.
    pub found: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// The input ends where a number should be.
    End,
    Misspelt {
        field: Field,
        misspelling: Misspelling,
    },
    /// The value is `None` if its size does not fit 64 bits.
    OutOfRange { field: Field, value: Option<i128> },
    /// The number does not go with the others of its row.
    BrokenRule,
    /// A line follows a complete input.
    Extra { is_number: bool },
    /// The line ends too soon.
    ShortLine,
    /// The line should have ended here.
    LongLine { more_numbers: u64 },
    /// The line has several numbers, where each line above has one.
    CrowdedLine { numbers: u64 },
    /// A list with no count is neither one line nor one column.
    Columns,
    /// The line has both a bare comma and a bare space.
    CommaAndSpace,
    /// A list with no count has a bracket too few or too many.
    Bracket,
    /// More blank space in a row than any real file has.
    EndlessGap,
    /// A line of words that breaks the rules for a title.
    NoTitle { is_binary: bool },
    /// A list with no count has an empty line or cell before its last number.
    EmptyCell,
    /// A missing value or a spreadsheet's error stands where a number could.
    MissingValue,
    /// A column with no count has a second line of words, which could be its first cell.
    SecondHeader,
    /// The first line of a column with no count could be the column's name.
    NumberAsHeader,
}

/// Why a token is no number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misspelling {
    Binary,
    NotUtf8,
    /// It opens a list.
    Bracket,
    /// It has digits that are not ASCII.
    OtherDigits,
    /// It is a power as Python spells one.
    DoubleStar,
    Number(ParseStepsError),
}

impl Spot {
    pub fn with(self, flaw: Flaw) -> ReadError {
        ReadError::Text(Box::new(Fault { spot: self, flaw }))
    }
}
