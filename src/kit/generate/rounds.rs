//! The rounds of a stress run: tiny inputs first, then up to full size, through all shapes.

use super::random::Random;
use super::shape::suitable;
use super::{Order, Recipe, Shape, StepChoice, WeightChoice};
use crate::format::Format;
use crate::kit::Choice;

/// Up to each percentage of the rounds, the most cities and queries. The rest are at full size.
const RAMP: [(u64, u32); 5] = [(18, 4), (45, 10), (62, 100), (76, 3000), (85, 30_000)];

/// The first rounds at full size. The other shapes follow, shuffled.
const HARDEST: [(Shape, Order); 8] = [
    (Shape::Rho, Order::Shuffled),
    (Shape::Path, Order::Descending),
    (Shape::Path, Order::Ascending),
    (Shape::Path, Order::Shuffled),
    (Shape::Cycle, Order::Descending),
    (Shape::Cycle, Order::Ascending),
    (Shape::DeepTree, Order::Descending),
    (Shape::DeepTree, Order::Ascending),
];

const ORDERS: [Order; 4] = [Order::Shuffled, Order::Shuffled, Order::Ascending, Order::Descending];

/// The most cities and queries in a round, or `None` at full size. The last round is at full size.
fn size_limit(round: u32, count: u32) -> Option<u32> {
    let percent = 100 * u64::from(round) / u64::from(count - 1).max(1);
    RAMP.iter().find(|&&(until, _)| percent < until).map(|&(_, most)| most)
}

pub fn rounds(format: &Format, count: u32, seed: u64) -> impl Iterator<Item = Recipe> {
    let mut random = Random::new(seed);
    let shapes = Shape::all_for(format.graphs);
    let weights: Vec<WeightChoice> = WeightChoice::all().chain([WeightChoice::Uniform]).collect();
    let shuffled = Shape::all().map(|shape| (shape, Order::Shuffled));
    let mut full_size = suitable(HARDEST.into_iter().chain(shuffled), format.graphs).into_iter();

    (0..count).map(move |round| {
        let limit = size_limit(round, count);
        let planned = limit.is_none().then(|| full_size.next()).flatten();
        let (shape, order) = planned.unwrap_or((shapes[round as usize % shapes.len()], random.pick(&ORDERS)));
        let mut size =
            || limit.map_or(u32::MAX, |most| random.between((most / 3).into(), most.into()) as u32);
        let (cities, queries) = match (round, size(), size()) {
            _ if limit.is_none() => (u32::MAX, u32::MAX),
            // The extremes: one city or one query, with few of the other, and with the most.
            (0, ..) => (1, 1),
            (1, _, queries) => (1, queries.max(2)),
            (2, cities, _) => (cities.max(2), 1),
            _ if size_limit(round + 1, count).is_none() => (u32::MAX, 1),
            _ if size_limit(round + 2, count).is_none() => (1, u32::MAX),
            (_, cities, queries) => (cities, queries),
        };
        // Counts of one kind are the hardest for some slow solutions.
        let steps = match random.pick(&[StepChoice::Uniform, StepChoice::Near, StepChoice::Largest]) {
            steps if planned.is_none() && (round % 4 == 3 || limit.is_none()) => steps,
            _ => StepChoice::Thorough,
        };
        let recipe = Recipe::new(format, shape, cities, queries, random.seed());
        Recipe { order, steps, weights: random.pick(&weights), ..recipe }
    })
}
