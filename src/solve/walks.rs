//! The values of a run of walks, name by name, wherever the layout has them.

use std::borrow::Cow;
use std::ops::Range;

use crate::engine::{City, Count, Natural, Power, Steps};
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

    /// Each step count. `shared` gives what the query line lacks, by the walk's index in the run.
    pub fn steps<'s>(&self, shared: impl Fn(usize) -> &'s Steps) -> Vec<Steps> {
        if let Some(column) = self.column(Name::Steps) {
            return self.rows.clone().map(|row| column.get(row)).collect();
        }
        let [bases, exponents] = self.step_columns();
        let steps = |(index, row)| Steps {
            base: bases.map_or_else(|| shared(index).base.clone(), |column| column.get(row).base),
            exponent: exponents.map_or_else(|| shared(index).exponent.clone(), |column| column.get(row).base),
        };
        self.rows.clone().enumerate().map(steps).collect()
    }

    /// Each step count, or `u64::MAX` if that is less.
    pub fn capped_steps(&self) -> Vec<u64> {
        let capped = |count: Count| count.exact().unwrap_or(u64::MAX);
        match self.powers() {
            Some(powers) => (0..self.rows.len()).map(|index| capped(powers.get(index))).collect(),
            None => self.steps(|_| &self.shared.steps).iter().map(Count::Steps).map(capped).collect(),
        }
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

impl Powers<'_> {
    #[inline(always)]
    pub fn get(&self, index: usize) -> Count<'static> {
        Count::Power(Power { base: self.bases.get(index), exponent: self.exponents.get(index) })
    }
}

#[derive(Clone, Copy)]
pub enum Part<'a> {
    Each(Values<'a>),
    Shared(u64),
}

impl Part<'_> {
    #[inline(always)]
    fn get(self, index: usize) -> u64 {
        match self {
            Self::Each(Values::Narrow(values)) => values[index].into(),
            Self::Each(Values::Wide(values)) => values[index],
            Self::Shared(value) => value,
        }
    }
}
