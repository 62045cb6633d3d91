//! What a statement promises about its graph.

use crate::engine::City;
use crate::text::ROOT;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GraphClass {
    Any,
    Permutation,
    NoSelfLoops,
    /// No city leads to a lower-numbered one.
    Forward,
    /// Every walk ends at the first city, which is the only root.
    Tree,
}

/// How a city's successor breaks a promise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Violation {
    SharedWith(City),
    SelfLoop,
    Backward,
    NeverReachesRoot,
}

impl GraphClass {
    /// The first city that breaks the promise. Only a tree's first city may be a root.
    pub fn violation(self, successors: &[City]) -> Option<(City, Violation)> {
        let first = |is_wrong: fn(City, City) -> bool| {
            (0..).zip(successors).find(|&(city, &successor)| is_wrong(city, successor)).map(|(city, _)| city)
        };
        match self {
            Self::Any => None,
            Self::Permutation => first_shared(successors),
            Self::NoSelfLoops => Some((first(|city, successor| successor == city)?, Violation::SelfLoop)),
            Self::Forward => Some((first(|city, successor| successor < city)?, Violation::Backward)),
            Self::Tree => Some((first_without_root(successors)?, Violation::NeverReachesRoot)),
        }
    }
}

fn first_shared(successors: &[City]) -> Option<(City, Violation)> {
    let mut predecessors = vec![None; successors.len()];
    (0..).zip(successors).find_map(|(city, &successor)| {
        let earlier = predecessors[successor as usize].replace(city)?;
        Some((city, Violation::SharedWith(earlier)))
    })
}

fn first_without_root(successors: &[City]) -> Option<City> {
    // A walk that meets an earlier one reaches the root as that did. One that meets itself has a cycle.
    let mut first_visitors = vec![None; successors.len()];
    (0..successors.len() as City).find(|&start| {
        let mut city = start;
        while city != ROOT && first_visitors[city as usize].is_none() {
            first_visitors[city as usize] = Some(start);
            city = successors[city as usize];
        }
        city != ROOT && first_visitors[city as usize] == Some(start)
    })
}
