//! The least value in any range of a list, in O(1) time and O(n) memory.

use std::ops::Range;

use fearless_simd::dispatch;

use crate::machine::{prefetch, simd, threshold};

/// With fewer than 32 levels, the table has at most twice as many items as the list.
const BLOCK: usize = threshold(16, 2);
/// How many ranges ahead their memory is asked for.
const RANGES_AHEAD: usize = 8;

/// The ends of a range are scanned. Its whole blocks are covered by two overlapping runs from the
/// table.
#[derive(Clone)]
pub struct RangeMin {
    /// With a block of padding.
    values: Vec<i64>,
    /// Level k has the least value in each run of 2^k blocks.
    levels: Vec<Vec<i64>>,
}

/// A range that is not empty, and the index of the answer that it counts towards.
pub type Request = (u32, Range<u32>);

impl RangeMin {
    pub fn new(list: impl ExactSizeIterator<Item = i64>) -> Self {
        let mut values = Vec::with_capacity(list.len() + BLOCK);
        values.extend(list);
        values.extend([i64::MAX; BLOCK]);
        let mut levels: Vec<Vec<i64>> = Vec::new();
        dispatch!(simd::level(), _simd => {
            levels.push(values.as_chunks::<BLOCK>().0.iter().map(|block| least_of(block, BLOCK)).collect());
            let mut half = 1;
            while 2 * half * BLOCK <= values.len() {
                let below = &levels[levels.len() - 1];
                levels.push(below.iter().zip(&below[half..]).map(|(&left, &right)| left.min(right)).collect());
                half *= 2;
            }
        });
        Self { values, levels }
    }

    /// Lowers each request's answer to the least value in its range.
    pub fn lower(&self, requests: &[Request], answers: &mut [i64]) {
        dispatch!(simd::level(), _simd => for (number, (index, range)) in requests.iter().enumerate() {
            self.prefetch(&requests[(number + RANGES_AHEAD).min(requests.len() - 1)].1);
            let answer = &mut answers[*index as usize];
            *answer = self.least(range.start as usize..range.end as usize).min(*answer);
        });
    }

    #[inline(always)]
    fn prefetch(&self, range: &Range<u32>) {
        let block = BLOCK as u32;
        let back = range.end.saturating_sub(block).max(range.start);
        for index in [
            range.start,
            range.start + block / 2,
            range.start + block - 1,
            back,
            back + block / 2,
            back + block - 1,
        ] {
            prefetch(&self.values, index);
        }
    }

    #[inline(always)]
    fn least(&self, range: Range<usize>) -> i64 {
        // A whole block's length from each end may overlap the rest, but takes no branch.
        let scanned = range.len().min(BLOCK);
        let block_at = |start: usize| {
            self.values[start..]
                .first_chunk()
                .expect("the padding holds a block")
        };
        let at_ends = least_of(block_at(range.start), scanned)
            .min(least_of(block_at(range.end - scanned), scanned));
        if range.len() <= 2 * BLOCK {
            return at_ends;
        }
        let blocks = range.start.div_ceil(BLOCK)..range.end / BLOCK;
        let level = blocks.len().ilog2();
        let runs = &self.levels[level as usize];
        at_ends
            .min(runs[blocks.start])
            .min(runs[blocks.end - (1 << level)])
    }
}

/// The least of a block's first `count` values.
#[inline(always)]
fn least_of(block: &[i64; BLOCK], count: usize) -> i64 {
    let mut least = i64::MAX;
    for (index, &value) in block.iter().enumerate() {
        least = least.min(if index < count { value } else { i64::MAX });
    }
    least
}
