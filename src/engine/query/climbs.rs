//! Walks that end before they reach the trunk.
//!
//! Most inputs have few, or only short ones, so they are taken step by step until that has cost
//! about as much as the index of [`super::paths`].

use std::sync::atomic::{AtomicU64, Ordering};

use crate::engine::{City, Graph, TILE};
use crate::machine::threshold;

/// A climb this short is no faster with the index.
const FREE_STEPS: u32 = threshold(10, 0) as u32;

/// The index costs about this many steps for each city.
const INDEX_STEPS: u64 = threshold(4, 1) as u64;

/// The walk from `cities[index]`, in some list of cities, by so many steps.
#[derive(Clone, Copy, Default)]
pub struct Climb {
    pub index: u32,
    pub steps: u32,
}

/// The steps so far that the index would have saved.
#[derive(Default)]
pub struct Cost(AtomicU64);

impl Clone for Cost {
    fn clone(&self) -> Self {
        Self(AtomicU64::new(self.0.load(Ordering::Relaxed)))
    }
}

impl Graph {
    /// Whether these climbs should use an index, and so build it if it is not there.
    pub(super) fn prefers_index(&self, is_built: bool, climbs: &[Climb]) -> bool {
        let cost: u64 = climbs
            .iter()
            .map(|climb| u64::from(climb.steps.saturating_sub(FREE_STEPS)))
            .sum();
        if cost == 0 || is_built {
            return cost > 0;
        }
        let spent = self
            .indexes
            .climbing_cost
            .0
            .fetch_add(cost, Ordering::Relaxed)
            + cost;
        spent > INDEX_STEPS * self.cities() as u64
    }

    /// Moves the cities that up to a tile of climbs name. Each must stay in its bush.
    pub(super) fn climb(&self, climbs: &mut [Climb], cities: &mut [City]) {
        debug_assert!(climbs.len() <= TILE);
        for climb in &*climbs {
            debug_assert!(
                climb.steps
                    < self
                        .skeleton()
                        .anchor(cities[climb.index as usize])
                        .distance()
            );
        }
        if self.prefers_index(self.indexes.paths.get().is_some(), climbs) {
            return self.paths().climb(climbs, cities);
        }
        // Every unfinished climb takes one step a round, so that their cache misses overlap.
        let mut unfinished = keep_if(climbs, |climb| climb.steps > 0);
        while !unfinished.is_empty() {
            unfinished = keep_if(unfinished, |climb| {
                let city = &mut cities[climb.index as usize];
                *city = self.successors[*city as usize];
                climb.steps -= 1;
                climb.steps > 0
            });
        }
    }
}

/// Advances each climb, and returns those that go on. It has no branch that the CPU could
/// mispredict.
#[inline(always)]
pub fn keep_if(climbs: &mut [Climb], mut advance: impl FnMut(&mut Climb) -> bool) -> &mut [Climb] {
    let mut kept = 0;
    for index in 0..climbs.len() {
        let mut climb = climbs[index];
        let goes_on = advance(&mut climb);
        climbs[kept] = climb;
        kept += usize::from(goes_on);
    }
    &mut climbs[..kept]
}
