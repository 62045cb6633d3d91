//! A whole test set: the sample, then twenty scored tests from small to full size.

use super::random::Random;
use super::shape::suitable;
use super::{Order, Recipe, Shape, StepChoice, WeightChoice};
use crate::format::{Format, Input, Manner, Problem, Tier, Zeros};
use crate::kit::check::check;

pub const SCORED_TESTS: usize = 20;

/// For a judge that has no tiers.
const USUAL_TIERS: [Tier; 2] = [
    Tier { tests: 2, cities: 100, queries: 300, steps: u64::MAX, exponent: u64::MAX },
    Tier { tests: 6, cities: 3000, queries: 3000, steps: u64::MAX, exponent: u64::MAX },
];

const FULL_SIZE: Tier =
    Tier { tests: 0, cities: u32::MAX, queries: u32::MAX, steps: u64::MAX, exponent: u64::MAX };

/// Each tier below full size begins with these, which have tails that run into real cycles.
const TIER_OPENERS: [(Shape, Order); 2] = [(Shape::Rho, Order::Shuffled), (Shape::Tadpoles, Order::Shuffled)];

/// The other tests below full size go through these.
const SMALL_GRAPHS: [(Shape, Order); 8] = [
    (Shape::BinaryTree, Order::Shuffled),
    (Shape::ShortCycles, Order::Shuffled),
    (Shape::Staircase, Order::Descending),
    (Shape::Cycle, Order::Ascending),
    (Shape::Random, Order::Shuffled),
    (Shape::DeepTree, Order::Shuffled),
    (Shape::Broom, Order::Ascending),
    (Shape::Path, Order::Shuffled),
];

/// The most telling come first, since a judge may have room for only six.
const FULL_SIZE_GRAPHS: [(Shape, Order); 18] = [
    (Shape::Rho, Order::Shuffled),
    (Shape::Path, Order::Descending),
    (Shape::Path, Order::Ascending),
    (Shape::Sun, Order::Shuffled),
    (Shape::Hub, Order::Shuffled),
    (Shape::SelfLoops, Order::Shuffled),
    (Shape::Random, Order::Shuffled),
    (Shape::Cycle, Order::Shuffled),
    (Shape::Path, Order::Shuffled),
    (Shape::DeepTree, Order::Shuffled),
    (Shape::Staircase, Order::Shuffled),
    (Shape::Broom, Order::Shuffled),
    (Shape::Star, Order::Shuffled),
    (Shape::BinaryTree, Order::Shuffled),
    (Shape::Swaps, Order::Shuffled),
    (Shape::ShortCycles, Order::Shuffled),
    (Shape::Chains, Order::Shuffled),
    (Shape::Permutation, Order::Shuffled),
];

pub struct Test {
    /// With the limits of the test's tier.
    pub format: Format,
    pub recipe: Recipe,
}

/// The format's sample, unless it has none or the sample is beyond the limits.
pub fn sample(format: &Format) -> Option<Problem> {
    let one_based = Format { origin: 1, ..format.clone() };
    let input = format.sample?.input.as_bytes();
    check(input, &one_based).ok()?;
    Some(Problem { format: format.clone(), ..Input::new(input, &one_based, Manner::Strict).problem().ok()? })
}

pub fn scored_tests(format: &Format, seed: u64) -> Vec<Test> {
    let mut random = Random::new(seed);
    let tiers = if format.tiers.is_empty() { &USUAL_TIERS } else { format.tiers };
    let roomiest = tiers.iter().map(|tier| tier.tests).max();
    let mut small_graphs = suitable(SMALL_GRAPHS, format.graphs).into_iter().cycle();
    let mut tests = Vec::new();
    let mut add = |tier: &Tier, (shape, order), cities, queries| {
        let format = within(format, tier);
        let weights =
            [WeightChoice::Uniform, WeightChoice::Extremes, WeightChoice::Uniform, WeightChoice::Small];
        let recipe = Recipe::new(&format, shape, cities, queries, random.seed());
        // A lone query should be no easy one.
        let steps = if queries == 1 { StepChoice::Uniform } else { StepChoice::Thorough };
        let recipe = Recipe { order, steps, weights: weights[tests.len() % 4], ..recipe };
        tests.push(Test { format, recipe });
    };

    for tier in tiers {
        let openers = suitable(TIER_OPENERS, format.graphs);
        let mut graphs = openers.into_iter().chain(&mut small_graphs);
        // The tier with the most tests has room for the extremes.
        let extremes = if Some(tier.tests) == roomiest { 2 } else { 0 };
        for graph in graphs.by_ref().take(tier.tests - extremes) {
            add(tier, graph, tier.cities, tier.queries);
        }
        let graph = suitable(FULL_SIZE_GRAPHS, format.graphs)[0];
        for (cities, queries) in [(1, tier.queries), (tier.cities, 1)].into_iter().take(extremes) {
            add(tier, graph, cities, queries);
        }
    }
    let full_size_tests = SCORED_TESTS - tiers.iter().map(|tier| tier.tests).sum::<usize>();
    let graphs = suitable(FULL_SIZE_GRAPHS, format.graphs);
    for index in 0..full_size_tests {
        // A graph that comes round again has a city less, so that no two tests are the same.
        let cities = format.limits.cities.saturating_sub((index / graphs.len()) as u32);
        add(&FULL_SIZE, graphs[index % graphs.len()], cities, u32::MAX);
    }
    tests
}

fn within(format: &Format, tier: &Tier) -> Format {
    let mut format = format.clone();
    format.limits.steps = format.limits.steps.min(tier.steps);
    format.limits.exponent = format.limits.exponent.min(tier.exponent);
    // A tier with t2 = 1 has no room for t2 = 0.
    if tier.exponent == 1 && format.zeros == Zeros::Generated {
        format.zeros = Zeros::Allowed;
    }
    format
}
