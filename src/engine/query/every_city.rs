//! The same number of steps from every city.

use super::doubling::{double, is_doubled};
use super::share_size;
use super::stand_ins::StandIns;
use super::tile::Tile;
use crate::engine::graph::check_range;
use crate::engine::roots::Roots;
use crate::engine::steps::Count;
use crate::engine::{City, Error, Graph, StepCount, TILE};
use crate::machine::threads;

/// The city after `steps` steps from each city of the graph with these successors.
///
/// This is [`Graph::jump_all`], but builds no more than that needs. Where the list only moves one
/// way and there are at least as many steps as cities, it is one pass over the list.
///
/// # Errors
/// Those of [`Graph::new`].
///
/// ```
/// let googol = travel::Power { base: 10, exponent: 100 };
/// assert_eq!(travel::jump_all(vec![1, 3, 2, 3], googol)?, [3, 3, 2, 3]);
/// # Ok::<(), travel::Error>(())
/// ```
pub fn jump_all(successors: Vec<City>, steps: impl StepCount) -> Result<Vec<City>, Error> {
    check_range(&successors)?;
    Ok(Graph::unbuilt(successors, Roots::default()).into_ends(Count::of(&steps)))
}

impl Graph {
    /// The city after `steps` steps from each city. A walk stays at a root.
    ///
    /// Takes O(n) time, plus one reduction of `steps` for each distinct cycle length. Short walks
    /// take O(n log t).
    ///
    /// ```
    /// let graph = travel::Graph::new(vec![1, 2, 3, 2])?;
    /// assert_eq!(graph.jump_all(2), [2, 3, 2, 3]);
    /// # Ok::<(), travel::Error>(())
    /// ```
    pub fn jump_all(&self, steps: impl StepCount) -> Vec<City> {
        self.ends_from_all(Count::of(&steps))
    }

    /// [`Self::jump_all`] as a graph's last use, so that the ends can take the place of the
    /// successors.
    pub(crate) fn into_ends(mut self, count: Count) -> Vec<City> {
        match self.direction {
            Some(direction) if self.outlasts_tails(count) => {
                direction.settle(&mut self.successors);
                self.successors
            }
            _ if is_doubled(count.capped()) => self.ends_from_all(count),
            _ => {
                self.build_skeleton();
                self.ends_from_all(count)
            }
        }
    }

    fn outlasts_tails(&self, count: Count) -> bool {
        count.capped() >= self.cities() as u64
    }

    pub(crate) fn ends_from_all(&self, count: Count) -> Vec<City> {
        if let Some(direction) = self.direction.filter(|_| self.outlasts_tails(count)) {
            let mut ends = self.successors.clone();
            direction.settle(&mut ends);
            return ends;
        }
        let steps = count.capped();
        // With a skeleton at hand, doubling pays only where many walks would end in a bush.
        let is_short = if self.has_skeleton() {
            (1..self.skeleton().height.into()).contains(&steps)
        } else {
            is_doubled(steps)
        };
        if is_short {
            double(&self.successors, steps)
        } else {
            self.jump_all_by_zone(count)
        }
    }

    fn jump_all_by_zone(&self, count: Count) -> Vec<City> {
        let by_zone = StandIns::new(self, count).shortened(self);
        let mut ends = vec![0; self.cities()];
        let size = share_size(ends.len());
        threads::map(ends.chunks_mut(size).enumerate(), |(share, ends)| {
            let mut tile = Tile::new();
            for (cities, first) in ends.chunks_mut(TILE).zip((share * size..).step_by(TILE)) {
                cities
                    .iter_mut()
                    .zip(first as City..)
                    .for_each(|(city, number)| *city = number);
                tile.jump_by_zone(self, cities, &by_zone);
            }
        });
        ends
    }
}
