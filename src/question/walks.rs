//! The walks that a case asks about, as named columns.

use std::borrow::Cow;
use std::ops::Range;

use crate::engine::{City, Count, Power};
use crate::number::{Natural, Number};
use crate::text::{Cells, Column};

/// What a value is to its walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Start,
    Goal,
    /// t1, or a plain t, which may itself be a power.
    Base,
    Exponent,
}

impl Role {
    pub const ALL: [Self; 4] = [Self::Start, Self::Goal, Self::Base, Self::Exponent];
    pub const OF_CITIES: [Self; 2] = [Self::Start, Self::Goal];
    pub const OF_STEPS: [Self; 2] = [Self::Base, Self::Exponent];
}

/// Where the walks get their values for one role. Cities are numbered from 0.
#[derive(Clone, Debug)]
pub enum Source {
    /// Each walk has the city of its own number.
    EveryCity,
    Shared(Number),
    /// The column with this index.
    Column(usize),
}

#[derive(Clone, Debug)]
pub struct Walks {
    pub count: usize,
    sources: [Source; 4],
    pub columns: Vec<Column>,
}

/// One row of the walks.
#[derive(Clone, Debug)]
pub struct Walk {
    pub start: City,
    pub goal: City,
    pub steps: Number,
}

/// A run of rows, of a case's own columns or of a piece that has just been read.
#[derive(Clone)]
pub struct Batch<'a> {
    sources: &'a [Source; 4],
    columns: &'a [Column],
    rows: Range<usize>,
}

impl Default for Walks {
    /// No steps from every city.
    fn default() -> Self {
        let sources = [
            Source::EveryCity,
            Source::Shared(0.into()),
            Source::Shared(0.into()),
            Source::Shared(1.into()),
        ];
        Self {
            count: 0,
            sources,
            columns: Vec::new(),
        }
    }
}

impl Walks {
    #[inline]
    pub fn source(&self, role: Role) -> &Source {
        &self.sources[role as usize]
    }

    #[inline]
    pub fn set_source(&mut self, role: Role, source: Source) {
        self.sources[role as usize] = source;
    }

    /// Gives the role a column of its own, in place of any that it has.
    pub fn set_column(&mut self, role: Role, column: Column) {
        if let Source::Column(index) = *self.source(role) {
            self.columns[index] = column;
        } else {
            self.set_source(role, Source::Column(self.columns.len()));
            self.columns.push(column);
        }
    }

    pub fn column(&self, role: Role) -> Option<&Column> {
        self.all().column(role)
    }

    /// The step count of all walks, if no part of it has a column.
    pub fn shared_steps(&self) -> Option<Number> {
        let is_shared = Role::OF_STEPS
            .iter()
            .all(|&role| self.column(role).is_none());
        is_shared.then(|| self.all().steps(0))
    }

    pub fn all(&self) -> Batch<'_> {
        self.batch(0..self.count)
    }

    pub fn batch(&self, rows: Range<usize>) -> Batch<'_> {
        Batch {
            sources: &self.sources,
            columns: &self.columns,
            rows,
        }
    }

    /// The walks whose columns are these, in place of the case's own.
    pub fn piece<'a>(&'a self, columns: &'a [Column]) -> Batch<'a> {
        Batch {
            sources: &self.sources,
            columns,
            rows: 0..columns[0].len(),
        }
    }

    #[inline]
    pub fn value(&self, role: Role, row: usize) -> Number {
        self.all().value(role, row)
    }

    pub fn walk(&self, row: usize) -> Walk {
        let [start, goal] = Role::OF_CITIES.map(|role| self.value(role, row).capped() as City);
        Walk {
            start,
            goal,
            steps: self.all().steps(row),
        }
    }

    /// Changes one walk's value, and with it that of all walks that share it.
    pub fn set_value(&mut self, role: Role, row: usize, value: Number) {
        let Some(column) = self.column(role) else {
            return self.set_source(role, Source::Shared(value));
        };
        let changed = (0..self.count).map(|other| {
            if other == row {
                value.clone()
            } else {
                column.get(other)
            }
        });
        self.set_column(role, changed.collect());
    }

    /// Keeps these rows of the columns, in this order.
    pub fn select(&mut self, rows: impl Iterator<Item = usize> + Clone) {
        for column in &mut self.columns {
            *column = rows.clone().map(|row| column.get(row)).collect();
        }
        self.count = rows.count();
    }
}

impl<'a> Batch<'a> {
    #[inline]
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// This batch in runs of at most `size` rows.
    pub fn split(&self, size: usize) -> impl Iterator<Item = Self> {
        self.rows.clone().step_by(size).map(move |first| Self {
            rows: first..self.rows.end.min(first + size),
            ..*self
        })
    }

    #[inline]
    fn column(&self, role: Role) -> Option<&'a Column> {
        match self.sources[role as usize] {
            Source::Column(index) => Some(&self.columns[index]),
            Source::EveryCity | Source::Shared(_) => None,
        }
    }

    /// The value in a row, counted from the batch's first.
    #[inline]
    pub fn value(&self, role: Role, row: usize) -> Number {
        let row = self.rows.start + row;
        match &self.sources[role as usize] {
            Source::EveryCity => (row as u64).into(),
            Source::Shared(value) => value.clone(),
            Source::Column(index) => self.columns[*index].get(row),
        }
    }

    #[inline]
    pub fn steps(&self, row: usize) -> Number {
        let base = self.value(Role::Base, row);
        match self.value(Role::Exponent, row).base {
            Natural::Small(1) => base,
            exponent => Number {
                base: base.base,
                exponent,
            },
        }
    }

    pub fn cities(&self, role: Role) -> Cow<'a, [City]> {
        match &self.sources[role as usize] {
            Source::EveryCity => (self.rows.start as City..self.rows.end as City).collect(),
            Source::Shared(city) => vec![city.capped() as City; self.len()].into(),
            Source::Column(index) => self.columns[*index].cities(self.rows.clone()),
        }
    }

    /// Each step count, or `u64::MAX` if that is less.
    pub fn capped_steps(&self) -> Vec<u64> {
        match self.small_parts() {
            Some([StepPart::Each(Cells::Narrow(steps)), StepPart::Shared(1)]) => {
                steps.iter().map(|&steps| steps.into()).collect()
            }
            Some([StepPart::Each(Cells::Wide(steps)), StepPart::Shared(1)]) => steps.into(),
            Some([StepPart::Shared(_), StepPart::Shared(_)]) => {
                vec![self.steps(0).capped(); self.len()]
            }
            Some(parts) => (0..self.len())
                .map(|row| Count::Power(power_in(parts, row)).capped())
                .collect(),
            None => (0..self.len())
                .map(|row| self.steps(row).capped())
                .collect(),
        }
    }

    /// The bases and the exponents, if every one fits 64 bits.
    pub(super) fn small_parts(&self) -> Option<[StepPart<'a>; 2]> {
        Some([
            self.small_part(Role::Base)?,
            self.small_part(Role::Exponent)?,
        ])
    }

    fn small_part(&self, role: Role) -> Option<StepPart<'a>> {
        match self.column(role) {
            Some(column) if column.has_large(self.rows.clone()) => None,
            Some(column) => Some(StepPart::Each(column.cells(self.rows.clone()))),
            None => self.value(role, 0).value().map(StepPart::Shared),
        }
    }

    /// The column of a plain t, and the batch's first row in it.
    pub(super) fn plain_steps(&self) -> Option<(&'a Column, usize)> {
        let is_plain = matches!(self.small_part(Role::Exponent), Some(StepPart::Shared(1)));
        Some((
            self.column(Role::Base).filter(|_| is_plain)?,
            self.rows.start,
        ))
    }

    pub(super) fn has_column(&self, role: Role) -> bool {
        self.column(role).is_some()
    }
}

/// The bases or the exponents of a batch.
#[derive(Clone, Copy)]
pub(super) enum StepPart<'a> {
    Each(Cells<'a>),
    Shared(u64),
}

#[inline(always)]
pub(super) fn power_in(parts: [StepPart; 2], row: usize) -> Power {
    let [base, exponent] = parts.map(|part| match part {
        StepPart::Each(Cells::Narrow(values)) => values[row].into(),
        StepPart::Each(Cells::Wide(values)) => values[row],
        StepPart::Shared(value) => value,
    });
    Power { base, exponent }
}
