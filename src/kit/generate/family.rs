//! A shape, made to keep a problem's promises and numbered in some order.

use super::Shape;
use super::random::Random;
use crate::engine::{City, NONE};
use crate::format::{Promise, Promises};

/// What the promises leave of all graphs, as far as shapes care.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Any,
    Permutation,
    /// No city leads to a lower one.
    Forward,
    /// Every walk ends at one root.
    Tree,
    Forest,
    /// No city leads to another.
    Isolated,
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

impl Family {
    pub fn of(promises: Promises) -> Self {
        let is_permutation = promises.has(Promise::Permutation);
        match promises.has(Promise::Forward) {
            true if is_permutation || promises.has(Promise::ParentsFirst) => Self::Isolated,
            true => Self::Forward,
            false if is_permutation => Self::Permutation,
            false if !promises.forbid_cycles() => Self::Any,
            false if promises.allow_roots() => Self::Forest,
            false => Self::Tree,
        }
    }

    /// Whether any two cities can swap their numbers.
    pub fn has_free_numbers(promises: Promises) -> bool {
        ![Promise::Forward, Promise::ParentsFirst, Promise::Parents]
            .into_iter()
            .any(|promise| promises.has(promise))
    }
}

impl Order {
    pub const ALL: [Self; 3] = [Self::Shuffled, Self::Ascending, Self::Descending];

    /// The order that a graph with these promises gets when this one is asked for.
    pub fn within(self, promises: Promises) -> Self {
        match (
            promises.has(Promise::Forward),
            promises.has(Promise::ParentsFirst),
        ) {
            (true, _) => Self::Ascending,
            (false, true) => Self::Descending,
            (false, false) => self,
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

/// A root has [`NONE`].
pub fn graph(
    shape: Shape,
    order: Order,
    promises: Promises,
    cities: u32,
    random: &mut Random,
) -> Vec<City> {
    debug_assert!(shape.suits(promises));
    let mut successors = shape.ascending(Family::of(promises), cities, random);
    make_roots(&mut successors, promises, random);
    if promises.has(Promise::NoSelfLoops) {
        remove_self_loops(&mut successors);
    }
    let has_first_root = promises.has(Promise::Parents);
    match order.within(promises) {
        Order::Shuffled => {
            let mut numbers = random.permutation(cities);
            if has_first_root {
                let first = numbers
                    .iter()
                    .position(|&number| number == 0)
                    .expect("some city gets 0");
                numbers.swap(first, cities as usize - 1);
            }
            renumber(&successors, &numbers)
        }
        Order::Ascending if has_first_root && promises.has(Promise::Forward) => {
            successors[0] = NONE;
            successors
        }
        Order::Ascending if has_first_root => {
            renumber(&successors, &(1..cities).chain([0]).collect::<Vec<_>>())
        }
        Order::Ascending => successors,
        Order::Descending => successors
            .iter()
            .rev()
            .map(|&successor| {
                if successor == NONE {
                    NONE
                } else {
                    cities - 1 - successor
                }
            })
            .collect(),
    }
}

/// Where cycles are forbidden, every self-loop becomes a root. Where roots are only allowed, most
/// graphs get some.
fn make_roots(successors: &mut [City], promises: Promises, random: &mut Random) {
    let is_forced =
        promises.forbid_cycles() || promises.allow_roots() && promises.has(Promise::NoSelfLoops);
    let is_cut = !promises.forbid_cycles() && promises.allow_roots() && random.below(4) > 0;
    if !is_forced && !is_cut {
        return;
    }
    for (city, successor) in (0..).zip(&mut *successors) {
        if *successor == city && (is_forced || random.below(4) > 0) {
            *successor = NONE;
        }
    }
    if is_cut && !successors.contains(&NONE) {
        successors[random.below(successors.len() as u32) as usize] = NONE;
    }
}

/// Puts each city that leads to itself behind a neighbour, which keeps a permutation one.
fn remove_self_loops(successors: &mut [City]) {
    for city in 0..successors.len() {
        if successors[city] as usize == city {
            let neighbour = city.checked_sub(1).unwrap_or(1);
            let onward = std::mem::replace(&mut successors[neighbour], city as City);
            successors[city] = if onward as usize == city {
                neighbour as City
            } else {
                onward
            };
        }
    }
}

fn renumber(successors: &[City], numbers: &[City]) -> Vec<City> {
    let mut renumbered = vec![0; successors.len()];
    for (&number, &successor) in numbers.iter().zip(successors) {
        renumbered[number as usize] = numbers.get(successor as usize).copied().unwrap_or(NONE);
    }
    renumbered
}

/// Lets two cities swap their numbers.
pub fn swap_cities(successors: &mut [City], pair: [City; 2]) {
    successors.swap(pair[0] as usize, pair[1] as usize);
    successors
        .iter_mut()
        .for_each(|successor| *successor = swapped(*successor, pair));
}

pub fn swapped(city: City, [first, second]: [City; 2]) -> City {
    match city {
        _ if city == first => second,
        _ if city == second => first,
        _ => city,
    }
}
