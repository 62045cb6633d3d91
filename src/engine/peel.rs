//! The first stage of a build: strip leaves while there are enough to keep the memory system busy.

use super::walkers::{Mark, WALKERS};
use super::{City, Sieve, TILE};

pub struct Peeled {
    /// Each city's successor, and how many of its predecessors are not peeled.
    pub marks: Vec<Mark>,
    /// The peeled cities by height, lowest first, so each comes before its successor.
    pub bushes: Vec<City>,
    /// The leaves of what remains: fewer than [`WALKERS`].
    pub leaves: Vec<City>,
}

#[inline(never)]
pub fn peel(successors: &[City]) -> Peeled {
    let mut marks: Vec<Mark> = successors.iter().map(|&link| Mark { link, state: 0 }).collect();
    for &successor in successors {
        marks[successor as usize].state += 1;
    }

    let mut queue = Vec::with_capacity(marks.len());
    let mut sieve = Sieve::new();
    for (tile, first) in marks.chunks(TILE).zip((0..).step_by(TILE)) {
        if tile.iter().fold(false, |any, mark| any | (mark.state == 0)) {
            queue.extend_from_slice(sieve.sift((first..).zip(tile.iter().map(|mark| mark.state == 0))));
        }
    }

    let mut peeled = 0;
    let (mut parents, mut left) = ([0; TILE], [0; TILE]);
    while queue.len() - peeled >= WALKERS {
        let parents = &mut parents[..TILE.min(queue.len() - peeled)];
        for (parent, &city) in parents.iter_mut().zip(&queue[peeled..]) {
            *parent = successors[city as usize];
        }
        for (left, &parent) in left.iter_mut().zip(&*parents) {
            marks[parent as usize].state -= 1;
            *left = marks[parent as usize].state;
        }
        peeled += parents.len();
        queue.extend_from_slice(
            sieve.sift(parents.iter().zip(&left).map(|(&parent, &left)| (parent, left == 0))),
        );
    }
    Peeled { marks, leaves: queue.split_off(peeled), bushes: queue }
}
