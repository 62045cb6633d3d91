//! One short walk from every city, by doubling: a few rounds over the list, with no skeleton and no
//! index.
//!
//! ```text
//! stretch[city] = one step from city
//! for each lower bit of the count:
//!     stretch[city] = stretch[city], then stretch[its end]
//!     if the bit is set: stretch[city] = stretch[city], then one step from its end
//! ```

use super::share_size;
use crate::engine::{City, TILE};
use crate::machine::{prefetch, threads, threshold};

/// Beyond this many steps, the rounds cost more than an index.
const MOST_STEPS: u64 = threshold(1 << 13, 6) as u64;

/// Whether walks of this length from every city are best found by doubling.
pub fn is_doubled(steps: u64) -> bool {
    (1..=MOST_STEPS).contains(&steps)
}

/// A piece of a walk: the city after it, and perhaps something about the cities on it.
pub trait Stretch: Copy + Default + Send + Sync {
    fn end(self) -> City;

    /// This stretch followed by the one that starts at its end.
    fn then(self, next: Self) -> Self;
}

impl Stretch for City {
    #[inline(always)]
    fn end(self) -> City {
        self
    }

    #[inline(always)]
    fn then(self, next: Self) -> Self {
        next
    }
}

/// The stretch of `steps` steps from each city, given that of one step.
pub fn double<S: Stretch>(one_step: &[S], steps: u64) -> Vec<S> {
    if steps == 1 {
        return one_step.to_vec();
    }
    let size = share_size(one_step.len());
    let mut stretches = Vec::new();
    let mut longer = Vec::new();
    for bit in (0..steps.ilog2()).rev() {
        let halves = if stretches.is_empty() {
            one_step
        } else {
            &stretches[..]
        };
        let last_step = (steps >> bit & 1 == 1).then_some(one_step);
        longer.resize(one_step.len(), S::default());
        threads::map(
            longer.chunks_mut(size).zip(halves.chunks(size)),
            |(longer, own)| {
                lengthen(own, halves, last_step, longer);
            },
        );
        std::mem::swap(&mut stretches, &mut longer);
    }
    stretches
}

/// Sets each of `own` followed by the half at its end, and perhaps by one more step.
fn lengthen<S: Stretch>(own: &[S], halves: &[S], last_step: Option<&[S]>, longer: &mut [S]) {
    for (own, longer) in own.chunks(TILE).zip(longer.chunks_mut(TILE)) {
        own.iter().for_each(|half| prefetch(halves, half.end()));
        for (stretch, half) in longer.iter_mut().zip(own) {
            *stretch = half.then(halves[half.end() as usize]);
        }
        let Some(one_step) = last_step else { continue };
        for stretch in longer {
            *stretch = stretch.then(one_step[stretch.end() as usize]);
        }
    }
}
