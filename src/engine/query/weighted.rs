//! Weights on the cities, and what they come to along a walk.

use std::borrow::Borrow;
use std::fmt;
use std::sync::OnceLock;

use super::extremes::{Extreme, Extremes};
use super::sums::Sums;
use crate::engine::{City, Error, Graph, TILE};

/// A graph with a weight on each city. `G` is a [`Graph`], a reference to one or a shared pointer.
///
/// Each question is about the first `count` cities of the walk from `start`, which include `start`,
/// and a city as often as it is visited. A walk ends with its root, if it has one. Each kind of
/// question builds its own index when it is first asked, in O(n) time and memory.
///
/// ```
/// use travel::{Graph, Weighted};
///
/// let graph = Graph::new(vec![1, 2, 1])?;
/// let weighted = Weighted::new(&graph, vec![100, -5, 7])?;
/// assert_eq!(weighted.sum(0, 4)?, 100 - 5 + 7 - 5);
/// assert_eq!(weighted.least(2, 1)?, Some(7));
/// assert_eq!(weighted.greatest_slice(&[(0, 9), (1, 9), (1, 0)])?, [Some(100), Some(7), None]);
/// # Ok::<(), travel::Error>(())
/// ```
#[derive(Clone)]
pub struct Weighted<G = Graph> {
    graph: G,
    weights: Vec<i64>,
    sums: OnceLock<Sums>,
    least: OnceLock<Extremes>,
    greatest: OnceLock<Extremes>,
}

impl<G: Borrow<Graph>> Weighted<G> {
    /// Gives city `i` the weight `weights[i]`, in O(1) time.
    ///
    /// # Errors
    /// If there is not one weight for each city.
    pub fn new(graph: G, weights: Vec<i64>) -> Result<Self, Error> {
        let cities = graph.borrow().cities();
        if weights.len() != cities {
            return Err(Error::WeightCount {
                weights: weights.len(),
                cities,
            });
        }
        Ok(Self {
            graph,
            weights,
            sums: OnceLock::new(),
            least: OnceLock::new(),
            greatest: OnceLock::new(),
        })
    }

    /// The graph itself.
    pub fn graph(&self) -> &Graph {
        self.graph.borrow()
    }

    /// Each city's weight.
    pub fn weights(&self) -> &[i64] {
        &self.weights
    }

    /// The sum of the weights, which always fits. Takes O(log n) time at worst.
    ///
    /// # Errors
    /// If `start` is not a city of the graph.
    pub fn sum(&self, start: City, count: u64) -> Result<i128, Error> {
        self.graph().check_city(start)?;
        let mut sum = [0];
        self.sums()
            .answer_tile::<1>(self.graph(), &[start], &[count], &mut sum);
        Ok(sum[0])
    }

    /// The least weight, or `None` if `count` is 0. Takes O(log n) time at worst.
    ///
    /// # Errors
    /// If `start` is not a city of the graph.
    pub fn least(&self, start: City, count: u64) -> Result<Option<i64>, Error> {
        self.extreme(Extreme::Least, start, count)
    }

    /// The greatest weight, or `None` if `count` is 0. Takes O(log n) time at worst.
    ///
    /// # Errors
    /// If `start` is not a city of the graph.
    pub fn greatest(&self, start: City, count: u64) -> Result<Option<i64>, Error> {
        self.extreme(Extreme::Greatest, start, count)
    }

    /// [`Self::sum`] for each `(start, count)`, several times faster.
    ///
    /// # Errors
    /// If a start is not a city of the graph.
    pub fn sum_slice(&self, queries: &[(City, u64)]) -> Result<Vec<i128>, Error> {
        let graph = self.graph();
        let sums = self.sums();
        graph.in_tiles(queries, |starts, queries, answers| {
            sums.answer_tile::<TILE>(graph, starts, &counts_of(queries), answers);
            Ok(())
        })
    }

    /// [`Self::least`] for each `(start, count)`, several times faster.
    ///
    /// # Errors
    /// If a start is not a city of the graph.
    pub fn least_slice(&self, queries: &[(City, u64)]) -> Result<Vec<Option<i64>>, Error> {
        self.extreme_slice(Extreme::Least, queries)
    }

    /// [`Self::greatest`] for each `(start, count)`, several times faster.
    ///
    /// # Errors
    /// If a start is not a city of the graph.
    pub fn greatest_slice(&self, queries: &[(City, u64)]) -> Result<Vec<Option<i64>>, Error> {
        self.extreme_slice(Extreme::Greatest, queries)
    }

    /// Sets the sum of each walk, on this thread.
    #[cfg(feature = "cli")]
    pub(crate) fn sums_of(&self, starts: &[City], counts: &[u64], sums: &mut [i128]) {
        for ((starts, counts), sums) in starts
            .chunks(TILE)
            .zip(counts.chunks(TILE))
            .zip(sums.chunks_mut(TILE))
        {
            self.sums()
                .answer_tile::<TILE>(self.graph(), starts, counts, sums);
        }
    }

    /// Sets the extreme weight of each walk, on this thread.
    pub(crate) fn extremes_of(
        &self,
        extreme: Extreme,
        starts: &[City],
        counts: &[u64],
        weights: &mut [i64],
    ) {
        for ((starts, counts), weights) in starts
            .chunks(TILE)
            .zip(counts.chunks(TILE))
            .zip(weights.chunks_mut(TILE))
        {
            self.extremes(extreme).answer_tile(
                self.graph(),
                &self.weights,
                starts,
                counts,
                weights,
            );
        }
    }

    fn extreme(&self, extreme: Extreme, start: City, count: u64) -> Result<Option<i64>, Error> {
        self.graph().check_city(start)?;
        let mut weight = [0];
        self.extremes_of(extreme, &[start], &[count], &mut weight);
        Ok((count > 0).then_some(weight[0]))
    }

    fn extreme_slice(
        &self,
        extreme: Extreme,
        queries: &[(City, u64)],
    ) -> Result<Vec<Option<i64>>, Error> {
        let graph = self.graph();
        let weights = self.weights();
        let extremes = self.extremes(extreme);
        graph.in_tiles(queries, |starts, queries, answers| {
            let counts = counts_of(queries);
            let found = &mut [0; TILE][..starts.len()];
            extremes.answer_tile(graph, weights, starts, &counts, found);
            for ((answer, &mut weight), count) in answers.iter_mut().zip(found).zip(counts) {
                *answer = (count > 0).then_some(weight);
            }
            Ok(())
        })
    }

    fn sums(&self) -> &Sums {
        self.sums
            .get_or_init(|| Sums::new(self.graph(), &self.weights))
    }

    fn extremes(&self, extreme: Extreme) -> &Extremes {
        let index = if extreme == Extreme::Least {
            &self.least
        } else {
            &self.greatest
        };
        index.get_or_init(|| Extremes::new(self.graph(), &self.weights, extreme))
    }
}

fn counts_of(queries: &[(City, u64)]) -> [u64; TILE] {
    std::array::from_fn(|index| queries.get(index).map_or(0, |query| query.1))
}

impl<G: Borrow<Graph>> fmt::Debug for Weighted<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Weighted")
            .field("graph", self.graph())
            .finish_non_exhaustive()
    }
}
