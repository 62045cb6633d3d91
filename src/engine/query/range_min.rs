//! The least value in any range of a list, in O(1) time and O(n) memory.

use std::ops::Range;

/// No fewer than the levels of any table, which thus has no more items than the list.
const BLOCK: usize = 32;

/// The ends of a range are scanned. Its whole blocks are covered by two overlapping runs from the table.
#[derive(Clone)]
pub struct RangeMin<T> {
    values: Vec<T>,
    /// Level k has the least value in each run of 2^k blocks.
    levels: Vec<Vec<T>>,
}

impl<T: Copy + Ord> RangeMin<T> {
    pub fn new(values: Vec<T>) -> Self {
        let mut levels =
            vec![values.as_chunks::<BLOCK>().0.iter().map(|block| least_of(block)).collect::<Vec<T>>()];
        for half in (0..).map(|level| 1 << level).take_while(|half| 2 * half * BLOCK <= values.len()) {
            let below = &levels[levels.len() - 1];
            levels.push(below.iter().zip(&below[half..]).map(|(&left, &right)| left.min(right)).collect());
        }
        Self { values, levels }
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// The range must not be empty.
    #[inline(always)]
    pub fn least(&self, range: Range<usize>) -> T {
        let blocks = range.start.div_ceil(BLOCK)..range.end / BLOCK;
        if blocks.is_empty() {
            return least_of(&self.values[range]);
        }
        let level = blocks.len().ilog2();
        let runs = &self.levels[level as usize];
        let in_blocks = runs[blocks.start].min(runs[blocks.end - (1 << level)]);
        // Scanning a whole block's length from each end may overlap the blocks, but takes no branch.
        let (front, back) =
            (&self.values[range.start..][..BLOCK], &self.values[range.end - BLOCK..range.end]);
        in_blocks.min(least_of(front)).min(least_of(back))
    }
}

#[inline(always)]
fn least_of<T: Copy + Ord>(values: &[T]) -> T {
    values.iter().copied().fold(values[0], T::min)
}
