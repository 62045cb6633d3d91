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

    let mut peeled = 0;
    let mut parents = [0; TILE];
    while queue.len() - peeled >= WALKERS {
        let parents = &mut parents[..TILE.min(queue.len() - peeled)];
        for (parent, &city) in parents.iter_mut().zip(&queue[peeled..]) {
            *parent = successors[city as usize];
            prefetch(indegrees.bytes(), *parent);
        }
        peeled += parents.len();
        queue.extend_from_slice(sieve.sift(indegrees.release(parents)));
    }
    let leaves = queue.drain(peeled..).collect();
    Ok(Peeled { indegrees: indegrees.into_bytes(), bushes: queue, leaves })
}
