//! A whole test set: the sample, then twenty scored tests from small to full size.

use super::generate::{Recipe, Rules};
use super::random::Random;
use super::shape::Shape;
use super::step_choice::StepChoice;
use crate::format::{Dialect, Format, Parser, Problem};
use crate::text::Reader;

struct Tier {
    tests: u32,
    cities: u32,
    queries: u32,
    base: u64,
    exponent: u64,
}

/// P5557's scoring tiers, which hold 10%, 50%, 70% and 100% of the tests. Each lies within the next.
/// The other formats take only the sizes.
const TIERS: [Tier; 4] = [
    Tier { tests: 2, cities: 100, queries: 300, base: 100, exponent: 1 },
    Tier { tests: 8, cities: 3000, queries: 3000, base: 3000, exponent: 1 },
    Tier { tests: 4, cities: 3000, queries: 3000, base: u64::MAX, exponent: u64::MAX },
    Tier { tests: 6, cities: u32::MAX, queries: u32::MAX, base: u64::MAX, exponent: u64::MAX },
];

/// The statement's sample, unless it is beyond the limits.
pub fn sample(rules: Rules) -> Option<Problem> {
    let format = rules.dialect.format;
    let reader = Reader::new(format.sample().as_bytes(), false);
    let sample = Parser::new(reader, Dialect { format, origin: 1 }, Some(rules.limits)).problem().ok()?;
    Some(Problem::new(rules.dialect, sample.successors, sample.queries.iter()))
}

pub fn scored_tests(rules: Rules, seed: u64) -> Vec<Recipe> {
    let mut random = Random::new(seed);
    let shapes = Shape::all_for(rules.dialect.format);
    // The last tests, which are the largest, get the first shapes, which are the hardest.
    let total: usize = TIERS.iter().map(|tier| tier.tests as usize).sum();
    let mut shapes = (0..total).rev().map(|from_end| shapes[from_end % shapes.len()]);
    let mut recipes = Vec::new();
    for (index, tier) in TIERS.iter().enumerate() {
        for (test, shape) in (1..=tier.tests).zip(&mut shapes) {
            let size = |most: u32| if index < 2 { most * test / tier.tests } else { most };
            let mut recipe = rules.recipe(shape, size(tier.cities), size(tier.queries), random.seed());
            if rules.dialect.format == Format::P5557 {
                let most = &mut recipe.range.most;
                (most.base, most.exponent) = (most.base.min(tier.base), most.exponent.min(tier.exponent));
                recipe.range.least.exponent |= u64::from(tier.exponent == 1);
            }
            recipe.steps = match shape {
                Shape::Cycle => StepChoice::Uniform,
                Shape::DeepTree => StepChoice::Near,
                _ => StepChoice::Mixed,
            };
            recipes.push(recipe);
        }
    }
    recipes
}
