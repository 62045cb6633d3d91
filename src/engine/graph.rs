//! The built graph, and the questions about single cities.

use std::fmt;

use super::bushes::Bushes;
use super::peel::{Peeled, peel};
use super::walkers::walk;
use super::zones::{Anchor, Anchors, Zone, Zones};
use super::{City, Error, LOOKAHEAD, MAX_CITIES, StepCount, trunk};
use crate::machine::prefetch;

/// A graph in which each city has one successor, prepared for jumps of any length.
///
/// Cities are numbered from 0. A graph can be shared between threads.
pub struct Graph {
    pub(super) anchors: Anchors,
    /// The city in each slot.
    pub(super) trunk: Vec<City>,
    pub(super) zones: Zones,
    pub(super) bushes: Bushes,
}

/// The shape of the endless walk from one city: a tail that runs into a cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Route {
    /// The number of steps until the walk is on its cycle: 0 for a city of the cycle.
    pub tail: u32,
    /// The first city of the cycle that the walk reaches.
    pub entry: City,
    /// The number of cities in the cycle.
    pub cycle_length: u32,
}

impl Graph {
    /// Builds the graph in which one step leads from city `i` to `successors[i]`, in O(n) time and memory.
    ///
    /// # Errors
    /// If a successor is not below the list's length, or the list is longer than [`MAX_CITIES`].
    ///
    /// ```
    /// use travel::{Error, Graph};
    ///
    /// assert_eq!(Graph::new(vec![1, 2, 1])?.cities(), 3);
    /// assert!(matches!(Graph::new(vec![1, 2]), Err(Error::SuccessorOutOfRange { city: 1, .. })));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn new(mut successors: Vec<City>) -> Result<Self, Error> {
        if successors.len() > MAX_CITIES {
            return Err(Error::TooManyCities { cities: successors.len() });
        }
        let Peeled { indegrees, mut bushes, parents, leaves } = peel(&successors)?;
        let mut anchors = vec![[0; 2]; successors.len()];

        // The walkers borrow the room after the bushes for their log, and the anchors for their notes.
        let peeled = bushes.len();
        let segments = walk(&successors, indegrees, &leaves, &mut bushes, &mut anchors);
        // Only bushes need the successors from here on.
        let room = if peeled == 0 {
            std::mem::take(&mut successors)
        } else {
            Vec::with_capacity(successors.len() - peeled)
        };
        let (trunk, zones) = trunk::lay_out(segments, leaves.len(), &bushes, room);
        bushes.truncate(peeled);
        bushes.shrink_to_fit();

        set_anchors(&mut anchors, &trunk, &bushes, &parents);
        Ok(Self { anchors, trunk, zones, bushes: Bushes::new(successors, bushes) })
    }

    /// The number of cities.
    pub fn cities(&self) -> usize {
        self.anchors.len()
    }

    /// The city after `steps` steps from `start`.
    ///
    /// Takes O(log n) time at worst, plus the modular power. Walks that end inside a tail may, once in
    /// the graph's life, spend O(n) on an index. For many jumps, [`Self::jump_batch`] is faster.
    ///
    /// # Errors
    /// If `start` is not a city of the graph.
    ///
    /// ```
    /// let graph = travel::Graph::new(vec![1, 2, 3, 2])?;
    /// assert_eq!(graph.jump(0, 0)?, 0);
    /// assert_eq!(graph.jump(0, 1_000_000_001)?, 3);
    /// # Ok::<(), travel::Error>(())
    /// ```
    pub fn jump(&self, start: City, steps: impl StepCount) -> Result<City, Error> {
        let (anchor, zone) = self.locate(start)?;
        let steps = steps.shorten(zone.period());
        let slot = match steps < zone.course.tail(anchor) {
            true => self.zones.along_tail(anchor, self.zones.index_of(anchor.slot), steps),
            false => Some(zone.course.around_cycle(anchor, steps)),
        };
        let mut end = [slot.map_or(start, |slot| self.trunk[slot as usize])];
        if slot.is_none() {
            self.bushes.climb(&mut end, &mut [(0, steps)]);
        }
        Ok(end[0])
    }

    /// The tail length, cycle entry and cycle length of the walk from `start`, in O(1) time.
    ///
    /// # Errors
    /// If `start` is not a city of the graph.
    ///
    /// ```
    /// use travel::{Graph, Route};
    ///
    /// let graph = Graph::new(vec![1, 2, 3, 2])?;
    /// assert_eq!(graph.route(0)?, Route { tail: 2, entry: 2, cycle_length: 2 });
    /// # Ok::<(), travel::Error>(())
    /// ```
    pub fn route(&self, start: City) -> Result<Route, Error> {
        self.locate(start).map(|(anchor, _)| self.route_from(anchor))
    }

    /// The [`Self::route`] of every city, in order.
    ///
    /// ```
    /// let graph = travel::Graph::new(vec![1, 2, 3, 2])?;
    /// assert_eq!(graph.routes().map(|route| route.tail).max(), Some(2));
    /// # Ok::<(), travel::Error>(())
    /// ```
    pub fn routes(&self) -> impl ExactSizeIterator<Item = Route> {
        self.anchors.iter().map(|&anchor| self.route_from(anchor.into()))
    }

    #[inline]
    fn route_from(&self, anchor: Anchor) -> Route {
        let course = self.zones.of(anchor.slot).course;
        Route {
            tail: course.tail(anchor),
            entry: self.trunk[course.entry(anchor) as usize],
            cycle_length: course.cycle_length,
        }
    }

    /// Every cycle, shortest first, with its cities in walking order from any one of them.
    ///
    /// ```
    /// let graph = travel::Graph::new(vec![1, 0, 2, 2])?;
    /// let lengths: Vec<usize> = graph.cycles().map(<[_]>::len).collect();
    /// assert_eq!(lengths, [1, 2]);
    /// # Ok::<(), travel::Error>(())
    /// ```
    pub fn cycles(&self) -> impl Iterator<Item = &[City]> {
        self.zones.cycles().flat_map(|(length, slots)| self.trunk[slots].chunks(length))
    }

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
        let (start, Zone { course: outward, .. }) = self.locate(from)?;
        let (end, Zone { course: onward, .. }) = self.locate(to)?;
        Ok(match outward.tail(start).checked_sub(onward.tail(end)) {
            Some(tail) if onward.tail(end) == 0 && outward.cycle(start) == onward.cycle(end) => {
                Some(tail + (end.slot + onward.cycle_length - outward.entry(start)) % onward.cycle_length)
            }
            Some(gap) if self.jump(from, u64::from(gap))? == to => Some(gap),
            _ => None,
        })
    }

    /// At most the memory that [`Self::build_index`] takes.
    pub(crate) fn index_bytes(&self) -> usize {
        self.cities() * 24
    }

    /// Builds the index that jumps would otherwise build once they have cost enough without it.
    pub(crate) fn build_index(&self) {
        self.bushes.build_ladders();
    }

    fn locate(&self, city: City) -> Result<(Anchor, &Zone), Error> {
        let anchor =
            *self.anchors.get(city as usize).ok_or(Error::NoSuchCity { city, cities: self.cities() })?;
        Ok((anchor.into(), self.zones.of(Anchor::from(anchor).slot)))
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Graph").field("cities", &self.cities()).finish_non_exhaustive()
    }
}

fn set_anchors(anchors: &mut [[u32; 2]], trunk: &[City], bushes: &[City], parents: &[City]) {
    for (slot, &city) in (0..).zip(trunk) {
        anchors[city as usize] = [slot, 0];
    }
    for (index, (&city, &parent)) in bushes.iter().zip(parents).enumerate().rev() {
        prefetch(anchors, parents[index.saturating_sub(LOOKAHEAD)]);
        let [slot, distance] = anchors[parent as usize];
        anchors[city as usize] = [slot, distance + 1];
    }
}
