//! The rounds of a stress run: tiny inputs first, then up to full size, through all shapes.

use super::generate::{Recipe, Rules};
use super::random::Random;
use super::shape::Shape;
use super::step_choice::StepChoice;

/// Up to each percentage of the rounds, the most cities and queries. The rest are at full size.
const RAMP: [(u64, u32); 5] = [(20, 4), (50, 10), (68, 100), (80, 3000), (88, 30_000)];

pub fn rounds(rules: Rules, count: u32, seed: u64) -> impl Iterator<Item = Recipe> {
    let mut random = Random::new(seed);
    let shapes = Shape::all_for(rules.dialect.format);
    (0..count).map(move |round| {
        let percent = 100 * u64::from(round) / u64::from(count - 1).max(1);
        let most = RAMP.iter().find(|&&(until, _)| percent < until).map(|&(_, most)| most);
        let mut size = || most.map_or(u32::MAX, |most| random.between((most / 3).into(), most.into()) as u32);
        let (cities, queries) = (size(), size());
        let (lap, shape) = (round as usize / shapes.len(), shapes[round as usize % shapes.len()]);
        // Each shape alternates between mixed counts and those that slow solutions find the hardest.
        let steps = if lap % 2 == 0 {
            StepChoice::Mixed
        } else {
            random.pick(&[StepChoice::Uniform, StepChoice::Near])
        };
        Recipe { steps, ordered: random.below(4) == 0, ..rules.recipe(shape, cities, queries, random.seed()) }
    })
}
