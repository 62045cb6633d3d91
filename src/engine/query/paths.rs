//! The index of the bushes: all their cities in one order, cut into heavy paths.
//!
//! A city comes after all that lead to it, and directly after the predecessor with the most cities behind
//! it. So a step along a path is the next position, and a walk that leaves a path at least doubles the
//! cities behind it: it passes through O(log n) paths.
//!
//! ```text
//! a → b → d → trunk      position   0   1   2   3
//!     c → d              city       c   a   b   d
//!                        paths     [c] [a   b   d]
//! ```

use std::ops::Range;

use super::climbs::Climb;
use crate::engine::{City, Graph};
use crate::machine::prefetch;

/// In place of a position, for a city of the trunk.
pub const IN_TRUNK: u32 = u32::MAX;

#[derive(Clone)]
pub struct Paths {
    /// For each city.
    pub positions: Vec<u32>,
    /// For each position.
    pub places: Vec<Place>,
    /// For each position, the last of its path.
    pub tops: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
pub struct Place {
    pub city: City,
    /// The position of its successor.
    pub next: u32,
}

/// A city while the index is built.
#[derive(Clone, Copy)]
struct Node {
    /// On the way up, how many bush cities lead here. On the way down, the next position for them.
    behind_or_free: u32,
    /// The most cities that one predecessor brings, itself included. 0 once that one has its position.
    heaviest: u32,
    position: u32,
}

impl Graph {
    pub(super) fn paths(&self) -> &Paths {
        self.indexes.paths.get_or_init(|| Paths::new(self))
    }
}

impl Paths {
    fn new(graph: &Graph) -> Self {
        let mut nodes = vec![Node { behind_or_free: 0, heaviest: 0, position: IN_TRUNK }; graph.cities()];
        graph.bushes.upward(&graph.successors, &mut nodes, |nodes, city, successor| {
            let brought = nodes[city].behind_or_free + 1;
            let successor = &mut nodes[successor];
            successor.behind_or_free += brought;
            successor.heaviest = successor.heaviest.max(brought);
        });

        // No path goes on into the trunk. The bushes of one slot stand together.
        let mut free = 0;
        for &city in &graph.trunk {
            let node = &mut nodes[city as usize];
            let behind = std::mem::replace(&mut node.behind_or_free, free);
            node.heaviest = 0;
            free += behind;
        }

        let mut places = vec![Place::default(); free as usize];
        graph.bushes.downward(&graph.successors, &mut nodes, |nodes, city, successor| {
            let (behind, successor) = (nodes[city].behind_or_free, &mut nodes[successor]);
            let is_heavy = behind + 1 == successor.heaviest;
            let position = if is_heavy { successor.position - 1 } else { successor.behind_or_free + behind };
            successor.behind_or_free += if is_heavy { 0 } else { behind + 1 };
            successor.heaviest = if is_heavy { 0 } else { successor.heaviest };
            places[position as usize] = Place { city: city as City, next: successor.position };
            nodes[city].position = position;
            nodes[city].behind_or_free = position - behind;
        });

        let (mut tops, mut top) = (vec![0; places.len()], 0);
        for (position, place) in (0..free).zip(&places).rev() {
            top = if place.next == position + 1 { top } else { position };
            tops[position as usize] = top;
        }
        Self { positions: nodes.iter().map(|node| node.position).collect(), places, tops }
    }

    pub fn climb(&self, climbs: &[Climb], cities: &mut [City]) {
        // Three passes, each with its cache misses side by side. In between, a city's place holds a position.
        let city_of = |climb: &Climb| climb.index as usize;
        for city_or_position in climbs.iter().map(city_of) {
            let position = self.positions[cities[city_or_position] as usize];
            cities[city_or_position] = position;
            prefetch(&self.tops, position);
        }
        for climb in climbs {
            let position = self.follow(cities[city_of(climb)], climb.steps, |_| {});
            cities[city_of(climb)] = position;
            prefetch(&self.places, position);
        }
        for index in climbs.iter().map(city_of) {
            cities[index] = self.places[cities[index] as usize].city;
        }
    }

    /// The position after so many steps, which must stay in the bush. Visits each range of positions on the way.
    #[inline(always)]
    pub fn follow(&self, mut position: u32, mut steps: u32, mut visit: impl FnMut(Range<usize>)) -> u32 {
        loop {
            let top = self.tops[position as usize];
            visit(position as usize..top.min(position + steps) as usize + 1);
            if position + steps <= top {
                return position + steps;
            }
            steps -= top - position + 1;
            position = self.places[top as usize].next;
        }
    }
}
