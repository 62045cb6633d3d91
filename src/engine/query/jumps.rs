//! Where a walk ends: for one query, and for many at once.

use std::ops::Range;

use super::climbs::Climb;
use super::tile::Tile;
use crate::engine::steps::Count;
use crate::engine::{City, Error, Graph, StepCount, TILE};

impl Graph {
    /// The city after `steps` steps from `start`. A walk that reaches a root stays there.
    ///
    /// Takes O(log n) time at worst, plus the modular power. Some jumps may, once in the graph's
    /// life, spend O(n) on an index. For many jumps, [`Self::jump_batch`] is faster.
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
        self.check_city(start)?;
        Ok(self.end_of(start, Count::of(&steps)))
    }

    /// [`Self::jump`], or `None` if the walk would go on past a root. In a tree, that is the k-th
    /// ancestor.
    ///
    /// # Errors
    /// If `start` is not a city of the graph.
    pub fn checked_jump(&self, start: City, steps: impl StepCount) -> Result<Option<City>, Error> {
        let end = self.jump(start, steps)?;
        let is_past_root =
            self.is_root(end) && Count::of(&steps).capped() > self.route(start)?.tail.into();
        Ok((!is_past_root).then_some(end))
    }

    #[inline]
    pub(crate) fn end_of(&self, start: City, count: Count) -> City {
        let skeleton = self.skeleton();
        let anchor = skeleton.anchor(start);
        let zone = skeleton.zones.of(anchor);
        let steps = count.shorten(zone.period());
        if steps >= zone.course.tail(anchor) {
            return skeleton.city_in(zone.course.around_cycle(anchor, steps));
        }
        if let Some(slot) = skeleton.zones.along_tail(anchor, steps) {
            return skeleton.city_in(slot);
        }
        let mut end = [start];
        self.climb(&mut [Climb { index: 0, steps }], &mut end);
        end[0]
    }

    /// [`Self::jump_slice`] for queries that an iterator yields.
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
        /// Enough for every thread to get a share, and few enough to stay in the cache.
        const QUERIES_PER_THREAD: usize = 2 * super::LEAST_SHARE;
        let size = QUERIES_PER_THREAD * crate::machine::threads::count();
        let mut queries = queries.into_iter();
        let mut ends = Vec::with_capacity(queries.size_hint().0);
        let mut some = Vec::new();
        loop {
            some.clear();
            some.extend(queries.by_ref().take(size));
            ends.extend(self.jump_slice(&some)?);
            if some.len() < size {
                return Ok(ends);
            }
        }
    }

    /// The end of each `(start, steps)` query, as by [`Self::jump`] but several times faster. With
    /// the `rayon` feature, a large batch is shared among the threads of the pool that the caller
    /// is in.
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
        let mut ends = vec![0; queries.len()];
        let size = super::share_size(queries.len());
        let shares = queries.chunks(size).zip(ends.chunks_mut(size));
        let outcomes = crate::machine::threads::map(shares, |(queries, ends)| {
            for (end, &(start, _)) in ends.iter_mut().zip(queries) {
                self.check_city(start)?;
                *end = start;
            }
            self.move_cities(ends, |rows| {
                queries[rows].iter().map(|(_, steps)| Count::of(steps))
            });
            Ok(())
        });
        outcomes.into_iter().collect::<Result<(), Error>>()?;
        Ok(ends)
    }

    /// Moves each city to the end of its walk, on this thread. `counts` gives those of a range of
    /// the cities.
    pub(crate) fn move_cities<'a, Counts: Iterator<Item = Count<'a>>>(
        &self,
        cities: &mut [City],
        counts: impl Fn(Range<usize>) -> Counts,
    ) {
        let mut tile = Tile::new();
        for (cities, first) in cities.chunks_mut(TILE).zip((0..).step_by(TILE)) {
            let rows = first..first + cities.len();
            tile.jump(self, cities, || counts(rows.clone()));
        }
    }
}
