//! The shapes of generated graphs.

use clap::ValueEnum;

use super::random::Random;
use crate::engine::City;
use crate::format::Format;

/// Suites and stress runs go through the shapes in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Shape {
    /// Each successor drawn on its own
    Random,
    /// One cycle through all cities
    Cycle,
    /// One chain that ends in a self-loop
    Path,
    /// A chain of half the cities that runs into a cycle of the rest
    Rho,
    /// One tall tree that branches all the way up
    DeepTree,
    /// Many cycles of 1 to 60 cities
    ShortCycles,
    /// A random permutation: a few long cycles, no tails
    Permutation,
    /// Every city leads to the same one
    Star,
    /// Every city leads to itself
    SelfLoops,
    /// One balanced binary tree
    BinaryTree,
    /// Half the cities lead to the far end of a chain of the rest
    Broom,
    /// Chains of 1, 2, 3, ... cities, each leading to the top of the next
    Staircase,
}

impl Shape {
    /// The shapes that the format's judge allows.
    pub fn all_for(format: Format) -> Vec<Self> {
        let needs_cycles =
            |shape: &Self| matches!(shape, Self::Cycle | Self::Rho | Self::ShortCycles | Self::Permutation);
        Self::value_variants()
            .iter()
            .copied()
            .filter(|shape| format != Format::Fixpoint || !needs_cycles(shape))
            .collect()
    }

    /// A graph of at least one city, numbered along its walks. For `fixpoint`, no city leads to a lower one.
    pub fn successors(self, format: Format, cities: u32, random: &mut Random) -> Vec<City> {
        let last = cities - 1;
        let each = |successor: &mut dyn FnMut(City) -> City| (0..cities).map(successor).collect();
        match self {
            Self::Random if format == Format::Fixpoint => {
                each(&mut |city| city + random.below(cities - city))
            }
            Self::Random => each(&mut |_| random.below(cities)),
            Self::Cycle => each(&mut |city| (city + 1) % cities),
            Self::Path => each(&mut |city| last.min(city + 1)),
            Self::Rho => each(&mut |city| if city < last { city + 1 } else { cities / 2 }),
            Self::DeepTree => each(&mut |city| last.min(city + 1 + random.below(cities.div_ceil(3).min(8)))),
            Self::ShortCycles => {
                let longest = (cities.isqrt() + 1).min(60);
                runs(cities, |_| 1 + random.below(longest), |first, _| first)
            }
            Self::Permutation => random.permutation(cities),
            Self::Star => each(&mut |_| last),
            Self::SelfLoops => each(&mut |city| city),
            Self::BinaryTree => each(&mut |city| last - (last - city).saturating_sub(1) / 2),
            Self::Broom => each(&mut |city| last.min(city + 1).max(cities / 2)),
            Self::Staircase => runs(cities, |index| index + 1, |first, end| last.min(2 * end - first)),
        }
    }
}

/// Cuts the cities into chains. `length` is given a chain's index, and `exit` its range of cities.
fn runs(cities: u32, mut length: impl FnMut(u32) -> u32, exit: impl Fn(City, City) -> City) -> Vec<City> {
    let mut successors = Vec::with_capacity(cities as usize);
    for index in 0.. {
        let first = successors.len() as City;
        if first == cities {
            break;
        }
        let end = cities.min(first + length(index));
        successors.extend((first + 1..end).chain([exit(first, end)]));
    }
    successors
}
