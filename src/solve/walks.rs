//! The values of a run of walks, name by name, wherever the layout has them.

use std::borrow::Cow;
use std::ops::Range;

use crate::engine::{City, Natural};
use crate::format::{Layout, Name, Query, Source};
use crate::text::{Column, Values};

pub struct Walks<'a> {
    pub layout: &'a Layout,
    pub shared: &'a Query,
    /// One for each item of the query line.
    pub columns: &'a [Column],
    /// Rows of the columns, or cities if every city is asked about.
    pub rows: Range<usize>,
}

impl<'a> Walks<'a> {
    fn column(&self, name: Name) -> Option<&'a Column> {
        match self.layout.source(name) {
            Source::Query { column } => Some(&self.columns[column]),
            Source::Absent | Source::Fixed | Source::Head => None,
        }
    }

    pub fn query(&self, row: usize) -> Query {
        let mut query = self.shared.with_row(self.layout, self.columns, row);
        if !self.layout.has(Name::Start) {
            query.start = row as City;
        }
        query
    }

    pub fn starts(&self) -> Cow<'a, [City]> {
        match self.layout.has(Name::Start) {
            true => self.cities(Name::Start, self.shared.start),
            false => (self.rows.start as City..self.rows.end as City).collect(),
        }
    }

    pub fn goals(&self) -> Cow<'a, [City]> {
        self.cities(Name::Goal, self.shared.goal)
    }

    fn cities(&self, name: Name, shared: City) -> Cow<'a, [City]> {
        match self.column(name).map(|column| column.values(self.rows.clone())) {
            Some(Values::Narrow(cities)) => cities.into(),
            Some(Values::Wide(_)) => unreachable!("a city fits 32 bits"),
            None => vec![shared; self.rows.len()].into(),
        }
    }

    /// The columns of t or t1, and of t2, where the query line has them.
    fn step_columns(&self) -> [Option<&'a Column>; 2] {
        [self.column(Name::Steps).or(self.column(Name::Base)), self.column(Name::Exponent)]
    }

    pub fn have_own_steps(&self) -> bool {
        self.step_columns().iter().any(Option::is_some)
    }

    /// The step counts as powers, if every part fits 64 bits.
    pub fn powers(&self) -> Option<Powers<'a>> {
        let part = |column: Option<&'a Column>, shared: &Natural| match column {
            Some(column) if column.has_large(self.rows.clone()) => None,
            Some(column) => Some(Part::Each(column.values(self.rows.clone()))),
            None => shared.small().map(Part::Shared),
        };
        let [bases, exponents] = self.step_columns();
        let steps = &self.shared.steps;
        Some(Powers { bases: part(bases, &steps.base)?, exponents: part(exponents, &steps.exponent)? })
    }
}

pub struct Powers<'a> {
    pub bases: Part<'a>,
    pub exponents: Part<'a>,
}

#[derive(Clone, Copy)]
pub enum Part<'a> {
    Each(Values<'a>),
    Shared(u64),
}

impl Part<'_> {
    #[inline(always)]
    pub fn get(self, index: usize) -> u64 {
        match self {
            Self::Each(Values::Narrow(values)) => values[index].into(),
            Self::Each(Values::Wide(values)) => values[index],
            Self::Shared(value) => value,
        }
    }
}
