//! One number about each walk: a column of answers.

use std::ops::Range;

use crate::engine::NONE;
use crate::text::make_room;
use crate::text::print::Printed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    City,
    Count,
    Weight,
    Sum,
}

pub enum Numbers {
    /// Numbered from 0, or [`NONE`].
    Cities(Vec<u32>),
    /// Or [`NONE`].
    Counts(Vec<u32>),
    Weights(Vec<i64>),
    Sums(Vec<i128>),
}

impl Numbers {
    pub fn new(kind: Kind) -> Self {
        match kind {
            Kind::City => Self::Cities(Vec::new()),
            Kind::Count => Self::Counts(Vec::new()),
            Kind::Weight => Self::Weights(Vec::new()),
            Kind::Sum => Self::Sums(Vec::new()),
        }
    }

    pub fn clear(&mut self) {
        match self {
            Self::Cities(numbers) | Self::Counts(numbers) => numbers.clear(),
            Self::Weights(numbers) => numbers.clear(),
            Self::Sums(numbers) => numbers.clear(),
        }
    }

    /// Room for more cities or counts.
    pub(super) fn more_small(&mut self, count: usize) -> &mut [u32] {
        let (Self::Cities(numbers) | Self::Counts(numbers)) = self else {
            unreachable!("the question's kinds say otherwise")
        };
        grow(numbers, count)
    }

    pub(super) fn more_weights(&mut self, count: usize) -> &mut [i64] {
        let Self::Weights(numbers) = self else {
            unreachable!("the question's kinds say otherwise")
        };
        grow(numbers, count)
    }

    pub(super) fn more_sums(&mut self, count: usize) -> &mut [i128] {
        let Self::Sums(numbers) = self else {
            unreachable!("the question's kinds say otherwise")
        };
        grow(numbers, count)
    }

    /// Adds the rows of `other`, on the way to `promised` rows in all.
    pub fn append(&mut self, other: &Self, promised: usize) {
        match (self, other) {
            (Self::Cities(numbers), Self::Cities(more))
            | (Self::Counts(numbers), Self::Counts(more)) => extend(numbers, more, promised),
            (Self::Weights(numbers), Self::Weights(more)) => extend(numbers, more, promised),
            (Self::Sums(numbers), Self::Sums(more)) => extend(numbers, more, promised),
            _ => unreachable!("both columns answer one question"),
        }
    }

    /// Numbers each row's city within its own case, given that case's first city.
    pub fn renumber(&mut self, first_cities: &[u32]) {
        let Self::Cities(cities) = self else { return };
        for (city, first) in cities.iter_mut().zip(first_cities) {
            *city = if *city == NONE { NONE } else { *city - first };
        }
    }

    pub fn printed(&self, rows: Range<usize>, origin: u32) -> Printed<'_> {
        match self {
            Self::Cities(numbers) => Printed::OrNone {
                numbers: &numbers[rows],
                origin,
            },
            Self::Counts(numbers) => Printed::OrNone {
                numbers: &numbers[rows],
                origin: 0,
            },
            Self::Weights(numbers) => Printed::Signed(&numbers[rows]),
            Self::Sums(numbers) => Printed::Sums(&numbers[rows]),
        }
    }
}

fn grow<T: Clone + Default>(numbers: &mut Vec<T>, count: usize) -> &mut [T] {
    let first = numbers.len();
    numbers.resize(first + count, T::default());
    &mut numbers[first..]
}

fn extend<T: Copy>(numbers: &mut Vec<T>, more: &[T], promised: usize) {
    make_room(numbers, more.len(), promised);
    numbers.extend_from_slice(more);
}
