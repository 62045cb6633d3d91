//! The second stage of a build: cut the trunk into segments, with many walkers taking turns.
//!
//! One walker would wait for a cache miss at every step. Many have their misses in flight together.
//! Each writes the cities that it passes into its own page of a log, and sets their indegrees to 0.

use std::iter::StepBy;
use std::ops::Range;

use super::City;
use super::zones::Anchors;
use crate::machine::prefetch;

pub const WALKERS: usize = 32;

/// The entries in a page of the log. With a power of two, all walkers would write to the same cache set.
const PAGE: u32 = 496;

/// Walkers try starts this far apart first. Otherwise, where each city leads to the one numbered just
/// below it, every segment would be one city long. Prime, so that strided labels do not avoid it.
const SPARSE_STRIDE: usize = 509;

/// A run of the trunk. Every city with several predecessors begins one, so each ends where another begins.
pub struct Segment {
    pub log: Range<u32>,
    /// The index of the segment that follows; while the walk lasts, its first city.
    pub next: u32,
    /// How many segments lead to this one.
    pub feeders: u8,
}

#[derive(Default)]
pub struct Segments {
    /// The first of these begin at the trunk's leaves, in order.
    pub open: Vec<Segment>,
    /// Cycles that one segment covers, and no tail leads to.
    pub closed: Vec<Range<u32>>,
}

#[derive(Clone, Copy)]
struct Walker {
    city: City,
    /// Where `city` goes in the log.
    entry: u32,
    page_end: u32,
}

/// What a walker needs only between segments.
struct Territory {
    sparse: StepBy<Range<usize>>,
    dense: Range<usize>,
    first_entry: u32,
    feeders: u8,
    /// The index that is kept for a segment that begins at a leaf.
    leaf: Option<usize>,
}

/// How long the bushes and the log can get together.
pub fn log_room(cities: usize) -> usize {
    cities + WALKERS * PAGE as usize
}

/// Appends its log to `log`. Uses `notes` to find the segment that begins at a city.
pub fn walk(
    successors: &[City],
    mut indegrees: Vec<u8>,
    leaves: &[City],
    log: &mut Vec<City>,
    notes: &mut Anchors,
) -> Segments {
    let cities = successors.len();
    let count = cities.div_ceil(PAGE as usize).clamp(leaves.len().max(1), WALKERS);
    let mut free_page = log.len() as u32;
    log.resize(cities + count * PAGE as usize, 0);
    let (indegrees, log) = (&mut indegrees[..cities], log.as_mut_slice());

    let mut segments = Segments::default();
    segments.open.resize_with(leaves.len(), || Segment { log: 0..0, next: 0, feeders: 0 });
    let mut begin =
        |mut walker: Walker, territory: &mut Territory, indegrees: &mut [u8], log: &mut [City]| {
            if walker.entry == walker.page_end {
                (walker.entry, walker.page_end) = (free_page, free_page + PAGE);
                free_page += PAGE;
            }
            (territory.first_entry, territory.feeders) = (walker.entry, indegrees[walker.city as usize]);
            walker.step(successors, indegrees, log)
        };

    let (mut walkers, mut territories) = (Vec::with_capacity(count), Vec::with_capacity(count));
    for index in 0..count {
        let share =
            (index * cities.div_ceil(count)).min(cities)..((index + 1) * cities.div_ceil(count)).min(cities);
        let leaf = (index < leaves.len()).then_some(index);
        let mut territory = Territory {
            sparse: share.clone().step_by(SPARSE_STRIDE),
            dense: share,
            first_entry: 0,
            feeders: 0,
            leaf,
        };
        if let Some(city) = leaves.get(index).copied().or_else(|| territory.next_start(indegrees)) {
            walkers.push(begin(Walker { city, entry: 0, page_end: 0 }, &mut territory, indegrees, log));
            territories.push(territory);
        }
    }

    let mut index = 0;
    while !walkers.is_empty() {
        index = advance(&mut walkers, index, successors, indegrees, log);
        let (walker, territory) = (walkers[index], &mut territories[index]);
        segments.end(territory, log[territory.first_entry as usize], walker);
        match if indegrees[walker.city as usize] > 0 {
            Some(walker.city)
        } else {
            territory.next_start(indegrees)
        } {
            Some(city) => walkers[index] = begin(Walker { city, ..walker }, territory, indegrees, log),
            None => _ = (walkers.swap_remove(index), territories.swap_remove(index)),
        }
        index += 1;
    }

    for (index, segment) in (0..).zip(&segments.open) {
        notes[log[segment.log.start as usize] as usize][0] = index;
    }
    for segment in &mut segments.open {
        segment.next = notes[segment.next as usize][0];
    }
    segments
}

/// Gives the walkers turns, from `first` on, and returns the first whose segment ends.
#[inline(never)]
fn advance(
    walkers: &mut [Walker],
    mut first: usize,
    successors: &[City],
    indegrees: &mut [u8],
    log: &mut [City],
) -> usize {
    let indegrees = &mut indegrees[..successors.len()];
    loop {
        for (index, slot) in walkers.iter_mut().enumerate().skip(first) {
            let walker = *slot;
            if indegrees[walker.city as usize] != 1 || walker.entry == walker.page_end {
                return index;
            }
            *slot = walker.step(successors, indegrees, log);
        }
        first = 0;
    }
}

impl Walker {
    #[inline(always)]
    fn step(self, successors: &[City], indegrees: &mut [u8], log: &mut [City]) -> Self {
        let city = successors[self.city as usize];
        (indegrees[self.city as usize], log[self.entry as usize]) = (0, self.city);
        prefetch(successors, city);
        prefetch(indegrees, city);
        Self { city, entry: self.entry + 1, ..self }
    }
}

impl Territory {
    /// Cities with several predecessors need no search: a walker from a leaf comes to each.
    fn next_start(&mut self, indegrees: &[u8]) -> Option<City> {
        let start = self.sparse.find(|&city| indegrees[city] == 1).or_else(|| {
            let rest = &indegrees[self.dense.clone()];
            self.dense.start += if rest.first() == Some(&1) { 0 } else { memchr::memchr(1, rest)? };
            self.dense.next()
        });
        start.map(|city| city as City)
    }
}

impl Segments {
    fn end(&mut self, territory: &mut Territory, start: City, walker: Walker) {
        let segment = Segment {
            log: territory.first_entry..walker.entry,
            next: walker.city,
            feeders: territory.feeders,
        };
        match territory.leaf.take() {
            Some(index) => self.open[index] = segment,
            None if walker.city == start && segment.feeders == 1 => self.closed.push(segment.log),
            None => self.open.push(segment),
        }
    }
}
