//! The least or the greatest weight along a walk.
//!
//! A walk is a few ranges: of positions in its bush, and of slots in its chains and its cycle. The two common
//! cases, all of the bush and all of the rest, are looked up.

use std::sync::OnceLock;

use super::range_min::RangeMin;
use crate::engine::anchor::Anchor;
use crate::engine::{City, Error, Graph};
use crate::machine::prefetch;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extreme {
    Least,
    Greatest,
}

impl Extreme {
    /// Turns a weight into a key, of which the least is wanted, and a key back into its weight.
    #[inline(always)]
    fn key(self, weight: i64) -> i64 {
        if self == Self::Least { weight } else { !weight }
    }
}

#[derive(Clone)]
pub struct Extremes {
    extreme: Extreme,
    /// The keys by slot.
    in_trunk: RangeMin<i64>,
    /// For each slot, the least key that its walk ever meets.
    from_slot: Vec<i64>,
    /// For each city, the least key that its walk meets before the trunk. Empty without bushes.
    before_trunk: Vec<i64>,
    /// The keys by position, once steps in the bushes have cost enough.
    in_bushes: OnceLock<RangeMin<i64>>,
}

impl Extremes {
    pub fn new(graph: &Graph, weights: &[i64], extreme: Extreme) -> Self {
        let in_trunk =
            RangeMin::new(graph.trunk.iter().map(|&city| extreme.key(weights[city as usize])).collect());
        let keys = in_trunk.values();
        let mut from_slot = vec![0; keys.len()];
        for slots in graph.zones.cycles() {
            from_slot[slots.clone()].fill(in_trunk.least(slots));
        }
        for (zone, slots) in graph.zones.with_slots().rev().filter(|(zone, _)| zone.is_chain()) {
            let mut least = from_slot[zone.exit.slot().index()];
            for slot in slots.rev() {
                least = least.min(keys[slot]);
                from_slot[slot] = least;
            }
        }

        let own_key = |(&weight, anchor): (&i64, &Anchor)| {
            if anchor.distance() == 0 { i64::MAX } else { extreme.key(weight) }
        };
        let anchors = if graph.bushes.len() == 0 { &[][..] } else { &graph.anchors };
        let mut before_trunk: Vec<i64> = weights.iter().zip(anchors).map(own_key).collect();
        graph.bushes.downward(&graph.successors, &mut before_trunk, |least, city, successor| {
            least[city] = least[city].min(least[successor])
        });
        Self { extreme, in_trunk, from_slot, before_trunk, in_bushes: OnceLock::new() }
    }

    pub fn in_bushes(&self, graph: &Graph, weights: &[i64]) -> &RangeMin<i64> {
        let key_at = |place: &super::paths::Place| self.extreme.key(weights[place.city as usize]);
        self.in_bushes.get_or_init(|| RangeMin::new(graph.paths().places.iter().map(key_at).collect()))
    }

    /// Asks for what [`Self::along`] will most likely load.
    #[inline(always)]
    pub fn prefetch(&self, graph: &Graph, start: City, count: u64) {
        let Ok(anchor) = graph.anchor(start) else { return };
        prefetch(&self.before_trunk, start);
        if count < graph.trunk.len() as u64 {
            prefetch(self.in_trunk.values(), anchor.slot().0);
            prefetch(self.in_trunk.values(), anchor.slot().0 + count as u32);
        }
        prefetch(&self.from_slot, anchor.slot().0);
    }

    #[inline(always)]
    pub fn along(
        &self,
        graph: &Graph,
        weights: &[i64],
        start: City,
        count: u64,
    ) -> Result<Option<i64>, Error> {
        let anchor = graph.anchor(start)?;
        let key = match count.checked_sub(anchor.distance().into()) {
            _ if count == 0 => return Ok(None),
            None => self.within_bush(graph, weights, start, count as u32),
            Some(in_trunk) => {
                let before_trunk = self.before_trunk.get(start as usize).copied().unwrap_or(i64::MAX);
                before_trunk.min(self.within_trunk(graph, anchor, in_trunk))
            }
        };
        Ok(Some(self.extreme.key(key)))
    }

    fn within_bush(&self, graph: &Graph, weights: &[i64], start: City, count: u32) -> i64 {
        if !graph.prefers_index(self.in_bushes.get().is_some(), [count]) {
            let cities = std::iter::successors(Some(start), |&city| Some(graph.successors[city as usize]));
            return cities
                .take(count as usize)
                .map(|city| self.extreme.key(weights[city as usize]))
                .fold(i64::MAX, i64::min);
        }
        let (paths, keys) = (graph.paths(), self.in_bushes(graph, weights));
        let mut least = i64::MAX;
        paths.follow(paths.positions[start as usize], count - 1, |positions| {
            least = least.min(keys.least(positions))
        });
        least
    }

    /// The least key of the first `count` cities from the anchor's slot on.
    #[inline(always)]
    fn within_trunk(&self, graph: &Graph, mut anchor: Anchor, count: u64) -> i64 {
        let course = graph.zones.of(anchor).course;
        if count >= u64::from(course.tail(anchor) - anchor.distance() + course.cycle_length) {
            return self.from_slot[anchor.slot().index()];
        }
        let (mut least, mut left) = (i64::MAX, count as usize);
        while left > 0 {
            let zone = graph.zones.of(anchor);
            // A chain goes on at its exit, and a cycle at its first slot.
            let (end, onward) = if zone.is_chain() {
                (zone.end.index(), zone.exit)
            } else {
                let first_slot = zone.course.cycle_start(anchor);
                (
                    first_slot.index() + zone.course.cycle_length as usize,
                    Anchor::on_trunk(first_slot, anchor.zone()),
                )
            };
            let slots = anchor.slot().index()..end.min(anchor.slot().index() + left);
            left -= slots.len();
            least = least.min(self.in_trunk.least(slots));
            anchor = onward;
        }
        least
    }
}
