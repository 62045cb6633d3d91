//! The passes that take a tile of walks to their ends. Each is short, and either loads or arithmetic,
//! so that cache misses overlap and the arithmetic compiles to vector code.

use fearless_simd::dispatch;

use super::modulus::{Period, float, nearest};
use super::powers::{Column, Powers};
use super::sieve::Sieve;
use super::steps::PAST_ANY_TAIL;
use super::zones::{Anchor, Course, Zones};
use super::{City, Graph, TILE};
use crate::machine::simd;

/// Up to [`TILE`] walks, with one column for each thing that is known about them.
#[repr(C, align(64))]
pub struct Tile {
    slots: Column,
    distances: Column,
    /// Each step count as a power, with both parts below 2^31.
    pub bases: Column,
    pub exponents: Column,
    /// Each step count in the form that [`PAST_ANY_TAIL`] describes.
    pub steps: Column,
    pub zones: Column,
    courses: [Course; TILE],
    orders: Column,
    sieve: Sieve,
    climbs: Vec<(u32, u32)>,
    powers: Option<Box<Powers>>,
}

impl Tile {
    pub fn new() -> Self {
        let zeros = [0; TILE];
        Self {
            slots: zeros,
            distances: zeros,
            bases: zeros,
            exponents: zeros,
            steps: zeros,
            zones: zeros,
            courses: [Course::default(); TILE],
            orders: zeros,
            sieve: Sieve::new(),
            climbs: Vec::new(),
            powers: None,
        }
    }

    #[inline(always)]
    pub fn set_anchor(&mut self, index: usize, anchor: Anchor) {
        (self.slots[index], self.distances[index]) = (anchor.slot, anchor.distance);
    }

    #[inline(always)]
    fn anchor(&self, index: usize) -> Anchor {
        Anchor { slot: self.slots[index], distance: self.distances[index] }
    }

    #[inline(always)]
    pub fn period(&self, index: usize) -> Period {
        Period { length: self.courses[index].cycle_length, order: self.orders[index] }
    }

    #[inline(never)]
    pub fn find_zones(&mut self, zones: &Zones, count: usize) {
        for i in 0..count.min(TILE) {
            let index = zones.index_of(self.slots[i]);
            let zone = &zones.all()[index];
            (self.zones[i], self.courses[i], self.orders[i]) = (index as u32, zone.course, zone.order);
        }
    }

    /// Sets `steps` where the power is below 2^31, marks the rest, and tells whether there are any.
    pub fn settle_short_counts(&mut self, count: usize) -> bool {
        dispatch!(simd::level(), _simd => match self.classify_counts(count) {
            (any_long, false) => any_long,
            (_, true) => {
                let mut marks = 0;
                for i in 0..count.min(TILE) {
                    self.steps[i] = capped_power(self.bases[i], self.exponents[i]);
                    marks |= self.steps[i];
                }
                marks >= PAST_ANY_TAIL
            }
        })
    }

    /// Settles the counts that are plain to see. Tells whether any is long, and whether any is unclear.
    #[inline(always)]
    fn classify_counts(&mut self, count: usize) -> (bool, bool) {
        let (mut marks, mut unclear) = (0, 0);
        for i in 0..count.min(TILE) {
            let (base, exponent) = (self.bases[i], self.exponents[i]);
            let is_long = (base >= 2) & (exponent >= 31);
            self.steps[i] = if is_long { PAST_ANY_TAIL } else { base };
            marks |= self.steps[i];
            unclear |= if is_long { 0 } else { exponent ^ 1 };
        }
        (marks >= PAST_ANY_TAIL, unclear != 0)
    }

    /// Completes the marked `steps` with their residues.
    pub fn settle_long_counts(&mut self, count: usize) {
        let (powers, bases) =
            (self.powers.get_or_insert_with(|| Box::new(Powers::new())), &mut self.bases[..count]);
        dispatch!(simd::level(), simd => {
            let lengths = std::array::from_fn(|i| self.courses[i].cycle_length);
            powers.raise(simd, bases, &self.exponents, &lengths, &self.orders);
            for (steps, residue) in self.steps.iter_mut().zip(bases) {
                *steps = if *steps >= PAST_ANY_TAIL { PAST_ANY_TAIL | *residue } else { *steps };
            }
        });
    }

    /// Fills `ends`, except for the walks that end in a bush, which it returns as `(index, steps)`.
    pub fn find_ends(&mut self, graph: &Graph, ends: &mut [City]) -> &mut [(u32, u32)] {
        self.climbs.clear();
        dispatch!(simd::level(), _simd => self.find_slots(graph, ends));
        let trunk = graph.trunk.as_slice();
        for end in ends {
            *end = trunk[*end as usize];
        }
        &mut self.climbs
    }

    #[inline(always)]
    fn find_slots(&mut self, graph: &Graph, slots: &mut [u32]) {
        let count = slots.len().min(TILE);
        let (mut stays_in_tail, mut any_in_tail) = ([0; TILE], 0);
        for i in 0..count {
            let course = self.courses[i];
            slots[i] = course.around_cycle(self.anchor(i), self.steps[i]);
            stays_in_tail[i] = u32::from(self.steps[i] < course.tail(self.anchor(i)));
            any_in_tail |= stays_in_tail[i];
        }
        if any_in_tail != 0 {
            for &index in
                self.sieve.sift((0..TILE as u32).zip(stays_in_tail[..count].iter().map(|&stays| stays != 0)))
            {
                let i = index as usize % TILE;
                let anchor = Anchor { slot: self.slots[i], distance: self.distances[i] };
                match graph.zones.along_tail(anchor, self.zones[i] as usize, self.steps[i]) {
                    Some(slot) => slots[i] = slot,
                    None => self.climbs.push((index, self.steps[i])),
                }
            }
        }
    }
}

/// The power, or [`PAST_ANY_TAIL`] if that is less, in a form that loops compile to vector code.
///
/// An exponent above 31 gives the same as 31, so no product overflows. Only products above the cap are rounded.
#[inline(always)]
fn capped_power(base: u32, exponent: u32) -> u32 {
    let (mut power, mut square, exponent) = (1.0, float(base), exponent.min(31));
    for bit in 0..5 {
        power *= if exponent >> bit & 1 == 1 { square } else { 1.0 };
        square *= square;
    }
    nearest(power.min(PAST_ANY_TAIL.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn capped_powers_are_exact_on_both_sides_of_the_cap() {
        let largest = PAST_ANY_TAIL - 1;
        for base in (0..1300).chain(46_339..46_343).chain([largest]) {
            for exponent in (0..70).chain([largest]) {
                let expected = base.saturating_pow(exponent).min(PAST_ANY_TAIL);
                assert_eq!(capped_power(base, exponent), expected, "{base}^{exponent}");
            }
        }
    }
}
