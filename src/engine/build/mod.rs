//! From a list of successors to a [`Skeleton`], in O(n) time.
//!
//! No stage follows one pointer at a time, since each step would wait for memory:
//!
//! 1. [`peel`] strips leaves, level by level, while there are many. The stripped cities are the [`bushes`].
//! 2. [`walkers`] cut what remains, the trunk, into segments.
//! 3. [`trunk`] joins the segments into chains and cycles, and gives each segment its slots.
//! 4. [`anchors`] turns that into an anchor for every city.
//!
//! A large graph is cut into shares by city number, one for each thread. A list that moves one way
//! and has short tails needs none of this: see [`shallow`].

mod anchors;
mod bushes;
mod indegrees;
mod peel;
mod shallow;
mod trunk;
mod walkers;

use std::ops::Range;
use std::sync::atomic::AtomicU64;

pub use bushes::Bushes;

use self::peel::Peeled;
use self::trunk::Placement;
use super::anchor::DISTANCE_BITS;
use super::one_way::Direction;
use super::skeleton::Skeleton;
use super::{City, MAX_CITIES};
use crate::machine::{threads, threshold};

/// A smaller share would spend more on passing cache lines between cores than it saves.
const LEAST_SHARE: usize = threshold(1 << 19, 8);

/// Peeling goes on while a level has this many leaves, so the trunk has fewer chains.
///
/// That leaves bushes at most √n / 2 high, and under 2^15, and under 2^17 zones with the cycles'
/// lengths.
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
    let border = move |part: usize| range.end.min(range.start + part * size);
    (0..count).map(move |part| border(part)..border(part + 1))
}

/// Every successor must be a city.
pub fn of(successors: &[City], shares: usize) -> Skeleton {
    Walked::new(successors, shares).anchor(None, shares)
}

/// Only bushes need the successors later on. Without any, the trunk takes over their memory.
pub fn reusing(successors: &mut Vec<City>, shares: usize) -> Skeleton {
    let walked = Walked::new(successors, shares);
    let trunk_room = (walked.peeled.bushes.height() == 0).then(|| std::mem::take(successors));
    walked.anchor(trunk_room, shares)
}

pub fn of_one_way(successors: &[City], direction: Direction, shares: usize) -> Skeleton {
    shallow::skeleton(successors, direction).unwrap_or_else(|| of(successors, shares))
}

/// A build after its third stage.
struct Walked {
    peeled: Peeled,
    notes: Vec<AtomicU64>,
    placement: Placement,
}

impl Walked {
    fn new(successors: &[City], shares: usize) -> Self {
        let peeled = peel::peel(successors, shares);
        // Made from zeros, the notes cost nothing until they are written.
        let mut notes: Vec<AtomicU64> = vec![0; successors.len()]
            .into_iter()
            .map(AtomicU64::new)
            .collect();
        let segments = walkers::walk(
            &mut notes,
            successors,
            &peeled.trunk_cities,
            &peeled.heads,
            shares,
        );
        let placement = trunk::lay_out(segments, &peeled.heads);
        Self {
            peeled,
            notes,
            placement,
        }
    }

    fn anchor(self, trunk_room: Option<Vec<City>>, shares: usize) -> Skeleton {
        let Peeled {
            bushes,
            trunk_cities,
            ..
        } = self.peeled;
        let Placement {
            segment_starts,
            zones,
        } = self.placement;
        let trunk_room = trunk_room.unwrap_or_else(|| vec![0; trunk_cities.len()]);
        let trunk = anchors::of_trunk(
            &self.notes,
            &trunk_cities,
            &segment_starts,
            trunk_room,
            shares,
        );
        let anchors = anchors::of_bushes(self.notes, &bushes, shares);
        Skeleton {
            anchors,
            trunk,
            zones,
            height: bushes.height(),
            peeled: Some(bushes),
        }
    }
}
