//! The shapes of generated graphs.

use super::random::Random;
use crate::engine::City;
use crate::format::GraphClass;
use crate::kit::Choice;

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
}

/// How many chains [`Shape::Chains`] has.
const CHAINS: u32 = 40;

impl Choice for Shape {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Random, "random", "Each successor drawn on its own"),
        (Self::Cycle, "cycle", "One cycle through all cities"),
        (Self::Path, "path", "One chain that ends in a self-loop"),
        (Self::Rho, "rho", "A chain of half the cities that runs into a cycle of the rest"),
        (Self::DeepTree, "deep-tree", "One tall tree that branches all the way up"),
        (Self::ShortCycles, "short-cycles", "Many cycles of 1 to 60 cities"),
        (Self::Permutation, "permutation", "A random permutation: a few long cycles, no tails"),
        (Self::Star, "star", "Every city leads to the same one"),
        (Self::SelfLoops, "self-loops", "Every city leads to itself"),
        (Self::BinaryTree, "binary-tree", "One balanced binary tree"),
        (Self::Broom, "broom", "Half the cities lead to the far end of a chain of the rest"),
        (Self::Staircase, "staircase", "Chains of 1, 2, 3, ... cities, each leading to the top of the next"),
        (Self::Tadpoles, "tadpoles", "Many cycles of different lengths, each with a tail"),
        (Self::Sun, "sun", "A cycle of 7 in 10 cities, with trees all around it"),
        (Self::Hub, "hub", "Every city leads to the same one, and that leads to another"),
        (Self::Swaps, "swaps", "Pairs of cities that lead to each other"),
        (Self::Chains, "chains", "40 chains side by side that end in one city"),
    ];
}

/// How the cities are numbered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Shuffled,
    /// Along the walks.
    Ascending,
    /// Against them.
    Descending,
}

impl Order {
    /// The order that graphs of this class get when this one is asked for.
    pub fn within(self, class: GraphClass) -> Self {
        match class {
            GraphClass::Forward => Self::Ascending,
            GraphClass::Tree => Self::Descending,
            GraphClass::Any | GraphClass::Permutation | GraphClass::NoSelfLoops => self,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Shuffled => "shuffled",
            Self::Ascending => "ascending",
            Self::Descending => "descending",
        }
    }
}

impl Shape {
    pub fn all_for(class: GraphClass) -> Vec<Self> {
        Self::all().filter(|shape| shape.suits(class)).collect()
    }

    pub fn suits(self, class: GraphClass) -> bool {
        let (is_forest, is_permutation) = match self {
            Self::Random | Self::SelfLoops => (true, true),
            Self::Path
            | Self::DeepTree
            | Self::Star
            | Self::BinaryTree
            | Self::Broom
            | Self::Staircase
            | Self::Chains => (true, false),
            Self::Cycle | Self::ShortCycles | Self::Permutation | Self::Swaps => (false, true),
            Self::Rho | Self::Tadpoles | Self::Sun | Self::Hub => (false, false),
        };
        match class {
            GraphClass::Any => true,
            GraphClass::Permutation => is_permutation,
            GraphClass::NoSelfLoops => self != Self::SelfLoops,
            GraphClass::Forward => is_forest,
            GraphClass::Tree => is_forest && self != Self::SelfLoops,
        }
    }

    /// A graph of this class. A tree's root is its first city, and leads to itself.
    pub(super) fn graph(
        self,
        class: GraphClass,
        order: Order,
        cities: u32,
        random: &mut Random,
    ) -> Vec<City> {
        debug_assert!(self.suits(class));
        let mut successors = self.ascending(class, cities, random);
        if class == GraphClass::NoSelfLoops {
            remove_self_loops(&mut successors);
        }
        match order.within(class) {
            Order::Shuffled => relabel(&successors, &random.permutation(cities)),
            Order::Ascending => successors,
            Order::Descending => successors.iter().rev().map(|successor| cities - 1 - successor).collect(),
        }
    }

    /// A graph of at least one city, numbered along its walks.
    fn ascending(self, class: GraphClass, cities: u32, random: &mut Random) -> Vec<City> {
        let last = cities - 1;
        let each = |successor: &mut dyn FnMut(City) -> City| (0..cities).map(successor).collect();
        match self {
            Self::Random => match class {
                GraphClass::Any | GraphClass::NoSelfLoops => each(&mut |_| random.below(cities)),
                GraphClass::Permutation => random.permutation(cities),
                GraphClass::Forward => each(&mut |city| city + random.below(cities - city)),
                GraphClass::Tree => each(&mut |city| last - random.below((last - city).max(1))),
            },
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
            Self::Tadpoles => {
                let (longest, share) = (3 * cities.isqrt(), 2 + random.below(3));
                runs(
                    cities,
                    |_| 3 + random.below(longest),
                    |first, end| first + (end - first).div_ceil(share).min(end - first - 1),
                )
            }
            Self::Sun => {
                let on_trees = (u64::from(cities) * 3 / 10) as u32;
                each(&mut |city| match city {
                    _ if city == last => on_trees,
                    _ if city >= on_trees => city + 1,
                    _ if random.below(cities.isqrt()) == 0 => on_trees + random.below(cities - on_trees),
                    _ => last.min(city + 1 + random.below(3)),
                })
            }
            Self::Hub => each(&mut |city| if city < last { last } else { 0 }),
            Self::Swaps => each(&mut |city| last.min(city ^ 1)),
            Self::Chains => runs(cities, |_| cities.div_ceil(CHAINS), |_, _| last),
        }
    }
}

/// Those of these graphs that the class allows, each once.
pub(super) fn suitable(
    graphs: impl IntoIterator<Item = (Shape, Order)>,
    class: GraphClass,
) -> Vec<(Shape, Order)> {
    let mut suitable = Vec::new();
    for (shape, order) in graphs {
        let graph = (shape, order.within(class));
        if shape.suits(class) && !suitable.contains(&graph) {
            suitable.push(graph);
        }
    }
    suitable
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

/// Puts each city that leads to itself behind a neighbour, which keeps a permutation one.
fn remove_self_loops(successors: &mut [City]) {
    for city in 0..successors.len() {
        if successors[city] as usize == city {
            let neighbour = city.checked_sub(1).unwrap_or(1);
            let onward = std::mem::replace(&mut successors[neighbour], city as City);
            successors[city] = if onward as usize == city { neighbour as City } else { onward };
        }
    }
}

fn relabel(successors: &[City], labels: &[City]) -> Vec<City> {
    let mut relabelled = vec![0; successors.len()];
    for (&label, &successor) in labels.iter().zip(successors) {
        relabelled[label as usize] = labels[successor as usize];
    }
    relabelled
}
