//! Many jumps at once, a tile at a time.

use super::steps::PAST_ANY_TAIL;
use super::tile::Tile;
use super::{City, Error, Graph, StepCount, TILE};
use crate::machine::prefetch;

impl Graph {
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
        let mut all_ends = Vec::with_capacity(queries.size_hint().0);
        let (mut tile, mut starts, mut wide) = (Tile::new(), [0; TILE], Vec::new());
        let anchors = self.anchors.as_slice();
        loop {
            let mut count = 0;
            while count < TILE
                && let Some((city, steps)) = queries.next()
            {
                prefetch(anchors, city);
                starts[count] = city;
                (tile.bases[count], tile.exponents[count]) = steps.narrow_power().unwrap_or_else(|| {
                    wide.push((count, steps));
                    (0, 1)
                });
                count += 1;
            }
            let mut needs_powers = tile.settle_short_counts(count);
            for (index, &city) in starts[..count].iter().enumerate() {
                let anchor =
                    anchors.get(city as usize).ok_or(Error::NoSuchCity { city, cities: anchors.len() })?;
                tile.set_anchor(index, (*anchor).into());
            }
            tile.find_zones(&self.zones, count);

            for (index, steps) in wide.drain(..) {
                let (base, exponent) = steps.residues(tile.period(index));
                (tile.bases[index], tile.exponents[index]) = (base, exponent);
                tile.steps[index] = steps.narrow().unwrap_or(PAST_ANY_TAIL | base);
                needs_powers |= exponent != 1;
            }
            if needs_powers {
                tile.settle_long_counts(count);
            }

            let done = all_ends.len();
            all_ends.resize(done + count, 0);
            let ends = &mut all_ends[done..];
            let climbs = tile.find_ends(self, ends);
            if !climbs.is_empty() {
                climbs.iter().for_each(|&(index, _)| ends[index as usize] = starts[index as usize]);
                self.bushes.climb(ends, climbs);
            }
            if count < TILE {
                return Ok(all_ends);
            }
        }
    }
}
