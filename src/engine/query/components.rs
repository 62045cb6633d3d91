//! Which cities belong together, and how many lead to each.

use crate::engine::{City, Error, Graph};

impl Graph {
    /// The city that names the component of `start`: the lowest one of the cycle that its walk
    /// leads to, or its root.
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
        self.check_city(start)?;
        let mut component = [0];
        self.components_of(&[start], &mut component);
        Ok(component[0])
    }

    #[inline]
    pub(crate) fn components_of(&self, starts: &[City], components: &mut [City]) {
        if self.moves_one_way() {
            return self.map_routes(starts, components, |route| route.entry);
        }
        let skeleton = self.skeleton();
        let lowest = self
            .indexes
            .lowest_of_cycles
            .get_or_init(|| self.lowest_of_cycles());
        for (component, &start) in components.iter_mut().zip(starts) {
            let anchor = skeleton.anchor(start);
            *component = lowest[skeleton.zones.of(anchor).course.entry(anchor).index()];
        }
    }

    /// For each slot on a cycle, that cycle's lowest city.
    fn lowest_of_cycles(&self) -> Vec<City> {
        let skeleton = self.skeleton();
        let mut lowest = vec![0; skeleton.trunk.len()];
        for slots in skeleton.zones.cycles() {
            let city = skeleton.trunk[slots.clone()]
                .iter()
                .copied()
                .fold(City::MAX, City::min);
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
        self.check_city(city)?;
        Ok(self.upstream_of_all()[city as usize])
    }

    #[inline]
    pub(crate) fn upstream_of_all(&self) -> &[u32] {
        self.indexes.upstream.get_or_init(|| self.count_upstream())
    }

    fn count_upstream(&self) -> Vec<u32> {
        let mut counts = vec![0; self.cities()];
        self.upward(
            &mut counts,
            |counts: &mut [u32], city: usize, successor: usize| {
                counts[successor] += counts[city] + 1
            },
        );
        if !self.moves_one_way() {
            // Every city of a component reaches every city of its cycle.
            self.for_each_cycle(|cycle| {
                let component: u32 = cycle.iter().map(|&city| counts[city as usize] + 1).sum();
                cycle
                    .iter()
                    .for_each(|&city| counts[city as usize] = component - 1);
            });
        }
        counts
    }
}
