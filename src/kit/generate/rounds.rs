//! The rounds of a stress run: tiny inputs first, then up to full size, through all shapes.

use super::random::Random;
use super::shape::suitable;
use super::{Aim, Mix, Order, Recipe, Shape, StepChoice, WeightChoice};
use crate::format::{Choice, Problem};

/// Up to each percentage of the rounds, the most cities and queries. The rest are at full size.
const RAMP: [(u64, u32); 5] = [(18, 4), (45, 10), (62, 100), (76, 3000), (84, 30_000)];

/// The first rounds at full size. The other shapes follow, shuffled.
const HARDEST: [(Shape, Order); 10] = [
    (Shape::Rho, Order::Shuffled),
    (Shape::Path, Order::Descending),
    (Shape::Path, Order::Ascending),
    (Shape::Path, Order::Shuffled),
    (Shape::Cycle, Order::Descending),
    (Shape::Cycle, Order::Ascending),
    (Shape::TwoArms, Order::Shuffled),
    (Shape::LongArm, Order::Shuffled),
    (Shape::DeepTree, Order::Descending),
    (Shape::DeepTree, Order::Ascending),
];

const ORDERS: [Order; 4] = [
    Order::Shuffled,
    Order::Shuffled,
    Order::Ascending,
    Order::Descending,
];
const SMALL_MIXES: [Mix; 4] = [Mix::Few, Mix::One, Mix::Few, Mix::LargeThenSmall];
/// For the full-size rounds after the planned ones, and for the last rounds in any case.
const LARGE_MIXES: [Mix; 3] = [Mix::Most, Mix::LargeThenSmall, Mix::Heaviest];

pub fn rounds(problem: &Problem, count: u32, seed: u64) -> impl Iterator<Item = Recipe> + Clone {
    let promises = problem.limits.promises;
    let shuffled = Shape::all().map(|shape| (shape, Order::Shuffled));
    let mut planner = RoundPlanner {
        problem,
        count,
        random: Random::new(seed),
        shapes: Shape::all_for(promises),
        full_size_graphs: suitable(HARDEST.into_iter().chain(shuffled), promises),
        full_size_rounds: 0,
    };
    (0..count).map(move |round| planner.plan(round))
}

#[derive(Clone)]
struct RoundPlanner<'a> {
    problem: &'a Problem,
    count: u32,
    random: Random,
    shapes: Vec<Shape>,
    full_size_graphs: Vec<(Shape, Order)>,
    /// How many there have been.
    full_size_rounds: usize,
}

impl RoundPlanner<'_> {
    /// The most cities and queries in a round, or `None` at full size. The last round is at full
    /// size, unless it is the only one.
    fn size_limit(&self, round: u32) -> Option<u32> {
        let percent = 100 * u64::from(round) / u64::from(self.count - 1).max(1);
        RAMP.iter()
            .find(|&&(until, _)| percent < until)
            .map(|&(_, most)| most)
    }

    fn plan(&mut self, round: u32) -> Recipe {
        let turn = round as usize;
        let usual = Recipe {
            shape: self.shapes[turn % self.shapes.len()],
            order: self.random.pick(&ORDERS),
            cities: u32::MAX,
            queries: u32::MAX,
            mix: SMALL_MIXES[turn % SMALL_MIXES.len()],
            steps: StepChoice::Thorough,
            weights: WeightChoice::ALL[self
                .random
                .below(WeightChoice::ALL.len() as u32 + 2)
                .saturating_sub(2) as usize]
                .0,
            // Each time the shapes come round, each meets another aim.
            aim: Some(
                Aim::ALL[(turn % self.shapes.len() + turn / self.shapes.len()) % Aim::ALL.len()].0,
            ),
            seed: self.random.seed(),
        };
        let recipe = match self.size_limit(round) {
            Some(most) => self.below_full_size(round, most, usual),
            None => self.at_full_size(round, usual),
        };
        Recipe {
            order: recipe.order.within(self.problem.limits.promises),
            ..recipe.within(self.problem)
        }
    }

    fn below_full_size(&mut self, round: u32, most: u32, usual: Recipe) -> Recipe {
        let [cities, queries] =
            [(); 2].map(|()| self.random.between((most / 3).into(), most.into()) as u32);
        // The extremes: one city or one query, with few of the other, and with the most.
        let (cities, queries, mix) = match round {
            0 => (1, 1, Mix::One),
            1 => (1, queries.max(2), usual.mix),
            2 => (cities.max(2), 1, Mix::One),
            _ if self.size_limit(round + 1).is_none() => (u32::MAX, 1, Mix::One),
            _ if self.size_limit(round + 2).is_none() => (1, u32::MAX, Mix::One),
            _ => (cities, queries, usual.mix),
        };
        let steps = if round % 4 == 3 {
            self.steps_of_one_kind()
        } else {
            usual.steps
        };
        Recipe {
            cities,
            queries,
            mix,
            steps,
            ..usual
        }
    }

    fn at_full_size(&mut self, round: u32, usual: Recipe) -> Recipe {
        let turn = self.full_size_rounds;
        self.full_size_rounds += 1;
        let mix = LARGE_MIXES
            .get((self.count - 1 - round) as usize)
            .copied()
            .filter(|_| turn > 0)
            .unwrap_or(Mix::One);
        let Some(&(shape, order)) = self.full_size_graphs.get(turn) else {
            let (shape, _) = self.full_size_graphs
                [(turn - self.full_size_graphs.len()) % self.full_size_graphs.len()];
            return Recipe {
                shape,
                mix,
                steps: self.steps_of_one_kind(),
                ..usual
            };
        };
        // Every limit at once, on the hardest graphs. The first has weights whose sums are the
        // largest.
        let aim = if turn < 3 || turn % 2 == 1 {
            Aim::Limit
        } else {
            Aim::ALL[turn / 2 % Aim::ALL.len()].0
        };
        let aim = if turn == 3 { Aim::InsideTail } else { aim };
        let weights = [
            WeightChoice::Largest,
            WeightChoice::Least,
            WeightChoice::Uniform,
        ]
        .get(turn)
        .copied()
        .unwrap_or(usual.weights);
        Recipe {
            shape,
            order,
            mix,
            weights,
            aim: Some(aim),
            ..usual
        }
    }

    /// Counts of one kind are the hardest for some slow solutions.
    fn steps_of_one_kind(&mut self) -> StepChoice {
        self.random
            .pick(&[StepChoice::Uniform, StepChoice::Near, StepChoice::Largest])
    }
}
