//! Passes over the cities in the order of their walks, from which every index is made.
//!
//! *Upward* visits a city before its successor, and *downward* after it. Both leave out the cities
//! on cycles. A visit gets the pass's table, a city and its successor, and the table's items have
//! been asked for ahead.

use super::one_way::Direction;
use super::zones::Zone;
use super::{City, Graph, LOOKAHEAD};
use crate::machine::prefetch;

pub trait Visit<T>: FnMut(&mut [T], usize, usize) {}

impl<T, F: FnMut(&mut [T], usize, usize)> Visit<T> for F {}

impl Graph {
    #[inline(always)]
    pub(super) fn upward<T>(&self, table: &mut [T], mut visit: impl Visit<T>) {
        if let Some(direction) = self.direction {
            return self.by_number(direction == Direction::Forward, table, visit);
        }
        self.upward_in_bushes(table, &mut visit);
        for (zone, chain) in self.chains() {
            for (index, &[city, successor]) in chain.array_windows().enumerate() {
                prefetch(table, chain[(index + LOOKAHEAD).min(chain.len() - 1)]);
                visit(table, city as usize, successor as usize);
            }
            self.visit_exit(zone, chain, table, &mut visit);
        }
    }

    #[inline(always)]
    pub(super) fn downward<T>(&self, table: &mut [T], mut visit: impl Visit<T>) {
        if let Some(direction) = self.direction {
            return self.by_number(direction == Direction::Backward, table, visit);
        }
        for (zone, chain) in self.chains().rev() {
            self.visit_exit(zone, chain, table, &mut visit);
            for (index, &[city, successor]) in chain.array_windows().enumerate().rev() {
                prefetch(table, chain[index.saturating_sub(LOOKAHEAD)]);
                visit(table, city as usize, successor as usize);
            }
        }
        self.downward_in_bushes(table, visit);
    }

    #[inline(always)]
    pub(super) fn upward_in_bushes<T>(&self, table: &mut [T], visit: impl Visit<T>) {
        match (&self.skeleton().peeled, self.direction) {
            (Some(bushes), _) => bushes.upward(table, visit),
            (None, Some(direction)) => {
                self.by_number(direction == Direction::Forward, table, visit)
            }
            (None, None) => unreachable!("a list that moves both ways is peeled"),
        }
    }

    #[inline(always)]
    pub(super) fn downward_in_bushes<T>(&self, table: &mut [T], visit: impl Visit<T>) {
        match (&self.skeleton().peeled, self.direction) {
            (Some(bushes), _) => bushes.downward(table, visit),
            (None, Some(direction)) => {
                self.by_number(direction == Direction::Backward, table, visit)
            }
            (None, None) => unreachable!("a list that moves both ways is peeled"),
        }
    }

    /// Every cycle in walking order, with each root as a cycle of one.
    #[inline(always)]
    pub(super) fn for_each_cycle(&self, mut visit: impl FnMut(&[City])) {
        if self.direction.is_none() {
            let skeleton = self.skeleton();
            return skeleton
                .zones
                .cycles()
                .for_each(|slots| visit(&skeleton.trunk[slots]));
        }
        for (city, &successor) in (0..).zip(&self.successors) {
            if successor == city {
                visit(&[city]);
            }
        }
    }

    /// A pass over a list that moves one way, whose numbers are the order of its walks.
    #[inline(always)]
    fn by_number<T>(&self, is_ascending: bool, table: &mut [T], mut visit: impl Visit<T>) {
        let successors = &self.successors[..];
        let stride = if is_ascending { 1 } else { -1 };
        let mut city = if is_ascending {
            0
        } else {
            successors.len().wrapping_sub(1)
        };
        while let Some(&successor) = successors.get(city) {
            let coming = city.wrapping_add_signed(stride * LOOKAHEAD.cast_signed());
            prefetch(table, successors.get(coming).copied().unwrap_or(0));
            if successor as usize != city {
                visit(table, city, successor as usize);
            }
            city = city.wrapping_add_signed(stride);
        }
    }

    /// Each chain with its cities, before the chain that it leads into.
    fn chains(&self) -> impl DoubleEndedIterator<Item = (&Zone, &[City])> {
        let skeleton = self.skeleton();
        skeleton
            .zones
            .chains()
            .map(|(zone, slots)| (zone, &skeleton.trunk[slots]))
    }

    #[inline(always)]
    fn visit_exit<T>(
        &self,
        zone: &Zone,
        chain: &[City],
        table: &mut [T],
        visit: &mut impl Visit<T>,
    ) {
        let exit = self.skeleton().city_in(zone.exit.slot());
        visit(table, chain[chain.len() - 1] as usize, exit as usize);
    }
}
