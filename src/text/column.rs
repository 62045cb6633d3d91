//! A column of numbers that takes four bytes each while they are small.

use std::borrow::Cow;
use std::ops::Range;

use crate::number::Number;

/// Room for promised numbers is made in steps, from this many on, so that a header alone allocates
/// little.
const FIRST_ROOM: usize = 1 << 20;

#[derive(Clone, Debug)]
enum Storage {
    Narrow(Vec<u32>),
    Wide(Vec<u64>),
}

/// Some rows of a column. A number that does not fit 64 bits has a small stand-in.
#[derive(Clone, Copy, Debug)]
pub enum Cells<'a> {
    Narrow(&'a [u32]),
    Wide(&'a [u64]),
}

#[derive(Clone, Debug)]
pub struct Column {
    cells: Storage,
    /// The numbers that do not fit 64 bits, in order. Each one's cell holds its index here.
    large: Vec<Number>,
    large_rows: Vec<u32>,
}

impl Default for Column {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl From<Vec<u32>> for Column {
    fn from(cells: Vec<u32>) -> Self {
        Self {
            cells: Storage::Narrow(cells),
            large: Vec::new(),
            large_rows: Vec::new(),
        }
    }
}

impl FromIterator<Number> for Column {
    fn from_iter<Numbers: IntoIterator<Item = Number>>(numbers: Numbers) -> Self {
        let mut column = Self::default();
        numbers
            .into_iter()
            .for_each(|number| column.push_number(number));
        column
    }
}

impl Column {
    #[inline]
    pub fn len(&self) -> usize {
        match &self.cells {
            Storage::Narrow(cells) => cells.len(),
            Storage::Wide(cells) => cells.len(),
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.truncate(0);
    }

    /// Empties the column for numbers that may be narrower than its last ones.
    #[inline]
    pub fn reset(&mut self) {
        match self.cells {
            Storage::Narrow(_) => self.clear(),
            Storage::Wide(_) => *self = Self::default(),
        }
    }

    #[inline]
    pub(super) fn truncate(&mut self, rows: usize) {
        match &mut self.cells {
            Storage::Narrow(cells) => cells.truncate(rows),
            Storage::Wide(cells) => cells.truncate(rows),
        }
        if !self.large.is_empty() {
            let kept = self
                .large_rows
                .partition_point(|&row| (row as usize) < rows);
            self.large.truncate(kept);
            self.large_rows.truncate(kept);
        }
    }

    /// Makes sure that a cell can hold any value up to `bound`.
    #[inline(always)]
    fn allow(&mut self, bound: u64) {
        if let Storage::Narrow(cells) = &self.cells
            && bound > u32::MAX.into()
        {
            self.cells = Storage::Wide(widened(cells));
        }
    }

    /// No value may be above `bound`.
    #[inline(always)]
    pub fn extend(&mut self, values: impl Iterator<Item = u64>, bound: u64) {
        self.allow(bound);
        match &mut self.cells {
            Storage::Narrow(cells) => cells.extend(values.map(|value| value as u32)),
            Storage::Wide(cells) => cells.extend(values),
        }
    }

    #[inline(always)]
    pub fn push(&mut self, value: u64) {
        self.allow(value);
        match &mut self.cells {
            Storage::Narrow(cells) => cells.push(value as u32),
            Storage::Wide(cells) => cells.push(value),
        }
    }

    #[inline(always)]
    pub fn push_number(&mut self, number: Number) {
        match number.value() {
            Some(value) => self.push(value),
            None => {
                self.push(0);
                self.set_large(self.len() - 1, number);
            }
        }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, row: usize, value: u64) {
        self.allow(value);
        match &mut self.cells {
            Storage::Narrow(cells) => cells[row] = value as u32,
            Storage::Wide(cells) => cells[row] = value,
        }
    }

    /// No later row may have a large number yet.
    #[inline(always)]
    pub(super) fn set_large(&mut self, row: usize, number: Number) {
        debug_assert!(
            self.large_rows
                .last()
                .is_none_or(|&last| (last as usize) < row)
        );
        self.set(row, self.large.len() as u64);
        self.large_rows.push(row as u32);
        self.large.push(number);
    }

    /// Adds the rows of `other`, on the way to `promised` rows in all.
    pub fn append(&mut self, other: &Self, promised: usize) {
        let first = self.len();
        if let Storage::Wide(_) = other.cells {
            self.allow(u64::MAX);
        }
        match &mut self.cells {
            Storage::Narrow(cells) => make_room(cells, other.len(), promised),
            Storage::Wide(cells) => make_room(cells, other.len(), promised),
        }
        match &other.cells {
            Storage::Narrow(cells) => self.extend(cells.iter().map(|&cell| cell.into()), 0),
            Storage::Wide(cells) => self.extend(cells.iter().copied(), u64::MAX),
        }
        for (&row, number) in other.large_rows.iter().zip(&other.large) {
            self.set_large(first + row as usize, number.clone());
        }
    }

    #[inline]
    pub fn cells(&self, rows: Range<usize>) -> Cells<'_> {
        match &self.cells {
            Storage::Narrow(cells) => Cells::Narrow(&cells[rows]),
            Storage::Wide(cells) => Cells::Wide(&cells[rows]),
        }
    }

    /// Some rows of a column of cities.
    #[inline]
    pub fn cities(&self, rows: Range<usize>) -> Cow<'_, [u32]> {
        match self.cells(rows) {
            Cells::Narrow(cities) => cities.into(),
            // The column has held wider numbers before.
            Cells::Wide(cities) => cities.iter().map(|&city| city as u32).collect(),
        }
    }

    /// The number in this row, or a stand-in if it does not fit 64 bits.
    #[inline(always)]
    pub fn cell(&self, row: usize) -> u64 {
        match &self.cells {
            Storage::Narrow(cells) => cells[row].into(),
            Storage::Wide(cells) => cells[row],
        }
    }

    /// The number in this row, if it does not fit 64 bits.
    #[inline(always)]
    pub fn large(&self, row: usize) -> Option<&Number> {
        let index = self.cell(row) as usize;
        (*self.large_rows.get(index)? as usize == row).then(|| &self.large[index])
    }

    #[inline(always)]
    pub fn get(&self, row: usize) -> Number {
        self.large(row)
            .map_or_else(|| self.cell(row).into(), Number::clone)
    }

    /// Whether any of these rows has a number that does not fit 64 bits.
    pub fn has_large(&self, rows: Range<usize>) -> bool {
        let first = self
            .large_rows
            .partition_point(|&row| (row as usize) < rows.start);
        self.large_rows
            .get(first)
            .is_some_and(|&row| (row as usize) < rows.end)
    }
}

#[cold]
fn widened(cells: &[u32]) -> Vec<u64> {
    cells.iter().map(|&cell| cell.into()).collect()
}

/// Makes room for `more` items, in a few large steps towards `promised` items in all.
#[inline]
pub fn make_room<T>(items: &mut Vec<T>, more: usize, promised: usize) {
    let needed = items.len() + more;
    if needed > items.capacity() {
        let generous = needed.saturating_mul(4).max(FIRST_ROOM);
        items.reserve_exact(generous.min(promised).max(needed) - items.len());
    }
}
