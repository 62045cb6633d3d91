//! How many predecessors each city has, in one byte a city, so that the counts stay in the cache.
//!
//! A byte is exact up to 127. Beyond that it has [`HAS_SURPLUS`], and whole portions are kept
//! aside.

use std::collections::HashMap;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64};

use crate::engine::City;
use crate::machine::simd;

const HAS_SURPLUS: u8 = 0x80;

/// How many predecessors move between a byte and the surplus at a time. Also the mask of a byte's
/// own count.
const PORTION: u8 = HAS_SURPLUS - 1;

/// The counts of a range of cities.
pub struct Indegrees<'a> {
    first: City,
    bytes: &'a mut [u8],
    /// How many portions a city has beyond its byte.
    surplus: HashMap<City, u32>,
}

impl<'a> Indegrees<'a> {
    /// The bytes are all 0, and the first is that of the city `first`.
    pub fn new(first: City, bytes: &'a mut [u8]) -> Self {
        Self {
            first,
            bytes,
            surplus: HashMap::new(),
        }
    }

    pub fn first(&self) -> City {
        self.first
    }

    pub fn bytes(&self) -> &[u8] {
        self.bytes
    }

    pub fn exact(&self, city: City) -> u32 {
        let byte = self.bytes[(city - self.first) as usize];
        let portions = if byte & HAS_SURPLUS == 0 {
            0
        } else {
            self.surplus[&city]
        };
        u32::from(byte & PORTION) + portions * u32::from(PORTION)
    }

    /// Visits the cities whose byte is within `least..=most`, in order.
    ///
    /// ```text
    /// for each block of 64 bytes:
    ///     for each set bit of (block - least <= most - least): visit
    /// ```
    #[inline(always)]
    pub fn for_each_between(&self, least: u8, most: u8, mut visit: impl FnMut(City)) {
        const BLOCK: usize = u64::BITS as usize;
        let (blocks, rest) = self.bytes.as_chunks::<BLOCK>();
        dispatch!(simd::level(), simd => for (block, first) in blocks.iter().zip((self.first..).step_by(BLOCK)) {
            let mut wanted = (u8x64::load_array_ref(simd, block) - least).simd_le(most - least).to_bitmask();
            while wanted != 0 {
                visit(first + wanted.trailing_zeros());
                wanted &= wanted - 1;
            }
        });
        let cities = (self.first + (blocks.len() * BLOCK) as City..).zip(rest);
        cities
            .filter(|(_, byte)| (least..=most).contains(byte))
            .for_each(|(city, _)| visit(city));
    }

    /// Gives one more predecessor to each of these cities.
    #[inline(always)]
    pub fn add(&mut self, cities: &[City]) {
        let (first, bytes) = (self.first, &mut *self.bytes);
        for &city in cities {
            let byte = &mut bytes[(city - first) as usize];
            *byte = byte.wrapping_add(1);
            if *byte & PORTION == 0 {
                *byte = spill(&mut self.surplus, city);
            }
        }
    }

    /// Takes one predecessor from each of these cities, and yields each with whether that was its
    /// last.
    #[inline(always)]
    pub fn release(&mut self, cities: &[City]) -> impl ExactSizeIterator<Item = (City, bool)> {
        let (first, bytes, surplus) = (self.first, &mut *self.bytes, &mut self.surplus);
        cities.iter().map(move |&city| {
            let byte = &mut bytes[(city - first) as usize];
            *byte -= 1;
            if *byte == HAS_SURPLUS {
                *byte = refill(surplus, city);
            }
            (city, *byte == 0)
        })
    }
}

#[cold]
fn spill(surplus: &mut HashMap<City, u32>, city: City) -> u8 {
    *surplus.entry(city).or_default() += 1;
    HAS_SURPLUS | 1
}

#[cold]
fn refill(surplus: &mut HashMap<City, u32>, city: City) -> u8 {
    let portions = surplus.entry(city).or_default();
    *portions -= 1;
    if *portions > 0 {
        HAS_SURPLUS | PORTION
    } else {
        PORTION
    }
}
