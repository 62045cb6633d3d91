//! Answering questions from a graph.
//!
//! Each question has one routine, which takes columns of cities that are known to be in range and
//! works on them a tile at a time. The public calls check their cities, and hand them to that
//! routine.

mod climbs;
mod components;
mod doubling;
mod every_city;
mod extremes;
mod jumps;
mod labels;
mod meetings;
mod pairs;
mod paths;
mod range_min;
mod routes;
#[cfg(feature = "cli")]
mod short_walks;
mod stand_ins;
mod sums;
mod tile;
mod weighted;

use std::sync::OnceLock;

pub use every_city::jump_all;
pub use meetings::Meeting;
pub use routes::Route;
pub use weighted::Weighted;
#[cfg(feature = "cli")]
pub use {
    doubling::is_doubled, extremes::Extreme, pairs::MeetingPart, short_walks::ShortWalks,
    stand_ins::StandIns,
};

use super::{City, Error, Graph, TILE};
use crate::machine::{threads, threshold};

/// A smaller share of a batch is not worth another thread.
const LEAST_SHARE: usize = threshold(64 * TILE, 3);

/// What some questions need beyond the skeleton. Each part is built when it is first needed, and by
/// one thread: a thread that shared that work could, while it waited, take up a question that waits
/// for the same part.
#[derive(Clone, Default)]
pub struct Indexes {
    climbing_cost: climbs::Cost,
    paths: OnceLock<paths::Paths>,
    labels: OnceLock<labels::Labels>,
    /// For each city of a list that moves one way.
    depths: OnceLock<Vec<routes::Depth>>,
    /// For each slot on a cycle.
    lowest_of_cycles: OnceLock<Vec<City>>,
    /// For each city.
    upstream: OnceLock<Vec<u32>>,
}

/// The length of each thread's share of so many items.
fn share_size(items: usize) -> usize {
    items.div_ceil(threads::count()).max(LEAST_SHARE)
}

impl Graph {
    /// Answers a batch a tile at a time, given each tile's first cities as a column of their own. A
    /// large batch is shared among the threads of the caller's pool.
    fn in_tiles<Rest: Sync, Answer: Clone + Default + Send>(
        &self,
        queries: &[(City, Rest)],
        answer: impl Fn(&[City], &[(City, Rest)], &mut [Answer]) -> Result<(), Error> + Sync,
    ) -> Result<Vec<Answer>, Error> {
        let mut answers = vec![Answer::default(); queries.len()];
        let size = share_size(queries.len());
        let outcomes = threads::map(
            queries.chunks(size).zip(answers.chunks_mut(size)),
            |(queries, answers)| {
                for (queries, answers) in queries.chunks(TILE).zip(answers.chunks_mut(TILE)) {
                    let starts = self.column_of(queries.iter().map(|query| query.0))?;
                    answer(&starts[..queries.len()], queries, answers)?;
                }
                Ok(())
            },
        );
        outcomes.into_iter().collect::<Result<(), Error>>()?;
        Ok(answers)
    }

    /// Up to a tile of cities, checked.
    #[inline(always)]
    fn column_of(&self, cities: impl Iterator<Item = City>) -> Result<[City; TILE], Error> {
        let mut column = [0; TILE];
        for (place, city) in column.iter_mut().zip(cities) {
            self.check_city(city)?;
            *place = city;
        }
        Ok(column)
    }
}
