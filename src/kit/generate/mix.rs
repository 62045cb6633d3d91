//! How an input's cities are shared among its cases.

use super::random::Random;
use super::{Aim, Order, Recipe, Shape};
use crate::format::{Choice, Problem};

const MOST_OF_A_FEW: u32 = 6;
/// How many small cases follow a large one.
const FOLLOWERS: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mix {
    One,
    /// So many cases, each of the recipe's shape and size.
    Equal(u32),
    /// Of any sizes up to the recipe's.
    Few,
    Most,
    LargeThenSmall,
    /// As many of the recipe's size as fit.
    Heaviest,
}

impl Choice for Mix {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::One, "one case", ""),
        (Self::Few, "a few cases", ""),
        (Self::Most, "the most cases", ""),
        (Self::LargeThenSmall, "small cases after a large one", ""),
        (Self::Heaviest, "the most large cases", ""),
    ];
}

/// The first case has the recipe's own choices. In a planned input, the others vary.
pub fn recipes_of_cases(recipe: &Recipe, problem: &Problem) -> Vec<Recipe> {
    let mut random = Random::new(!recipe.seed);
    let sizes = match recipe.mix {
        Mix::One => return vec![*recipe],
        Mix::Equal(count) => {
            return (0..count)
                .map(|_| Recipe {
                    seed: random.seed(),
                    ..*recipe
                })
                .collect();
        }
        _ => sizes_of_cases(recipe, problem, &mut random),
    };
    let shapes = Shape::all_for(problem.limits.promises);
    let aims: Vec<Aim> = Aim::all().chain([Aim::CycleLength; 3]).collect();
    let queries = share_queries(recipe, problem, &sizes);
    let mut recipes = Vec::with_capacity(sizes.len());
    for (cities, queries) in sizes.into_iter().zip(queries) {
        let mut case = Recipe {
            cities,
            queries,
            seed: random.seed(),
            ..*recipe
        };
        if !recipes.is_empty() {
            case.shape = random.pick(&shapes);
            case.order = random.pick(&Order::ALL);
            case.aim = Some(random.pick(&aims));
        }
        recipes.push(case);
    }
    recipes
}

fn sizes_of_cases(recipe: &Recipe, problem: &Problem, random: &mut Random) -> Vec<u32> {
    let least = problem.least_cities();
    let is_full_size = recipe.cities == problem.limits.most_cities();
    let own_total = if is_full_size {
        u32::MAX
    } else {
        recipe.cities.saturating_mul(MOST_OF_A_FEW)
    };
    let total = problem.limits.most_total_cities().min(own_total);
    let wanted = match recipe.mix {
        Mix::Few => 2 + random.below(MOST_OF_A_FEW - 1),
        Mix::LargeThenSmall => 1 + FOLLOWERS.min(recipe.cities),
        Mix::Heaviest => total.div_ceil(recipe.cities).max(2),
        Mix::One | Mix::Equal(_) | Mix::Most => u32::MAX,
    };
    let count = wanted.min(problem.most_cases()).min(total / least);
    let mut left = total;
    let size_of = |index: u32| {
        let average = left / (count - index);
        let size = match recipe.mix {
            Mix::Few => random.between(least.into(), recipe.cities.min(average).into()) as u32,
            Mix::LargeThenSmall if index == 0 => recipe.cities.min(total - total / 8),
            Mix::LargeThenSmall => least + random.below(average.min(2 * FOLLOWERS)),
            Mix::Most if index + 1 < count => least + random.below(2 * (average - least) + 1),
            _ => average,
        };
        let size = size
            .min(recipe.cities)
            .min(left - least * (count - index - 1))
            .max(least);
        left -= size;
        size
    };
    (0..count).map(size_of).collect()
}

/// Each case gets one query, and a share of the rest by its size.
fn share_queries(recipe: &Recipe, problem: &Problem, sizes: &[u32]) -> Vec<u32> {
    let spare = u64::from(recipe.queries).saturating_sub(sizes.len() as u64);
    let all_cities: u64 = sizes.iter().map(|&cities| u64::from(cities)).sum();
    let first = u32::from(problem.layout.has_queries());
    let mut shares: Vec<u32> = sizes
        .iter()
        .map(|&cities| first + (spare * u64::from(cities) / all_cities) as u32)
        .collect();
    shares[0] += recipe.queries.saturating_sub(shares.iter().sum());
    shares
}
