//! The index of the bushes: all their cities in one order, cut into heavy paths.
//!
//! A city stands directly after the predecessor with the most cities behind it. So a step along a
//! path is the next position, and a walk that leaves a path at least doubles the cities behind it:
//! it passes through O(log n) paths.
//!
//! ```text
//! a → b → d → trunk      position   0   1   2   3
//!     c → d              city       a   b   d   c
//!                        paths     [a   b   d] [c]
//! ```

use std::hint::select_unpredictable;
use std::ops::Range;

use super::climbs::{Climb, keep_if};
use crate::engine::{City, Graph, NONE};

#[derive(Clone)]
pub struct Paths {
    /// For each city in a bush.
    links: Vec<Link>,
    /// The city in each position.
    pub cities: Vec<City>,
}

/// A bush city's place on its path.
#[derive(Clone, Copy)]
struct Link {
    position: u32,
    /// The steps to the city after the path's last, and that city.
    steps_to_leave: u32,
    exit: City,
}

/// What the upward pass finds out about a city. Once the city has its link, the first three hold
/// that instead.
type Load = [u32; 4];
/// How many bush cities lead here.
const BEHIND: usize = 0;
/// The most cities that one predecessor brings, itself included.
const HEAVIEST: usize = 1;
/// The cities of its path that come before it.
const BEFORE: usize = 2;
/// The predecessor whose path goes on here.
const HEAVY: usize = 3;

impl Graph {
    pub(super) fn paths(&self) -> &Paths {
        self.indexes.paths.get_or_init(|| Paths::new(self))
    }
}

impl Paths {
    fn new(graph: &Graph) -> Self {
        let skeleton = graph.skeleton();
        let mut loads: Vec<Load> = vec![[0; 4]; graph.cities()];
        graph.upward_in_bushes(
            &mut loads,
            |loads: &mut [Load], city: usize, successor: usize| {
                let own = loads[city];
                let onward = &mut loads[successor];
                let brought = own[BEHIND] + 1;
                let is_heavier = brought > onward[HEAVIEST];
                onward[BEHIND] += brought;
                onward[HEAVIEST] = onward[HEAVIEST].max(brought);
                onward[BEFORE] = select_unpredictable(is_heavier, own[BEFORE] + 1, onward[BEFORE]);
                onward[HEAVY] = select_unpredictable(is_heavier, city as City, onward[HEAVY]);
            },
        );
        // No path goes on into the trunk.
        skeleton
            .trunk
            .iter()
            .for_each(|&city| loads[city as usize][HEAVY] = NONE);

        let mut cities = vec![0; graph.cities() - skeleton.trunk.len()];
        let city_at = &mut cities[..];
        let mut free = 0;
        graph.downward_in_bushes(
            &mut loads,
            |loads: &mut [Load], city: usize, successor: usize| {
                let [onward_position, onward_steps, onward_exit, heavy] = loads[successor];
                let goes_on = heavy == city as City;
                let before = loads[city][BEFORE];
                let position =
                    select_unpredictable(goes_on, onward_position.wrapping_sub(1), free + before);
                free += select_unpredictable(goes_on, 0, before + 1);
                let steps_to_leave = select_unpredictable(goes_on, onward_steps + 1, 1);
                let exit = select_unpredictable(goes_on, onward_exit, successor as City);
                loads[city] = [position, steps_to_leave, exit, loads[city][HEAVY]];
                city_at[position as usize] = city as City;
            },
        );
        let links = loads
            .into_iter()
            .map(|[position, steps_to_leave, exit, _]| Link {
                position,
                steps_to_leave,
                exit,
            });
        Self {
            links: links.collect(),
            cities,
        }
    }

    /// Moves the cities that the climbs name.
    pub fn climb(&self, climbs: &mut [Climb], cities: &mut [City]) {
        let mut unfinished = &mut *climbs;
        let mut landed = [(0, 0); crate::engine::TILE];
        let mut count = 0;
        while !unfinished.is_empty() {
            unfinished = keep_if(unfinished, |climb| {
                let (positions, goes_on) = self.take_path(climb, &mut cities[climb.index as usize]);
                landed[count % landed.len()] = (climb.index, positions.end - 1);
                count += usize::from(!goes_on);
                goes_on
            });
        }
        for &(index, position) in &landed[..count] {
            cities[index as usize] = self.cities[position as usize];
        }
    }

    /// Takes a climb from `city` to its end or off its path. Returns the positions that it passed,
    /// with both ends, and whether it goes on from the new `city`.
    ///
    /// A round in which every climb takes one path has all its cache misses side by side.
    #[inline(always)]
    pub fn take_path(&self, climb: &mut Climb, city: &mut City) -> (Range<u32>, bool) {
        let link = self.links[*city as usize];
        let goes_on = climb.steps >= link.steps_to_leave;
        let passed = link.steps_to_leave.min(climb.steps + 1);
        climb.steps = climb.steps.wrapping_sub(link.steps_to_leave);
        *city = link.exit;
        (link.position..link.position + passed, goes_on)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::graphs::{Dice, SHAPES};

    /// Combs side by side, each with a leaf at every city of its spine. A path that followed a leaf
    /// would end at once.
    fn combs() -> Vec<City> {
        let spines = (0..20_000).map(|city: City| city.saturating_sub(200));
        spines.chain(0..20_000).collect()
    }

    #[test]
    fn a_climb_takes_at_most_log_n_paths() {
        let shapes = (0..SHAPES).map(|shape| Dice::new(1).graph(shape, 40_000));
        let reversed = combs()
            .into_iter()
            .rev()
            .map(|city| 39_999 - city)
            .collect();
        let mut deepest = 0;
        for successors in shapes.chain([combs(), reversed]) {
            let graph = Graph::new(successors).unwrap();
            for mut city in 0..graph.cities() as City {
                let Some(steps) = graph.skeleton().anchor(city).distance().checked_sub(1) else {
                    continue;
                };
                deepest = deepest.max(steps);
                let mut climb = Climb { index: 0, steps };
                let mut paths = 1;
                while graph.paths().take_path(&mut climb, &mut city).1 {
                    paths += 1;
                }
                assert!(paths <= graph.cities().ilog2() + 1, "{paths} paths");
            }
        }
        assert!(deepest > 50, "too weak: {deepest}");
    }

    #[test]
    fn long_climbs_build_the_index_within_a_linear_number_of_steps() {
        let graph = Graph::new(combs()).unwrap();
        let mut steps = 0;
        while graph.indexes.paths.get().is_none() {
            assert!(steps <= 2 * graph.cities());
            assert_eq!(graph.jump(19_999, 20), Ok(15_999));
            steps += 20;
        }
        assert!(steps > graph.cities() / 2, "a few climbs need no index");
    }
}
