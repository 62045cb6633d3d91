//! What a judge allows. It binds only the tools that make and check inputs.

use std::fmt;

use super::{Choice, Promises};
use crate::engine::City;
use crate::number::Natural;
use crate::question::Role;

/// A judge also wants at least one query in every case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    pub least_cities: u32,
    pub cities: u32,
    /// The most cities in a whole file. `None` means as many as in one case.
    pub total_cities: Option<u32>,
    /// The most queries in a whole file.
    pub queries: u32,
    pub cases: u32,
    /// The limit on t and on t1.
    pub steps: StepLimit,
    /// The limit on t2. `None` means that on t.
    pub exponent: Option<StepLimit>,
    pub zeros: Zeros,
    pub least_weight: i64,
    pub weight: i64,
    pub promises: Promises,
    pub pairs: Pairs,
}

/// At least one of the two holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StepLimit {
    pub most: Option<Natural>,
    /// Whether the limit is the case's number of cities.
    pub is_within_cities: bool,
}

/// Whether t, t1 and t2 may be 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Zeros {
    Refused,
    /// Valid, but not generated.
    Allowed,
    Generated,
}

/// How a query's two cities relate. Each choice includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pairs {
    Any,
    Distinct,
    Ascending,
}

impl Choice for Pairs {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Any, "any", "No promise"),
        (Self::Distinct, "distinct", "S differs from E"),
        (Self::Ascending, "ascending", "S is below E"),
    ];
}

impl Pairs {
    #[inline]
    pub fn admit(self, start: City, goal: City) -> bool {
        match self {
            Self::Any => true,
            Self::Distinct => start != goal,
            Self::Ascending => start < goal,
        }
    }
}

impl StepLimit {
    pub const fn up_to(most: u64) -> Self {
        Self {
            most: Some(Natural::Small(most)),
            is_within_cities: false,
        }
    }

    /// The limit in a case with so many cities.
    pub fn most_for(&self, cities: usize) -> Natural {
        let own = self
            .is_within_cities
            .then_some(Natural::Small(cities as u64));
        own.into_iter()
            .chain(self.most.clone())
            .min()
            .expect("a limit has a bound")
    }

    /// The limit that keeps both.
    pub fn and(&self, other: &Self) -> Self {
        Self {
            most: self.most.iter().chain(&other.most).min().cloned(),
            is_within_cities: self.is_within_cities || other.is_within_cities,
        }
    }
}

impl fmt::Display for StepLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.most, self.is_within_cities) {
            (Some(most), false) => f.write_str(&most.in_short()),
            (Some(most), true) => write!(f, "the lesser of n and {}", most.in_short()),
            (None, _) => f.write_str("n"),
        }
    }
}

impl Limits {
    pub const USUAL: Self = Self {
        least_cities: 1,
        cities: 200_000,
        total_cities: None,
        queries: 200_000,
        cases: 10_000,
        steps: StepLimit::up_to(1_000_000_000),
        exponent: None,
        zeros: Zeros::Refused,
        least_weight: 1,
        weight: 1_000_000_000,
        promises: Promises::NONE,
        pairs: Pairs::Any,
    };

    pub fn most_total_cities(&self) -> u32 {
        self.total_cities.unwrap_or(self.cities)
    }

    /// The most cities in one case.
    pub fn most_cities(&self) -> u32 {
        self.cities.min(self.most_total_cities())
    }

    /// The limit on a base or on an exponent.
    pub fn on_steps(&self, role: Role) -> &StepLimit {
        self.exponent
            .as_ref()
            .filter(|_| role == Role::Exponent)
            .unwrap_or(&self.steps)
    }

    /// The limits that keep both.
    pub fn and(&self, other: &Self) -> Self {
        Self {
            least_cities: self.least_cities.max(other.least_cities),
            cities: self.cities.min(other.cities),
            total_cities: Some(self.most_total_cities().min(other.most_total_cities())),
            queries: self.queries.min(other.queries),
            cases: self.cases.min(other.cases),
            steps: self.steps.and(&other.steps),
            exponent: Some(
                self.on_steps(Role::Exponent)
                    .and(other.on_steps(Role::Exponent)),
            ),
            zeros: self.zeros.min(other.zeros),
            least_weight: self.least_weight.max(other.least_weight),
            weight: self.weight.min(other.weight),
            promises: self.promises.and(other.promises),
            pairs: self.pairs.max(other.pairs),
        }
    }

    /// Whether these allow all that the others do.
    pub fn cover(&self, other: &Self) -> bool {
        self.and(other) == other.and(other)
    }
}
