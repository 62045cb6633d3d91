//! The first stage of a build: strip leaves while there are enough to keep the memory system busy.

use super::indegrees::Indegrees;
use super::sieve::Sieve;
use super::walkers::{self, WALKERS};
use super::{City, Error, TILE};
use crate::machine::prefetch;

pub struct Peeled {
    /// How many of each city's predecessors are not peeled. No city has more than [`WALKERS`].
    pub indegrees: Vec<u8>,
    /// The peeled cities by height, lowest first, so each comes before its successor.
    pub bushes: Vec<City>,
    /// The successor of each peeled city, in the same order.
    pub parents: Vec<City>,
    /// The leaves of what remains: fewer than [`WALKERS`].
    pub leaves: Vec<City>,
}

pub fn peel(successors: &[City]) -> Result<Peeled, Error> {
    let mut indegrees = Indegrees::count(successors)?;
    let mut queue = Vec::with_capacity(walkers::log_room(successors.len()));
    let mut sieve = Sieve::new();
    for (tile, first) in indegrees.bytes().chunks(TILE).zip((0u32..).step_by(TILE)) {
        if memchr::memchr(0, tile).is_some() {
            let cities =
                tile.iter().enumerate().map(|(index, &indegree)| (first + index as City, indegree == 0));
            queue.extend_from_slice(sieve.sift(cities));
        }
    }

    let mut parents = Vec::with_capacity(if queue.len() >= WALKERS { successors.len() } else { 0 });
    while queue.len() - parents.len() >= WALKERS {
        let peeled = parents.len();
        parents.extend(queue[peeled..].iter().take(TILE).map(|&city| {
            let parent = successors[city as usize];
            prefetch(indegrees.bytes(), parent);
            parent
        }));
        queue.extend_from_slice(sieve.sift(indegrees.release(&parents[peeled..])));
    }
    let leaves = queue.drain(parents.len()..).collect();
    Ok(Peeled { indegrees: indegrees.into_bytes(), bushes: queue, parents, leaves })
}
