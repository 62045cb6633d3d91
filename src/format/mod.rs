//! The three formats: the order of their numbers, and each judge's limits.

mod answers;
mod layout;
mod message;
mod parser;
mod problem;

use std::fmt;

pub use answers::{write_cities, write_ends};
pub use message::InputError;
pub use parser::Parser;
pub use problem::{Problem, Queries};

use crate::engine::Power;

/// The number of steps that `fixpoint` takes.
pub const GOOGOL: Power = Power { base: 10, exponent: 100 };

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// n / successors / m / m lines `S t1 t2`
    P5557,
    /// `n m` / successors / m lines `S t`
    Plain,
    /// N / successors
    Fixpoint,
}

/// The largest values that a judge allows. It also wants at least one city and one query.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub cities: u32,
    pub queries: u32,
    /// The limit on each of t, t1 and t2.
    pub steps: u64,
}

/// A format, and the number of its first city.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    pub format: Format,
    pub origin: u32,
}

impl Format {
    pub const ALL: [Self; 3] = [Self::P5557, Self::Plain, Self::Fixpoint];

    /// The limits of Luogu P5557, CSES 1750 and AtCoder ABC445 C.
    pub fn limits(self) -> Limits {
        match self {
            Self::P5557 => Limits { cities: 400_000, queries: 300_000, steps: 1_000_000_000 },
            Self::Plain => Limits { cities: 200_000, queries: 200_000, steps: 1_000_000_000 },
            Self::Fixpoint => Limits { cities: 500_000, queries: 0, steps: 0 },
        }
    }

    pub fn sample(self) -> &'static str {
        match self {
            Self::P5557 => include_str!("../../fixtures/p5557/sample.in"),
            Self::Plain => include_str!("../../fixtures/plain/sample.in"),
            Self::Fixpoint => include_str!("../../fixtures/fixpoint/sample.in"),
        }
    }

    /// The names of the numbers in a query, in order.
    pub fn query_fields(self) -> &'static [&'static str] {
        match self {
            Self::P5557 => &["the start", "the base t1", "the exponent t2"],
            Self::Plain => &["the start", "the step count"],
            Self::Fixpoint => &[],
        }
    }

    /// What stands between two answers.
    pub fn answer_separator(self) -> u8 {
        if self == Self::Fixpoint { b' ' } else { b'\n' }
    }

    /// What the problem's statement calls a city.
    pub fn noun(self) -> &'static str {
        if self == Self::Fixpoint { "cell" } else { "city" }
    }

    pub fn plural_noun(self) -> &'static str {
        if self == Self::Fixpoint { "cells" } else { "cities" }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::P5557 => "p5557",
            Self::Plain => "plain",
            Self::Fixpoint => "fixpoint",
        })
    }
}
