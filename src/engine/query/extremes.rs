//! The least or the greatest weight along a walk.
//!
//! A walk is a few ranges: of positions in its bush, and of slots in its chains and its cycle. The
//! two common cases, all of the bush and all of the rest, are looked up.

use std::sync::OnceLock;

use super::climbs::{Climb, keep_if};
use super::range_min::{RangeMin, Request};
use crate::engine::anchor::Anchor;
use crate::engine::skeleton::Skeleton;
use crate::engine::{City, Graph, TILE};
use crate::machine::prefetch;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extreme {
    Least,
    Greatest,
}

impl Extreme {
    /// Turns a weight into a key, of which the least is wanted, and a key back into its weight.
    #[inline(always)]
    pub(super) fn key(self, weight: i64) -> i64 {
        if self == Self::Least { weight } else { !weight }
    }
}

#[derive(Clone)]
pub struct Extremes {
    extreme: Extreme,
    /// For each slot, the least key that its walk ever meets.
    from_slot: Vec<i64>,
    /// For each city, the least key that its walk meets before the trunk. Empty without bushes.
    before_trunk: Vec<i64>,
    /// The keys by slot, once some walk ends before it has seen its whole cycle.
    in_trunk: OnceLock<RangeMin>,
    /// The keys by position, once steps in the bushes have cost enough.
    in_bushes: OnceLock<RangeMin>,
}

impl Extremes {
    pub fn new(graph: &Graph, weights: &[i64], extreme: Extreme) -> Self {
        let skeleton = graph.skeleton();
        let mut from_slot: Vec<i64> = keys_of(&skeleton.trunk, weights, extreme).collect();
        for slots in skeleton.zones.cycles() {
            let cycle = &mut from_slot[slots];
            cycle.fill(cycle.iter().copied().fold(i64::MAX, i64::min));
        }
        skeleton
            .zones
            .accumulate_along_chains(&mut from_slot, i64::min);

        let mut before_trunk = Vec::new();
        if skeleton.has_bushes() {
            before_trunk.extend(weights.iter().map(|&weight| extreme.key(weight)));
            skeleton
                .trunk
                .iter()
                .for_each(|&city| before_trunk[city as usize] = i64::MAX);
            graph.downward_in_bushes(
                &mut before_trunk,
                |least: &mut [i64], city: usize, successor: usize| {
                    least[city] = least[city].min(least[successor]);
                },
            );
        }
        Self {
            extreme,
            from_slot,
            before_trunk,
            in_trunk: OnceLock::new(),
            in_bushes: OnceLock::new(),
        }
    }

    /// Sets the extreme weight of each walk of a tile. That of a walk with no cities means nothing.
    pub fn answer_tile(
        &self,
        graph: &Graph,
        weights: &[i64],
        starts: &[City],
        counts: &[u64],
        answers: &mut [i64],
    ) {
        debug_assert!(starts.len() <= TILE);
        let skeleton = graph.skeleton();
        for &start in starts {
            prefetch(&skeleton.anchors, start);
            prefetch(&self.before_trunk, start);
        }
        starts
            .iter()
            .for_each(|&start| prefetch(&self.from_slot, skeleton.anchor(start).slot().0));

        let mut climbs = Vec::new();
        let mut in_trunk = Vec::new();
        for (index, ((&start, &count), key)) in
            (0..).zip(starts.iter().zip(counts).zip(&mut *answers))
        {
            let anchor = skeleton.anchor(start);
            let course = skeleton.zones.of(anchor).course;
            *key = self
                .before_trunk
                .get(start as usize)
                .copied()
                .unwrap_or(i64::MAX);
            if count >= u64::from(course.tail(anchor) + course.cycle_length) {
                *key = self.from_slot[anchor.slot().index()].min(*key);
            } else if let Some(slots) = (count as u32).checked_sub(anchor.distance()) {
                list_trunk_ranges(skeleton, anchor, slots, index, &mut in_trunk);
            } else {
                *key = i64::MAX;
                climbs.push(Climb {
                    index,
                    steps: (count as u32).saturating_sub(1),
                });
            }
        }
        if !in_trunk.is_empty() {
            let keys = self
                .in_trunk
                .get_or_init(|| RangeMin::new(keys_of(&skeleton.trunk, weights, self.extreme)));
            keys.lower(&in_trunk, answers);
        }
        self.lower_in_bushes(graph, weights, starts, &mut climbs, answers);
        answers
            .iter_mut()
            .for_each(|key| *key = self.extreme.key(*key));
    }

    /// Every unfinished climb takes one step or one path a round, so that their cache misses
    /// overlap.
    fn lower_in_bushes(
        &self,
        graph: &Graph,
        weights: &[i64],
        starts: &[City],
        mut climbs: &mut [Climb],
        keys: &mut [i64],
    ) {
        if climbs.is_empty() {
            return;
        }
        let mut cities = starts.to_vec();
        if !graph.prefers_index(self.in_bushes.get().is_some(), climbs) {
            while !climbs.is_empty() {
                climbs = keep_if(climbs, |climb| {
                    let index = climb.index as usize;
                    keys[index] =
                        keys[index].min(self.extreme.key(weights[cities[index] as usize]));
                    cities[index] = graph.successors[cities[index] as usize];
                    let goes_on = climb.steps > 0;
                    climb.steps = climb.steps.wrapping_sub(1);
                    goes_on
                });
            }
            return;
        }
        let paths = graph.paths();
        let mut requests = Vec::with_capacity(4 * climbs.len());
        while !climbs.is_empty() {
            climbs = keep_if(climbs, |climb| {
                let (positions, goes_on) =
                    paths.take_path(climb, &mut cities[climb.index as usize]);
                requests.push((climb.index, positions));
                goes_on
            });
        }
        let in_bushes = self
            .in_bushes
            .get_or_init(|| RangeMin::new(keys_of(&paths.cities, weights, self.extreme)));
        in_bushes.lower(&requests, keys);
    }
}

fn keys_of(
    cities: &[City],
    weights: &[i64],
    extreme: Extreme,
) -> impl ExactSizeIterator<Item = i64> {
    cities
        .iter()
        .map(move |&city| extreme.key(weights[city as usize]))
}

/// Lists the ranges of the first `count` slots from the anchor's on, which do not go all round a
/// cycle.
#[inline(always)]
fn list_trunk_ranges(
    skeleton: &Skeleton,
    mut anchor: Anchor,
    mut count: u32,
    index: u32,
    requests: &mut Vec<Request>,
) {
    while count > 0 {
        let zone = skeleton.zones.of(anchor);
        let first = anchor.slot().0;
        // A chain goes on at its exit, and a cycle at its first slot.
        let end = if zone.is_chain() {
            anchor = zone.exit;
            zone.end.0
        } else {
            let cycle_start = zone.course.cycle_start(anchor);
            anchor = Anchor::on_trunk(cycle_start, anchor.zone());
            cycle_start.0 + zone.course.cycle_length
        };
        let taken = count.min(end - first);
        requests.push((index, first..first + taken));
        count -= taken;
    }
}
