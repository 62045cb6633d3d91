//! The sum of the weights along a walk, as a difference.
//!
//! A city's *rest* is the sum from that city on, up to the last slot of its cycle. So
//!
//! ```text
//! sum = rest[start] - rest[end] + laps · rest[first slot of the cycle]
//! ```
//!
//! where a lap is a step from that last slot to the first.

use super::climbs::{Climb, keep_if};
use crate::engine::{City, Graph};
use crate::machine::prefetch;

/// Fewer than 2^31 numbers of this many bits add up within 64. Larger weights are summed in two
/// halves.
const HALF_BITS: u32 = 32;

#[derive(Clone)]
pub struct Sums {
    low: Rests,
    /// `None` unless some weight needs it.
    high: Option<Rests>,
}

#[derive(Clone)]
struct Rests {
    from_slot: Vec<i64>,
    /// For each city, the sum before the trunk. Empty without bushes.
    before_trunk: Vec<i64>,
}

/// What a walk's sum is made of.
#[derive(Clone, Copy, Default)]
struct Terms {
    start_slot: u32,
    end_slot: u32,
    cycle_start: u32,
    laps: u64,
}

/// Whether any sum of up to 2^31 of these weights fits 64 bits.
pub fn are_narrow(weights: &[i64]) -> bool {
    weights
        .iter()
        .fold(0, |bits, weight| bits | weight.unsigned_abs())
        >> HALF_BITS
        == 0
}

impl Sums {
    pub fn new(graph: &Graph, weights: &[i64]) -> Self {
        if are_narrow(weights) {
            return Self {
                low: Rests::new(graph, weights, |weight| weight),
                high: None,
            };
        }
        let low = Rests::new(graph, weights, |weight| weight & ((1 << HALF_BITS) - 1));
        Self {
            low,
            high: Some(Rests::new(graph, weights, |weight| weight >> HALF_BITS)),
        }
    }

    /// Sets the sum of each of up to `SIZE` walks.
    pub fn answer_tile<const SIZE: usize>(
        &self,
        graph: &Graph,
        starts: &[City],
        counts: &[u64],
        sums: &mut [i128],
    ) {
        let skeleton = graph.skeleton();
        for &start in starts {
            prefetch(&skeleton.anchors, start);
            prefetch(&self.low.before_trunk, start);
        }
        let terms = &mut [Terms::default(); SIZE][..starts.len()];
        // The walks that end in their tails. One more is written than is kept, which needs no
        // branch.
        let mut short_walks = [Climb::default(); SIZE];
        let mut short_count = 0;
        for (index, ((&start, &count), terms)) in
            (0..).zip(starts.iter().zip(counts).zip(&mut *terms))
        {
            let anchor = skeleton.anchor(start);
            let course = skeleton.zones.of(anchor).course;
            let tail = u64::from(course.tail(anchor));
            let entry = course.entry(anchor);
            let stops_at_root = !graph.roots.is_empty() && graph.is_root(skeleton.city_in(entry));
            let on_cycle = count
                .saturating_sub(tail)
                .min(if stops_at_root { 1 } else { u64::MAX });
            let cycle_start = course.cycle_start(anchor).0;
            let length = course.cycle_length;
            let offset = (on_cycle % u64::from(length)) as u32 + (entry.0 - cycle_start);
            let wraps = offset >= length;
            *terms = Terms {
                start_slot: anchor.slot().0,
                end_slot: cycle_start + offset - length * u32::from(wraps),
                cycle_start,
                laps: on_cycle / u64::from(length) + u64::from(wraps),
            };
            prefetch(&self.low.from_slot, terms.start_slot);
            prefetch(&self.low.from_slot, terms.end_slot);
            short_walks[short_count % SIZE] = Climb {
                index,
                steps: count as u32,
            };
            short_count += usize::from(count < tail);
        }

        let climbs = keep_if(&mut short_walks[..short_count], |walk| {
            let anchor = skeleton.anchor(starts[walk.index as usize]);
            let end_slot = skeleton.zones.along_tail(anchor, walk.steps);
            terms[walk.index as usize].end_slot = end_slot.unwrap_or(anchor.slot()).0;
            end_slot.is_none()
        });
        let climbers: Vec<u32> = climbs.iter().map(|climb| climb.index).collect();
        let mut ends = [0; SIZE];
        ends[..starts.len()].copy_from_slice(starts);
        graph.climb(climbs, &mut ends);

        sums.fill(0);
        self.low.add_to(sums, 0, starts, terms, &climbers, &ends);
        if let Some(high) = &self.high {
            high.add_to(sums, HALF_BITS, starts, terms, &climbers, &ends);
        }
    }
}

impl Rests {
    fn new(graph: &Graph, weights: &[i64], half_of: impl Fn(i64) -> i64) -> Self {
        let skeleton = graph.skeleton();
        let mut from_slot: Vec<i64> = skeleton
            .trunk
            .iter()
            .map(|&city| half_of(weights[city as usize]))
            .collect();
        for slots in skeleton.zones.cycles() {
            let mut rest = 0;
            for weight in from_slot[slots].iter_mut().rev() {
                rest += *weight;
                *weight = rest;
            }
        }
        skeleton
            .zones
            .accumulate_along_chains(&mut from_slot, |weight, rest| weight + rest);

        let mut before_trunk = Vec::new();
        if skeleton.has_bushes() {
            before_trunk.extend(weights.iter().map(|&weight| half_of(weight)));
            skeleton
                .trunk
                .iter()
                .for_each(|&city| before_trunk[city as usize] = 0);
            graph.downward_in_bushes(
                &mut before_trunk,
                |sums: &mut [i64], city: usize, successor: usize| sums[city] += sums[successor],
            );
        }
        Self {
            from_slot,
            before_trunk,
        }
    }

    /// Adds this half of each sum. The walks of the `climbers` end in their bushes, at their
    /// `ends`.
    ///
    /// The whole sum fits 128 bits, but a part of it might not, so the arithmetic wraps.
    #[inline(always)]
    fn add_to(
        &self,
        sums: &mut [i128],
        shift: u32,
        starts: &[City],
        terms: &[Terms],
        climbers: &[u32],
        ends: &[City],
    ) {
        let rest_of = |slot: u32| i128::from(self.from_slot[slot as usize]);
        for ((sum, &start), terms) in sums.iter_mut().zip(starts).zip(terms) {
            let in_bush = self.before_trunk.get(start as usize).copied().unwrap_or(0);
            let difference =
                i128::from(in_bush) + rest_of(terms.start_slot) - rest_of(terms.end_slot);
            let in_laps = rest_of(terms.cycle_start) * i128::from(terms.laps);
            *sum = sum.wrapping_add(in_laps.wrapping_add(difference) << shift);
        }
        for &index in climbers {
            let not_taken = self.before_trunk[ends[index as usize] as usize];
            sums[index as usize] -= i128::from(not_taken) << shift;
        }
    }
}
