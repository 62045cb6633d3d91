//! A filter without a branch that the CPU could mispredict.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::TILE;
use crate::machine::simd;

#[repr(align(64))]
pub struct Sieve {
    values: [u32; TILE],
    flags: [u32; TILE],
}

impl Sieve {
    pub fn new() -> Self {
        Self {
            values: [0; TILE],
            flags: [0; TILE],
        }
    }

    /// The values that are flagged, out of at most [`TILE`].
    #[inline(always)]
    pub fn sift(&mut self, flagged_values: impl ExactSizeIterator<Item = (u32, bool)>) -> &[u32] {
        let count = flagged_values.len();
        debug_assert!(count <= TILE);
        let kept = dispatch!(simd::level(), simd => {
            for ((value, flag), (given, keep)) in self.values.iter_mut().zip(&mut self.flags).zip(flagged_values) {
                *value = given;
                *flag = keep.into();
            }
            self.compress(simd, count)
        });
        &self.values[..kept]
    }

    /// ```text
    /// values   7 3 9 4 | 8 2 6 5      each vector is packed, and stored over what is not kept of the last
    /// flags    1 0 0 1 | 0 1 0 0
    /// kept     7 4 2
    /// ```
    #[inline(always)]
    fn compress<S: Simd>(&mut self, simd: S, count: usize) -> usize {
        let (lanes, mut kept) = (S::u32s::LEN, 0);
        self.flags[count..count.next_multiple_of(lanes)].fill(0);
        for first in (0..count).step_by(lanes) {
            let keep = S::u32s::from_slice(simd, &self.flags[first..][..lanes]).simd_ne(0);
            let values = S::u32s::from_slice(simd, &self.values[first..][..lanes]);
            values
                .compress(keep)
                .store_slice(&mut self.values[kept..][..lanes]);
            kept += keep.to_bitmask().count_ones() as usize;
        }
        kept
    }
}
