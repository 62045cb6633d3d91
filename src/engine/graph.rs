//! The built graph, and the questions about single cities.

use std::fmt;

use super::bushes::Bushes;
use super::peel::{Peeled, peel};
use super::trunk::{Zone, Zones};
use super::walkers::{Mark, Segment, walk};
use super::{City, Error, LOOKAHEAD, MAX_CITIES, StepCount};
use crate::machine::prefetch;

/// Where a city's walk first meets the trunk.
#[derive(Clone, Copy)]
pub(super) struct Anchor {
    pub slot: u32,
    /// The steps that it takes to get there: 0 for a city of the trunk.
    pub distance: u32,
}

/// A graph in which each city has one successor, prepared for jumps of any length.
///
/// Cities are numbered from 0. A graph can be shared between threads.
pub struct Graph {
    pub(super) anchors: Vec<Anchor>,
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
    pub fn new(successors: Vec<City>) -> Result<Self, Error> {
        validate(&successors)?;
        let Peeled { mut marks, bushes, leaves } = peel(&successors);
        let mut segments = walk(&mut marks, &leaves);
        let zones = Zones::lay_out(&mut segments, leaves.len());
        let (anchors, trunk) = anchor(marks, &segments.all, &bushes);
        Ok(Self { anchors, trunk, zones, bushes: Bushes::new(successors, bushes) })
    }

    /// The number of cities.
    pub fn cities(&self) -> usize {
        self.anchors.len()
    }

    /// The list that the graph was built from.
    pub fn successors(&self) -> &[City] {
        self.bushes.successors()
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
        let steps = steps.shorten(&zone.period);
        Ok(self.trunk_end(anchor, zone, steps).unwrap_or_else(|| {
            let mut end = [start];
            self.bushes.climb(&mut end, &mut [(0, steps as u32)]);
            end[0]
        }))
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
        let (anchor, zone) = self.locate(start)?;
        let entry = self.trunk[zone.entry(anchor.slot) as usize];
        Ok(Route { tail: anchor.tail(zone), entry, cycle_length: zone.period.length.get() })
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
        let ((start, start_zone), (end, end_zone)) = (self.locate(from)?, self.locate(to)?);
        let (start_cycle, start_phase) = start_zone.cycle_and_phase(start.slot);
        let (end_cycle, end_phase) = end_zone.cycle_and_phase(end.slot);
        let length = end_zone.period.length;
        Ok(match start.tail(start_zone).checked_sub(end.tail(end_zone)) {
            Some(tail) if start_cycle == end_cycle && end.tail(end_zone) == 0 => {
                Some(tail + length.fold(end_phase + length.get() - start_phase))
            }
            Some(gap) if self.jump(from, u64::from(gap))? == to => Some(gap),
            _ => None,
        })
    }

    #[inline(always)]
    pub(super) fn anchor(&self, city: City) -> Result<Anchor, Error> {
        self.anchors.get(city as usize).copied().ok_or(Error::NoSuchCity { city, cities: self.cities() })
    }

    fn locate(&self, city: City) -> Result<(Anchor, &Zone), Error> {
        self.anchor(city).map(|anchor| (anchor, self.zones.of(anchor.slot)))
    }

    /// Where a walk ends, or `None` if it ends in a bush.
    #[inline(always)]
    pub(super) fn trunk_end(&self, anchor: Anchor, zone: &Zone, steps: u64) -> Option<City> {
        let slot = match steps.checked_sub(anchor.tail(zone).into()) {
            Some(on_cycle) => zone.around_cycle(anchor.slot, on_cycle),
            None => self.tail_slot(anchor, steps as u32)?,
        };
        Some(self.trunk[slot as usize])
    }

    /// The slot where a walk ends that stays in its tail, or `None` if it ends in a bush.
    #[inline(always)]
    pub(super) fn tail_slot(&self, anchor: Anchor, steps: u32) -> Option<u32> {
        steps.checked_sub(anchor.distance).map(|steps| self.zones.along_tail(anchor.slot, steps))
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Graph").field("successors", &self.successors()).finish_non_exhaustive()
    }
}

impl Anchor {
    #[inline(always)]
    pub fn tail(self, zone: &Zone) -> u32 {
        self.distance + zone.tail(self.slot)
    }
}

fn validate(successors: &[City]) -> Result<(), Error> {
    let cities = successors.len();
    if cities > MAX_CITIES {
        return Err(Error::TooManyCities { cities });
    }
    let is_stray = |successor: City| successor >= cities as City;
    // A search that never stops early compiles to vector code.
    if !successors.iter().fold(false, |any, &successor| any | is_stray(successor)) {
        return Ok(());
    }
    let stray = (0..).zip(successors).find(|&(_, &successor)| is_stray(successor));
    stray.map_or(Ok(()), |(city, &successor)| Err(Error::SuccessorOutOfRange { city, successor, cities }))
}

/// Turns the marks into anchors, in their own memory, and lists the trunk's cities by slot.
fn anchor(marks: Vec<Mark>, segments: &[Segment], bushes: &[City]) -> (Vec<Anchor>, Vec<City>) {
    let mut trunk = vec![0; marks.len() - bushes.len()];
    let mut anchors: Vec<Anchor> = (marks.into_iter().enumerate())
        .map(|(city, mark)| {
            let mut slot = mark.link;
            if let Some(segment) = mark.segment() {
                slot += segments[segment].slot;
                trunk[slot as usize] = city as City;
            }
            Anchor { slot, distance: 0 }
        })
        .collect();

    // Until its turn comes, a city of a bush has its successor in place of a slot.
    for (index, &city) in bushes.iter().enumerate().rev() {
        prefetch(&anchors, bushes[index.saturating_sub(2 * LOOKAHEAD)]);
        prefetch(&anchors, anchors[bushes[index.saturating_sub(LOOKAHEAD)] as usize].slot);
        let above = anchors[anchors[city as usize].slot as usize];
        anchors[city as usize] = Anchor { slot: above.slot, distance: above.distance + 1 };
    }
    (anchors, trunk)
}
