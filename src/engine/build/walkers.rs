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
//! Heads are claimed beforehand. Every other city has one predecessor, so a walker finds it claimed
//! only if a segment began there. Each segment therefore ends where another begins.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use fearless_simd::dispatch;

use super::peel::{Head, TrunkCities};
use super::split;
use crate::engine::City;
use crate::machine::{prefetch, simd, threads};

/// For each thread.
const WALKERS: usize = 32;

/// Walkers try cities this far apart first. Otherwise, where each city leads to the one numbered
/// just below it, every segment would be one city long. Prime, so that strided numbers do not avoid
/// it.
const SPARSE_STRIDE: usize = 509;

/// A run of the trunk. Segment number i begins at head number i, for as long as there are heads.
#[derive(Clone, Copy, Default)]
pub struct Segment {
    /// 0 for a number that no walker used.
    pub length: u32,
    /// The number of the segment that follows. A cycle in one piece follows itself.
    pub next: u32,
}

/// What is known about a city, with its successor or its claim in one word, so that a step is one
/// cache miss.
///
/// ```text
/// unclaimed   | 0           | successor             |
/// claimed     | segment + 1 | offset in the segment |
/// ```
#[derive(Clone, Copy)]
pub struct Note(pub u64);

impl Note {
    fn first_of(segment: u32) -> Self {
        Self((u64::from(segment) + 1) << u32::BITS)
    }

    #[inline(always)]
    fn is_claimed(self) -> bool {
        self.0 >> u32::BITS > 0
    }

    #[inline(always)]
    pub fn segment(self) -> u32 {
        debug_assert!(self.is_claimed());
        (self.0 >> u32::BITS) as u32 - 1
    }

    #[inline(always)]
    pub fn offset(self) -> u32 {
        self.0 as u32
    }
}

/// Leaves each city of the trunk its note, and returns the segments.
pub fn walk(
    notes: &mut [AtomicU64],
    successors: &[City],
    cities: &TrunkCities,
    heads: &[Head],
    shares: usize,
) -> Vec<Segment> {
    write_unclaimed_notes(notes, successors, cities, shares);
    for (segment, head) in (0..).zip(heads) {
        *notes[head.city as usize].get_mut() = Note::first_of(segment).0;
    }

    let notes = &*notes;
    let new_team = |(share, range)| Team {
        notes,
        cities,
        range,
        share,
        shares,
        segments: Vec::new(),
    };
    let mut teams: Vec<Team> = split(0..cities.len(), shares)
        .enumerate()
        .map(new_team)
        .collect();
    let claimed = threads::map(&mut teams, |team| {
        let heads = heads.iter().skip(team.share).step_by(shares);
        team.walk(
            heads.map(|head| successors[head.city as usize]),
            SPARSE_STRIDE,
        );
        team.segments
            .iter()
            .map(|segment| segment.length as usize)
            .sum::<usize>()
    });
    // What is left are cycles with no tail that missed every sparse start.
    if claimed.iter().sum::<usize>() < cities.len() {
        threads::map(&mut teams, |team| team.walk(std::iter::empty(), 1));
    }
    interleave(teams.into_iter().map(|team| team.segments).collect())
}

fn write_unclaimed_notes(
    notes: &mut [AtomicU64],
    successors: &[City],
    cities: &TrunkCities,
    shares: usize,
) {
    let size = cities.len().div_ceil(shares).max(1);
    match cities {
        TrunkCities::All(_) => threads::map(
            notes.chunks_mut(size).zip(successors.chunks(size)),
            |(notes, successors)| {
                let pairs = notes.iter_mut().zip(successors);
                dispatch!(simd::level(), _simd => pairs.for_each(|(note, &successor)| *note.get_mut() = successor.into()));
            },
        ),
        TrunkCities::Listed(cities) => threads::map(cities.chunks(size), |cities| {
            cities.iter().for_each(|&city| {
                notes[city as usize].store(successors[city as usize].into(), Ordering::Relaxed)
            });
        }),
    };
}

/// The shares number their segments in turn: share 0 has 0, `shares`, 2 `shares` and so on.
fn interleave(mut shares: Vec<Vec<Segment>>) -> Vec<Segment> {
    if shares.len() == 1 {
        return shares.swap_remove(0);
    }
    let longest = shares.iter().map(Vec::len).max().unwrap_or(0);
    let mut all = Vec::with_capacity(longest * shares.len());
    for index in 0..longest {
        all.extend(
            shares
                .iter()
                .map(|segments| segments.get(index).copied().unwrap_or_default()),
        );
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

/// Where one walker may begin segments, as indexes of [`TrunkCities`].
struct Starts {
    range: Range<usize>,
    stride: usize,
}

/// The walkers of one thread.
struct Team<'a> {
    notes: &'a [AtomicU64],
    cities: &'a TrunkCities,
    /// The indexes of the cities where they may begin segments. They follow those wherever they
    /// lead.
    range: Range<usize>,
    share: usize,
    shares: usize,
    segments: Vec<Segment>,
}

impl Team<'_> {
    /// Begins segments at the heads, whose successors `heads` yields, and then at cities `stride`
    /// apart.
    fn walk(&mut self, mut heads: impl Iterator<Item = City>, stride: usize) {
        let (mut walkers, mut all_starts) = (Vec::new(), Vec::new());
        for range in split(
            self.range.clone(),
            self.range.len().div_ceil(SPARSE_STRIDE).clamp(1, WALKERS),
        ) {
            let mut starts = Starts { range, stride };
            if let Some(walker) = self.begin(&mut heads, &mut starts) {
                walkers.push(walker);
                all_starts.push(starts);
            }
        }
        let mut index = 0;
        while !walkers.is_empty() {
            let met;
            (index, met) = self.take_turns(&mut walkers, index);
            debug_assert_eq!(met.offset(), 0);
            let Walker {
                note,
                segment_index,
                ..
            } = walkers[index];
            self.segments[segment_index as usize] = Segment {
                length: note.offset(),
                next: met.segment(),
            };
            match self.begin(&mut heads, &mut all_starts[index]) {
                Some(walker) => walkers[index] = walker,
                None => {
                    walkers.swap_remove(index);
                    all_starts.swap_remove(index);
                }
            }
            index += 1;
        }
    }

    /// Moves the walkers in turn, from `first` on, until one meets a claimed city. Returns it, and
    /// that note.
    #[inline(always)]
    fn take_turns(&self, walkers: &mut [Walker], mut first: usize) -> (usize, Note) {
        let (notes, is_alone) = (self.notes, self.shares == 1);
        loop {
            for (index, walker) in walkers.iter_mut().enumerate().skip(first) {
                if let Err(met) = walker.step(notes, is_alone) {
                    return (index, met);
                }
            }
            first = 0;
        }
    }

    /// A walker that has claimed the first city of a new segment.
    #[inline(always)]
    fn begin(
        &mut self,
        heads: &mut impl Iterator<Item = City>,
        starts: &mut Starts,
    ) -> Option<Walker> {
        let segment_index = self.segments.len() as u32;
        let note = Note::first_of(segment_index * self.shares as u32 + self.share as u32);
        let walker = match heads.next() {
            Some(city) => Walker {
                city,
                note: Note(note.0 + 1),
                segment_index,
            },
            None => loop {
                let city = self
                    .cities
                    .get(starts.next_unclaimed(self.notes, self.cities)?);
                let mut walker = Walker {
                    city,
                    note,
                    segment_index,
                };
                if walker.step(self.notes, self.shares == 1).is_ok() {
                    break walker;
                }
            },
        };
        self.segments.push(Segment::default());
        Some(walker)
    }
}

impl Starts {
    #[inline(always)]
    fn next_unclaimed(&mut self, notes: &[AtomicU64], cities: &TrunkCities) -> Option<usize> {
        let is_unclaimed = |note: &AtomicU64| !Note(note.load(Ordering::Relaxed)).is_claimed();
        let index = match cities {
            // The common search, for a few short cycles among long ones, gets a tight loop.
            TrunkCities::All(_) if self.stride == 1 => {
                self.range.start + notes[self.range.clone()].iter().position(is_unclaimed)?
            }
            _ => self
                .range
                .clone()
                .step_by(self.stride)
                .find(|&index| is_unclaimed(&notes[cities.get(index) as usize]))?,
        };
        self.range.start = self.range.end.min(index + self.stride);
        Some(index)
    }
}

impl Walker {
    /// Claims its city and moves on, or returns the note that is there.
    #[inline(always)]
    fn step(&mut self, notes: &[AtomicU64], is_alone: bool) -> Result<(), Note> {
        let (cell, claim) = (&notes[self.city as usize], self.note.0);
        let note = Note(cell.load(Ordering::Relaxed));
        if note.is_claimed() {
            return Err(note);
        }
        // A locked instruction is slower, and needed only against another thread.
        if is_alone {
            cell.store(claim, Ordering::Relaxed);
        } else {
            cell.compare_exchange(note.0, claim, Ordering::Relaxed, Ordering::Relaxed)
                .map_err(Note)?;
        }
        let successor = note.0 as City;
        prefetch(notes, successor);
        self.city = successor;
        self.note = Note(claim + 1);
        Ok(())
    }
}

#[cfg(test)]
mod tests {

    use super::*;

    fn claim_all(notes: &[AtomicU64], segment: u32) -> usize {
        let claims = |&city: &City| {
            let mut walker = Walker {
                city,
                note: Note::first_of(segment),
                segment_index: 0,
            };
            walker.step(notes, false).is_ok()
        };
        (0..notes.len() as City).filter(claims).count()
    }

    /// A claim that fails is quick, so the thread behind catches up, and both meet at one city.
    #[test]
    fn two_threads_never_claim_the_same_city() {
        for _ in 0..200 {
            let notes: Vec<AtomicU64> = (0..200_000).map(AtomicU64::new).collect();
            let ready = AtomicU64::new(0);
            let race = |segment| {
                // A thread that slept here could wake too late for the race.
                ready.fetch_add(1, Ordering::Relaxed);
                while ready.load(Ordering::Relaxed) < 2 {
                    std::hint::spin_loop();
                }
                claim_all(&notes, segment)
            };
            let claimed = std::thread::scope(|scope| {
                let other = scope.spawn(|| race(1));
                race(0) + other.join().unwrap()
            });
            assert_eq!(claimed, notes.len());
        }
    }
}
