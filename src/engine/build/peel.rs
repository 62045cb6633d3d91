//! The first stage of a build: strip the leaves, level by level, while a level has many.
//!
//! ```text
//! count every city's predecessors
//! level = the cities with none
//! while the level is wide:
//!     take one predecessor from the successor of each
//!     level = the successors that have none left
//! ```
//!
//! Each share counts for its own range of cities. It reads all successors, and sifts out its own.

use std::ops::Range;

use super::bushes::{Bushes, Part};
use super::indegrees::Indegrees;
use super::{most_chains, split};
use crate::engine::sieve::Sieve;
use crate::engine::{City, TILE};
use crate::machine::{prefetch, threads};

/// A city of the trunk where a segment must begin: a leaf of the trunk, or a city where several
/// walks join.
#[derive(Clone, Copy)]
pub struct Head {
    pub city: City,
    /// In the trunk. Never 1.
    pub predecessors: u32,
}

/// The cities that were not peeled.
pub enum TrunkCities {
    All(usize),
    Listed(Vec<City>),
}

impl TrunkCities {
    pub fn len(&self) -> usize {
        match self {
            Self::All(count) => *count,
            Self::Listed(cities) => cities.len(),
        }
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> City {
        match self {
            Self::All(_) => index as City,
            Self::Listed(cities) => cities[index],
        }
    }
}

pub struct Peeled {
    pub bushes: Bushes,

    pub trunk_cities: TrunkCities,
    pub heads: Vec<Head>,
}

pub fn peel(successors: &[City], shares: usize) -> Peeled {
    let count = successors.len();
    let mut indegrees = vec![0; count];
    let mut bytes = &mut indegrees[..];
    let ranges = split(0..count, shares)
        .map(|range| Indegrees::new(range.start as City, take_front(&mut bytes, range.len())));
    let counted = threads::map(ranges, |indegrees| {
        count_predecessors(successors, indegrees)
    });

    // With few leaves nothing is peeled, so only they need room.
    let is_wide = counted.iter().map(|(_, leaves)| leaves).sum::<usize>() >= most_chains(count);
    let room_for = |(indegrees, leaves): &(Indegrees, usize)| {
        if is_wide {
            indegrees.bytes().len()
        } else {
            *leaves
        }
    };
    let room = counted.iter().map(room_for).sum();
    let (mut cities, mut their_successors) = (vec![0; room], vec![0; room]);
    let (mut free_cities, mut free_successors) = (&mut cities[..], &mut their_successors[..]);
    let mut shares = Vec::new();
    for counts in counted {
        let (next_index, length) = (room - free_cities.len(), room_for(&counts));
        let (cities, own_successors) = (
            take_front(&mut free_cities, length),
            take_front(&mut free_successors, length),
        );
        shares.push(Share {
            all_successors: successors,
            indegrees: counts.0,
            cities,
            successors: own_successors,
            next_index,
        });
    }

    let mut levels: Vec<Vec<Range<usize>>> = Vec::new();
    let mut level = threads::map(&mut shares, Share::first_level);
    while level.iter().map(|(range, _)| range.len()).sum::<usize>() >= most_chains(count) {
        let next_level = threads::map(&mut shares, |share| share.level_after(&level));
        levels.push(level.into_iter().map(|(range, _)| range).collect());
        level = next_level;
    }

    let leaves = level
        .iter()
        .flat_map(|(_, part)| part.cities)
        .map(|&city| Head {
            city,
            predecessors: 0,
        });
    let mut heads: Vec<Head> = leaves.collect();
    // Without a leaf there is no tail, and so nothing joins.
    if !heads.is_empty() {
        heads.extend(threads::map(&shares, Share::junctions).concat());
    }
    let len: usize = levels.iter().flatten().map(Range::len).sum();
    let trunk_cities = if len == 0 {
        TrunkCities::All(count)
    } else {
        let mut listed = Vec::with_capacity(count - len);
        listed.extend(level.iter().flat_map(|(_, part)| part.cities));
        shares.iter().for_each(|share| {
            share
                .indegrees
                .for_each_between(1, u8::MAX, |city| listed.push(city))
        });
        TrunkCities::Listed(listed)
    };
    drop(shares);
    Peeled {
        bushes: Bushes {
            cities,
            successors: their_successors,
            levels,
        },
        trunk_cities,
        heads,
    }
}

fn take_front<'a, T>(room: &mut &'a mut [T], count: usize) -> &'a mut [T] {
    room.split_off_mut(..count)
        .expect("a share has room for all its cities")
}

/// One thread's range of cities.
struct Share<'a> {
    all_successors: &'a [City],
    indegrees: Indegrees<'a>,
    /// The room that is left for its cities' levels, which begins at `next_index`.
    cities: &'a mut [City],
    successors: &'a mut [City],
    next_index: usize,
}

/// A share's part of a level, and where that is stored.
type PlacedPart<'a> = (Range<usize>, Part<'a>);

/// Those of these cities, at most a tile, that `indegrees` counts for, out of `all`.
#[inline(always)]
fn own<'a>(
    indegrees: &Indegrees,
    all: usize,
    cities: &'a [City],
    sieve: &'a mut Sieve,
) -> &'a [City] {
    let (first, count) = (indegrees.first(), indegrees.bytes().len());
    if count == all {
        return cities;
    }
    sieve.sift(
        cities
            .iter()
            .map(|&city| (city, city.wrapping_sub(first) < count as u32)),
    )
}

/// Also returns how many of the range's cities have none.
fn count_predecessors<'a>(
    successors: &[City],
    mut indegrees: Indegrees<'a>,
) -> (Indegrees<'a>, usize) {
    let mut sieve = Sieve::new();
    for tile in successors.chunks(TILE) {
        indegrees.add(own(&indegrees, successors.len(), tile, &mut sieve));
    }
    let leaves = memchr::memchr_iter(0, indegrees.bytes()).count();
    (indegrees, leaves)
}

impl<'a> Share<'a> {
    fn first_level(&mut self) -> PlacedPart<'a> {
        let (room, mut count) = (&mut *self.cities, 0);
        self.indegrees.for_each_between(0, 0, |leaf| {
            room[count] = leaf;
            count += 1;
        });
        self.close_level(count)
    }

    fn level_after(&mut self, level: &[PlacedPart]) -> PlacedPart<'a> {
        let (mut own_sieve, mut sieve, mut count) = (Sieve::new(), Sieve::new(), 0);
        for tile in level
            .iter()
            .flat_map(|(_, part)| part.successors.chunks(TILE))
        {
            let own = own(
                &self.indegrees,
                self.all_successors.len(),
                tile,
                &mut own_sieve,
            );
            own.iter()
                .for_each(|&city| prefetch(self.indegrees.bytes(), city - self.indegrees.first()));
            let leaves = sieve.sift(self.indegrees.release(own));
            self.cities[count..][..leaves.len()].copy_from_slice(leaves);
            count += leaves.len();
        }
        self.close_level(count)
    }

    /// Looks up the successors of the `count` cities at the front of the room.
    fn close_level(&mut self, count: usize) -> PlacedPart<'a> {
        let (cities, successors) = (
            take_front(&mut self.cities, count),
            take_front(&mut self.successors, count),
        );
        for (successor, &city) in successors.iter_mut().zip(&*cities) {
            *successor = self.all_successors[city as usize];
        }
        self.next_index += count;
        (
            self.next_index - count..self.next_index,
            Part { cities, successors },
        )
    }

    fn junctions(&self) -> Vec<Head> {
        let mut junctions = Vec::new();
        self.indegrees.for_each_between(2, u8::MAX, |city| {
            junctions.push(Head {
                city,
                predecessors: self.indegrees.exact(city),
            })
        });
        junctions
    }
}
