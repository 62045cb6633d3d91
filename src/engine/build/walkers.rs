//! The second stage of a build: cut the trunk into segments, with many walkers taking turns.
//!
//! One walker would wait for a cache miss at every step. Many have their misses in flight together.
//!
//! ```text
//! each walker, in turn:
//!     if its city is unclaimed: claim it for the walker's segment, and step to its successor
//!     else: end the segment, and begin another at the next head or unclaimed city
//! ```
//!
//! Heads are claimed beforehand. Every other city has one predecessor, so a walker finds it claimed only if a
//! segment began there. Each segment therefore ends where another begins.

use std::iter::{Chain, StepBy};
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use fearless_simd::dispatch;

use super::peel::Head;
use super::split;
use crate::engine::City;
use crate::machine::{prefetch, simd, threads};

/// For each thread.
const WALKERS: usize = 32;

/// Walkers try cities this far apart first. Otherwise, where each city leads to the one numbered just below
/// it, every segment would be one city long. Prime, so that strided numbers do not avoid it.
const SPARSE_STRIDE: usize = 509;

/// A run of the trunk. Segment number i begins at head number i, for as long as there are heads.
#[derive(Clone, Copy, Default)]
pub struct Segment {
    /// 0 for a number that no walker used.
    pub length: u32,
    /// The number of the segment that follows. A cycle in one piece follows itself.
    pub next: u32,
}

/// What is known about a city, with its successor or its claim in one word, so that a step is one cache miss.
///
/// ```text
/// unclaimed   | 0           | successor             |
/// in a bush   | 1           | successor             |
/// claimed     | segment + 2 | offset in the segment |
/// ```
#[derive(Clone, Copy)]
pub struct Note(pub u64);

impl Note {
    const IN_BUSH: u64 = 1;
    const FIRST_SEGMENT: u64 = 2;

    fn first_of(segment: u32) -> Self {
        Self((Self::FIRST_SEGMENT + u64::from(segment)) << u32::BITS)
    }

    #[inline(always)]
    fn is_unclaimed(self) -> bool {
        self.0 >> u32::BITS == 0
    }

    #[inline(always)]
    pub fn is_claimed(self) -> bool {
        self.0 >> u32::BITS >= Self::FIRST_SEGMENT
    }

    #[inline(always)]
    pub fn segment(self) -> u32 {
        debug_assert!(self.is_claimed());
        ((self.0 >> u32::BITS) - Self::FIRST_SEGMENT) as u32
    }

    #[inline(always)]
    pub fn offset(self) -> u32 {
        self.0 as u32
    }
}

/// Returns the bits of every city's note, and the segments.
pub fn walk(
    successors: &[City],
    indegrees: &[u8],
    heads: &[Head],
    shares: usize,
) -> (Vec<u64>, Vec<Segment>) {
    let mut notes = first_notes(successors, indegrees, shares);
    for (segment, head) in (0..).zip(heads) {
        notes[head.city as usize] = Note::first_of(segment).0;
    }

    let notes: Vec<AtomicU64> = notes.into_iter().map(AtomicU64::new).collect();
    let segments = threads::map(split(0..notes.len(), shares).enumerate(), |(share, cities)| {
        let heads = heads.iter().skip(share).step_by(shares).map(|head| successors[head.city as usize]);
        let team = Team { notes: &notes, share, shares, segments: Vec::new() };
        team.walk(heads, cities)
    });
    (notes.into_iter().map(AtomicU64::into_inner).collect(), interleave(segments))
}

fn first_notes(successors: &[City], indegrees: &[u8], shares: usize) -> Vec<u64> {
    let mut notes = vec![0; successors.len()];
    let size = notes.len().div_ceil(shares).max(1);
    let parts = notes.chunks_mut(size).zip(successors.chunks(size).zip(indegrees.chunks(size)));
    threads::map(parts, |(notes, (successors, indegrees))| {
        dispatch!(simd::level(), _simd => for (note, (&successor, &indegree)) in notes.iter_mut().zip(successors.iter().zip(indegrees)) {
            *note = (Note::IN_BUSH * u64::from(indegree == 0)) << u32::BITS | u64::from(successor);
        });
    });
    notes
}

/// The shares number their segments in turn: share 0 has 0, `shares`, 2 `shares` and so on.
fn interleave(mut shares: Vec<Vec<Segment>>) -> Vec<Segment> {
    if shares.len() == 1 {
        return shares.swap_remove(0);
    }
    let longest = shares.iter().map(Vec::len).max().unwrap_or(0);
    let mut all = Vec::with_capacity(longest * shares.len());
    for index in 0..longest {
        all.extend(shares.iter().map(|segments| segments.get(index).copied().unwrap_or_default()));
    }
    all
}

#[derive(Clone, Copy)]
struct Walker {
    /// The city that it will try to claim next, with this note.
    city: City,
    note: Note,
    /// Where its team keeps its segment.
    segment_index: u32,
}

/// The cities where one walker may begin segments: every so many of a range, and then all of it.
type Starts = Chain<StepBy<Range<usize>>, Range<usize>>;

/// The walkers of one thread.
struct Team<'a> {
    notes: &'a [AtomicU64],
    share: usize,
    shares: usize,
    segments: Vec<Segment>,
}

impl Team<'_> {
    /// `heads` yields the successor of each of the team's heads.
    fn walk(mut self, mut heads: impl Iterator<Item = City>, cities: Range<usize>) -> Vec<Segment> {
        let (mut walkers, mut all_starts) = (Vec::new(), Vec::new());
        for range in split(cities.clone(), cities.len().div_ceil(SPARSE_STRIDE).clamp(1, WALKERS)) {
            let mut starts: Starts = range.clone().step_by(SPARSE_STRIDE).chain(range);
            if let Some(walker) = self.begin(&mut heads, &mut starts) {
                walkers.push(walker);
                all_starts.push(starts);
            }
        }
        while !walkers.is_empty() {
            let mut index = 0;
            while let Some(walker) = walkers.get_mut(index) {
                if let Err(met) = self.step(walker) {
                    debug_assert_eq!(met.offset(), 0);
                    let segment = Segment { length: walker.note.offset(), next: met.segment() };
                    self.segments[walker.segment_index as usize] = segment;
                    match self.begin(&mut heads, &mut all_starts[index]) {
                        Some(fresh) => *walker = fresh,
                        None => {
                            walkers.swap_remove(index);
                            drop(all_starts.swap_remove(index));
                        }
                    }
                }
                index += 1;
            }
        }
        self.segments
    }

    /// A walker that has claimed the first city of a new segment.
    #[inline(always)]
    fn begin(&mut self, heads: &mut impl Iterator<Item = City>, starts: &mut Starts) -> Option<Walker> {
        let segment_index = self.segments.len() as u32;
        let note = Note::first_of(segment_index * self.shares as u32 + self.share as u32);
        let walker = match heads.next() {
            Some(city) => Walker { city, note: Note(note.0 + 1), segment_index },
            None => starts.find_map(|city| {
                let mut walker = Walker { city: city as City, note, segment_index };
                self.step(&mut walker).ok().map(|()| walker)
            })?,
        };
        self.segments.push(Segment::default());
        Some(walker)
    }

    /// Claims the walker's city and moves on, or returns the note that is there.
    #[inline(always)]
    fn step(&self, walker: &mut Walker) -> Result<(), Note> {
        let cell = &self.notes[walker.city as usize];
        let note = Note(cell.load(Ordering::Relaxed));
        if !note.is_unclaimed() {
            return Err(note);
        }
        // A locked instruction is slower, and needed only against another thread.
        if self.shares == 1 {
            cell.store(walker.note.0, Ordering::Relaxed);
        } else {
            cell.compare_exchange(note.0, walker.note.0, Ordering::Relaxed, Ordering::Relaxed)
                .map_err(Note)?;
        }
        walker.city = note.0 as City;
        walker.note.0 += 1;
        prefetch(self.notes, walker.city);
        Ok(())
    }
}
