//! The passes that relate a tile of pairs of walks. Each is short, and either loads or arithmetic, so that cache
//! misses overlap and the arithmetic compiles to vector code.
//!
//! ```text
//! load_lanes      the labels of both cities, and the lane by which each joins the other's walk
//! load_landings   where each walk enters its cycle, and after how many steps
//! settle          within one tree, the higher of the two joins; otherwise, the better way round the cycle
//! ```

use std::hint::select_unpredictable;

use fearless_simd::dispatch;

use super::labels::{Label, NO_LANE};
use super::routes::RouteTable;
use crate::engine::one_way::Direction;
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
    /// The lane from which it enters the first lane that both walks have.
    lanes: [u32; SIZE],
    /// The tail of the city where it does.
    join_tails: [u32; SIZE],
    tails: [u32; SIZE],
    /// Where it enters its cycle: a slot, or in a list that moves one way a city.
    entries: [u32; SIZE],
}

#[repr(align(64))]
struct PairTile<const SIZE: usize> {
    sides: [Side<SIZE>; 2],
    /// The first slot of the zone that holds the first walk's cycle, and that cycle's length.
    zone_starts: [u32; SIZE],
    cycle_lengths: [u32; SIZE],
    /// The steps of each walk to the meeting.
    steps: [[u32; SIZE]; 2],
    distances: [u32; SIZE],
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
        for (number, (firsts, seconds)) in firsts.chunks(TILE).zip(seconds.chunks(TILE)).enumerate()
        {
            let columns = columns
                .iter_mut()
                .map(|(part, column)| (*part, &mut column[number * TILE..][..firsts.len()]));
            tile.relate(self, [firsts, seconds], columns);
        }
    }

    /// Some parts for one pair, without the cost of a whole tile.
    pub(super) fn relate_one<const PARTS: usize>(
        &self,
        pair: [City; 2],
        parts: [MeetingPart; PARTS],
    ) -> [u32; PARTS] {
        let mut numbers = [0; PARTS];
        let columns = parts.into_iter().zip(numbers.chunks_mut(1));
        PairTile::<1>::new().relate(self, [&pair[..1], &pair[1..]], columns);
        numbers
    }

    /// Without tails every tree is one city, and needs no label.
    fn has_labels(&self) -> bool {
        self.moves_one_way()
            || self.skeleton().has_bushes()
            || self.skeleton().zones.all()[0].is_chain()
    }

    fn exit_tails(&self) -> &[u32] {
        self.indexes.exit_tails.get_or_init(|| {
            let exits = &self.labels().exits;
            let mut tails = vec![0; exits.len()];
            self.map_routes(exits, &mut tails, |route| route.tail);
            tails
        })
    }
}

impl<const SIZE: usize> PairTile<SIZE> {
    fn new() -> Self {
        let zeros = [0; SIZE];
        let side = || Side {
            lanes: zeros,
            join_tails: zeros,
            tails: zeros,
            entries: zeros,
        };
        Self {
            sides: [side(), side()],
            zone_starts: zeros,
            cycle_lengths: [1; SIZE],
            steps: [zeros; 2],
            distances: zeros,
        }
    }

    #[inline(always)]
    fn relate<'a>(
        &mut self,
        graph: &Graph,
        cities: [&[City]; 2],
        columns: impl Iterator<Item = (MeetingPart, &'a mut [u32])>,
    ) {
        let count = cities[0].len();
        let mut is_settled = false;
        let shared_lanes = self.load_lanes(graph, cities);
        for (part, column) in columns {
            if let (MeetingPart::City, Some(direction)) = (part, graph.direction) {
                self.join_by_number(graph, direction, cities, &shared_lanes, column);
                continue;
            }
            if !std::mem::replace(&mut is_settled, true) {
                self.load_landings(graph, cities);
                self.load_join_tails(graph, count);
                dispatch!(simd::level(), _simd => self.settle(count));
            }
            match part {
                MeetingPart::City => self.find_cities(graph, cities, column),
                MeetingPart::FirstSteps => column.copy_from_slice(&self.steps[0][..count]),
                MeetingPart::SecondSteps => column.copy_from_slice(&self.steps[1][..count]),
                MeetingPart::Distance => column.copy_from_slice(&self.distances[..count]),
            }
        }
    }

    /// Returns the lanes that each pair shares.
    #[inline(always)]
    fn load_lanes(&mut self, graph: &Graph, cities: [&[City]; 2]) -> [u32; SIZE] {
        let mut shared_lanes = [0; SIZE];
        if !graph.has_labels() {
            return shared_lanes;
        }
        let all_labels = &graph.labels().labels[..];
        let mut labels = [[Label::default(); SIZE]; 2];
        for (labels, cities) in labels.iter_mut().zip(cities) {
            for (label, &city) in labels.iter_mut().zip(cities) {
                *label = all_labels[city as usize];
            }
        }
        let [first, second] = &mut self.sides;
        dispatch!(simd::level(), _simd => for i in 0..cities[0].len().min(SIZE) {
            let shared = labels[0][i].shared_with(labels[1][i]);
            shared_lanes[i] = shared;
            // In different trees the lanes mean nothing, and would only be cache misses.
            first.lanes[i] = if shared == 0 { NO_LANE } else { labels[0][i].last_own_lane(shared) };
            second.lanes[i] = if shared == 0 { NO_LANE } else { labels[1][i].last_own_lane(shared) };
        });
        shared_lanes
    }

    /// In a list that moves one way, the numbers of the two joins tell which comes later.
    #[inline(always)]
    fn join_by_number(
        &self,
        graph: &Graph,
        direction: Direction,
        cities: [&[City]; 2],
        shared_lanes: &[u32; SIZE],
        meetings: &mut [City],
    ) {
        let exits = &graph.labels().exits[..];
        let mut joins = [[0; SIZE]; 2];
        for ((joins, side), cities) in joins.iter_mut().zip(&self.sides).zip(cities) {
            for ((join, &lane), &city) in joins.iter_mut().zip(&side.lanes).zip(cities) {
                *join = select_unpredictable(lane == NO_LANE, city, exits[lane as usize]);
            }
        }
        dispatch!(simd::level(), _simd => for (i, meeting) in meetings.iter_mut().enumerate().take(SIZE) {
            let later = match direction {
                Direction::Forward => joins[0][i].max(joins[1][i]),
                Direction::Backward => joins[0][i].min(joins[1][i]),
            };
            *meeting = if shared_lanes[i] == 0 { NONE } else { later };
        });
    }

    #[inline(always)]
    fn load_landings(&mut self, graph: &Graph, cities: [&[City]; 2]) {
        // Both sides need one table, although another thread may build the skeleton meanwhile.
        let table = graph.route_table();
        // The first side comes last, so that its cycles are the ones that stay.
        for (side, cities) in self.sides.iter_mut().zip(cities).rev() {
            match table {
                RouteTable::OneWay(depths) => {
                    for (i, &city) in cities.iter().enumerate().take(SIZE) {
                        let depth = depths[city as usize];
                        side.tails[i] = depth.tail();
                        side.entries[i] = depth.entry();
                    }
                }
                RouteTable::Anchored(skeleton) => {
                    cities
                        .iter()
                        .for_each(|&city| prefetch(&skeleton.anchors, city));
                    for (i, &city) in cities.iter().enumerate().take(SIZE) {
                        let anchor = skeleton.anchor(city);
                        let course = skeleton.zones.of(anchor).course;
                        side.tails[i] = course.tail(anchor);
                        side.entries[i] = course.entry(anchor).0;
                        self.zone_starts[i] = course.cycles_start.0;
                        self.cycle_lengths[i] = course.cycle_length;
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn load_join_tails(&mut self, graph: &Graph, count: usize) {
        if !graph.has_labels() {
            return;
        }
        let exit_tails = graph.exit_tails();
        for side in &mut self.sides {
            for i in 0..count.min(SIZE) {
                let lane = side.lanes[i];
                side.join_tails[i] =
                    select_unpredictable(lane == NO_LANE, side.tails[i], exit_tails[lane as usize]);
            }
        }
    }

    #[inline(always)]
    fn settle(&mut self, count: usize) {
        let [first, second] = &self.sides;
        for i in 0..count.min(SIZE) {
            let tails = [first.tails[i], second.tails[i]];
            let entries = [first.entries[i], second.entries[i]];
            let length = self.cycle_lengths[i];
            let cycle_start =
                entries[0] - Divisor::new(length).remainder(entries[0] - self.zone_starts[i]);
            let shares_cycle = entries[1].wrapping_sub(cycle_start) < length;
            let shares_tree = entries[0] == entries[1];

            let difference = entries[1].wrapping_sub(entries[0]);
            let ahead = difference.min(difference.wrapping_add(length)).min(length);
            let round_cycle = better_way(tails, ahead, length);
            let meeting_tail = first.join_tails[i].min(second.join_tails[i]);
            let missing = if shares_cycle { 0 } else { NONE };
            for walk in 0..2 {
                let steps = if shares_tree {
                    tails[walk] - meeting_tail
                } else {
                    round_cycle[walk]
                };
                self.steps[walk][i] = steps | missing;
            }

            // The first walk reaches the second city if they meet there, or that is on its cycle.
            let is_reached = if shares_tree {
                tails[1] == meeting_tail
            } else {
                tails[1] == 0
            };
            let distance = (tails[0] + ahead).wrapping_sub(tails[1]);
            self.distances[i] = if is_reached { distance | missing } else { NONE };
        }
    }

    #[inline(always)]
    fn find_cities(&self, graph: &Graph, cities: [&[City]; 2], meetings: &mut [City]) {
        let trunk = &graph.skeleton().trunk[..];
        let exits = if graph.has_labels() {
            &graph.labels().exits[..]
        } else {
            &[0]
        };
        let [first, second] = &self.sides;
        for (i, meeting) in meetings.iter_mut().enumerate().take(SIZE) {
            let is_first_later = first.join_tails[i] <= second.join_tails[i];
            let lane = select_unpredictable(is_first_later, first.lanes[i], second.lanes[i]);
            let city = select_unpredictable(is_first_later, cities[0][i], cities[1][i]);
            let in_tree = select_unpredictable(lane == NO_LANE, city, exits[lane as usize]);
            let first_goes_on = self.steps[0][i] > first.tails[i];
            let on_cycle = trunk
                [select_unpredictable(first_goes_on, second.entries[i], first.entries[i]) as usize];
            let city =
                select_unpredictable(first.entries[i] == second.entries[i], in_tree, on_cycle);
            *meeting = select_unpredictable(self.steps[0][i] == NONE, NONE, city);
        }
    }
}

/// The steps of two walks that enter one cycle, the second `ahead` slots after the first. Either can go on to the
/// other's entry. The least larger count wins, then the least smaller one, and then the first walk goes on.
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
