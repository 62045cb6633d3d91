//! The first stage of a build: strip leaves while there are enough to keep the memory system busy.

use super::walkers::{Mark, WALKERS};
use super::{City, LOOKAHEAD, Sieve, TILE};
use crate::machine::prefetch;

pub struct Peeled {
    /// Each city's successor, and how many of its predecessors are not peeled.
    pub marks: Vec<Mark>,
    /// The peeled cities by height, lowest first, so each comes before its successor.
    pub bushes: Vec<City>,
    /// The leaves of what remains: fewer than [`WALKERS`].
    pub leaves: Vec<City>,
}

pub fn peel(successors: &[City]) -> Peeled {
    let mut marks: Vec<Mark> = successors.iter().map(|&link| Mark { link, state: 0 }).collect();
    for (city, &successor) in successors.iter().enumerate() {
        prefetch(&marks, successors.get(city + LOOKAHEAD).copied().unwrap_or(0));
        marks[successor as usize].state += 1;
    }

    let mut queue = Vec::with_capacity(marks.len());
    let mut ready = Sieve::new();
    for (tile, first) in marks.chunks(TILE).zip((0..).step_by(TILE)) {
        for (mark, city) in tile.iter().zip(first..) {
            ready.offer(city, mark.state == 0);
        }
        queue.extend_from_slice(ready.take());
    }

    let mut peeled = 0;
    let mut parents = [0; TILE];
    while queue.len() - peeled >= WALKERS {
        let parents = &mut parents[..TILE.min(queue.len() - peeled)];
        for (parent, &city) in parents.iter_mut().zip(&queue[peeled..]) {
            *parent = marks[city as usize].link;
            prefetch(&marks, *parent);
        }
        for &parent in &*parents {
            let predecessors = &mut marks[parent as usize].state;
            *predecessors -= 1;
            ready.offer(parent, *predecessors == 0);
        }
        peeled += parents.len();
        queue.extend_from_slice(ready.take());
    }
    Peeled { marks, leaves: queue.split_off(peeled), bushes: queue }
}
