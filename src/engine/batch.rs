//! Many jumps at once. A tile of queries goes through short passes, each either loads or arithmetic,
//! so that the cache misses overlap and the arithmetic compiles to vector code.

use fearless_simd::{Simd, dispatch};

use super::powers::Powers;
use super::steps::PAST_ANY_TAIL;
use super::trunk::{Anchor, Course};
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
    /// assert_eq!(graph.jump_batch([(0, 1), (0, 4), (3, 0)])?, [1, 2, 3]);
    /// # Ok::<(), travel::Error>(())
    /// ```
    pub fn jump_batch<T: StepCount>(
        &self,
        queries: impl IntoIterator<Item = (City, T)>,
    ) -> Result<Vec<City>, Error> {
        dispatch!(simd::level(), simd => self.jump_tiles(simd, queries.into_iter()))
    }

    #[inline(always)]
    fn jump_tiles<S: Simd, T: StepCount>(
        &self,
        simd: S,
        mut queries: impl Iterator<Item = (City, T)>,
    ) -> Result<Vec<City>, Error> {
        let mut all_ends = Vec::with_capacity(queries.size_hint().0);
        let (mut tile, mut powers, mut starts) = (Tile::new(), Powers::new(), [0; TILE]);
        let anchors = self.anchors.as_slice();
        let (mut wide, mut climbs) = (Vec::new(), Vec::new());
        loop {
            let (mut count, mut any_powers) = (0, false);
            while count < TILE
                && let Some((start, steps)) = queries.next()
            {
                starts[count] = start;
                prefetch(anchors, start);
                tile.steps[count] = steps.narrow().unwrap_or(PAST_ANY_TAIL);
                if tile.steps[count] == PAST_ANY_TAIL {
                    match steps.narrow_power() {
                        Some(power) => {
                            (powers.bases[count], powers.exponents[count], any_powers) =
                                (power.0, power.1, true)
                        }
                        None => wide.push((count, steps)),
                    }
                }
                count += 1;
            }

            for (anchor, &city) in tile.anchors.iter_mut().zip(&starts[..count]) {
                *anchor =
                    *anchors.get(city as usize).ok_or(Error::NoSuchCity { city, cities: anchors.len() })?;
            }
            tile.find_zones(self, count);

            let period = |zone: u32| self.zones.all()[zone as usize].period();
            for (index, steps) in wide.drain(..) {
                match steps.residues(period(tile.zones[index])) {
                    (base, 1) => {
                        (tile.steps[index], powers.bases[index], powers.exponents[index]) =
                            (PAST_ANY_TAIL | base, base, 1)
                    }
                    power => {
                        (powers.bases[index], powers.exponents[index], any_powers) = (power.0, power.1, true)
                    }
                }
            }
            if any_powers {
                let residues = powers.compute(simd, tile.zones[..count].iter().map(|&zone| period(zone)));
                for (steps, residue) in tile.steps.iter_mut().zip(residues) {
                    *steps = if *steps >= PAST_ANY_TAIL { PAST_ANY_TAIL | residue } else { *steps };
                }
            }

            let done = all_ends.len();
            all_ends.resize(done + count, 0);
            let ends = &mut all_ends[done..];
            tile.find_ends(self, ends, &mut climbs);
            if !climbs.is_empty() {
                climbs.iter().for_each(|&(index, _)| ends[index as usize] = starts[index as usize]);
                self.bushes.climb(ends, &mut climbs);
            }
            if count < TILE {
                return Ok(all_ends);
            }
        }
    }
}

/// Up to [`TILE`] walks, part way to their ends.
pub struct Tile {
    pub anchors: [Anchor; TILE],
    pub zones: [u32; TILE],
    courses: [Course; TILE],
    /// In the form that [`PAST_ANY_TAIL`] describes.
    pub steps: [u32; TILE],
    in_tail: Sieve,
}

impl Tile {
    pub fn new() -> Self {
        let (anchors, courses) = ([Anchor::default(); TILE], [Course::default(); TILE]);
        Self { anchors, zones: [0; TILE], courses, steps: [0; TILE], in_tail: Sieve::new() }
    }

    #[inline(always)]
    pub fn find_zones(&mut self, graph: &Graph, count: usize) {
        let (map, zones) = (graph.zones.map(), graph.zones.all());
        for index in 0..count.min(TILE) {
            let zone = map.zone_of(self.anchors[index].slot);
            (self.zones[index], self.courses[index]) = (zone, zones[zone as usize].course);
        }
    }

    /// Fills `ends`, except for the walks that end in a bush, which it lists as `(index, steps)`.
    #[inline(always)]
    pub fn find_ends(&mut self, graph: &Graph, ends: &mut [City], climbs: &mut Vec<(u32, u32)>) {
        let count = ends.len().min(TILE);
        let (mut slots, mut stays_in_tail, mut any_in_tail) = ([0; TILE], [0; TILE], 0);
        for index in 0..count {
            let (anchor, course, steps) = (self.anchors[index], self.courses[index], self.steps[index]);
            slots[index] = course.around_cycle(anchor, steps);
            stays_in_tail[index] = u32::from(steps < course.tail(anchor));
            any_in_tail |= stays_in_tail[index];
        }

        climbs.clear();
        if any_in_tail != 0 {
            for &index in self.in_tail.sift((0..).zip(stays_in_tail[..count].iter().map(|&stays| stays != 0)))
            {
                let steps = self.steps[index as usize];
                match graph.zones.along_tail(self.anchors[index as usize], steps) {
                    Some(slot) => slots[index as usize] = slot,
                    None => climbs.push((index, steps)),
                }
            }
        }

        let trunk = graph.trunk.as_slice();
        for (end, &slot) in ends.iter_mut().zip(&slots) {
            *end = trunk[slot as usize];
        }
    }
}
