//! Walks that end before they reach the trunk.
//!
//! Most inputs have few, or only short ones, so they are taken step by step until that has cost about as
//! much as the index of [`super::paths`].

use std::sync::atomic::{AtomicU64, Ordering};

use crate::engine::{City, Graph, TILE};

/// A climb this short is no faster with the index.
pub const FREE_STEPS: u32 = 10;

/// The index costs about this many steps for each city.
const INDEX_STEPS: u64 = 4;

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
    /// Whether walks of these lengths in the bushes should use an index, and so build it if it is not there.
    pub(super) fn prefers_index(&self, is_built: bool, lengths: impl IntoIterator<Item = u32>) -> bool {
        let cost: u64 = lengths.into_iter().map(|steps| u64::from(steps.saturating_sub(FREE_STEPS))).sum();
        let is_too_dear = || {
            let spent = self.indexes.climbing_cost.0.fetch_add(cost, Ordering::Relaxed) + cost;
            spent > INDEX_STEPS * self.cities() as u64
        };
        cost > 0 && (is_built || is_too_dear())
    }

    /// Moves the cities that up to a tile of climbs name. Each must stay in its bush.
    pub(super) fn climb(&self, climbs: &mut [Climb], cities: &mut [City]) {
        debug_assert!(
            climbs
                .iter()
                .all(|climb| climb.steps < self.anchors[cities[climb.index as usize] as usize].distance())
        );
        if self.prefers_index(self.indexes.paths.get().is_some(), climbs.iter().map(|climb| climb.steps)) {
            self.paths().climb(climbs, cities);
        } else if !climbs.is_empty() {
            self.climb_by_steps(climbs, cities);
        }
    }

    /// Gives every unfinished climb one step a round, so that their cache misses overlap.
    fn climb_by_steps(&self, climbs: &mut [Climb], cities: &mut [City]) {
        debug_assert!(climbs.len() <= TILE);
        let mut unfinished = keep_unfinished(climbs);
        while !unfinished.is_empty() {
            for climb in &mut *unfinished {
                let city = &mut cities[climb.index as usize];
                *city = self.successors[*city as usize];
                climb.steps -= 1;
            }
            unfinished = keep_unfinished(unfinished);
        }
    }
}

/// Has no branch that the CPU could mispredict.
#[inline(always)]
fn keep_unfinished(climbs: &mut [Climb]) -> &mut [Climb] {
    let mut kept = 0;
    for index in 0..climbs.len() {
        let climb = climbs[index];
        climbs[kept] = climb;
        kept += usize::from(climb.steps > 0);
    }
    &mut climbs[..kept]
}
