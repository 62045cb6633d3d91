//! Walks that end before they reach the trunk.
//!
//! Most inputs have few, so they are taken step by step until that has cost about as much as an index.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use super::zones::{Anchor, Anchors};
use super::{City, LOOKAHEAD};
use crate::machine::prefetch;

/// A walk this short is no faster with the index.
const FREE_STEPS: u32 = 10;

pub struct Bushes {
    successors: Vec<City>,
    /// The cities of all bushes by height, lowest first.
    cities: Vec<City>,
    steps_taken: AtomicU64,
    ladders: OnceLock<Ladders>,
}

impl Bushes {
    pub fn new(successors: Vec<City>, cities: Vec<City>) -> Self {
        Self { successors, cities, steps_taken: AtomicU64::new(0), ladders: OnceLock::new() }
    }

    pub fn build_ladders(&self) {
        self.ladders.get_or_init(|| Ladders::new(&self.successors, &self.cities));
    }

    /// For each `(index, steps)`, moves `cities[index]` that many steps, which must keep it in its bush.
    pub fn climb(&self, cities: &mut [City], climbs: &mut [(u32, u32)]) {
        let cost: u64 = climbs.iter().map(|&(_, steps)| u64::from(steps.saturating_sub(FREE_STEPS))).sum();
        let is_too_dear =
            || self.steps_taken.fetch_add(cost, Ordering::Relaxed) + cost > 2 * self.cities.len() as u64;
        if cost > 0 && (self.ladders.get().is_some() || is_too_dear()) {
            let ladders = self.ladders.get_or_init(|| Ladders::new(&self.successors, &self.cities));
            climb_in_turns(cities, climbs, |city, steps| ladders.hop(city, steps));
        } else {
            climb_in_turns(cities, climbs, |city, steps| match steps {
                0 => (city, 0),
                _ => (self.successors[city as usize], 1),
            });
        }
    }

    /// Sets `ends[city]` for every city that is still in its bush after `steps` steps, in O(n) time.
    pub fn climb_all(&self, anchors: &Anchors, steps: u32, ends: &mut [City]) {
        // In preorder, the latest city at each smaller distance from the trunk is on the current city's walk.
        let mut latest = vec![0; self.cities.len() + 1];
        for city in self.preorder(anchors) {
            let distance = Anchor::from(anchors[city as usize]).distance;
            latest[distance as usize] = city;
            if steps < distance {
                ends[city as usize] = latest[(distance - steps) as usize];
            }
        }
    }

    /// The cities of all bushes, each followed by those that lead to it.
    fn preorder(&self, anchors: &Anchors) -> Vec<City> {
        // One imaginary root above all bushes has the last entry.
        let root = self.successors.len();
        let parent = |city: City| match Anchor::from(anchors[city as usize]).distance {
            1 => root,
            _ => self.successors[city as usize] as usize,
        };
        // An entry is first the number of descendants, then the offset from the parent, then the position.
        let mut entries = vec![0; root + 1];
        for &city in &self.cities {
            let (size, elder_kin) = (entries[city as usize] + 1, entries[parent(city)]);
            (entries[city as usize], entries[parent(city)]) = (elder_kin + 1, elder_kin + size);
        }
        entries[root] = 0;
        let mut order = vec![0; self.cities.len()];
        for &city in self.cities.iter().rev() {
            entries[city as usize] += entries[parent(city)];
            order[entries[city as usize] as usize - 1] = city;
        }
        order
    }
}

/// Gives every unfinished climb one hop a round, so that their cache misses overlap.
/// A hop returns the city that it reached and the steps that it took.
fn climb_in_turns(
    cities: &mut [City],
    mut climbs: &mut [(u32, u32)],
    hop: impl Fn(City, u32) -> (City, u32),
) {
    let mut round = [(0, 0); super::TILE];
    while !climbs.is_empty() {
        for (left, &(index, steps)) in round.iter_mut().zip(&*climbs) {
            let (city, taken) = hop(cities[index as usize], steps);
            cities[index as usize] = city;
            *left = (index, steps - taken);
        }
        let mut unfinished = 0;
        for &left in &round[..climbs.len()] {
            climbs[unfinished] = left;
            unfinished += usize::from(left.1 > 0);
        }
        climbs = &mut climbs[..unfinished];
    }
}

/// The bushes cut into longest paths, each stored with as many cities again from beyond its top.
/// A hop to the end of a ladder at least doubles the height, so a walk takes O(log n) hops.
struct Ladders {
    rungs: Vec<Rung>,
    cities: Vec<City>,
}

#[derive(Clone, Copy)]
struct Rung {
    /// The city's position in its ladder; while the ladders are being built, its height.
    position: u32,
    /// The number of cities from there to the ladder's end. 0 in the trunk.
    reach: u32,
}

impl Ladders {
    fn new(successors: &[City], by_height: &[City]) -> Self {
        const VACANT: City = City::MAX;
        let mut rungs = vec![Rung { position: 0, reach: 0 }; successors.len()];
        for &city in by_height {
            rungs[successors[city as usize] as usize].position = rungs[city as usize].position + 1;
        }

        let mut cities = Vec::with_capacity(2 * by_height.len());
        for (index, &city) in by_height.iter().enumerate().rev() {
            let coming = by_height[index.saturating_sub(LOOKAHEAD)];
            prefetch(&rungs, coming);
            prefetch(&rungs, successors[coming as usize]);
            let above = rungs[successors[city as usize] as usize];
            // The tallest predecessor comes first, and continues the path.
            let rung = if above.reach > 0 && cities[above.position as usize - 1] == VACANT {
                Rung { position: above.position - 1, reach: above.reach + 1 }
            } else {
                let path_length = rungs[city as usize].position + 1;
                let (top, extension) = (cities.len() as u32 + path_length - 1, path_length.min(above.reach));
                cities.resize(top as usize + 1, VACANT);
                if extension > 0 {
                    cities.extend_from_within(above.position as usize..(above.position + extension) as usize);
                }
                Rung { position: top, reach: extension + 1 }
            };
            rungs[city as usize] = rung;
            cities[rung.position as usize] = city;
        }
        Self { rungs, cities }
    }

    fn hop(&self, city: City, steps: u32) -> (City, u32) {
        let rung = self.rungs[city as usize];
        let taken = steps.min(rung.reach - 1);
        (self.cities[(rung.position + taken) as usize], taken)
    }
}
