//! One case of an input, in memory.

use super::{Name, Problem};
use crate::engine::City;
use crate::question::{Source, Walk, Walks};

/// Named columns of numbers. Cities are numbered from 0.
#[derive(Clone, Debug, Default)]
pub struct Case {
    /// A root has [`crate::engine::NONE`].
    pub successors: Vec<City>,
    /// Empty if the layout has none.
    pub weights: Vec<i64>,
    /// Its queries, or its one walk, or the walk from every city.
    pub walks: Walks,
}

impl Case {
    pub fn cities(&self) -> usize {
        self.successors.len()
    }
}

impl Problem {
    /// The layout's fixed values. The others are the first city, and no steps.
    pub fn fixed_walk(&self) -> Walk {
        self.fixed_walks().walk(0)
    }

    fn fixed_walks(&self) -> Walks {
        let mut walks = Walks::default();
        for fixed in &self.layout.fixed {
            let role = fixed
                .name
                .role()
                .expect("only a walk's values can be fixed");
            let value = match fixed.name {
                Name::Start | Name::Goal => fixed
                    .value
                    .capped()
                    .saturating_sub(self.origin.into())
                    .into(),
                _ => fixed.value.clone(),
            };
            walks.set_source(role, Source::Shared(value));
        }
        walks
    }

    /// A case with no cities yet, whose walks have the layout's fixed values and a column for each
    /// item of a query.
    pub fn empty_case(&self) -> Case {
        let mut walks = self.fixed_walks();
        for (index, item) in self.layout.query_items().iter().enumerate() {
            walks.columns.push(Default::default());
            if let Some(role) = item.role() {
                walks.set_source(role, Source::Column(index));
            }
        }
        Case {
            walks,
            ..Case::default()
        }
    }

    /// The number of query lines in a case.
    pub fn queries_in(&self, case: &Case) -> usize {
        if self.layout.has_queries() {
            case.walks.count
        } else {
            0
        }
    }

    /// Such as `n = 5, m = 3`, or `3 cases, with n = 9 in all`.
    pub fn size_of(&self, cases: &[Case]) -> String {
        let cities = cases.iter().map(Case::cities).sum();
        let queries = cases.iter().map(|case| self.queries_in(case)).sum();
        self.describe_size(cases.len(), cities, queries)
    }

    pub fn describe_size(&self, cases: usize, cities: usize, queries: usize) -> String {
        let mut size = format!("{} = {cities}", self.nouns.count);
        if self.layout.has_queries() {
            size += &format!(", m = {queries}");
        }
        match cases {
            _ if !self.layout.has_cases => size,
            1 => format!("1 case, with {size}"),
            _ => format!("{cases} cases, with {size} in all"),
        }
    }
}
