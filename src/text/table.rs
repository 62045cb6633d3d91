//! What a part of the input should hold.

use super::bare::{Borders, EmptyCell};
use super::lines::Wanted;
use super::{Column, Field};

/// Where a table's lines end, if the input is laid out line by line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breaks {
    EachRow,
    /// The table starts a line, and may be wrapped.
    Anywhere,
    /// The table has one line.
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rows {
    Exactly(usize),
    /// A list with no count: at least one, and then for as long as there are numbers.
    Bare {
        most: usize,
        is_bracketed: bool,
    },
}

impl Rows {
    pub fn most(self) -> usize {
        let (Self::Exactly(rows) | Self::Bare { most: rows, .. }) = self;
        rows
    }
}

/// Whether the numbers in a row of these columns go together.
pub type RowRule<'a> = &'a (dyn Fn(&[Column], usize) -> bool + Sync);

/// Rows of numbers. A list has one column.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub fields: &'a [Field],
    pub rows: Rows,
    pub breaks: Breaks,
    pub rule: Option<RowRule<'a>>,
}

impl Table<'_> {
    pub(super) fn is_open(&self) -> bool {
        matches!(self.rows, Rows::Bare { .. })
    }

    /// The empty cell that these separators would hide. Where a count guards the table, they hide
    /// none.
    #[inline(always)]
    pub(super) fn empty_cell(&self, borders: Borders) -> Option<EmptyCell> {
        match self.rows {
            Rows::Exactly(_) => None,
            Rows::Bare { is_bracketed, .. } => borders.empty_cell(is_bracketed),
        }
    }

    /// What should stand before a number in this column, in any row but the first.
    #[inline(always)]
    pub(super) fn wanted_before(&self, column: usize) -> Wanted {
        match self.breaks {
            Breaks::EachRow if column == 0 => Wanted::Break,
            Breaks::EachRow | Breaks::Never => Wanted::NoBreak,
            Breaks::Anywhere => Wanted::Either,
        }
    }
}
