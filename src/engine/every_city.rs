//! The same number of steps from every city.

use std::collections::HashMap;

use fearless_simd::dispatch;

use super::tile::Tile;
use super::zones::Zone;
use super::{City, Error, Graph, MAX_CITIES, StepCount, TILE};
use crate::machine::simd;

/// The city after `steps` steps from each city of the graph with these successors.
///
/// Where no city leads to a lower-numbered one and there are at least as many steps as cities, this
/// is one backward pass over the list. Otherwise it builds a [`Graph`] and calls [`Graph::jump_all`].
///
/// # Errors
/// Those of [`Graph::new`].
///
/// ```
/// let googol = travel::Power { base: 10, exponent: 100 };
/// assert_eq!(travel::jump_all(vec![1, 3, 2, 3], googol)?, [3, 3, 2, 3]);
/// # Ok::<(), travel::Error>(())
/// ```
pub fn jump_all(mut successors: Vec<City>, steps: impl StepCount) -> Result<Vec<City>, Error> {
    let cities = successors.len();
    let all_stop = steps.exact().is_none_or(|steps| steps >= cities as u64);
    if !(all_stop
        && cities <= MAX_CITIES
        && dispatch!(simd::level(), _simd => only_moves_forward(&successors)))
    {
        return Ok(Graph::new(successors)?.jump_all(steps));
    }
    // The reverse-order DP: a city's successor already holds its answer, or is the city itself.
    for city in (0..cities).rev() {
        successors[city] = successors[successors[city] as usize];
    }
    Ok(successors)
}

#[inline(always)]
fn only_moves_forward(successors: &[City]) -> bool {
    let cities = successors.len() as City;
    let is_stray =
        |(city, &successor): (City, &City)| u32::from(successor.wrapping_sub(city) >= cities - city);
    (0..cities).zip(successors).map(is_stray).fold(0, |any, stray| any | stray) == 0
}

impl Graph {
    /// The city after `steps` steps from each city, in O(n) time plus one reduction of `steps` for each
    /// distinct cycle length.
    ///
    /// ```
    /// let graph = travel::Graph::new(vec![1, 2, 3, 2])?;
    /// assert_eq!(graph.jump_all(2), [2, 3, 2, 3]);
    /// # Ok::<(), travel::Error>(())
    /// ```
    pub fn jump_all(&self, steps: impl StepCount) -> Vec<City> {
        let mut by_length = HashMap::new();
        let by_zone: Vec<u32> = (self.zones.all().iter().map(Zone::period))
            .map(|period| *by_length.entry(period.length).or_insert_with(|| steps.shorten(period)))
            .collect();

        let mut ends = vec![0; self.cities()];
        let (mut tile, mut any_climbs) = (Tile::new(), false);
        for (anchors, ends) in self.anchors.chunks(TILE).zip(ends.chunks_mut(TILE)) {
            anchors.iter().enumerate().for_each(|(index, &anchor)| tile.set_anchor(index, anchor.into()));
            tile.find_zones(&self.zones, ends.len());
            for (steps, &zone) in tile.steps.iter_mut().zip(&tile.zones) {
                *steps = by_zone[zone as usize];
            }
            any_climbs |= !tile.find_ends(self, ends).is_empty();
        }
        if let Some(steps) = steps.narrow().filter(|_| any_climbs) {
            self.bushes.climb_all(&self.anchors, steps, &mut ends);
        }
        ends
    }
}
