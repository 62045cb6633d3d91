//! The plan of a suite: twenty scored tests from small to full size, which together cover a
//! problem's cases.

use super::random::Random;
use super::shape::suitable;
use super::{Aim, Mix, Order, Recipe, Shape, StepChoice, WeightChoice};
use crate::format::{Choice, Name, Problem};

const SCORED_TESTS: usize = 20;
/// So many follow subtasks that leave no room, unless one of those is at full size.
const LEAST_FULL_SIZE_TESTS: usize = 6;
/// For a problem with no subtasks: how many tests have at most so many cities and queries.
const USUAL_TIERS: [(usize, u32, u32); 2] = [(2, 100, 300), (6, 3000, 3000)];

/// Each tier below full size begins with these, which have tails that run into real cycles.
const TIER_OPENERS: [(Shape, Order); 2] = [
    (Shape::Rho, Order::Shuffled),
    (Shape::Tadpoles, Order::Shuffled),
];

/// The other tests below full size go through these.
const SMALL_GRAPHS: [(Shape, Order); 10] = [
    (Shape::BinaryTree, Order::Shuffled),
    (Shape::ShortCycles, Order::Shuffled),
    (Shape::Forest, Order::Shuffled),
    (Shape::Staircase, Order::Descending),
    (Shape::Cycle, Order::Ascending),
    (Shape::Random, Order::Shuffled),
    (Shape::DeepTree, Order::Shuffled),
    (Shape::Broom, Order::Ascending),
    (Shape::Comb, Order::Shuffled),
    (Shape::Path, Order::Shuffled),
];

/// Where queries have two cities, these come right after the first test at full size.
const FAR_ENDS: [(Shape, Order); 2] = [
    (Shape::LongArm, Order::Shuffled),
    (Shape::TwoArms, Order::Shuffled),
];

/// The most telling come first, since a judge may have room for only six.
const FULL_SIZE_GRAPHS: [(Shape, Order); 24] = [
    (Shape::Rho, Order::Shuffled),
    (Shape::Path, Order::Descending),
    (Shape::Path, Order::Ascending),
    (Shape::Sun, Order::Shuffled),
    (Shape::Hub, Order::Shuffled),
    (Shape::SelfLoops, Order::Shuffled),
    (Shape::Cycle, Order::Shuffled),
    (Shape::Primes, Order::Shuffled),
    (Shape::Random, Order::Shuffled),
    (Shape::Path, Order::Shuffled),
    (Shape::Grid, Order::Shuffled),
    (Shape::DeepTree, Order::Shuffled),
    (Shape::Star, Order::Shuffled),
    (Shape::BinaryTree, Order::Shuffled),
    (Shape::Broom, Order::Shuffled),
    (Shape::Forest, Order::Shuffled),
    (Shape::TwoArms, Order::Shuffled),
    (Shape::LongArm, Order::Shuffled),
    (Shape::Staircase, Order::Shuffled),
    (Shape::Swaps, Order::Shuffled),
    (Shape::ShortCycles, Order::Shuffled),
    (Shape::Comb, Order::Shuffled),
    (Shape::Chains, Order::Shuffled),
    (Shape::Permutation, Order::Shuffled),
];

/// Where a case has one step count, the small tests take each edge in turn, on graphs that have all
/// of them.
const EDGES: [Aim; 8] = [
    Aim::BeforeEntry,
    Aim::OneLap,
    Aim::Least,
    Aim::AtEntry,
    Aim::AfterEntry,
    Aim::EndOfLap,
    Aim::CycleLength,
    Aim::CycleMultiple,
];
const GRAPHS_WITH_EDGES: [(Shape, Order); 3] = [
    (Shape::Rho, Order::Shuffled),
    (Shape::Tadpoles, Order::Shuffled),
    (Shape::Sun, Order::Shuffled),
];
const FULL_SIZE_AIMS: [Aim; 12] = [
    Aim::Limit,
    Aim::InsideTail,
    Aim::Limit,
    Aim::ManyLaps,
    Aim::Drawn,
    Aim::CycleLength,
    Aim::Limit,
    Aim::Limit,
    Aim::BeforeEntry,
    Aim::AtEntry,
    Aim::Drawn,
    Aim::Limit,
];

const SMALL_WEIGHTS: [WeightChoice; 8] = [
    WeightChoice::Uniform,
    WeightChoice::Negative,
    WeightChoice::Small,
    WeightChoice::Extremes,
    WeightChoice::Uniform,
    WeightChoice::Zero,
    WeightChoice::Uniform,
    WeightChoice::Least,
];
const FULL_SIZE_WEIGHTS: [WeightChoice; 6] = [
    WeightChoice::Largest,
    WeightChoice::Uniform,
    WeightChoice::Least,
    WeightChoice::Uniform,
    WeightChoice::Extremes,
    WeightChoice::Negative,
];
const FULL_SIZE_MIXES: [Mix; 6] = [
    Mix::One,
    Mix::Most,
    Mix::One,
    Mix::LargeThenSmall,
    Mix::One,
    Mix::Heaviest,
];

pub struct Test {
    /// With the limits of the test's subtask.
    pub problem: Problem,
    pub recipe: Recipe,
}

impl Test {
    /// Another recipe in its place, for a test that would repeat an input or an output. Later tries
    /// stray further.
    pub fn varied(&self, attempt: u32) -> Recipe {
        let mut random = Random::new(self.recipe.seed ^ u64::from(attempt));
        let mut recipe = Recipe {
            seed: random.seed(),
            ..self.recipe
        };
        match attempt {
            0 => return self.recipe,
            1 => return recipe,
            2 => recipe.cities -= 1,
            3..12 => recipe.cities -= random.below(recipe.cities.div_ceil(16)),
            _ => {
                recipe.cities = 1 + random.below(
                    self.problem
                        .limits
                        .most_cities()
                        .min(recipe.cities.saturating_add(attempt)),
                );
                recipe.queries = 1 + random.below(recipe.queries.saturating_add(attempt));
                recipe.weights = WeightChoice::Uniform;
            }
        }
        if attempt > 2 {
            let shapes = Shape::all_for(self.problem.limits.promises);
            recipe.shape = if attempt > 12 && attempt.is_multiple_of(2) {
                Shape::Random
            } else {
                random.pick(&shapes)
            };
            recipe.order = Order::Shuffled;
            recipe.aim = Some(random.pick(&[Aim::Drawn, Aim::CycleLength, Aim::InsideTail]));
        }
        recipe.within(&self.problem)
    }
}

/// The subtasks' tests come first, and then those at full size.
pub fn scored_tests(problem: &Problem, seed: u64) -> Vec<Test> {
    let tiers: Vec<Tier> = match &problem.subtasks[..] {
        [] => USUAL_TIERS
            .iter()
            .map(|&(tests, cities, queries)| Tier {
                problem: problem.clone(),
                tests,
                cities,
                queries,
            })
            .collect(),
        subtasks => subtasks
            .iter()
            .map(|subtask| Tier::at_full_size(problem.within(subtask), subtask.tests))
            .collect(),
    };
    let is_full_size = |tier: &Tier| {
        !problem.subtasks.is_empty()
            && tier.problem.limits.most_cities() == problem.limits.most_cities()
    };
    let mut planner = SuitePlanner {
        random: Random::new(seed),
        tests: Vec::new(),
        small_tests: 0,
        small_graphs: 0,
    };
    // The small tier with the most tests has room for the extremes.
    let roomiest = tiers
        .iter()
        .filter(|tier| !is_full_size(tier))
        .map(|tier| tier.tests)
        .max();
    for tier in &tiers {
        if is_full_size(tier) {
            planner.add_large(tier);
        } else {
            planner.add_small(tier, Some(tier.tests) == roomiest && tier.tests > 3);
        }
    }
    let rest = match SCORED_TESTS.saturating_sub(planner.tests.len()) {
        0 if !tiers
            .iter()
            .any(|tier| tier.problem.limits.cover(&problem.limits)) =>
        {
            LEAST_FULL_SIZE_TESTS
        }
        rest => rest,
    };
    planner.add_large(&Tier::at_full_size(problem.clone(), rest));
    planner.tests
}

struct Tier {
    problem: Problem,
    tests: usize,
    cities: u32,
    queries: u32,
}

impl Tier {
    fn at_full_size(problem: Problem, tests: usize) -> Self {
        Self {
            problem,
            tests,
            cities: u32::MAX,
            queries: u32::MAX,
        }
    }

    fn has_one_step_count(&self) -> bool {
        let layout = &self.problem.layout;
        layout.reads_steps() && !layout.query_items().iter().any(|item| matches!(item, crate::format::Item::Name(name) if Name::OF_STEPS.contains(name)))
    }
}

struct SuitePlanner {
    random: Random,
    tests: Vec<Test>,
    /// How many small tests there are, and how many of those took a graph from [`SMALL_GRAPHS`].
    small_tests: usize,
    small_graphs: usize,
}

impl SuitePlanner {
    fn recipe(&mut self, tier: &Tier, (shape, order): (Shape, Order)) -> Recipe {
        let recipe = Recipe::new(
            &tier.problem,
            shape,
            tier.cities,
            tier.queries,
            self.random.seed(),
        );
        Recipe {
            order,
            steps: StepChoice::Thorough,
            ..recipe
        }
    }

    fn add(&mut self, tier: &Tier, recipe: Recipe) {
        self.tests.push(Test {
            problem: tier.problem.clone(),
            recipe: recipe.within(&tier.problem),
        });
    }

    fn add_small(&mut self, tier: &Tier, has_extremes: bool) {
        let promises = tier.problem.limits.promises;
        let openers = suitable(TIER_OPENERS, promises);
        let with_edges = if tier.has_one_step_count() {
            suitable(GRAPHS_WITH_EDGES, promises)
        } else {
            Vec::new()
        };
        let others = suitable(SMALL_GRAPHS, promises);
        for index in 0..tier.tests {
            let turn = self.small_tests;
            let graph = match openers.get(index) {
                _ if !with_edges.is_empty() => with_edges[turn % with_edges.len()],
                Some(&opener) => opener,
                None => {
                    self.small_graphs += 1;
                    others[(self.small_graphs - 1) % others.len()]
                }
            };
            let mut recipe = self.recipe(tier, graph);
            recipe.aim = Some(EDGES[turn % EDGES.len()]);
            recipe.weights = SMALL_WEIGHTS[turn % SMALL_WEIGHTS.len()];
            recipe.mix = if turn % 4 == 3 { Mix::One } else { Mix::Few };
            match tier.tests - index {
                1 if has_extremes && tier.problem.layout.has_queries() => {
                    // A lone query should be no easy one.
                    recipe = Recipe {
                        queries: 1,
                        steps: StepChoice::Uniform,
                        mix: Mix::One,
                        ..recipe
                    };
                }
                2 if has_extremes => recipe.cities = 1,
                _ => {}
            }
            self.small_tests += 1;
            self.add(tier, recipe);
        }
    }

    fn add_large(&mut self, tier: &Tier) {
        let far_ends = FAR_ENDS
            .into_iter()
            .filter(|_| tier.problem.layout.reads(Name::Goal));
        let wanted = FULL_SIZE_GRAPHS[..1]
            .iter()
            .copied()
            .chain(far_ends)
            .chain(FULL_SIZE_GRAPHS);
        let graphs = suitable(wanted, tier.problem.limits.promises);
        for turn in 0..tier.tests {
            let mut recipe = self.recipe(tier, graphs[turn % graphs.len()]);
            let round = turn / graphs.len();
            // A graph that comes round again has another order, or else a city less.
            recipe.order = if round == 0 {
                recipe.order
            } else {
                Order::ALL[round % Order::ALL.len()]
            };
            recipe.aim = Some(FULL_SIZE_AIMS[turn % FULL_SIZE_AIMS.len()]);
            recipe.weights = FULL_SIZE_WEIGHTS
                .get(turn)
                .copied()
                .unwrap_or(WeightChoice::ALL[0].0);
            recipe.mix = FULL_SIZE_MIXES
                .get(turn)
                .copied()
                .unwrap_or(if turn % 2 == 0 { Mix::One } else { Mix::Few });
            self.add(tier, recipe);
        }
    }
}
