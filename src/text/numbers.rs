//! A list of numbers that takes four bytes each while they are small.

use std::ops::Range;

use crate::engine::Steps;

/// Room for the promised numbers is made in steps, so that a header alone allocates little.
const FIRST_ROOM: usize = 1 << 20;

#[derive(Clone, Debug, Default)]
pub struct Numbers {
    low: Vec<u32>,
    /// The upper halves. Empty until some number has one.
    high: Vec<u32>,
    /// The numbers that do not fit 64 bits, with their indexes. The halves hold their places here.
    large: Vec<(usize, Steps)>,
    promised: usize,
    /// Taken from each number as it is stored.
    origin: u32,
}

impl Numbers {
    /// An empty list that will most likely get this many numbers.
    pub fn expecting(promised: usize) -> Self {
        Self { promised, ..Self::default() }
    }

    /// Makes an empty list store its numbers, which must all fit 32 bits, less `origin`.
    pub fn counted_from(self, origin: u32) -> Self {
        Self { origin, ..self }
    }

    /// An empty list of 32-bit numbers with this one's memory, that stores them as `other` does.
    pub(super) fn emptied_like(mut self, other: &Self) -> Self {
        self.low.clear();
        self.counted_from(other.origin)
    }

    /// Adds the 32-bit numbers of `other`, except for the first `skip`.
    pub(super) fn append_narrow(&mut self, other: &Self, skip: usize) {
        make_room(&mut self.low, other.len() - skip, self.promised);
        self.low.extend_from_slice(&other.low[skip..]);
    }

    pub fn len(&self) -> usize {
        self.low.len()
    }

    /// `bits` is the bitwise or of the values.
    #[inline(always)]
    pub fn extend(&mut self, values: &[u64], bits: u64) {
        if bits > u32::MAX.into() || !self.high.is_empty() {
            let missing = self.len() + values.len() - self.high.len();
            make_room(&mut self.high, missing, self.promised);
            self.high.resize(self.low.len(), 0);
            self.high.extend(values.iter().map(|&value| (value >> 32) as u32));
        }
        make_room(&mut self.low, values.len(), self.promised);
        let origin = self.origin;
        self.low.extend(values.iter().map(|&value| value as u32 - origin));
    }

    #[inline]
    pub fn push(&mut self, value: u64) {
        self.extend(&[value], value);
    }

    #[inline]
    pub fn push_steps(&mut self, steps: Steps) {
        let value = steps.value().unwrap_or_else(|| {
            self.large.push((self.len(), steps));
            self.large.len() as u64 - 1
        });
        self.push(value);
    }

    /// The number at `index`, or a stand-in if it is large.
    #[inline(always)]
    pub fn small(&self, index: usize) -> u64 {
        u64::from(self.high.get(index).copied().unwrap_or(0)) << 32 | u64::from(self.low[index])
    }

    pub fn get(&self, index: usize) -> Steps {
        let small = self.small(index);
        match self.large.get(small as usize) {
            Some((owner, large)) if *owner == index => large.clone(),
            _ => small.into(),
        }
    }

    /// The low halves of these rows of `COLUMNS` numbers, and their high halves if there are any.
    pub fn halves<const COLUMNS: usize>(
        &self,
        rows: Range<usize>,
    ) -> (&[[u32; COLUMNS]], Option<&[[u32; COLUMNS]]>) {
        (&self.low.as_chunks().0[rows.clone()], self.high.as_chunks().0.get(rows))
    }

    /// The indexes of the large numbers, from `start` on.
    pub fn large_from(&self, start: usize) -> impl Iterator<Item = usize> {
        self.large[self.large.partition_point(|&(index, _)| index < start)..].iter().map(|&(index, _)| index)
    }

    /// The numbers, which must all fit 32 bits.
    pub fn into_narrow(self) -> Vec<u32> {
        self.low
    }
}

#[inline(always)]
fn make_room(halves: &mut Vec<u32>, more: usize, promised: usize) {
    let needed = halves.len() + more;
    if needed > halves.capacity() {
        let generous = needed.saturating_mul(4).max(FIRST_ROOM);
        halves.reserve_exact(
            if needed <= promised { generous.min(promised) } else { 2 * needed } - halves.len(),
        );
    }
}
