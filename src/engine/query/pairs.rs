//! The passes that relate a tile of pairs of walks. Each is short, and either loads or arithmetic,
//! so that cache misses overlap and the arithmetic compiles to vector code.
//!
//! ```text
//! load_joins       the labels of both cities, and where each walk enters the first lane that both have
//! meet_in_trees    within one tree, the later of the two joins
//! meet_on_cycles   for the pairs in different trees, the better way round the cycle, if they share one
//! ```

use std::hint::select_unpredictable;

use fearless_simd::dispatch;

use super::labels::{Label, Labels, NO_LANE};
use crate::engine::skeleton::Skeleton;
use crate::engine::steps::Divisor;
use crate::engine::{City, Graph, NONE, TILE};
use crate::machine::{prefetch, simd};

/// One number about how two walks relate. Each is [`NONE`] where there is no such thing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MeetingPart {
    /// The city where they join.
    City,
    /// The steps to there from the first city.
    FirstSteps,
    SecondSteps,
    /// The steps from the first city to the second.
    Distance,
}

/// One walk of each pair, in a tile of `SIZE` pairs.
#[repr(align(64))]
struct Side<const SIZE: usize> {
    tails: [u32; SIZE],
    /// The city where it enters the first lane that both walks have, and that city's tail.
    joins: [City; SIZE],
    join_tails: [u32; SIZE],
    /// The slot where it enters its cycle.
    entries: [u32; SIZE],
}

#[repr(align(64))]
struct PairTile<const SIZE: usize> {
    sides: [Side<SIZE>; 2],
    /// The lanes that both walks have, which are none in different trees.
    shared_lanes: [u32; SIZE],
    /// The first slot of the zone that holds the first walk's cycle, and that cycle's length.
    zone_starts: [u32; SIZE],
    cycle_lengths: [u32; SIZE],
    /// The answers, for each [`MeetingPart`]. Walks that meet on a cycle have a slot in place of
    /// the city.
    parts: [[u32; SIZE]; 4],
}

impl Graph {
    /// Sets each part's column for the pairs of a first and a second city.
    pub(crate) fn relate(
        &self,
        firsts: &[City],
        seconds: &[City],
        columns: &mut [(MeetingPart, &mut [u32])],
    ) {
        let mut tile = PairTile::<TILE>::new();
        let needs_cities = columns.iter().any(|(part, _)| *part == MeetingPart::City);
        let tiles = firsts.chunks(TILE).zip(seconds.chunks(TILE));
        for (number, (firsts, seconds)) in tiles.enumerate() {
            tile.relate(self, [firsts, seconds], needs_cities);
            for (part, column) in &mut *columns {
                let answers = &tile.parts[*part as usize][..firsts.len()];
                column[number * TILE..][..answers.len()].copy_from_slice(answers);
            }
        }
    }

    /// Some parts for one pair, without the cost of a whole tile.
    pub(super) fn relate_one<const PARTS: usize>(
        &self,
        pair: [City; 2],
        parts: [MeetingPart; PARTS],
    ) -> [u32; PARTS] {
        let mut tile = PairTile::<1>::new();
        tile.relate(
            self,
            [&pair[..1], &pair[1..]],
            parts.contains(&MeetingPart::City),
        );
        parts.map(|part| tile.parts[part as usize][0])
    }

    /// Without tails every tree is one city, and needs no label.
    fn has_labels(&self) -> bool {
        self.moves_one_way()
            || self.skeleton().has_bushes()
            || self.skeleton().zones.all()[0].is_chain()
    }
}

impl<const SIZE: usize> PairTile<SIZE> {
    fn new() -> Self {
        let zeros = [0; SIZE];
        let side = || Side {
            tails: zeros,
            joins: zeros,
            join_tails: zeros,
            entries: zeros,
        };
        Self {
            sides: [side(), side()],
            shared_lanes: zeros,
            zone_starts: zeros,
            cycle_lengths: [1; SIZE],
            parts: [zeros; 4],
        }
    }

    #[inline(always)]
    fn relate(&mut self, graph: &Graph, cities: [&[City]; 2], needs_cities: bool) {
        let count = cities[0].len().min(SIZE);
        if graph.has_labels() {
            self.load_joins(graph.labels(), cities);
            dispatch!(simd::level(), _simd => self.meet_in_trees(count));
        }
        // In a list that moves one way, each cycle is the top of one tree.
        if graph.moves_one_way() || !self.shared_lanes[..count].contains(&0) {
            return;
        }
        let skeleton = graph.skeleton();
        self.load_entries(skeleton, cities);
        dispatch!(simd::level(), _simd => self.meet_on_cycles(count));
        if needs_cities {
            self.turn_slots_into_cities(&skeleton.trunk, count);
        }
    }

    #[inline(always)]
    fn load_joins(&mut self, index: &Labels, cities: [&[City]; 2]) {
        // A prefetch leaves the CPU's window at once, so more misses are under way than loads would
        // allow.
        cities
            .into_iter()
            .flatten()
            .for_each(|&city| index.prefetch(city));
        let mut labels = [[Label::default(); SIZE]; 2];
        for ((labels, side), cities) in labels.iter_mut().zip(&mut self.sides).zip(cities) {
            index.load(cities, labels, &mut side.tails);
        }
        let mut lanes = [[NO_LANE; SIZE]; 2];
        let (count, shared_lanes) = (cities[0].len(), &mut self.shared_lanes);
        dispatch!(simd::level(), _simd => find_lanes(&labels, count, shared_lanes, &mut lanes));

        let exits = &index.exits[..];
        lanes
            .iter()
            .flat_map(|lanes| &lanes[..count])
            .for_each(|&lane| prefetch(exits, lane));
        for ((side, lanes), cities) in self.sides.iter_mut().zip(&lanes).zip(cities) {
            for (i, &city) in cities.iter().enumerate().take(SIZE) {
                let [exit, exit_tail] = exits[lanes[i] as usize];
                let is_on_shared_lane = lanes[i] == NO_LANE;
                side.joins[i] = select_unpredictable(is_on_shared_lane, city, exit);
                side.join_tails[i] =
                    select_unpredictable(is_on_shared_lane, side.tails[i], exit_tail);
            }
        }
    }

    #[inline(always)]
    fn meet_in_trees(&mut self, count: usize) {
        let [first, second] = &self.sides;
        let [cities, first_steps, second_steps, distances] = &mut self.parts;
        for i in 0..count.min(SIZE) {
            let missing = if self.shared_lanes[i] == 0 { NONE } else { 0 };
            let is_first_later = first.join_tails[i] <= second.join_tails[i];
            let meeting_tail = first.join_tails[i].min(second.join_tails[i]);
            cities[i] = if is_first_later {
                first.joins[i]
            } else {
                second.joins[i]
            } | missing;
            first_steps[i] = (first.tails[i] - meeting_tail) | missing;
            second_steps[i] = (second.tails[i] - meeting_tail) | missing;
            distances[i] = if second_steps[i] == 0 {
                first_steps[i]
            } else {
                NONE
            };
        }
    }

    #[inline(always)]
    fn load_entries(&mut self, skeleton: &Skeleton, cities: [&[City]; 2]) {
        let (anchors, zones) = (&skeleton.anchors[..], skeleton.zones.all());
        // A pair within one tree needs no entries, and the first city is no cache miss.
        let wanted = |(&city, &shared): (&City, &u32)| select_unpredictable(shared == 0, city, 0);
        for cities in cities {
            cities
                .iter()
                .zip(&self.shared_lanes)
                .map(wanted)
                .for_each(|city| prefetch(anchors, city));
        }
        // The first side comes last, so that its cycles are the ones that stay.
        for (side, cities) in self.sides.iter_mut().zip(cities).rev() {
            for (i, city) in cities
                .iter()
                .zip(&self.shared_lanes)
                .map(wanted)
                .enumerate()
            {
                let anchor = anchors[city as usize];
                let course = zones[anchor.zone()].course;
                side.entries[i] = course.entry(anchor).0;
                self.zone_starts[i] = course.cycles_start.0;
                self.cycle_lengths[i] = course.cycle_length;
            }
        }
    }

    #[inline(always)]
    fn meet_on_cycles(&mut self, count: usize) {
        let [first, second] = &self.sides;
        for i in 0..count.min(SIZE) {
            let tails = [first.tails[i], second.tails[i]];
            let entries = [first.entries[i], second.entries[i]];
            let length = self.cycle_lengths[i];
            let cycle_start =
                entries[0] - Divisor::new(length).remainder(entries[0] - self.zone_starts[i]);
            let missing = if entries[1].wrapping_sub(cycle_start) < length {
                0
            } else {
                NONE
            };

            let difference = entries[1].wrapping_sub(entries[0]);
            let ahead = difference.min(difference.wrapping_add(length)).min(length);
            let steps = better_way(tails, ahead, length);
            let slot = if steps[0] > tails[0] {
                entries[1]
            } else {
                entries[0]
            };
            let distance = if tails[1] == 0 {
                tails[0] + ahead
            } else {
                NONE
            };
            for (part, answer) in self
                .parts
                .iter_mut()
                .zip([slot, steps[0], steps[1], distance])
            {
                part[i] = if self.shared_lanes[i] == 0 {
                    answer | missing
                } else {
                    part[i]
                };
            }
        }
    }

    #[inline(always)]
    fn turn_slots_into_cities(&mut self, trunk: &[City], count: usize) {
        let meetings = &mut self.parts[MeetingPart::City as usize][..count];
        for (meeting, &shared) in meetings.iter_mut().zip(&self.shared_lanes) {
            let is_slot = (shared == 0) & (*meeting != NONE);
            let city = trunk[select_unpredictable(is_slot, *meeting, 0) as usize];
            *meeting = select_unpredictable(is_slot, city, *meeting);
        }
    }
}

/// Sets the lanes that each pair shares, and the lane from which each walk enters the first of
/// them.
#[inline(always)]
fn find_lanes<const SIZE: usize>(
    labels: &[[Label; SIZE]; 2],
    count: usize,
    shared_lanes: &mut [u32; SIZE],
    own_lanes: &mut [[u32; SIZE]; 2],
) {
    for i in 0..count.min(SIZE) {
        let shared = labels[0][i].shared_with(labels[1][i]);
        shared_lanes[i] = shared;
        for walk in 0..2 {
            // In different trees the lanes mean nothing, and would only be cache misses.
            own_lanes[walk][i] = if shared == 0 {
                NO_LANE
            } else {
                labels[walk][i].last_own_lane(shared)
            };
        }
    }
}

/// The steps of two walks that enter one cycle, the second `ahead` slots after the first. Either
/// can go on to the other's entry. The least larger count wins, then the least smaller one, and
/// then the first walk goes on.
#[inline(always)]
fn better_way(tails: [u32; 2], ahead: u32, length: u32) -> [u32; 2] {
    let first_on = tails[0] + ahead;
    let second_on = tails[1] + (length - ahead);
    let larger = [first_on.max(tails[1]), second_on.max(tails[0])];
    let smaller = [first_on.min(tails[1]), second_on.min(tails[0])];
    let first_goes_on =
        (larger[0] < larger[1]) | (larger[0] == larger[1]) & (smaller[0] <= smaller[1]);
    [
        if first_goes_on { first_on } else { tails[0] },
        if first_goes_on { tails[1] } else { second_on },
    ]
}
