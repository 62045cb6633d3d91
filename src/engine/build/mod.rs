//! From a list of successors to a [`Graph`], in O(n) time.
//!
//! No stage follows one pointer at a time, since each step would wait for memory:
//!
//! 1. [`peel`] strips leaves, level by level, while there are many. The stripped cities are the bushes.
//! 2. [`walkers`] cut what remains, the trunk, into segments.
//! 3. [`trunk`] joins the segments into chains and cycles, and gives each segment its slots.
//! 4. [`anchors`] turns that into an anchor for every city.
//!
//! A large graph is cut into shares by city number, one for each thread.

mod anchors;
mod indegrees;
mod peel;
#[cfg(all(test, feature = "rayon"))]
mod tests;
mod trunk;
mod walkers;

use std::ops::Range;
use std::sync::atomic::AtomicU64;

pub use peel::Bushes;

use super::anchor::DISTANCE_BITS;
use super::{City, Graph, MAX_CITIES};
use crate::machine::threads;

/// A smaller share would spend more on passing cache lines between cores than it saves.
const LEAST_SHARE: usize = 1 << 19;

/// Peeling goes on while a level has this many leaves, so the trunk has fewer chains.
///
/// That leaves bushes at most √n / 2 high, and under 2^15, and under 2^17 zones with the cycles' lengths.
pub fn most_chains(cities: usize) -> usize {
    (2 * cities.isqrt()).clamp(2, (MAX_CITIES + 1) >> DISTANCE_BITS)
}

/// How many threads would share the build of such a graph.
pub fn shares_for(cities: usize) -> usize {
    (cities / LEAST_SHARE).clamp(1, threads::count())
}

/// Cuts a range into `count` nearly equal parts, of which the last may be empty.
fn split(range: Range<usize>, count: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    let size = range.len().div_ceil(count);
    (0..count).map(move |part| {
        range.end.min(range.start + part * size)..range.end.min(range.start + (part + 1) * size)
    })
}

/// Every successor must be a city.
pub fn build(successors: Vec<City>, shares: usize) -> Graph {
    let peel::Peeled { bushes, bush_successors, trunk_cities, heads } = peel::peel(&successors, shares);
    // Made from zeros, the table costs nothing until it is written.
    let mut table: anchors::Table = vec![0; successors.len()].into_iter().map(AtomicU64::new).collect();
    let segments = walkers::walk(&mut table, &successors, &trunk_cities, &heads, shares);
    let trunk::Layout { segment_starts, zones } = trunk::lay_out(segments, &heads);

    // Only bushes need the successors from here on. Without any, the trunk takes over their memory.
    let (successors, trunk_room) = match bushes.len() {
        0 => (Vec::new(), successors),
        _ => (successors, vec![0; trunk_cities.len()]),
    };
    let trunk = anchors::of_trunk(&table, &trunk_cities, &segment_starts, trunk_room, shares);
    let anchors = anchors::of_bushes(table, &bushes, &bush_successors, shares);
    Graph::from_parts(anchors, trunk, zones, bushes, successors)
}
