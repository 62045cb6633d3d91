//! One generated input.

use super::random::Random;
use super::shape::Shape;
use super::step_choice::{StepChoice, StepRange};
use crate::engine::{self, City, Graph, Power};
use crate::format::{Dialect, Format, Limits, Problem};

/// What all inputs of one run, suite or shrink have in common.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub dialect: Dialect,
    pub limits: Limits,
    /// Whether t1 and t2 may be 0. A plain t always may.
    pub zeros: bool,
}

/// Everything that decides an input's bytes.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub dialect: Dialect,
    pub shape: Shape,
    pub cities: u32,
    pub queries: u32,
    pub steps: StepChoice,
    pub range: StepRange,
    /// Whether cities are numbered along their walks, not at random. In `fixpoint` they always are.
    pub ordered: bool,
    pub seed: u64,
}

impl Rules {
    pub fn step_range(self) -> StepRange {
        let (least, most) = (u64::from(!self.zeros), self.limits.steps);
        let (least, most) = match self.dialect.format {
            Format::P5557 => (Power { base: least, exponent: least }, Power { base: most, exponent: most }),
            Format::Plain | Format::Fixpoint => {
                (Power { base: 0, exponent: 1 }, Power { base: most, exponent: 1 })
            }
        };
        StepRange { least, most }
    }

    /// A recipe with mixed step counts and shuffled labels, cut down to the limits.
    pub fn recipe(self, shape: Shape, cities: u32, queries: u32, seed: u64) -> Recipe {
        let (cities, queries) = (cities.min(self.limits.cities), queries.min(self.limits.queries));
        let (dialect, range) = (self.dialect, self.step_range());
        Recipe { dialect, shape, cities, queries, steps: StepChoice::Mixed, range, ordered: false, seed }
    }
}

impl Recipe {
    pub fn problem(&self) -> Result<Problem, engine::Error> {
        let random = &mut Random::new(self.seed);
        let format = self.dialect.format;
        let mut successors = self.shape.successors(format, self.cities, random);
        if format == Format::Fixpoint {
            return Ok(Problem::new(self.dialect, successors, []));
        }
        if !self.ordered {
            successors = relabel(&successors, &random.permutation(self.cities));
        }

        let graph = self.steps.needs_routes().then(|| Graph::new(successors.clone())).transpose()?;
        let queries = (0..self.queries).map(|_| {
            let start = random.below(self.cities);
            let route = || {
                graph.as_ref().and_then(|graph| graph.route(start).ok()).expect("the choice asked for routes")
            };
            (start, self.steps.draw(self.range, self.cities, route, random).into())
        });
        Ok(Problem::new(self.dialect, successors, queries))
    }
}

fn relabel(successors: &[City], labels: &[City]) -> Vec<City> {
    let mut relabelled = vec![0; successors.len()];
    for (&label, &successor) in labels.iter().zip(successors) {
        relabelled[label as usize] = labels[successor as usize];
    }
    relabelled
}
