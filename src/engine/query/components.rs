//! Which cities belong together, and how many lead to each.

use crate::engine::{City, Error, Graph};

impl Graph {
    /// The lowest-numbered city of the cycle that the walk from `start` leads to, which names its component.
    ///
    /// Takes O(1) time, after an index that the first call builds in O(n).
    ///
    /// # Errors
    /// If `start` is not a city of the graph.
    ///
    /// ```
    /// let graph = travel::Graph::new(vec![3, 1, 3, 2])?;
    /// assert_eq!([graph.component(0)?, graph.component(1)?], [2, 1]);
    /// # Ok::<(), travel::Error>(())
    /// ```
    #[inline]
    pub fn component(&self, start: City) -> Result<City, Error> {
        let anchor = self.anchor(start)?;
        let lowest = self.indexes.lowest_of_cycles.get_or_init(|| self.lowest_of_cycles());
        Ok(lowest[self.zones.of(anchor).course.entry(anchor).index()])
    }

    /// For each slot on a cycle, that cycle's lowest city.
    fn lowest_of_cycles(&self) -> Vec<City> {
        let mut lowest = vec![0; self.trunk.len()];
        for slots in self.zones.cycles() {
            let city = self.trunk[slots.clone()].iter().copied().fold(City::MAX, City::min);
            lowest[slots].fill(city);
        }
        lowest
    }

    /// How many other cities' walks reach `city`. In a tree, those are its descendants.
    ///
    /// Takes O(1) time, after an index that the first call builds in O(n).
    ///
    /// # Errors
    /// If `city` is not a city of the graph.
    ///
    /// ```
    /// let graph = travel::Graph::new(vec![1, 2, 3, 2])?;
    /// assert_eq!([graph.upstream(0)?, graph.upstream(1)?, graph.upstream(3)?], [0, 1, 3]);
    /// # Ok::<(), travel::Error>(())
    /// ```
    #[inline]
    pub fn upstream(&self, city: City) -> Result<u32, Error> {
        self.anchor(city)?;
        Ok(self.indexes.upstream.get_or_init(|| self.count_upstream())[city as usize])
    }

    /// Each city hands its count on to its successor: first in the bushes, and then along the chains.
    fn count_upstream(&self) -> Vec<u32> {
        let mut counts = vec![0; self.cities()];
        self.bushes.upward(&self.successors, &mut counts, |counts, city, successor| {
            counts[successor] += counts[city] + 1
        });
        for (zone, slots) in self.zones.with_slots().filter(|(zone, _)| zone.is_chain()) {
            let mut arriving = 0;
            for &city in &self.trunk[slots] {
                counts[city as usize] += arriving;
                arriving = counts[city as usize] + 1;
            }
            counts[self.city_in(zone.exit.slot()) as usize] += arriving;
        }
        for cycle in self.cycles() {
            let component: u32 = cycle.iter().map(|&city| counts[city as usize] + 1).sum();
            cycle.iter().for_each(|&city| counts[city as usize] = component - 1);
        }
        counts
    }
}
