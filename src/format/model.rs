//! The answer to a question that the notation cannot ask.

use super::Promises;
use crate::question::StepRule;
use crate::{City, Graph};

/// A short function on the library's public API.
#[derive(Debug)]
pub struct Model {
    /// What it answers.
    pub asks: &'static str,
    /// An input that breaks these is refused.
    pub relies_on: Promises,
    pub step_rule: StepRule,
    /// Appends the output for one case. If the problem has several cases, that is one line.
    pub answer: fn(&Instance, &mut String),
    /// Where many outputs are right, says what is wrong with one, given its numbers.
    pub checker: Option<CheckOutput>,
}

type CheckOutput = fn(&Instance, &[i64]) -> Result<(), String>;

/// One case, as a model sees it.
pub struct Instance<'a> {
    /// If the problem has several cases, it may hold others beside this one.
    pub graph: &'a Graph,
    /// The cities of the graph that are this case's.
    pub cities: std::ops::Range<City>,
    /// For each city of the graph, if the layout has weights.
    pub weights: &'a [i64],
    /// The step count, or `u64::MAX` if that is less.
    pub steps: u64,
    /// The number that the output gives to the first city.
    pub origin: u32,
}
