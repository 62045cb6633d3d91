//! How many predecessors each city has, in one byte a city, so that the counts stay in the cache.

use std::collections::HashMap;

use super::{City, Error};

/// A byte with this bit stands for more predecessors than its other bits say.
const HAS_SURPLUS: u8 = 0x80;

/// How many predecessors move between a byte and the surplus at a time.
const PORTION: u8 = HAS_SURPLUS - 1;

pub struct Indegrees {
    bytes: Vec<u8>,
    /// The portions that do not fit a city's byte.
    surplus: HashMap<City, u32>,
}

impl Indegrees {
    pub fn count(successors: &[City]) -> Result<Self, Error> {
        let (mut bytes, mut surplus) = (vec![0u8; successors.len()], HashMap::new());
        for (city, &successor) in (0..).zip(successors) {
            let stray = || Error::SuccessorOutOfRange { city, successor, cities: successors.len() };
            let byte = bytes.get_mut(successor as usize).ok_or_else(stray)?;
            *byte = byte.wrapping_add(1);
            if *byte & PORTION == 0 {
                *byte = spill(&mut surplus, successor);
            }
        }
        Ok(Self { bytes, surplus })
    }

    /// A byte is exact if the count is at most 127, and above 127 otherwise.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    /// Takes one predecessor from each of these cities, and yields each with whether that was its last.
    #[inline(always)]
    pub fn release(&mut self, cities: &[City]) -> impl ExactSizeIterator<Item = (City, bool)> {
        let (bytes, surplus) = (self.bytes.as_mut_slice(), &mut self.surplus);
        cities.iter().map(move |&city| {
            let byte = &mut bytes[city as usize];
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
    if *portions > 0 { HAS_SURPLUS | PORTION } else { PORTION }
}
