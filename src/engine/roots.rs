//! The cities that have no successor. In every table of the engine a root leads to itself, like a
//! cycle of one.

use super::{City, NONE};

/// A bit for each city, or nothing if there is no root.
#[derive(Clone, Default)]
pub struct Roots(Vec<u64>);

impl Roots {
    /// Finds the successors that are [`NONE`], and makes each of those cities lead to itself.
    pub fn take_from(successors: &mut [City]) -> Self {
        let mut words = vec![0; successors.len().div_ceil(64)];
        for ((word, block), first) in words
            .iter_mut()
            .zip(successors.chunks_mut(64))
            .zip((0..).step_by(64))
        {
            if !block.contains(&NONE) {
                continue;
            }
            for (bit, successor) in (0..).zip(block) {
                let is_root = *successor == NONE;
                *word |= u64::from(is_root) << bit;
                *successor = if is_root { first + bit } else { *successor };
            }
        }
        if words.iter().any(|&word| word != 0) {
            Self(words)
        } else {
            Self::default()
        }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline(always)]
    pub fn contains(&self, city: City) -> bool {
        self.0
            .get(city as usize / 64)
            .is_some_and(|word| word >> (city % 64) & 1 == 1)
    }
}
