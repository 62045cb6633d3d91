//! The table that describes a suite's tests.

use std::collections::BTreeMap;
use std::path::Path;

use crate::cli::input::display;
use crate::format::{Case, Choice, Problem};
use crate::kit::generate::Recipe;
use crate::number::Natural;
use crate::question::Role;

/// Fewer cities have no shape to speak of.
const LEAST_SHAPED: usize = 4;

pub struct Listing<'a> {
    problem: &'a Problem,
    /// By the test's index.
    rows: BTreeMap<usize, String>,
}

impl<'a> Listing<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        Self {
            problem,
            rows: BTreeMap::new(),
        }
    }

    /// A sample has no recipe. With several cases, the shape is the first one's, and the sizes are
    /// sums.
    pub fn add(&mut self, index: usize, input: &Path, cases: &[Case], recipe: Option<Recipe>) {
        let problem = self.problem;
        let (shape, order) = match recipe {
            None => ("sample", ""),
            Some(_) if cases[0].cities() < LEAST_SHAPED => ("tiny", ""),
            Some(recipe) => (
                recipe.shape.name(),
                recipe.order.within(problem.limits.promises).name(),
            ),
        };
        let counts = [
            cases.len(),
            cases.iter().map(Case::cities).sum(),
            cases.iter().map(|case| problem.queries_in(case)).sum(),
        ];
        let [count, cities, queries] = counts.map(|count| count.to_string());
        let steps: Vec<String> = Role::OF_STEPS
            .into_iter()
            .filter_map(|role| self.largest(cases, role))
            .collect();
        self.rows.insert(
            index,
            self.row([
                &display(input),
                shape,
                order,
                &count,
                &cities,
                &queries,
                &steps.join(", "),
            ]),
        );
    }

    pub fn finish(self) -> String {
        let header = self.row(["file", "shape", "order", "cases", "n", "m", "steps"]);
        [header]
            .into_iter()
            .chain(self.rows.into_values())
            .collect()
    }

    /// The step counts that the test has, not those that it might have had.
    fn largest(&self, cases: &[Case], role: Role) -> Option<String> {
        let name = self.problem.layout.name_of(role)?;
        let rows_of = |case: &Case| {
            if case.walks.column(role).is_some() {
                case.walks.count
            } else {
                1
            }
        };
        let mut values = cases
            .iter()
            .flat_map(|case| (0..rows_of(case)).map(move |row| case.walks.value(role, row).base));
        let most: Natural = values.clone().max()?;
        Some(format!(
            "{} {} {}",
            name.word(),
            if values.all(|value| value == most) {
                "="
            } else {
                "<="
            },
            most.in_short()
        ))
    }

    fn row(&self, [file, shape, order, cases, cities, queries, steps]: [&str; 7]) -> String {
        let layout = &self.problem.layout;
        let cases = if layout.has_cases {
            format!(" {cases:>6}")
        } else {
            String::new()
        };
        let queries = if layout.has_queries() {
            format!(" {queries:>7}")
        } else {
            String::new()
        };
        let steps = if layout.reads_steps() { steps } else { "" };
        format!("{file:13} {shape:12} {order:10}{cases} {cities:>7}{queries}  {steps}")
            .trim_end()
            .to_owned()
            + "\n"
    }
}
