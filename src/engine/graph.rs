//! The graph: how it is made, and what it holds.

use std::fmt;
use std::sync::OnceLock;

use super::one_way::Direction;
use super::query::Indexes;
use super::roots::Roots;
use super::skeleton::Skeleton;
use super::{City, Error, MAX_CITIES, NONE, build};
use crate::machine::{simd, threads};

/// A graph in which each city has one successor, prepared for jumps of any length.
///
/// Cities are numbered from 0. A graph from [`Graph::with_roots`] may also have *roots*: cities
/// with no successor, where walks stop. A graph can be shared between threads. It takes O(n)
/// memory, and so does each index that some questions build when they are first asked.
#[derive(Clone)]
pub struct Graph {
    cities: usize,
    /// A root leads to itself. Empty once the trunk has taken over its memory, since a step there
    /// needs none.
    pub(super) successors: Vec<City>,
    pub(super) roots: Roots,
    /// `None` if the list moves both ways.
    pub(super) direction: Option<Direction>,
    skeleton: OnceLock<Skeleton>,
    pub(super) indexes: Indexes,
}

impl Graph {
    /// Builds the graph in which one step leads from city `i` to `successors[i]`, in O(n) time and
    /// memory.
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
        check_range(&successors)?;
        Ok(Self::unbuilt(successors, Roots::default()).built())
    }

    /// [`Self::new`] for a list in which `None` marks a root, such as the parents of a forest.
    ///
    /// # Errors
    /// Those of [`Self::new`].
    ///
    /// ```
    /// let tree = travel::Graph::with_roots([None, Some(0), Some(1)])?;
    /// assert_eq!(tree.checked_jump(2, 2)?, Some(0));
    /// assert_eq!(tree.checked_jump(2, 3)?, None);
    /// # Ok::<(), travel::Error>(())
    /// ```
    pub fn with_roots(successors: impl IntoIterator<Item = Option<City>>) -> Result<Self, Error> {
        // A successor that equals the mark is out of range, and must stay so.
        let marked = successors
            .into_iter()
            .map(|successor| successor.map_or(NONE, |city| city.min(NONE - 1)));
        let mut successors: Vec<City> = marked.collect();
        let roots = Roots::take_from(&mut successors);
        check_range(&successors)?;
        Ok(Self::unbuilt(successors, roots).built())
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
        Self::new(
            successors
                .into_iter()
                .map(|successor| successor.try_into().unwrap_or(City::MAX))
                .collect(),
        )
    }

    /// A graph that builds nothing until it is needed. Each successor is a city, or [`NONE`] for a
    /// root.
    #[cfg(feature = "cli")]
    pub(crate) fn of_checked(mut successors: Vec<City>, may_have_roots: bool) -> Self {
        let roots = if may_have_roots {
            Roots::take_from(&mut successors)
        } else {
            Roots::default()
        };
        debug_assert_eq!(check_range(&successors), Ok(()));
        Self::unbuilt(successors, roots)
    }

    pub(super) fn unbuilt(successors: Vec<City>, roots: Roots) -> Self {
        Self {
            cities: successors.len(),
            direction: Direction::of(&successors),
            successors,
            roots,
            skeleton: OnceLock::new(),
            indexes: Indexes::default(),
        }
    }

    /// Of the questions about a list that moves one way, only jumps need a skeleton, so that one
    /// can wait.
    fn built(mut self) -> Self {
        if !self.moves_one_way() {
            self.build_skeleton();
        }
        self
    }

    pub(crate) fn moves_one_way(&self) -> bool {
        self.direction.is_some()
    }

    /// Builds the skeleton now, on all threads that pay.
    pub(crate) fn build_skeleton(&mut self) {
        if self.skeleton.get().is_some() {
            return;
        }
        let shares = build::shares_for(self.cities);
        self.skeleton = match self.direction {
            Some(direction) => build::of_one_way(&self.successors, direction, shares),
            None => build::reusing(&mut self.successors, shares),
        }
        .into();
    }

    /// Built by one thread if it is not there yet, as the [`Indexes`] are.
    #[inline(always)]
    pub(super) fn skeleton(&self) -> &Skeleton {
        self.skeleton.get_or_init(|| match self.direction {
            Some(direction) => build::of_one_way(&self.successors, direction, 1),
            None => build::of(&self.successors, 1),
        })
    }

    pub(super) fn has_skeleton(&self) -> bool {
        self.skeleton.get().is_some()
    }

    /// The number of cities.
    pub fn cities(&self) -> usize {
        self.cities
    }

    /// The city that one step leads to, in O(1) time. For a root, that is the root itself.
    ///
    /// # Errors
    /// If `city` is not a city of the graph.
    pub fn successor(&self, city: City) -> Result<City, Error> {
        self.successors
            .get(city as usize)
            .map_or_else(|| self.jump(city, 1), |&successor| Ok(successor))
    }

    /// Whether `city` is a city of the graph that has no successor.
    #[inline]
    pub fn is_root(&self, city: City) -> bool {
        self.roots.contains(city)
    }

    /// Whether any city has no successor.
    pub fn has_roots(&self) -> bool {
        !self.roots.is_empty()
    }

    /// The cities that have no successor, lowest first.
    pub fn roots(&self) -> impl Iterator<Item = City> {
        let candidates = if self.roots.is_empty() {
            0
        } else {
            self.cities as City
        };
        (0..candidates).filter(|&city| self.is_root(city))
    }

    #[inline(always)]
    pub(super) fn check_city(&self, city: City) -> Result<(), Error> {
        if (city as usize) < self.cities {
            Ok(())
        } else {
            Err(Error::NoSuchCity {
                city,
                cities: self.cities,
            })
        }
    }
}

pub(super) fn check_range(successors: &[City]) -> Result<(), Error> {
    let cities = successors.len();
    if cities > MAX_CITIES {
        return Err(Error::TooManyCities { cities });
    }
    let parts = successors.chunks(cities.div_ceil(build::shares_for(cities)).max(1));
    if !threads::map(parts, |part| are_below(part, cities)).contains(&false) {
        return Ok(());
    }
    let stray = (0..)
        .zip(successors)
        .find(|&(_, &successor)| successor as usize >= cities);
    let (city, &successor) = stray.expect("some successor is out of range");
    Err(Error::SuccessorOutOfRange {
        city,
        successor,
        cities,
    })
}

fn are_below(cities: &[City], bound: usize) -> bool {
    let highest =
        fearless_simd::dispatch!(simd::level(), _simd => cities.iter().copied().fold(0, City::max));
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
        f.debug_struct("Graph")
            .field("cities", &self.cities)
            .finish_non_exhaustive()
    }
}
