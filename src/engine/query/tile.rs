//! The passes that take a tile of walks to their ends. Each is short, and either loads or
//! arithmetic, so that cache misses overlap and the arithmetic compiles to vector code.
//!
//! ```text
//! load_counts          each count as a base and an exponent
//! settle_short_counts  steps = the power, or a mark where that outlasts any tail
//! load_zones           the anchor of each start, and its zone's course
//! settle_long_counts   marked steps get the power modulo the cycle's length
//! find_ends            a slot on the cycle or in a chain, and its city; or a climb in a bush
//! ```

use fearless_simd::dispatch;

use super::climbs::Climb;
use crate::engine::anchor::{Anchor, Slot};
use crate::engine::sieve::Sieve;
use crate::engine::skeleton::Skeleton;
use crate::engine::steps::{Count, Lanes, PAST_ANY_TAIL, Period, Powers, capped_power};
use crate::engine::zones::Course;
use crate::engine::{City, Graph, TILE};
use crate::machine::{prefetch, simd};

/// A power of 2 or more with this exponent outlasts any tail.
const LONG_EXPONENT: u32 = PAST_ANY_TAIL.ilog2();

/// Up to [`TILE`] walks, with one array for each thing that is known about them.
#[repr(C, align(64))]
pub struct Tile {
    anchors: [Anchor; TILE],
    courses: [Course; TILE],
    orders: Lanes,
    /// Each step count as a power, with both parts below 2^31.
    bases: Lanes,
    exponents: Lanes,
    /// Each step count in the form that [`PAST_ANY_TAIL`] describes.
    steps: Lanes,
    slots: [Slot; TILE],
    sieve: Sieve,
    climbs: Vec<Climb>,
    powers: Option<Box<Powers>>,
}

impl Tile {
    pub fn new() -> Self {
        Self {
            anchors: [Anchor::default(); TILE],
            courses: [Course::default(); TILE],
            orders: [0; TILE],
            bases: [0; TILE],
            exponents: [0; TILE],
            steps: [0; TILE],
            slots: [Slot(0); TILE],
            sieve: Sieve::new(),
            climbs: Vec::new(),
            powers: None,
        }
    }

    /// Moves each of up to [`TILE`] cities by its count.
    #[inline(always)]
    pub fn jump<'a, Counts: Iterator<Item = Count<'a>>>(
        &mut self,
        graph: &Graph,
        cities: &mut [City],
        counts: impl Fn() -> Counts,
    ) {
        let count = cities.len();
        let skeleton = graph.skeleton();
        cities
            .iter()
            .for_each(|&city| prefetch(&skeleton.anchors, city));
        let are_narrow = dispatch!(simd::level(), _simd => self.load_counts(counts()));
        let mut any_long = self.settle_short_counts(count);
        self.load_zones(skeleton, cities);
        if !are_narrow {
            any_long = self.reduce_wide_counts(counts());
        }
        if any_long {
            self.settle_long_counts(count);
        }
        self.find_ends(skeleton, cities);
        graph.climb(&mut self.climbs, cities);
    }

    /// Moves each city by the steps that `by_zone` has for its zone.
    pub fn jump_by_zone(&mut self, graph: &Graph, cities: &mut [City], by_zone: &[u32]) {
        self.load_zones(graph.skeleton(), cities);
        for (steps, anchor) in self.steps.iter_mut().zip(&self.anchors[..cities.len()]) {
            *steps = by_zone[anchor.zone()];
        }
        self.find_ends(graph.skeleton(), cities);
        graph.climb(&mut self.climbs, cities);
    }

    /// Tells whether every count is narrow. A wide one gets a stand-in.
    #[inline(always)]
    fn load_counts<'a>(&mut self, counts: impl Iterator<Item = Count<'a>>) -> bool {
        let mut are_narrow = true;
        for ((base, exponent), count) in self.bases.iter_mut().zip(&mut self.exponents).zip(counts)
        {
            let parts = count.narrow_parts();
            are_narrow &= parts.is_some();
            (*base, *exponent) = parts.unwrap_or((0, 1));
        }
        are_narrow
    }

    #[inline(never)]
    fn load_zones(&mut self, skeleton: &Skeleton, cities: &[City]) {
        for (anchor, &city) in self.anchors.iter_mut().zip(cities) {
            *anchor = skeleton.anchor(city);
        }
        let zones = skeleton.zones.all();
        for i in 0..cities.len().min(TILE) {
            let zone = &zones[self.anchors[i].zone()];
            self.courses[i] = zone.course;
            self.orders[i] = zone.order;
        }
    }

    /// Sets `steps` where the power is below 2^31, marks the rest, and tells whether there are any.
    fn settle_short_counts(&mut self, count: usize) -> bool {
        let count = count.min(TILE);
        dispatch!(simd::level(), _simd => {
            // Most inputs have only plain counts or only huge powers, which need no multiplying.
            let mut any_unclear = false;
            for i in 0..count {
                let is_long = (self.bases[i] >= 2) & (self.exponents[i] >= LONG_EXPONENT);
                self.steps[i] = if is_long { PAST_ANY_TAIL } else { self.bases[i] };
                any_unclear |= !is_long & (self.exponents[i] != 1);
            }
            if any_unclear {
                for i in 0..count {
                    self.steps[i] = capped_power(self.bases[i], self.exponents[i]);
                }
            }
            self.steps[..count].iter().fold(0, |bits, steps| bits | steps) >= PAST_ANY_TAIL
        })
    }

    /// Replaces the stand-ins. Tells whether any marked count still needs its power.
    #[inline(always)]
    fn reduce_wide_counts<'a>(&mut self, counts: impl Iterator<Item = Count<'a>>) -> bool {
        let mut any_long = false;
        for (i, count) in counts.enumerate().take(TILE) {
            if count.narrow_parts().is_none() {
                let period = Period {
                    length: self.courses[i].cycle_length,
                    order: self.orders[i],
                };
                (self.bases[i], self.exponents[i]) = count.residues(period);
                self.steps[i] = count.narrow().unwrap_or(PAST_ANY_TAIL | self.bases[i]);
            }
            any_long |= (self.steps[i] >= PAST_ANY_TAIL) & (self.exponents[i] != 1);
        }
        any_long
    }

    /// Completes the marked `steps` with their residues.
    fn settle_long_counts(&mut self, count: usize) {
        let powers = self.powers.get_or_insert_with(|| Box::new(Powers::new()));
        let residues = &mut self.bases[..count];
        dispatch!(simd::level(), simd => {
            let lengths = std::array::from_fn(|i| self.courses[i].cycle_length);
            powers.raise(simd, residues, &self.exponents, &lengths, &self.orders);
            for (steps, residue) in self.steps.iter_mut().zip(residues) {
                *steps = if *steps >= PAST_ANY_TAIL { PAST_ANY_TAIL | *residue } else { *steps };
            }
        });
    }

    /// Moves each city to its end, except where that is in a bush: those stay, and are listed as
    /// climbs.
    fn find_ends(&mut self, skeleton: &Skeleton, cities: &mut [City]) {
        let count = cities.len().min(TILE);
        let mut stays_in_tail = [0; TILE];
        let any_in_tail = dispatch!(simd::level(), _simd => {
            let mut any = 0;
            for (i, stays) in stays_in_tail[..count].iter_mut().enumerate() {
                let (course, anchor) = (self.courses[i], self.anchors[i]);
                self.slots[i] = course.around_cycle(anchor, self.steps[i]);
                *stays = u32::from(self.steps[i] < course.tail(anchor));
                any |= *stays;
            }
            any != 0
        });

        let mut starts = [0; TILE];
        self.climbs.clear();
        if any_in_tail {
            starts[..count].copy_from_slice(cities);
            self.follow_tails(skeleton, &stays_in_tail[..count]);
        }
        let trunk = skeleton.trunk.as_slice();
        for (city, slot) in cities.iter_mut().zip(&self.slots) {
            *city = trunk[slot.index()];
        }
        for climb in &self.climbs {
            cities[climb.index as usize] = starts[climb.index as usize];
        }
    }

    fn follow_tails(&mut self, skeleton: &Skeleton, stays_in_tail: &[u32]) {
        let (anchors, steps) = (
            &self.anchors[..stays_in_tail.len()],
            &self.steps[..stays_in_tail.len()],
        );
        let stays_in_bush = |i: usize| steps[i] < anchors[i].distance();
        let in_chains = stays_in_tail
            .iter()
            .enumerate()
            .map(|(i, &stays)| (i as u32, (stays != 0) & !stays_in_bush(i)));
        for &index in self.sieve.sift(in_chains) {
            let i = index as usize;
            self.slots[i] = skeleton
                .zones
                .along_tail(anchors[i], steps[i])
                .expect("the walk leaves its bush");
        }
        let in_bushes = self
            .sieve
            .sift((0..stays_in_tail.len()).map(|i| (i as u32, stays_in_bush(i))));
        self.climbs.extend(in_bushes.iter().map(|&index| Climb {
            index,
            steps: steps[index as usize],
        }));
    }
}
