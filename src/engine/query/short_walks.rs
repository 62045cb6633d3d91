//! The weights along one short walk from every city, by [`super::doubling`].
//!
//! The sum and one extreme are found together, since the time goes into loading each stretch.

use std::borrow::Borrow;

use super::doubling::{Stretch, double, is_doubled};
use super::extremes::Extreme;
use super::sums::are_narrow;
use crate::engine::{City, Graph, Weighted};

#[derive(Clone, Copy, Default)]
struct Weighed {
    sum: i64,
    /// How far the least key on the stretch is above the least of all.
    above_least: u32,
    end: City,
}

impl Stretch for Weighed {
    #[inline(always)]
    fn end(self) -> City {
        self.end
    }

    #[inline(always)]
    fn then(self, next: Self) -> Self {
        Self {
            sum: self.sum + next.sum,
            above_least: self.above_least.min(next.above_least),
            end: next.end,
        }
    }
}

pub struct ShortWalks {
    /// For each city.
    walks: Vec<Weighed>,
    pub extreme: Extreme,
    least_key: i64,
}

impl ShortWalks {
    #[inline(always)]
    pub fn sum(&self, start: City) -> i64 {
        self.walks[start as usize].sum
    }

    #[inline(always)]
    pub fn extreme_weight(&self, start: City) -> i64 {
        let above_least = self.walks[start as usize].above_least;
        self.extreme.key(self.least_key + i64::from(above_least))
    }
}

impl<G: Borrow<Graph>> Weighted<G> {
    /// The walks of `count` cities, or `None` where doubling does not suit.
    pub(crate) fn short_walks(&self, extreme: Extreme, count: u64) -> Option<ShortWalks> {
        let graph = self.graph();
        // Doubling would count a root again at every step.
        if !is_doubled(count) || graph.has_skeleton() || graph.has_roots() {
            return None;
        }
        let weights = self.weights();
        let keys = weights.iter().map(|&weight| extreme.key(weight));
        let least_key = keys.clone().min()?;
        let spread = keys.max()?.abs_diff(least_key);
        if spread > u32::MAX.into() || !are_narrow(weights) {
            return None;
        }
        let one_step = |city: City| Weighed {
            sum: weights[city as usize],
            above_least: extreme.key(weights[city as usize]).abs_diff(least_key) as u32,
            end: graph.successors[city as usize],
        };
        let one_step: Vec<Weighed> = (0..graph.cities() as City).map(one_step).collect();
        Some(ShortWalks {
            walks: double(&one_step, count),
            extreme,
            least_key,
        })
    }
}
