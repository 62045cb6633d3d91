//! Answering questions from a built graph.

mod climbs;
mod components;
mod every_city;
mod extremes;
mod jumps;
mod meetings;
mod paths;
mod range_min;
#[cfg(feature = "cli")]
mod stand_ins;
mod sums;
mod tile;
mod weighted;

use std::sync::OnceLock;

pub use every_city::jump_all;
pub use meetings::Meeting;
#[cfg(feature = "cli")]
pub use stand_ins::StandIns;
pub use weighted::Weighted;

use super::{City, Error, TILE};
use crate::machine::threads;

/// A smaller share of a batch is not worth another thread.
const LEAST_SHARE: usize = 64 * TILE;

/// What some questions need beyond the anchors. Each part is built when it is first needed, and by one thread:
/// a thread that shared that work could, while it waited, take up a question that waits for the same part.
#[derive(Clone, Default)]
pub struct Indexes {
    climbing_cost: climbs::Cost,
    paths: OnceLock<paths::Paths>,
    ancestors: OnceLock<meetings::Ancestors>,
    /// For each slot on a cycle.
    lowest_of_cycles: OnceLock<Vec<City>>,
    /// For each city.
    upstream: OnceLock<Vec<u32>>,
}

/// Walks in bushes build their indexes at any time, which a caller that is short of memory cannot allow.
#[cfg(feature = "cli")]
impl super::Graph {
    /// At most the memory that those indexes take, with those of [`Weighted`].
    pub(crate) fn bush_index_bytes(&self) -> usize {
        const BYTES_PER_CITY: usize = 72;
        if self.bushes.len() == 0 { 0 } else { self.cities() * BYTES_PER_CITY }
    }

    pub(crate) fn build_bush_indexes(&self, for_meetings: bool) {
        if self.bushes.len() > 0 {
            self.paths();
        }
        if self.bushes.len() > 0 && for_meetings {
            self.ancestors();
        }
    }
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
