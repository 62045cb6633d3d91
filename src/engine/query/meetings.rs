//! How two walks relate.

use super::in_tiles;
use super::range_min::RangeMin;
use crate::engine::anchor::Anchor;
use crate::engine::steps::Count;
use crate::engine::{City, Error, Graph, TILE};
use crate::machine::prefetch;

/// Where the walks from two cities join.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Meeting {
    /// The city that both reach.
    pub city: City,
    /// The fewest steps to there from the first city, and from the second.
    pub steps: [u32; 2],
}

/// For each position in the bushes, its successor's position with every bit flipped, so that the least is the
/// highest. From one city's position up to another's, the highest successor is their lowest common ancestor.
#[derive(Clone)]
pub struct Ancestors(RangeMin<u32>);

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

    /// [`Self::steps_between`] for each `(from, to)`, several times faster.
    ///
    /// # Errors
    /// If some city is not one of the graph.
    pub fn steps_between_slice(&self, pairs: &[(City, City)]) -> Result<Vec<Option<u32>>, Error> {
        in_tiles(pairs, |tile, pairs, answers| {
            self.prefetch_pairs(pairs);
            let (steps, cities) = (&mut [0; TILE][..pairs.len()], &mut [0; TILE][..pairs.len()]);
            for (i, &(from, to)) in pairs.iter().enumerate() {
                steps[i] = self.only_possible_steps(from, to)?;
                cities[i] = from;
            }
            tile.jump(self, cities, || steps.iter().map(|&steps| Count::Plain(steps.into())))?;
            for (i, &(_, to)) in pairs.iter().enumerate() {
                answers[i] = (cities[i] == to).then_some(steps[i]);
            }
            Ok(())
        })
    }

    /// Where the walks from two cities join, or `None` if they never do. In a tree, that is their lowest
    /// common ancestor.
    ///
    /// If they enter one cycle at different cities, it is the entry with the least larger number of steps,
    /// then with the least smaller one, and then the one where the first walk is the longer.
    ///
    /// Takes O(log n) time at worst. It may, once in the graph's life, spend O(n) on an index.
    ///
    /// # Errors
    /// If either is not a city of the graph.
    ///
    /// ```
    /// use travel::{Graph, Meeting};
    ///
    /// let graph = Graph::new(vec![0, 0, 1, 1, 3, 5])?;
    /// assert_eq!(graph.meeting(2, 4)?, Some(Meeting { city: 1, steps: [1, 2] }));
    /// assert_eq!(graph.meeting(2, 5)?, None);
    /// # Ok::<(), travel::Error>(())
    /// ```
    #[inline]
    pub fn meeting(&self, first: City, second: City) -> Result<Option<Meeting>, Error> {
        let anchors = [self.anchor(first)?, self.anchor(second)?];
        let courses = anchors.map(|anchor| self.zones.of(anchor).course);
        let tails = [0, 1].map(|walk| courses[walk].tail(anchors[walk]));
        let entries = [0, 1].map(|walk| courses[walk].entry(anchors[walk]));

        if entries[0] == entries[1] {
            let (city, anchor) = if anchors[0].slot() == anchors[1].slot() {
                let city = self.join_in_bushes([first, second], anchors);
                (city, self.anchors[city as usize])
            } else {
                let anchor = self.join_in_trunk(anchors);
                (self.city_in(anchor.slot()), anchor)
            };
            let tail = self.zones.of(anchor).course.tail(anchor);
            return Ok(Some(Meeting { city, steps: [tails[0] - tail, tails[1] - tail] }));
        }

        let (first_slot, length) = (courses[0].cycle_start(anchors[0]), courses[0].cycle_length);
        if entries[1].0.wrapping_sub(first_slot.0) >= length {
            return Ok(None);
        }
        // Either walk can go on round the cycle, to where the other has entered it.
        let ahead = if entries[1] > entries[0] {
            entries[1].0 - entries[0].0
        } else {
            entries[1].0 + length - entries[0].0
        };
        let first_goes_on = (entries[1], [tails[0] + ahead, tails[1]]);
        let second_goes_on = (entries[0], [tails[0], tails[1] + length - ahead]);
        let rank = |[x, y]: [u32; 2]| (x.max(y), x.min(y), x < y);
        let (slot, steps) =
            if rank(first_goes_on.1) < rank(second_goes_on.1) { first_goes_on } else { second_goes_on };
        Ok(Some(Meeting { city: self.city_in(slot), steps }))
    }

    /// [`Self::meeting`] for each pair of cities, faster.
    ///
    /// # Errors
    /// If some city is not one of the graph.
    pub fn meeting_slice(&self, pairs: &[(City, City)]) -> Result<Vec<Option<Meeting>>, Error> {
        in_tiles(pairs, |_, pairs, answers| {
            self.prefetch_pairs(pairs);
            for (answer, &(first, second)) in answers.iter_mut().zip(pairs) {
                *answer = self.meeting(first, second)?;
            }
            Ok(())
        })
    }

    fn prefetch_pairs(&self, pairs: &[(City, City)]) {
        for &(first, second) in pairs {
            prefetch(&self.anchors, first);
            prefetch(&self.anchors, second);
        }
    }

    /// For two walks that enter their cycle at the same city. A chain leads only to later zones.
    #[inline(always)]
    fn join_in_trunk(&self, [mut first, mut second]: [Anchor; 2]) -> Anchor {
        while first.zone() != second.zone() {
            let (earlier, later) =
                if first.zone() < second.zone() { (first, second) } else { (second, first) };
            first = self.zones.of(earlier).exit;
            second = later;
        }
        Anchor::on_trunk(first.slot().max(second.slot()), first.zone())
    }

    /// For two cities whose anchors have the same slot.
    fn join_in_bushes(&self, [mut first, mut second]: [City; 2], anchors: [Anchor; 2]) -> City {
        let on_trunk = self.city_in(anchors[0].slot());
        let distances = anchors.map(Anchor::distance);
        if distances.contains(&0) {
            return on_trunk;
        }
        let is_built = self.indexes.ancestors.get().is_some();
        if first != second && self.prefers_index(is_built, [distances[0].max(distances[1])]) {
            let (paths, Ancestors(successors)) = (self.paths(), self.ancestors());
            let positions = [first, second].map(|city| paths.positions[city as usize] as usize);
            let highest = !successors.least(positions[0].min(positions[1])..positions[0].max(positions[1]));
            return paths.places.get(highest as usize).map_or(on_trunk, |place| place.city);
        }
        let step = |city: City| self.successors[city as usize];
        (distances[1]..distances[0]).for_each(|_| first = step(first));
        (distances[0]..distances[1]).for_each(|_| second = step(second));
        while first != second {
            first = step(first);
            second = step(second);
        }
        first
    }

    pub(super) fn ancestors(&self) -> &Ancestors {
        let flipped = || self.paths().places.iter().map(|place| !place.next).collect();
        self.indexes.ancestors.get_or_init(|| Ancestors(RangeMin::new(flipped())))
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
