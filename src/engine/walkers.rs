//! The second stage of a build: cut the trunk into segments, with many walkers taking turns.
//!
//! One walker would wait for a cache miss at every step. Many have their misses in flight together.

use std::iter::{Chain, StepBy};
use std::ops::Range;

use super::City;
use crate::machine::prefetch;

pub const WALKERS: usize = 32;

/// Walkers try starts this far apart first. Otherwise, where each city leads to the one numbered just
/// below it, every segment would be one city long. Prime, so that strided labels do not avoid it.
const SPARSE_STRIDE: usize = 251;

const WALKED: u32 = 1 << 31;

/// What a build knows about a city, in one cache line.
#[derive(Clone, Copy)]
pub struct Mark {
    /// The successor; once walked, the position within the segment.
    pub link: u32,
    /// The number of predecessors that are not peeled; once walked, [`WALKED`] plus the segment.
    pub state: u32,
}

impl Mark {
    /// The segment that holds the city, or `None` in a bush.
    #[inline(always)]
    pub fn segment(self) -> Option<usize> {
        self.state.checked_sub(WALKED).map(|segment| segment as usize)
    }

    fn awaits_walker(self) -> bool {
        (1..WALKED).contains(&self.state)
    }
}

/// A run of the trunk. Every city with several predecessors begins one, so each ends where another begins.
pub struct Segment {
    pub length: u32,
    /// The segment that follows; while the walk lasts, its first city.
    pub next: u32,
    /// Where the trunk's layout puts the first city.
    pub slot: u32,
}

impl Segment {
    pub const UNPLACED: u32 = u32::MAX;
}

/// A segment that more than one other leads to.
pub struct Junction {
    pub segment: u32,
    pub feeders: u32,
}

/// The cut-up trunk. The first segments begin at its leaves, in order.
#[derive(Default)]
pub struct Segments {
    pub all: Vec<Segment>,
    pub junctions: Vec<Junction>,
}

#[derive(Clone, Copy)]
struct Walker {
    city: City,
    /// The mark that `city` gets if it continues the segment.
    mark: Mark,
}

/// The cities where one walker may start.
type Territory = Chain<StepBy<Range<City>>, Range<City>>;

#[inline(never)]
pub fn walk(marks: &mut [Mark], leaves: &[City]) -> Segments {
    let mut segments = Segments::default();
    let (mut walkers, mut territories) = (Vec::with_capacity(WALKERS), Vec::with_capacity(WALKERS));
    let border = |index: usize| (marks.len() as u64 * index as u64 / WALKERS as u64) as City;
    let shares: [Range<City>; WALKERS] = std::array::from_fn(|index| border(index)..border(index + 1));
    for (index, share) in shares.into_iter().enumerate() {
        let mut territory = share.clone().step_by(SPARSE_STRIDE).chain(share);
        if let Some(start) = leaves.get(index).copied().or_else(|| next_start(marks, &mut territory)) {
            walkers.push(segments.begin(marks, start));
            territories.push(territory);
        }
    }

    while !walkers.is_empty() {
        let mut index = 0;
        while let Some(walker) = walkers.get_mut(index) {
            let found = marks[walker.city as usize];
            if found.state == 1 {
                *walker = walker.step(marks);
            } else {
                segments.end(*walker);
                let junction = found.awaits_walker().then_some(walker.city);
                let Some(start) = junction.or_else(|| next_start(marks, &mut territories[index])) else {
                    walkers.swap_remove(index);
                    _ = territories.swap_remove(index);
                    continue;
                };
                *walker = segments.begin(marks, start);
            }
            index += 1;
        }
    }

    for segment in &mut segments.all {
        segment.next = marks[segment.next as usize].state - WALKED;
    }
    segments
}

fn next_start(marks: &[Mark], territory: &mut Territory) -> Option<City> {
    territory.find(|&city| marks[city as usize].awaits_walker())
}

impl Walker {
    #[inline(always)]
    fn step(self, marks: &mut [Mark]) -> Self {
        let city = std::mem::replace(&mut marks[self.city as usize], self.mark).link;
        prefetch(marks, city);
        Self { city, mark: Mark { link: self.mark.link + 1, ..self.mark } }
    }
}

impl Segments {
    fn begin(&mut self, marks: &mut [Mark], start: City) -> Walker {
        let (segment, feeders) = (self.all.len() as u32, marks[start as usize].state);
        self.all.push(Segment { length: 0, next: start, slot: Segment::UNPLACED });
        if feeders > 1 {
            self.junctions.push(Junction { segment, feeders });
        }
        Walker { city: start, mark: Mark { link: 0, state: WALKED + segment } }.step(marks)
    }

    fn end(&mut self, walker: Walker) {
        let segment = &mut self.all[(walker.mark.state - WALKED) as usize];
        (segment.length, segment.next) = (walker.mark.link, walker.city);
    }
}
