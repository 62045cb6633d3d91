//! The built graph, and the questions that one look at it answers.

use std::fmt;

use super::anchor::{Anchor, Slot};
use super::build::{self, Bushes};
use super::query::Indexes;
use super::zones::Zones;
use super::{City, Error, MAX_CITIES};
use crate::machine::{simd, threads};

/// A graph in which each city has one successor, prepared for jumps of any length.
///
/// Cities are numbered from 0. A forest is a graph whose roots lead to themselves. A graph can be shared
/// between threads. It takes O(n) memory, and so does each index that some questions build when first asked.
#[derive(Clone)]
pub struct Graph {
    pub(super) anchors: Vec<Anchor>,
    /// The city in each slot.
    pub(super) trunk: Vec<City>,
    pub(super) zones: Zones,
    pub(super) bushes: Bushes,
    /// Empty if there are no bushes, since a step in the trunk needs none.
    pub(super) successors: Vec<City>,
    pub(super) indexes: Indexes,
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
    pub fn new(successors: Vec<City>) -> Result<Self, Error> {
        let cities = successors.len();
        if cities > MAX_CITIES {
            return Err(Error::TooManyCities { cities });
        }
        let shares = build::shares_for(cities);
        let parts = successors.chunks(cities.div_ceil(shares).max(1));
        if threads::map(parts, |part| are_below(part, cities)).contains(&false) {
            let stray = (0..).zip(successors).find(|&(_, successor)| successor as usize >= cities);
            let (city, successor) = stray.expect("some successor is out of range");
            return Err(Error::SuccessorOutOfRange { city, successor, cities });
        }
        Ok(build::build(successors, shares))
    }

    /// [`Self::new`] for a borrowed list. `Graph::try_from` does the same.
    ///
    /// # Errors
    /// Those of [`Self::new`].
    ///
    /// ```
    /// assert_eq!(travel::Graph::from_slice(&[1, 2, 1])?.successor(2)?, 1);
    /// # Ok::<(), travel::Error>(())
    /// ```
    pub fn from_slice(successors: &[City]) -> Result<Self, Error> {
        Self::new(successors.into())
    }

    /// [`Self::new`] for successors that are indexes. `Graph::try_from` does the same for a slice.
    ///
    /// # Errors
    /// Those of [`Self::new`].
    ///
    /// ```
    /// let ring = travel::Graph::from_usizes((0..5).map(|city| (city + 1) % 5))?;
    /// assert_eq!(ring.jump(0, 7)?, 2);
    /// # Ok::<(), travel::Error>(())
    /// ```
    pub fn from_usizes(successors: impl IntoIterator<Item = usize>) -> Result<Self, Error> {
        Self::new(successors.into_iter().map(|successor| successor.try_into().unwrap_or(City::MAX)).collect())
    }

    pub(super) fn from_parts(
        anchors: Vec<Anchor>,
        trunk: Vec<City>,
        zones: Zones,
        bushes: Bushes,
        successors: Vec<City>,
    ) -> Self {
        debug_assert_eq!(trunk.len() + bushes.len(), anchors.len());
        Self { anchors, trunk, zones, bushes, successors, indexes: Indexes::default() }
    }

    /// The number of cities.
    pub fn cities(&self) -> usize {
        self.anchors.len()
    }

    /// The city that one step leads to, in O(1) time.
    ///
    /// # Errors
    /// If `city` is not a city of the graph.
    pub fn successor(&self, city: City) -> Result<City, Error> {
        self.successors.get(city as usize).map_or_else(|| self.jump(city, 1), |&successor| Ok(successor))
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
    #[inline]
    pub fn route(&self, start: City) -> Result<Route, Error> {
        self.anchor(start).map(|anchor| self.route_from(anchor))
    }

    /// The [`Self::route`] of every city, in order.
    ///
    /// ```
    /// let graph = travel::Graph::new(vec![1, 2, 3, 2])?;
    /// assert_eq!(graph.routes().map(|route| route.tail).max(), Some(2));
    /// # Ok::<(), travel::Error>(())
    /// ```
    pub fn routes(&self) -> impl ExactSizeIterator<Item = Route> {
        self.anchors.iter().map(|&anchor| self.route_from(anchor))
    }

    #[inline]
    fn route_from(&self, anchor: Anchor) -> Route {
        let course = self.zones.of(anchor).course;
        Route {
            tail: course.tail(anchor),
            entry: self.city_in(course.entry(anchor)),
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
        self.zones.cycles().map(|slots| &self.trunk[slots])
    }

    #[inline(always)]
    pub(super) fn anchor(&self, city: City) -> Result<Anchor, Error> {
        self.anchors.get(city as usize).copied().ok_or(Error::NoSuchCity { city, cities: self.cities() })
    }

    #[inline(always)]
    pub(super) fn city_in(&self, slot: Slot) -> City {
        self.trunk[slot.index()]
    }
}

fn are_below(cities: &[City], bound: usize) -> bool {
    let highest = fearless_simd::dispatch!(simd::level(), _simd => cities.iter().copied().fold(0, City::max));
    (highest as usize) < bound
}

impl TryFrom<Vec<City>> for Graph {
    type Error = Error;

    fn try_from(successors: Vec<City>) -> Result<Self, Error> {
        Self::new(successors)
    }
}

impl TryFrom<&[City]> for Graph {
    type Error = Error;

    fn try_from(successors: &[City]) -> Result<Self, Error> {
        Self::from_slice(successors)
    }
}

impl TryFrom<&[usize]> for Graph {
    type Error = Error;

    fn try_from(successors: &[usize]) -> Result<Self, Error> {
        Self::from_usizes(successors.iter().copied())
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Graph").field("cities", &self.cities()).finish_non_exhaustive()
    }
}
