//! A column of numbers that takes four bytes each while they are small.

use std::ops::Range;

use crate::engine::Steps;

/// Room for promised numbers is made in steps, from this many on, so that a header alone allocates little.
const FIRST_ROOM: usize = 1 << 20;

#[derive(Clone, Debug)]
enum Cells {
    Narrow(Vec<u32>),
    Wide(Vec<u64>),
}

/// Some rows of a column. A number that does not fit 64 bits has a small stand-in.
#[derive(Clone, Copy, Debug)]
pub enum Values<'a> {
    Narrow(&'a [u32]),
    Wide(&'a [u64]),
}

#[derive(Clone, Debug)]
pub struct Column {
    cells: Cells,
    /// The numbers that do not fit 64 bits. Each one's cell holds its index here.
    large: Vec<Steps>,
    large_rows: Vec<u32>,
}

impl Default for Column {
    fn default() -> Self {
        Self { cells: Cells::Narrow(Vec::new()), large: Vec::new(), large_rows: Vec::new() }
    }
}

impl Column {
    #[inline]
    pub fn len(&self) -> usize {
        match &self.cells {
            Cells::Narrow(cells) => cells.len(),
            Cells::Wide(cells) => cells.len(),
        }
    }

    pub(super) fn clear(&mut self) {
        match &mut self.cells {
            Cells::Narrow(cells) => cells.clear(),
            Cells::Wide(cells) => cells.clear(),
        }
        self.large.clear();
        self.large_rows.clear();
    }

    fn widen(&mut self) {
        if let Cells::Narrow(cells) = &self.cells {
            self.cells = Cells::Wide(cells.iter().map(|&cell| cell.into()).collect());
        }
    }

    /// No value may be above `bound`.
    #[inline(always)]
    pub(super) fn extend(&mut self, values: impl Iterator<Item = u64>, bound: u64) {
        if bound > u32::MAX.into() {
            self.widen();
        }
        match &mut self.cells {
            Cells::Narrow(cells) => cells.extend(values.map(|value| value as u32)),
            Cells::Wide(cells) => cells.extend(values),
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, value: u64) {
        self.extend(std::iter::once(value), value);
    }

    #[inline(always)]
    pub(super) fn push_large(&mut self, number: Steps) {
        self.large_rows.push(self.len() as u32);
        self.push(self.large.len() as u64);
        self.large.push(number);
    }

    /// Adds the rows of `other`, on the way to `promised` rows in all.
    pub fn append(&mut self, other: &Self, promised: usize) {
        let first = self.len();
        if let Cells::Wide(_) = other.cells {
            self.widen();
        }
        match &mut self.cells {
            Cells::Narrow(cells) => make_room(cells, other.len(), promised),
            Cells::Wide(cells) => make_room(cells, other.len(), promised),
        }
        match &other.cells {
            Cells::Narrow(cells) => self.extend(cells.iter().map(|&cell| cell.into()), 0),
            Cells::Wide(cells) => self.extend(cells.iter().copied(), u64::MAX),
        }
        for (row, number) in other.large_rows.iter().zip(&other.large) {
            let row = first + *row as usize;
            match &mut self.cells {
                Cells::Narrow(cells) => cells[row] = self.large.len() as u32,
                Cells::Wide(cells) => cells[row] = self.large.len() as u64,
            }
            self.large_rows.push(row as u32);
            self.large.push(number.clone());
        }
    }

    pub fn values(&self, rows: Range<usize>) -> Values<'_> {
        match &self.cells {
            Cells::Narrow(cells) => Values::Narrow(&cells[rows]),
            Cells::Wide(cells) => Values::Wide(&cells[rows]),
        }
    }

    /// The number in this row, or a stand-in if it does not fit 64 bits.
    #[inline]
    pub fn small(&self, row: usize) -> u64 {
        match &self.cells {
            Cells::Narrow(cells) => cells[row].into(),
            Cells::Wide(cells) => cells[row],
        }
    }

    #[inline(always)]
    pub fn get(&self, row: usize) -> Steps {
        let small = self.small(row);
        match self.large_rows.get(small as usize) {
            Some(&large_row) if large_row as usize == row => self.large[small as usize].clone(),
            _ => small.into(),
        }
    }

    /// Whether any of these rows has a number that does not fit 64 bits.
    pub fn has_large(&self, rows: Range<usize>) -> bool {
        let first = self.large_rows.partition_point(|&row| (row as usize) < rows.start);
        self.large_rows.get(first).is_some_and(|&row| (row as usize) < rows.end)
    }
}

/// Makes room for `more` items, in a few large steps towards `promised` items in all.
pub fn make_room<T>(items: &mut Vec<T>, more: usize, promised: usize) {
    let needed = items.len() + more;
    if needed > items.capacity() {
        let generous = needed.saturating_mul(4).max(FIRST_ROOM);
        items.reserve_exact(generous.min(promised).max(needed) - items.len());
    }
}
