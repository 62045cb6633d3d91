//! The shape of each walk: its tail, and its cycle or root.

use crate::engine::anchor::Anchor;
use crate::engine::one_way::Direction;
use crate::engine::skeleton::Skeleton;
use crate::engine::zones::Zone;
use crate::engine::{City, Error, Graph};

/// The shape of the walk from one city: a tail that runs into a cycle, or ends at a root.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Route {
    /// The number of steps until the walk is on its cycle or at its root: 0 if it starts there.
    pub tail: u32,
    /// The first city of the cycle that the walk reaches, or its root.
    pub entry: City,
    /// The number of cities in the cycle, or 0 if the walk ends at a root.
    pub cycle_length: u32,
}

impl Route {
    /// The number of different cities on the walk.
    #[inline]
    pub fn visited(self) -> u32 {
        self.tail + self.cycle_length.max(1)
    }
}

/// A route in a list that moves one way, where every cycle is one city.
#[derive(Clone, Copy)]
pub struct Depth(u64);

impl Depth {
    #[inline(always)]
    pub fn tail(self) -> u32 {
        (self.0 >> u32::BITS) as u32
    }

    #[inline(always)]
    pub fn entry(self) -> City {
        self.0 as City
    }
}

/// The table in which a graph's routes are looked up.
#[derive(Clone, Copy)]
pub enum RouteTable<'a> {
    OneWay(&'a [Depth]),
    Anchored(&'a Skeleton),
}

impl Graph {
    /// The tail length, entry and cycle length of the walk from `start`, in O(1) time.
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
        self.check_city(start)?;
        Ok(self.route_in(self.route_table(), start))
    }

    /// The [`Self::route`] of every city, in order.
    ///
    /// ```
    /// let graph = travel::Graph::new(vec![1, 2, 3, 2])?;
    /// assert_eq!(graph.routes().map(|route| route.tail).max(), Some(2));
    /// # Ok::<(), travel::Error>(())
    /// ```
    pub fn routes(&self) -> impl ExactSizeIterator<Item = Route> {
        let table = self.route_table();
        (0..self.cities() as City).map(move |start| self.route_in(table, start))
    }

    /// Sets one number about the route from each start.
    #[inline(always)]
    pub(crate) fn map_routes(
        &self,
        starts: &[City],
        numbers: &mut [u32],
        number_of: impl Fn(Route) -> u32,
    ) {
        let pairs = numbers.iter_mut().zip(starts);
        match self.route_table() {
            // The usual graph gets a loop with no choice in it.
            RouteTable::Anchored(skeleton) if self.roots.is_empty() => {
                let (anchors, zones, trunk) = (
                    &skeleton.anchors[..],
                    skeleton.zones.all(),
                    &skeleton.trunk[..],
                );
                for (number, &start) in pairs {
                    *number = number_of(route_from(zones, trunk, anchors[start as usize]));
                }
            }
            table => {
                pairs.for_each(|(number, &start)| *number = number_of(self.route_in(table, start)))
            }
        }
    }

    /// Every cycle, shortest first, with its cities in walking order from any one of them. A root
    /// is no cycle.
    ///
    /// ```
    /// let graph = travel::Graph::new(vec![1, 0, 2, 2])?;
    /// let lengths: Vec<usize> = graph.cycles().map(<[_]>::len).collect();
    /// assert_eq!(lengths, [1, 2]);
    /// # Ok::<(), travel::Error>(())
    /// ```
    pub fn cycles(&self) -> impl Iterator<Item = &[City]> {
        let skeleton = self.skeleton();
        skeleton
            .zones
            .cycles()
            .map(|slots| &skeleton.trunk[slots])
            .filter(|cycle| !self.is_root(cycle[0]))
    }

    /// The cycle that the walk from `start` runs into, as [`Self::cycles`] gives it, in O(1) time.
    /// It is empty if the walk ends at a root.
    ///
    /// # Errors
    /// If `start` is not a city of the graph.
    ///
    /// ```
    /// let graph = travel::Graph::with_roots([Some(1), Some(1), None])?;
    /// assert_eq!(graph.cycle(0)?, [1]);
    /// assert!(graph.cycle(2)?.is_empty());
    /// # Ok::<(), travel::Error>(())
    /// ```
    pub fn cycle(&self, start: City) -> Result<&[City], Error> {
        let length = self.route(start)?.cycle_length as usize;
        let skeleton = self.skeleton();
        let anchor = skeleton.anchor(start);
        let first_slot = skeleton.zones.of(anchor).course.cycle_start(anchor);
        Ok(&skeleton.trunk[first_slot.index()..][..length])
    }

    #[inline(always)]
    pub(super) fn route_table(&self) -> RouteTable<'_> {
        match self.direction {
            Some(direction) if !self.has_skeleton() => {
                RouteTable::OneWay(self.indexes.depths.get_or_init(|| self.depths(direction)))
            }
            _ => RouteTable::Anchored(self.skeleton()),
        }
    }

    #[inline(always)]
    pub(super) fn route_in(&self, table: RouteTable, start: City) -> Route {
        let route = match table {
            RouteTable::OneWay(depths) => {
                let depth = depths[start as usize];
                Route {
                    tail: depth.tail(),
                    entry: depth.entry(),
                    cycle_length: 1,
                }
            }
            RouteTable::Anchored(skeleton) => route_from(
                skeleton.zones.all(),
                &skeleton.trunk,
                skeleton.anchor(start),
            ),
        };
        if self.roots.is_empty() {
            return route;
        }
        Route {
            cycle_length: route.cycle_length - u32::from(self.is_root(route.entry)),
            ..route
        }
    }

    fn depths(&self, direction: Direction) -> Vec<Depth> {
        let successors = &self.successors[..];
        let mut depths = vec![0; successors.len()];
        direction.downward(successors.len(), |city| {
            let successor = successors[city] as usize;
            let one_more = depths[successor] + (1 << u32::BITS);
            depths[city] =
                std::hint::select_unpredictable(successor == city, city as u64, one_more);
        });
        depths.into_iter().map(Depth).collect()
    }
}

#[inline(always)]
fn route_from(zones: &[Zone], trunk: &[City], anchor: Anchor) -> Route {
    let course = zones[anchor.zone()].course;
    // Never out of range. Without a check that could fail, a caller that ignores the entry does not
    // load it.
    let entry = trunk
        .get(course.entry(anchor).index())
        .copied()
        .unwrap_or_default();
    Route {
        tail: course.tail(anchor),
        entry,
        cycle_length: course.cycle_length,
    }
}
