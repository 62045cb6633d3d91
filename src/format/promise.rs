//! What a statement promises about its graph. Each promise is tested here, and nowhere else.

use super::{Choice, Problem};
use crate::engine::{City, NONE};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Promise {
    Permutation,
    NoSelfLoops,
    Forward,
    ParentsFirst,
    /// There may be roots. Without it, there is none but the first city of a list of parents.
    Roots,
    Forest,
    /// The first city is a root, and there is no cycle. A list of parents makes this promise
    /// itself.
    Parents,
}

impl Choice for Promise {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (
            Self::Permutation,
            "permutation",
            "No two cities have the same successor",
        ),
        (
            Self::NoSelfLoops,
            "no-self-loops",
            "No city leads to itself",
        ),
        (
            Self::Forward,
            "forward",
            "No city leads to a lower-numbered one",
        ),
        (
            Self::ParentsFirst,
            "parents-first",
            "A parent's number is below its child's",
        ),
        (Self::Roots, "roots", "There may be roots"),
        (Self::Forest, "forest", "There are roots, and no cycle"),
    ];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Promises(u8);

/// How a city's successor breaks a promise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Breach {
    pub city: City,
    successor: City,
    kind: BreachKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum BreachKind {
    Root,
    SharedWith(City),
    SelfLoop,
    Backward,
    LateParent,
    Cycle,
}

impl Promises {
    pub const NONE: Self = Self(0);

    pub const fn with(self, promise: Promise) -> Self {
        Self(self.0 | 1 << promise as u8)
    }

    pub const fn without(self, promise: Promise) -> Self {
        Self(self.0 & !(1 << promise as u8))
    }

    pub const fn has(self, promise: Promise) -> bool {
        self.0 >> promise as u8 & 1 == 1
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether any city may be a root.
    pub fn allow_roots(self) -> bool {
        (self.has(Promise::Roots) || self.has(Promise::Forest)) && !self.has(Promise::Permutation)
    }

    /// Whether every walk ends at a root.
    pub fn forbid_cycles(self) -> bool {
        let is_upward = self.has(Promise::Forward) && self.has(Promise::NoSelfLoops);
        self.has(Promise::Forest)
            || self.has(Promise::Parents)
            || self.has(Promise::ParentsFirst)
            || is_upward
    }

    /// Whether every graph that keeps these keeps the others too.
    pub fn imply(self, others: Self) -> bool {
        let keeps_each = Promise::all().all(|promise| match promise {
            _ if !others.has(promise) => true,
            Promise::Roots => true,
            Promise::Forest => self.forbid_cycles(),
            _ => self.has(promise),
        });
        keeps_each && (others.allow_roots() || !self.allow_roots())
    }

    /// Why no graph keeps them all, if that is so.
    pub fn contradiction(self) -> Option<&'static str> {
        let has_parents = self.has(Promise::Parents);
        match (self.has(Promise::Permutation), self.forbid_cycles()) {
            (true, _) if has_parents => {
                Some("with `p` the graph is a tree, so it cannot be a permutation")
            }
            (true, true) => Some("a permutation has a cycle, which the other promises forbid"),
            _ if has_parents && self.has(Promise::Forward) && !self.allow_roots() => {
                Some("with `p` the graph is a tree, so it cannot only move forward")
            }
            (false, true) if !has_parents && !self.allow_roots() => Some(
                "these promises leave one city no successor; add `forest`, so that it can be a root",
            ),
            _ => None,
        }
    }

    /// The fewest cities of a graph that keeps them.
    pub fn least_cities(self) -> u32 {
        let has_root = self.allow_roots() || self.has(Promise::Parents);
        if self.has(Promise::NoSelfLoops) && !has_root {
            2
        } else {
            1
        }
    }

    /// The first city that breaks the first broken promise.
    pub fn breach(self, successors: &[City]) -> Option<Breach> {
        let first_checked = City::from(self.has(Promise::Parents));
        let tests = [
            (!self.allow_roots(), BreachKind::Root),
            (self.has(Promise::NoSelfLoops), BreachKind::SelfLoop),
            (self.has(Promise::Forward), BreachKind::Backward),
            (self.has(Promise::ParentsFirst), BreachKind::LateParent),
        ];
        for (_, kind) in tests.into_iter().filter(|&(applies, _)| applies) {
            let mut cities = (0..).zip(successors).skip(first_checked as usize);
            if let Some((city, &successor)) =
                cities.find(|&(city, &successor)| kind.is_shown_by(city, successor))
            {
                return Some(Breach {
                    city,
                    successor,
                    kind,
                });
            }
        }
        let (city, kind) = match (self.has(Promise::Permutation), self.forbid_cycles()) {
            (true, _) => first_shared(successors)?,
            (false, true) => (first_without_root(successors)?, BreachKind::Cycle),
            (false, false) => return None,
        };
        Some(Breach {
            city,
            successor: successors[city as usize],
            kind,
        })
    }

    /// Such as `permutation, no-self-loops`.
    pub fn names(self) -> String {
        let names: Vec<&str> = Promise::all()
            .filter(|&promise| self.has(promise))
            .map(Promise::name)
            .collect();
        names.join(", ")
    }
}

impl BreachKind {
    /// For the kinds that one city shows by itself.
    fn is_shown_by(self, city: City, successor: City) -> bool {
        match self {
            Self::Root => successor == NONE,
            Self::SelfLoop => successor == city,
            Self::Backward => successor < city,
            Self::LateParent => successor >= city && successor != NONE,
            Self::SharedWith(_) | Self::Cycle => unreachable!("that takes more than one city"),
        }
    }
}

impl Breach {
    pub fn describe(self, problem: &Problem) -> String {
        let noun = problem.nouns.city;
        let city = self.city + problem.origin;
        let successor = self.successor.wrapping_add(problem.origin);
        match self.kind {
            BreachKind::Root => format!("expected no roots, but {noun} {city} is one"),
            BreachKind::SelfLoop => {
                format!("expected no self-loops, but {noun} {city} leads to itself")
            }
            BreachKind::Backward => format!(
                "expected the successor of {noun} {city} to be at least {city}, but found `{successor}`"
            ),
            BreachKind::LateParent => {
                format!("expected parents to come first, but {noun} {city} leads to {successor}")
            }
            BreachKind::SharedWith(other) => {
                let other = other + problem.origin;
                format!(
                    "expected a permutation, but {noun} {city} leads to {successor}, as {noun} {other} does"
                )
            }
            BreachKind::Cycle if problem.limits.promises.allow_roots() => {
                format!("expected a forest, but {noun} {city} leads to a cycle, not to a root")
            }
            BreachKind::Cycle => {
                format!("expected a tree, but {noun} {city} leads to a cycle, not to the root")
            }
        }
    }
}

/// There must be no root.
fn first_shared(successors: &[City]) -> Option<(City, BreachKind)> {
    let mut predecessors = vec![NONE; successors.len()];
    (0..).zip(successors).find_map(|(city, &successor)| {
        let earlier = std::mem::replace(&mut predecessors[successor as usize], city);
        (earlier != NONE).then_some((city, BreachKind::SharedWith(earlier)))
    })
}

fn first_without_root(successors: &[City]) -> Option<City> {
    // A walk that meets an earlier one reaches a root as that did. One that meets itself has a
    // cycle.
    let mut first_visitors = vec![NONE; successors.len()];
    (0..successors.len() as City).find(|&start| {
        let mut city = start;
        while city != NONE && first_visitors[city as usize] == NONE {
            first_visitors[city as usize] = start;
            city = successors[city as usize];
        }
        city != NONE && first_visitors[city as usize] == start
    })
}
