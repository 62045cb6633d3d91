//! Weights on the cities, and what they come to along a walk.

use std::borrow::Borrow;
use std::fmt;
use std::sync::OnceLock;

use fearless_simd::dispatch;

use super::extremes::{Extreme, Extremes};
use super::in_tiles;
use super::sums::Sums;
use crate::engine::{City, Error, Graph};
use crate::machine::{prefetch, simd};

/// A graph with a weight on each city. `G` is a [`Graph`], a reference to one or a shared pointer.
///
/// Each question is about the first `count` cities of the walk from `start`, which include `start`, and a city
/// as often as it is visited. Each kind builds its own index when it is first asked, in O(n) time and memory.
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
            return Err(Error::WeightCount { weights: weights.len(), cities });
        }
        Ok(Self { graph, weights, sums: OnceLock::new(), least: OnceLock::new(), greatest: OnceLock::new() })
    }

    /// The graph itself.
    pub fn graph(&self) -> &Graph {
        self.graph.borrow()
    }

    /// Each city's weight.
    pub fn weights(&self) -> &[i64] {
        &self.weights
    }

    /// The sum of the weights, which always fits. Costs one [`Graph::jump`].
    ///
    /// # Errors
    /// If `start` is not a city of the graph.
    pub fn sum(&self, start: City, count: u64) -> Result<i128, Error> {
        let end = self.graph().jump(start, count)?;
        Ok(self.sums().between(self.graph(), start, count, end))
    }

    /// The least weight, or `None` if `count` is 0. Takes O(log n) time at worst.
    ///
    /// # Errors
    /// If `start` is not a city of the graph.
    pub fn least(&self, start: City, count: u64) -> Result<Option<i64>, Error> {
        self.extremes(Extreme::Least).along(self.graph(), &self.weights, start, count)
    }

    /// The greatest weight, or `None` if `count` is 0. Takes O(log n) time at worst.
    ///
    /// # Errors
    /// If `start` is not a city of the graph.
    pub fn greatest(&self, start: City, count: u64) -> Result<Option<i64>, Error> {
        self.extremes(Extreme::Greatest).along(self.graph(), &self.weights, start, count)
    }

    /// [`Self::sum`] for each `(start, count)`, several times faster.
    ///
    /// # Errors
    /// If a start is not a city of the graph.
    pub fn sum_slice(&self, queries: &[(City, u64)]) -> Result<Vec<i128>, Error> {
        let (graph, sums) = (self.graph(), self.sums());
        in_tiles(queries, |tile, queries, answers| sums.answer_tile(graph, tile, queries, answers))
    }

    /// [`Self::least`] for each `(start, count)`, faster.
    ///
    /// # Errors
    /// If a start is not a city of the graph.
    pub fn least_slice(&self, queries: &[(City, u64)]) -> Result<Vec<Option<i64>>, Error> {
        self.extreme_slice(Extreme::Least, queries)
    }

    /// [`Self::greatest`] for each `(start, count)`, faster.
    ///
    /// # Errors
    /// If a start is not a city of the graph.
    pub fn greatest_slice(&self, queries: &[(City, u64)]) -> Result<Vec<Option<i64>>, Error> {
        self.extreme_slice(Extreme::Greatest, queries)
    }

    fn extreme_slice(&self, extreme: Extreme, queries: &[(City, u64)]) -> Result<Vec<Option<i64>>, Error> {
        let (graph, weights, extremes) = (self.graph(), &self.weights, self.extremes(extreme));
        in_tiles(queries, |_, queries, answers| {
            queries.iter().for_each(|&(start, _)| prefetch(&graph.anchors, start));
            queries.iter().for_each(|&(start, count)| extremes.prefetch(graph, start, count));
            // The scans of ranges compile to vector code.
            dispatch!(simd::level(), _simd => {
                for (answer, &(start, count)) in answers.iter_mut().zip(queries) {
                    *answer = extremes.along(graph, weights, start, count)?;
                }
                Ok(())
            })
        })
    }

    fn sums(&self) -> &Sums {
        self.sums.get_or_init(|| Sums::new(self.graph(), &self.weights))
    }

    fn extremes(&self, extreme: Extreme) -> &Extremes {
        let index = if extreme == Extreme::Least { &self.least } else { &self.greatest };
        index.get_or_init(|| Extremes::new(self.graph(), &self.weights, extreme))
    }

    /// Builds now what the questions asked so far would otherwise build once they have cost enough without it.
    #[cfg(feature = "cli")]
    pub(crate) fn build_bush_indexes(&self) {
        for extremes in [&self.least, &self.greatest].into_iter().filter_map(OnceLock::get) {
            extremes.in_bushes(self.graph(), &self.weights);
        }
    }
}

impl<G: Borrow<Graph>> fmt::Debug for Weighted<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Weighted").field("graph", self.graph()).finish_non_exhaustive()
    }
}
