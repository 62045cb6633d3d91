//! One input in memory.

use super::layout::Item;
use super::{Format, Layout, Name, Source};
use crate::engine::{City, Steps};
use crate::text::Column;

/// The values that describe one walk. Cities are numbered from 0. What the layout lacks is 0.
#[derive(Clone, Debug)]
pub struct Query {
    pub start: City,
    pub goal: City,
    pub steps: Steps,
}

/// All that comes before the query lines.
#[derive(Clone, Debug)]
pub struct Head {
    /// A root has [`crate::text::ROOT`].
    pub successors: Vec<City>,
    /// Empty if the layout has none.
    pub weights: Vec<i64>,
    /// The values that hold for all queries: those in the head, and the fixed ones.
    pub shared: Query,
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub format: Format,
    pub head: Head,
    /// Only the values that the query line names count.
    pub queries: Vec<Query>,
}

impl Query {
    /// The layout's fixed values.
    pub fn fixed_by(layout: &Layout, origin: u32) -> Self {
        let mut query = Self { start: 0, goal: 0, steps: 0.into() };
        for fixed in &layout.fixed {
            match fixed.value.value().filter(|_| Name::OF_CITIES.contains(&fixed.name)) {
                Some(city) => query.set(fixed.name, city.saturating_sub(origin.into()).into()),
                None => query.set(fixed.name, fixed.value.clone()),
            }
        }
        query
    }

    /// The shared values, with those of one row of the query table.
    #[inline]
    pub fn with_row(&self, layout: &Layout, columns: &[Column], row: usize) -> Self {
        let mut query = self.clone();
        for (item, column) in layout.query.iter().zip(columns) {
            if let Item::Name(name) = item {
                query.set(*name, column.get(row));
            }
        }
        query
    }

    #[inline]
    pub fn get(&self, name: Name) -> Steps {
        match name {
            Name::Start => u64::from(self.start).into(),
            Name::Goal => u64::from(self.goal).into(),
            Name::Steps => self.steps.clone(),
            Name::Base => Steps::plain(self.steps.base.clone()),
            Name::Exponent => Steps::plain(self.steps.exponent.clone()),
            Name::Cities | Name::Queries => unreachable!("a count is no part of a query"),
        }
    }

    #[inline]
    pub fn set(&mut self, name: Name, value: Steps) {
        let city = || value.base.small().expect("a city's number is small") as City;
        match name {
            Name::Start => self.start = city(),
            Name::Goal => self.goal = city(),
            Name::Steps => self.steps = value,
            Name::Base => self.steps.base = value.base,
            Name::Exponent => self.steps.exponent = value.base,
            Name::Cities | Name::Queries => unreachable!("a count is no part of a query"),
        }
    }
}

impl Problem {
    pub fn cities(&self) -> usize {
        self.head.successors.len()
    }

    pub fn walks(&self) -> usize {
        self.format.layout.walks(self.cities(), self.queries.len())
    }

    pub fn size(&self) -> String {
        self.format.size(self.cities(), self.queries.len())
    }

    /// The walk behind answer number `index`.
    pub fn walk(&self, index: usize) -> Query {
        let mut walk = self.head.shared.clone();
        for name in Name::OF_CITIES.into_iter().chain(Name::OF_STEPS) {
            match self.format.layout.source(name) {
                Source::Query { .. } => walk.set(name, self.queries[index].get(name)),
                Source::Absent if name == Name::Start => walk.start = index as City,
                Source::Absent | Source::Fixed | Source::Head => {}
            }
        }
        walk
    }
}
