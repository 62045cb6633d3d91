//! The sum of the weights along a walk, as a difference.
//!
//! A city's *remainder* is the sum from that city on, up to the last slot of its cycle. So
//!
//! ```text
//! sum = remainder[start] - remainder[end] + laps · remainder[first slot of the cycle]
//! ```
//!
//! where a lap is a step from that last slot to the first.

use super::tile::Tile;
use crate::engine::{City, Error, Graph, LOOKAHEAD, TILE};
use crate::machine::prefetch;

#[derive(Clone)]
pub struct Sums {
    /// For each city.
    remainders: Vec<i128>,
}

impl Sums {
    pub fn new(graph: &Graph, weights: &[i64]) -> Self {
        let mut remainders: Vec<i128> = weights.iter().map(|&weight| weight.into()).collect();
        let add_up = |remainders: &mut [i128], slots: std::ops::Range<usize>, mut sum: i128| {
            for slot in slots.rev() {
                prefetch(remainders, graph.trunk[slot.saturating_sub(LOOKAHEAD)]);
                let remainder = &mut remainders[graph.trunk[slot] as usize];
                sum += *remainder;
                *remainder = sum;
            }
        };
        graph.zones.cycles().for_each(|slots| add_up(&mut remainders, slots, 0));
        for (zone, slots) in graph.zones.with_slots().rev().filter(|(zone, _)| zone.is_chain()) {
            let onward = remainders[graph.city_in(zone.exit.slot()) as usize];
            add_up(&mut remainders, slots, onward);
        }
        graph.bushes.downward(&graph.successors, &mut remainders, |remainders, city, successor| {
            remainders[city] += remainders[successor]
        });
        Self { remainders }
    }

    /// `end` is the city after `count` steps from `start`.
    #[inline(always)]
    pub fn between(&self, graph: &Graph, start: City, count: u64, end: City) -> i128 {
        let anchor = graph.anchors[start as usize];
        let course = graph.zones.of(anchor).course;
        let (first_slot, length) = (course.cycle_start(anchor), u64::from(course.cycle_length));
        let offset = u64::from(course.entry(anchor).0 - first_slot.0);
        let on_cycle = count.saturating_sub(course.tail(anchor).into());
        let laps = on_cycle / length + u64::from(on_cycle % length + offset >= length);
        let per_lap = self.remainders[graph.city_in(first_slot) as usize];
        // The sum fits, but a part of it might not.
        let difference = self.remainders[start as usize] - self.remainders[end as usize];
        per_lap.wrapping_mul(laps.into()).wrapping_add(difference)
    }

    pub fn answer_tile(
        &self,
        graph: &Graph,
        tile: &mut Tile,
        queries: &[(City, u64)],
        sums: &mut [i128],
    ) -> Result<(), Error> {
        let ends = &mut [0; TILE][..queries.len()];
        tile.jump_pairs(graph, queries, ends)?;
        for (&(start, _), &end) in queries.iter().zip(&*ends) {
            prefetch(&self.remainders, start);
            prefetch(&self.remainders, end);
        }
        for (sum, (&(start, count), &end)) in sums.iter_mut().zip(queries.iter().zip(&*ends)) {
            *sum = self.between(graph, start, count, end);
        }
        Ok(())
    }
}
