//! Many jumps at once: one pass over a tile for each load that depends on the one before.

use fearless_simd::{Simd, dispatch};

use super::graph::Anchor;
use super::powers::Powers;
use super::steps::past_any_tail;
use super::{City, Error, Graph, Sieve, StepCount, TILE};
use crate::machine::{prefetch, simd};

impl Graph {
    /// The end of each `(start, steps)` query, as by [`Self::jump`] but several times faster.
    ///
    /// # Errors
    /// If a start is not a city of the graph.
    ///
    /// ```
    /// let graph = travel::Graph::new(vec![1, 2, 3, 2])?;
    /// assert_eq!(graph.jump_batch(&[(0, 1), (0, 4), (3, 0)])?, [1, 2, 3]);
    /// # Ok::<(), travel::Error>(())
    /// ```
    pub fn jump_batch<T: StepCount>(&self, queries: &[(City, T)]) -> Result<Vec<City>, Error> {
        let mut ends = vec![0; queries.len()];
        dispatch!(simd::level(), simd => self.jump_tiles(simd, queries, &mut ends))?;
        Ok(ends)
    }

    #[inline(always)]
    fn jump_tiles<S: Simd, T: StepCount>(
        &self,
        simd: S,
        queries: &[(City, T)],
        ends: &mut [City],
    ) -> Result<(), Error> {
        let mut anchors = [Anchor { slot: 0, distance: 0 }; TILE];
        let mut steps = [0; TILE];
        let mut powers = Powers::new();
        let mut set_aside = Sieve::new();
        let mut climbs = Vec::new();

        for (tile, ends) in queries.chunks(TILE).zip(ends.chunks_mut(TILE)) {
            for (anchor, &(start, _)) in anchors.iter_mut().zip(tile) {
                *anchor = self.anchor(start)?;
            }

            for (index, ((steps, anchor), &(_, count))) in
                steps.iter_mut().zip(&anchors).zip(tile).enumerate()
            {
                *steps = count.exact().unwrap_or_else(|| {
                    let period = &self.zones.of(anchor.slot).period;
                    powers.set(set_aside.len, count.residues(period), period.length.get());
                    set_aside.offer(index as u32, true);
                    0
                });
            }
            let too_long = set_aside.take();
            for ((residue, length), &index) in powers.compute(simd, too_long.len()).zip(too_long) {
                steps[index as usize] = past_any_tail(residue, length);
            }

            // From here to the last pass, `ends` holds slots.
            for (index, ((slot, anchor), &steps)) in ends.iter_mut().zip(&anchors).zip(&steps).enumerate() {
                let zone = self.zones.of(anchor.slot);
                let (on_cycle, stays_in_tail) = steps.overflowing_sub(anchor.tail(zone).into());
                *slot = zone.around_cycle(anchor.slot, on_cycle);
                prefetch(&self.trunk, *slot);
                set_aside.offer(index as u32, stays_in_tail);
            }
            for &index in set_aside.take() {
                let steps = steps[index as usize] as u32;
                match self.tail_slot(anchors[index as usize], steps) {
                    Some(slot) => ends[index as usize] = slot,
                    None => climbs.push((index, steps)),
                }
            }
            for end in ends.iter_mut() {
                *end = self.trunk[*end as usize];
            }

            for &(index, _) in &climbs {
                ends[index as usize] = tile[index as usize].0;
            }
            self.bushes.climb(ends, &mut climbs);
            climbs.clear();
        }
        Ok(())
    }
}
