//! The same number of steps from every city.

use std::collections::HashMap;

use fearless_simd::dispatch;

use super::LEAST_SHARE;
use super::climbs::FREE_STEPS;
use super::tile::Tile;
use crate::engine::steps::Count;
use crate::engine::zones::Zone;
use crate::engine::{City, Error, Graph, MAX_CITIES, StepCount, TILE};
use crate::machine::{simd, threads};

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
pub fn jump_all(successors: Vec<City>, steps: impl StepCount) -> Result<Vec<City>, Error> {
    let cities = successors.len();
    let all_stop = Count::of(&steps).exact().is_none_or(|steps| steps >= cities as u64);
    if all_stop && cities <= MAX_CITIES && dispatch!(simd::level(), _simd => only_moves_forward(&successors))
    {
        return Ok(final_cities(successors));
    }
    Ok(Graph::new(successors)?.jump_all(steps))
}

/// Whether each city leads to itself or to a higher one, which must exist.
#[inline(always)]
fn only_moves_forward(successors: &[City]) -> bool {
    let cities = successors.len() as City;
    let mut any_stray = false;
    for (city, &successor) in (0..cities).zip(successors) {
        any_stray |= successor.wrapping_sub(city) >= cities - city;
    }
    !any_stray
}

/// The reverse-order DP: a city's successor already holds its answer, or is the city itself.
fn final_cities(mut successors_or_ends: Vec<City>) -> Vec<City> {
    let table = successors_or_ends.as_mut_slice();
    for city in (0..table.len()).rev() {
        table[city] = table[table[city] as usize];
    }
    successors_or_ends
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
        let count = Count::of(&steps);
        let mut by_length = HashMap::new();
        let shorten = |zone: &Zone| {
            *by_length.entry(zone.course.cycle_length).or_insert_with(|| count.shorten(zone.period()))
        };
        let by_zone: Vec<u32> = self.zones.all().iter().map(shorten).collect();
        let long_climb = count.narrow().filter(|&steps| steps > FREE_STEPS);

        let mut ends = vec![0; self.cities()];
        let size = ends.len().div_ceil(threads::count()).max(LEAST_SHARE);
        let has_climbs_left = threads::map(ends.chunks_mut(size).enumerate(), |(share, ends)| {
            let (mut tile, mut has_climbs_left) = (Tile::new(), false);
            for (cities, first) in ends.chunks_mut(TILE).zip((share * size..).step_by(TILE)) {
                cities.iter_mut().zip(first as City..).for_each(|(city, number)| *city = number);
                let climbs = tile.jump_by_zone(self, cities, &by_zone);
                match long_climb {
                    Some(_) => has_climbs_left |= !climbs.is_empty(),
                    None => self.climb(climbs, cities),
                }
            }
            has_climbs_left
        });
        if let Some(steps) = long_climb.filter(|_| has_climbs_left.contains(&true)) {
            self.climb_all(steps, &mut ends);
        }
        ends
    }

    /// Sets the end of every city that is still in its bush after `steps` steps, in O(n) time.
    fn climb_all(&self, steps: u32, ends: &mut [City]) {
        // From the last position down, the latest city at each smaller distance is on the current city's walk.
        let mut latest = vec![0; self.bushes.height() + 1];
        for place in self.paths().places.iter().rev() {
            let distance = self.anchors[place.city as usize].distance();
            latest[distance as usize] = place.city;
            if steps < distance {
                ends[place.city as usize] = latest[(distance - steps) as usize];
            }
        }
    }
}
