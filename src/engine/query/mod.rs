//! Answering questions from a built graph.

mod climbs;
mod every_city;
mod jumps;
mod meetings;
mod paths;
mod tile;

use std::sync::OnceLock;

pub use every_city::jump_all;

use super::{Error, TILE};
use crate::machine::threads;

/// A smaller share of a batch is not worth another thread.
const LEAST_SHARE: usize = 64 * TILE;

/// What some questions need beyond the anchors. Each part is built when it is first needed, and by one thread:
/// a thread that shared that work could, while it waited, take up a question that waits for the same part.
#[derive(Clone, Default)]
pub struct Indexes {
    climbing_cost: climbs::Cost,
    paths: OnceLock<paths::Paths>,
}

/// Answers a batch a tile at a time. A large one is shared among the threads of the caller's pool.
fn in_tiles<Query: Sync, Answer: Clone + Default + Send>(
    queries: &[Query],
    answer: impl Fn(&mut tile::Tile, &[Query], &mut [Answer]) -> Result<(), Error> + Sync,
) -> Result<Vec<Answer>, Error> {
    let mut answers = vec![Answer::default(); queries.len()];
    let size = queries.len().div_ceil(threads::count()).max(LEAST_SHARE);
    let outcomes = threads::map(queries.chunks(size).zip(answers.chunks_mut(size)), |(queries, answers)| {
        let mut tile = tile::Tile::new();
        queries
            .chunks(TILE)
            .zip(answers.chunks_mut(TILE))
            .try_for_each(|(queries, answers)| answer(&mut tile, queries, answers))
    });
    outcomes.into_iter().collect::<Result<(), Error>>().map(|()| answers)
}
