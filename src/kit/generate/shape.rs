//! The shapes of generated graphs.

use super::Order;
use super::family::Family;
use super::random::Random;
use crate::engine::City;
use crate::format::{Choice, Promise, Promises};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Random,
    Cycle,
    Path,
    Rho,
    DeepTree,
    ShortCycles,
    Permutation,
    Star,
    SelfLoops,
    BinaryTree,
    Broom,
    Staircase,
    Tadpoles,
    Sun,
    Hub,
    Swaps,
    Chains,
    TwoArms,
    LongArm,
    Primes,
    Grid,
    Forest,
    Comb,
}

/// How many chains [`Shape::Chains`] has.
const CHAINS: u32 = 40;

impl Choice for Shape {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Random, "random", "Each successor drawn on its own"),
        (Self::Cycle, "cycle", "One cycle through all cities"),
        (Self::Path, "path", "One chain that ends in a self-loop"),
        (
            Self::Rho,
            "rho",
            "A chain of half the cities that runs into a cycle of the rest",
        ),
        (
            Self::DeepTree,
            "deep-tree",
            "One tall tree that branches all the way up",
        ),
        (
            Self::ShortCycles,
            "short-cycles",
            "Many cycles of 1 to 60 cities",
        ),
        (
            Self::Permutation,
            "permutation",
            "A random permutation: a few long cycles, no tails",
        ),
        (Self::Star, "star", "Every city leads to the same one"),
        (Self::SelfLoops, "self-loops", "Every city leads to itself"),
        (Self::BinaryTree, "binary-tree", "One balanced binary tree"),
        (
            Self::Broom,
            "broom",
            "Half the cities lead to the far end of a chain of the rest",
        ),
        (
            Self::Staircase,
            "staircase",
            "Chains of 1, 2, 3, ... cities, each leading to the top of the next",
        ),
        (
            Self::Tadpoles,
            "tadpoles",
            "Many cycles of different lengths, each with a tail",
        ),
        (
            Self::Sun,
            "sun",
            "A cycle of 7 in 10 cities, with trees all around it",
        ),
        (
            Self::Hub,
            "hub",
            "Every city leads to the same one, and that leads to another",
        ),
        (
            Self::Swaps,
            "swaps",
            "Pairs of cities that lead to each other",
        ),
        (
            Self::Chains,
            "chains",
            "40 chains side by side that end in one city",
        ),
        (
            Self::TwoArms,
            "two-arms",
            "Two chains of half the cities each that end in one city",
        ),
        (
            Self::LongArm,
            "long-arm",
            "One chain of nearly all cities, with a short branch near its end",
        ),
        (
            Self::Primes,
            "primes",
            "Cycles of 2, 3, 5, 7, ... cities, for as many primes as fit",
        ),
        (
            Self::Grid,
            "grid",
            "Chains side by side, four times as many as each is long",
        ),
        (Self::Forest, "forest", "Many trees of different sizes"),
        (
            Self::Comb,
            "comb",
            "A chain of half the cities, with one more leading to each",
        ),
    ];
}

impl Shape {
    pub fn all_for(promises: Promises) -> Vec<Self> {
        Self::all().filter(|shape| shape.suits(promises)).collect()
    }

    pub fn suits(self, promises: Promises) -> bool {
        let families: &[Family] = match self {
            Self::Random => return true,
            Self::SelfLoops if promises.has(Promise::NoSelfLoops) && !promises.allow_roots() => &[],
            Self::SelfLoops => &[
                Family::Any,
                Family::Permutation,
                Family::Forward,
                Family::Forest,
                Family::Isolated,
            ],
            Self::Forest => &[Family::Any, Family::Forward, Family::Forest],
            Self::Path
            | Self::DeepTree
            | Self::Star
            | Self::BinaryTree
            | Self::Broom
            | Self::Staircase
            | Self::Chains
            | Self::TwoArms
            | Self::LongArm
            | Self::Grid
            | Self::Comb => &[Family::Any, Family::Forward, Family::Forest, Family::Tree],
            Self::Cycle | Self::ShortCycles | Self::Permutation | Self::Swaps | Self::Primes => {
                &[Family::Any, Family::Permutation]
            }
            Self::Rho | Self::Tadpoles | Self::Sun | Self::Hub => &[Family::Any],
        };
        families.contains(&Family::of(promises))
    }

    /// Whether it is made for queries between its far ends.
    pub fn has_far_ends(self) -> bool {
        matches!(
            self,
            Self::TwoArms | Self::LongArm | Self::Grid | Self::Forest | Self::Comb
        )
    }

    /// A graph of at least one city, numbered along its walks. A tree ends in the last city, which
    /// leads to itself.
    pub(super) fn ascending(self, family: Family, cities: u32, random: &mut Random) -> Vec<City> {
        let last = cities - 1;
        let each = |successor: &mut dyn FnMut(City) -> City| (0..cities).map(successor).collect();
        match self {
            Self::Random => random_graph(family, cities, random),
            Self::Cycle => each(&mut |city| (city + 1) % cities),
            Self::Path => each(&mut |city| last.min(city + 1)),
            Self::Rho => each(&mut |city| if city < last { city + 1 } else { cities / 2 }),
            Self::DeepTree => {
                each(&mut |city| last.min(city + 1 + random.below(cities.div_ceil(3).min(8))))
            }
            Self::ShortCycles => {
                let longest = (cities.isqrt() + 1).min(60);
                runs(cities, |_| 1 + random.below(longest), |first, _| first)
            }
            Self::Permutation => random.permutation(cities),
            Self::Star => each(&mut |_| last),
            Self::SelfLoops => each(&mut |city| city),
            Self::BinaryTree => each(&mut |city| last - (last - city).saturating_sub(1) / 2),
            Self::Broom => each(&mut |city| last.min(city + 1).max(cities / 2)),
            Self::Staircase => runs(
                cities,
                |index| index + 1,
                |first, end| last.min(2 * end - first),
            ),
            Self::Tadpoles => tadpoles(cities, random),
            Self::Sun => sun(cities, random),
            Self::Hub => each(&mut |city| if city < last { last } else { 0 }),
            Self::Swaps => each(&mut |city| last.min(city ^ 1)),
            Self::Chains => runs(cities, |_| cities.div_ceil(CHAINS), |_, _| last),
            Self::TwoArms => each(&mut |city| {
                if city + 1 == last / 2 {
                    last
                } else {
                    last.min(city + 1)
                }
            }),
            Self::LongArm => each(&mut |city| {
                if city == 0 && last > 2 {
                    last - 1
                } else {
                    last.min(city + 1)
                }
            }),
            Self::Primes => {
                let mut primes = (2..)
                    .filter(|&number: &u32| (2..=number.isqrt()).all(|factor| number % factor > 0));
                runs(
                    cities,
                    |_| primes.next().expect("the primes do not end"),
                    |first, _| first,
                )
            }
            Self::Grid => each(&mut |city| last.min(city + 2 * cities.isqrt())),
            Self::Forest => forest(cities, random),
            Self::Comb => each(&mut |city| {
                last.min(if city < cities / 2 {
                    city + cities / 2
                } else {
                    city + 1
                })
            }),
        }
    }
}

fn random_graph(family: Family, cities: u32, random: &mut Random) -> Vec<City> {
    if family == Family::Permutation {
        return random.permutation(cities);
    }
    let last = cities - 1;
    let successor = |city: City| match family {
        Family::Any | Family::Permutation => random.below(cities),
        Family::Forward | Family::Forest => city + random.below(cities - city),
        Family::Tree => last - random.below((last - city).max(1)),
        Family::Isolated => city,
    };
    (0..cities).map(successor).collect()
}

fn tadpoles(cities: u32, random: &mut Random) -> Vec<City> {
    let longest = 3 * cities.isqrt();
    let share = 2 + random.below(3);
    let entry = |first: City, end: City| first + (end - first).div_ceil(share).min(end - first - 1);
    runs(cities, |_| 3 + random.below(longest), entry)
}

fn sun(cities: u32, random: &mut Random) -> Vec<City> {
    let last = cities - 1;
    let on_trees = (u64::from(cities) * 3 / 10) as u32;
    let successor = |city: City| match city {
        _ if city == last => on_trees,
        _ if city >= on_trees => city + 1,
        _ if random.below(cities.isqrt()) == 0 => on_trees + random.below(cities - on_trees),
        _ => last.min(city + 1 + random.below(3)),
    };
    (0..cities).map(successor).collect()
}

/// Each tree takes up to half of the cities that are left, and is bushy or tall by chance.
fn forest(cities: u32, random: &mut Random) -> Vec<City> {
    let mut successors = Vec::with_capacity(cities as usize);
    while successors.len() < cities as usize {
        let first = successors.len() as City;
        let root = first + random.below((cities - first).div_ceil(2));
        let reach = random.pick(&[2, 8, cities]);
        successors
            .extend((first..root).map(|city| city + 1 + random.below(reach.min(root - city))));
        successors.push(root);
    }
    successors
}

/// Those of these graphs that keep the promises, each once.
pub(super) fn suitable(
    graphs: impl IntoIterator<Item = (Shape, Order)>,
    promises: Promises,
) -> Vec<(Shape, Order)> {
    let mut suitable = Vec::new();
    for (shape, order) in graphs {
        let graph = (shape, order.within(promises));
        if shape.suits(promises) && !suitable.contains(&graph) {
            suitable.push(graph);
        }
    }
    suitable
}

/// Cuts the cities into chains. `length` is given a chain's index, and `exit` its range of cities.
fn runs(
    cities: u32,
    mut length: impl FnMut(u32) -> u32,
    exit: impl Fn(City, City) -> City,
) -> Vec<City> {
    let mut successors = Vec::with_capacity(cities as usize);
    let mut index = 0;
    while successors.len() < cities as usize {
        let first = successors.len() as City;
        let end = cities.min(first + length(index));
        successors.extend((first + 1..end).chain([exit(first, end)]));
        index += 1;
    }
    successors
}
