//! The weights along one short walk from every city, by [`super::doubling`].

use std::borrow::Borrow;

use super::doubling::{Stretch, double, is_doubled};
use super::extremes::Extreme;
use super::sums::are_narrow;
use crate::engine::{City, Graph, Weighted};

#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Summed {
    sum: i64,
    end: City,
}

impl Stretch for Summed {
    #[inline(always)]
    fn end(self) -> City {
        self.end
    }

    #[inline(always)]
    fn then(self, next: Self) -> Self {
        Self {
            sum: self.sum + next.sum,
            end: next.end,
        }
    }
}

#[derive(Clone, Copy)]
struct Lowest {
    /// How far the least key on the stretch is above the least of all.
    above_least: u32,
    end: City,
}

impl Stretch for Lowest {
    #[inline(always)]
    fn end(self) -> City {
        self.end
    }

    #[inline(always)]
    fn then(self, next: Self) -> Self {
        Self {
            above_least: self.above_least.min(next.above_least),
            end: next.end,
        }
    }
}

impl<G: Borrow<Graph>> Weighted<G> {
    /// The sum of the first `count` weights from every city, or `None` where doubling does not
    /// suit.
    pub(crate) fn short_sums(&self, count: u64) -> Option<Vec<i64>> {
        // Doubling would count a root again at every step.
        if !self.suits_doubling(count)
            || !self.graph().roots.is_empty()
            || !are_narrow(self.weights())
        {
            return None;
        }
        let steps = self.graph().successors.iter().zip(self.weights());
        let one_step: Vec<Summed> = steps.map(|(&end, &sum)| Summed { sum, end }).collect();
        Some(
            double(&one_step, count)
                .iter()
                .map(|stretch| stretch.sum)
                .collect(),
        )
    }

    /// The extreme of the first `count` weights from every city, or `None` where doubling does not
    /// suit.
    pub(crate) fn short_extremes(&self, extreme: Extreme, count: u64) -> Option<Vec<i64>> {
        if !self.suits_doubling(count) {
            return None;
        }
        let keys = self.weights().iter().map(|&weight| extreme.key(weight));
        let least = keys.clone().min()?;
        u32::try_from(keys.clone().max()?.abs_diff(least)).ok()?;
        let steps = self.graph().successors.iter().zip(keys);
        let one_step: Vec<Lowest> = steps
            .map(|(&end, key)| Lowest {
                above_least: key.abs_diff(least) as u32,
                end,
            })
            .collect();
        let stretches = double(&one_step, count).into_iter();
        Some(
            stretches
                .map(|stretch| extreme.key(least + i64::from(stretch.above_least)))
                .collect(),
        )
    }

    fn suits_doubling(&self, count: u64) -> bool {
        is_doubled(count) && !self.graph().has_skeleton()
    }
}
