//! How two walks relate.

use crate::engine::{City, Error, Graph};

impl Graph {
    /// The fewest steps from `from` to `to`, or `None` if the walk never gets there. Costs at most one jump.
    ///
    /// # Errors
    /// If either is not a city of the graph.
    ///
    /// ```
    /// let graph = travel::Graph::new(vec![1, 2, 3, 2])?;
    /// assert_eq!(graph.steps_between(0, 3)?, Some(3));
    /// assert_eq!(graph.steps_between(3, 0)?, None);
    /// # Ok::<(), travel::Error>(())
    /// ```
    pub fn steps_between(&self, from: City, to: City) -> Result<Option<u32>, Error> {
        let steps = self.only_possible_steps(from, to)?;
        Ok(Some(steps).filter(|&steps| self.jump(from, u64::from(steps)) == Ok(to)))
    }

    /// If the walk from `from` reaches `to` at all, it first does so after this many steps.
    #[inline(always)]
    fn only_possible_steps(&self, from: City, to: City) -> Result<u32, Error> {
        let (from, to) = (self.anchor(from)?, self.anchor(to)?);
        let course = self.zones.of(from).course;
        let to_tail = self.zones.of(to).course.tail(to);
        // If both are on one cycle, a negative difference of slots is one lap short. Otherwise any value will do.
        let ahead = to.slot().0.wrapping_sub(course.entry(from).0);
        let around = ahead.min(ahead.wrapping_add(course.cycle_length)).min(course.cycle_length);
        Ok(course.tail(from).saturating_sub(to_tail) + if to_tail == 0 { around } else { 0 })
    }
}
