//! The cities that were peeled, level by level.

use std::ops::Range;

use crate::engine::passes::Visit;
use crate::engine::{City, LOOKAHEAD};
use crate::machine::prefetch;

#[derive(Clone)]
pub struct Bushes {
    /// Only the parts that `levels` names are in use.
    pub(super) cities: Vec<City>,
    /// The successor of each of those.
    pub(super) successors: Vec<City>,
    /// Lowest first, so that each city comes before its successor. A level has one part for each
    /// share.
    pub(super) levels: Vec<Vec<Range<usize>>>,
}

/// Some cities of one level, each with its successor.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub cities: &'a [City],
    pub successors: &'a [City],
}

impl Bushes {
    /// The most steps from a bush city to the trunk.
    pub fn height(&self) -> u32 {
        self.levels.len() as u32
    }

    pub(super) fn part(&self, range: &Range<usize>) -> Part<'_> {
        Part {
            cities: &self.cities[range.clone()],
            successors: &self.successors[range.clone()],
        }
    }

    #[inline(always)]
    pub fn upward<T>(&self, table: &mut [T], mut visit: impl Visit<T>) {
        for range in self.levels.iter().flatten() {
            self.part(range).visit(table, &mut visit);
        }
    }

    #[inline(always)]
    pub fn downward<T>(&self, table: &mut [T], mut visit: impl Visit<T>) {
        for range in self.levels.iter().rev().flatten() {
            self.part(range).visit(table, &mut visit);
        }
    }
}

impl Part<'_> {
    #[inline(always)]
    fn visit<T>(self, table: &mut [T], visit: &mut impl Visit<T>) {
        for (index, (&city, &successor)) in self.cities.iter().zip(self.successors).enumerate() {
            self.prefetch(table, index);
            visit(table, city as usize, successor as usize);
        }
    }

    /// Asks ahead for both cities' items of the table.
    #[inline(always)]
    pub fn prefetch<T>(self, table: &[T], index: usize) {
        let coming = (index + LOOKAHEAD).min(self.cities.len() - 1);
        prefetch(table, self.cities[coming]);
        prefetch(table, self.successors[coming]);
    }
}
