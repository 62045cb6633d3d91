//! Where a walk ends: for one query, and for many at once.

use super::climbs::Climb;
use super::in_tiles;
use super::tile::Tile;
use crate::engine::steps::Count;
use crate::engine::{City, Error, Graph, StepCount, TILE};

impl Graph {
    /// The city after `steps` steps from `start`.
    ///
    /// Takes O(log n) time at worst, plus the modular power. Walks that end inside a tail may, once in
    /// the graph's life, spend O(n) on an index. For many jumps, [`Self::jump_batch`] is faster.
    ///
    /// # Errors
    /// If `start` is not a city of the graph.
    ///
    /// ```
    /// let graph = travel::Graph::new(vec![1, 2, 3, 2])?;
    /// assert_eq!(graph.jump(0, 0)?, 0);
    /// assert_eq!(graph.jump(0, 1_000_000_001)?, 3);
    /// # Ok::<(), travel::Error>(())
    /// ```
    pub fn jump(&self, start: City, steps: impl StepCount) -> Result<City, Error> {
        let anchor = self.anchor(start)?;
        let zone = self.zones.of(anchor);
        let steps = Count::of(&steps).shorten(zone.period());
        if steps >= zone.course.tail(anchor) {
            return Ok(self.city_in(zone.course.around_cycle(anchor, steps)));
        }
        if let Some(slot) = self.zones.along_tail(anchor, steps) {
            return Ok(self.city_in(slot));
        }
        let mut end = [start];
        self.climb(&mut [Climb { index: 0, steps }], &mut end);
        Ok(end[0])
    }

    /// The end of each `(start, steps)` query, as by [`Self::jump`] but several times faster.
    ///
    /// # Errors
    /// If a start is not a city of the graph.
    ///
    /// ```
    /// let graph = travel::Graph::new(vec![1, 2, 3, 2])?;
    /// assert_eq!(graph.jump_batch([(0, 1), (0, 4), (3, 0)])?, [1, 2, 3]);
    /// # Ok::<(), travel::Error>(())
    /// ```
    pub fn jump_batch<T: StepCount>(
        &self,
        queries: impl IntoIterator<Item = (City, T)>,
    ) -> Result<Vec<City>, Error> {
        let mut queries = queries.into_iter();
        let mut ends = Vec::with_capacity(queries.size_hint().0);
        let (mut tile, mut some) = (Tile::new(), Vec::with_capacity(TILE));
        loop {
            some.clear();
            some.extend(queries.by_ref().take(TILE));
            let done = ends.len();
            ends.resize(done + some.len(), 0);
            tile.jump_pairs(self, &some, &mut ends[done..])?;
            if some.len() < TILE {
                return Ok(ends);
            }
        }
    }

    /// [`Self::jump_batch`] for borrowed queries. With the `rayon` feature, a large batch is shared among the
    /// threads of the pool that the caller is in.
    ///
    /// # Errors
    /// If a start is not a city of the graph.
    ///
    /// ```
    /// let queries = vec![(0, 1), (0, 4)];
    /// assert_eq!(travel::Graph::new(vec![1, 2, 3, 2])?.jump_slice(&queries)?, [1, 2]);
    /// # Ok::<(), travel::Error>(())
    /// ```
    pub fn jump_slice<T: StepCount>(&self, queries: &[(City, T)]) -> Result<Vec<City>, Error> {
        in_tiles(queries, |tile, queries, ends| tile.jump_pairs(self, queries, ends))
    }

    /// Appends the end of the walk from each start, on this thread. `counts` gives those of a range of starts.
    #[cfg(feature = "cli")]
    pub(crate) fn jump_columns<'a, Counts: Iterator<Item = Count<'a>>>(
        &self,
        starts: &[City],
        counts: impl Fn(std::ops::Range<usize>) -> Counts,
        ends: &mut Vec<City>,
    ) -> Result<(), Error> {
        let (mut tile, done) = (Tile::new(), ends.len());
        ends.resize(done + starts.len(), 0);
        for (number, (starts, ends)) in starts.chunks(TILE).zip(ends[done..].chunks_mut(TILE)).enumerate() {
            ends.copy_from_slice(starts);
            tile.jump(self, ends, || counts(number * TILE..number * TILE + starts.len()))?;
        }
        Ok(())
    }
}

impl Tile {
    pub(super) fn jump_pairs<T: StepCount>(
        &mut self,
        graph: &Graph,
        queries: &[(City, T)],
        ends: &mut [City],
    ) -> Result<(), Error> {
        ends.iter_mut().zip(queries).for_each(|(end, (start, _))| *end = *start);
        self.jump(graph, ends, || queries.iter().map(|(_, steps)| Count::of(steps)))
    }
}
