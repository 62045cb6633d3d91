//! Generated inputs: one at a time, as the rounds of a stress run, or as a suite.
//!
//! The bytes of a recipe with no [`Aim`] are promised for all later releases. So add choices, and
//! change neither what an existing one draws nor the order of the draws. Rounds and suites have
//! aims, and may change.

mod aim;
mod family;
mod far_ends;
mod mix;
mod pairs;
mod random;
pub mod rounds;
mod shape;
mod step_range;
mod steps;
pub mod suite;
pub mod variety;
mod walks;
mod weights;

pub use aim::Aim;
pub use family::Order;
pub use mix::Mix;
use random::Random;
pub use shape::Shape;
pub use steps::StepChoice;
pub use weights::WeightChoice;

use crate::format::{Case, Name, Problem};

/// With a problem, everything that decides an input's bytes.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub shape: Shape,
    pub order: Order,
    pub cities: u32,
    /// 0 if the layout has no queries.
    pub queries: u32,
    pub mix: Mix,
    pub steps: StepChoice,
    pub weights: WeightChoice,
    /// In rounds and suites, what a step count that a whole case shares is aimed at.
    pub aim: Option<Aim>,
    pub seed: u64,
}

impl Recipe {
    /// A recipe of one case with the usual choices, brought within the limits.
    pub fn new(problem: &Problem, shape: Shape, cities: u32, queries: u32, seed: u64) -> Self {
        let recipe = Self {
            shape,
            order: Order::Shuffled,
            cities,
            queries,
            mix: Mix::One,
            steps: StepChoice::Mixed,
            weights: WeightChoice::Uniform,
            aim: None,
            seed,
        };
        recipe.within(problem)
    }

    /// This recipe with its sizes brought within the limits.
    pub fn within(self, problem: &Problem) -> Self {
        Self {
            cities: self
                .cities
                .min(problem.limits.most_cities())
                .max(problem.least_cities()),
            queries: if problem.layout.has_queries() {
                self.queries.clamp(1, problem.limits.queries)
            } else {
                0
            },
            mix: if problem.layout.has_cases {
                self.mix
            } else {
                Mix::One
            },
            ..self
        }
    }

    pub fn cases(&self, problem: &Problem) -> Vec<Case> {
        mix::recipes_of_cases(self, problem)
            .iter()
            .map(|recipe| recipe.case(problem))
            .collect()
    }

    fn case(&self, problem: &Problem) -> Case {
        let mut random = Random::new(self.seed);
        let mut case = problem.empty_case();
        case.successors = family::graph(
            self.shape,
            self.order,
            problem.limits.promises,
            self.cities,
            &mut random,
        );
        if problem.layout.reads(Name::Weight) {
            case.weights = self.weights.draw(&problem.limits, self.cities, &mut random);
        }
        walks::draw(self, problem, &mut case, random);
        debug_assert_eq!(problem.limits.promises.breach(&case.successors), None);
        case
    }
}
