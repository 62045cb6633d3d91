//! Lists that only move one way, such as a tree's whose parents come first.
//!
//! Their only cycles are cities that lead to themselves, and their numbers are already an order of
//! their walks. So the reverse-order DP needs no peeling: when it comes to a city, that city's
//! successor is done.

use fearless_simd::dispatch;

use super::City;
use crate::machine::simd;

/// Most lists show within this many cities that they move both ways.
const BLOCK: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// No city leads to a lower one.
    Forward,
    /// No city leads to a higher one.
    Backward,
}

impl Direction {
    /// `None` if the list moves both ways, or has a successor that is no city.
    pub fn of(successors: &[City]) -> Option<Self> {
        let cities = successors.len() as City;
        let mut is_forward = true;
        let mut is_backward = true;
        for (block, first) in successors.chunks(BLOCK).zip((0..).step_by(BLOCK)) {
            let [goes_back, goes_on] =
                dispatch!(simd::level(), _simd => moves_in(block, first, cities));
            is_forward &= !goes_back;
            is_backward &= !goes_on;
            if !is_forward && !is_backward {
                return None;
            }
        }
        Some(if is_forward {
            Self::Forward
        } else {
            Self::Backward
        })
    }

    /// Visits each city after its successor.
    #[inline(always)]
    pub fn downward(self, cities: usize, visit: impl FnMut(usize)) {
        match self {
            Self::Forward => (0..cities).rev().for_each(visit),
            Self::Backward => (0..cities).for_each(visit),
        }
    }

    /// The reverse-order DP: replaces each successor by the city where its walk stays for ever.
    pub fn settle(self, successors: &mut [City]) {
        self.downward(successors.len(), |city| {
            successors[city] = successors[successors[city] as usize]
        });
    }
}

/// Whether any city of a block that starts at `first` leads to a lower one, and whether any leads
/// to a higher one. A successor that is no city counts as both.
#[inline(always)]
fn moves_in(block: &[City], first: City, cities: City) -> [bool; 2] {
    // Counts of 32 bits fit the vectors of successors, as flags would not.
    let mut backward_moves = 0;
    let mut forward_moves = 0;
    for (index, &successor) in block.iter().enumerate() {
        let city = first + index as City;
        backward_moves += u32::from((successor < city) | (successor >= cities));
        forward_moves += u32::from(successor > city);
    }
    [backward_moves > 0, forward_moves > 0]
}
