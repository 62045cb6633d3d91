//! A format as a value, and the reading, writing and messages that follow from it.

mod fields;
pub mod fixpoint;
mod graph_class;
mod layout;
mod message;
mod notation;
pub mod p5557;
mod place;
pub mod plain;
mod problem;
mod question;
mod read;
mod recording;
#[cfg(test)]
mod tests;
mod write;

use std::sync::Arc;
use std::time::Duration;

pub use graph_class::{GraphClass, Violation};
pub use layout::{Layout, List, Name, Source};
pub use message::InputError;
pub use notation::LayoutError;
pub use problem::{Head, Problem, Query};
pub use question::Question;
pub use read::{Input, Manner};
pub use recording::Recording;

/// The formats that have names.
pub const NAMED: [fn() -> Format; 3] = [p5557::format, plain::format, fixpoint::format];

/// All that one kind of input has in common. The command line's options change its fields. Clones are cheap.
#[derive(Clone, Debug)]
pub struct Format {
    /// `None` for a layout that a user typed.
    pub name: Option<&'static str>,
    /// One line for the help.
    pub about: &'static str,
    pub layout: Arc<Layout>,
    /// The number of the first city.
    pub origin: u32,
    /// Whether a successor may be -1.
    pub has_roots: bool,
    /// What stands between the answers to two queries.
    pub answer_separator: u8,
    pub nouns: Nouns,
    pub sample: Option<Sample>,

    // The rest is what the judge allows. It binds only the tools that make and check inputs.
    pub graphs: GraphClass,
    pub limits: Limits,
    pub zeros: Zeros,
    /// The scoring tiers below full size, smallest first. Empty if the judge has none.
    pub tiers: &'static [Tier],
    pub time_limit: Duration,
    pub memory_limit: Option<u64>,
}

/// What the statement calls things.
#[derive(Clone, Copy, Debug)]
pub struct Nouns {
    pub city: &'static str,
    pub cities: &'static str,
    /// The letter for the number of cities.
    pub count: &'static str,
}

/// An input with cities numbered from 1, and its answers.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub input: &'static str,
    pub output: &'static str,
}

/// The judge also wants at least one query.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub least_cities: u32,
    pub cities: u32,
    pub queries: u32,
    /// The limit on t and on t1.
    pub steps: u64,
    /// The limit on t2.
    pub exponent: u64,
    pub least_weight: i64,
    pub weight: i64,
}

/// Whether t, t1 and t2 may be 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zeros {
    Refused,
    /// Valid, but not generated.
    Allowed,
    Generated,
}

/// Some of the scored tests, which keep within tighter limits.
#[derive(Clone, Copy, Debug)]
pub struct Tier {
    pub tests: usize,
    pub cities: u32,
    pub queries: u32,
    pub steps: u64,
    pub exponent: u64,
}

impl Limits {
    pub const USUAL: Self = Self {
        least_cities: 1,
        cities: 200_000,
        queries: 200_000,
        steps: 1_000_000_000,
        exponent: 1_000_000_000,
        least_weight: 1,
        weight: 1_000_000_000,
    };
}

impl Format {
    /// The format of a layout in the notation, with the usual limits and wording.
    pub fn typed(notation: &str) -> Result<Self, LayoutError> {
        let layout = notation::parse(notation)?;
        Ok(Self {
            name: None,
            about: "",
            origin: 1,
            has_roots: true,
            answer_separator: b'\n',
            nouns: Nouns { city: "city", cities: "cities", count: "n" },
            sample: None,
            graphs: if layout.has_list(List::Parents) { GraphClass::Tree } else { GraphClass::Any },
            limits: Limits::USUAL,
            zeros: Zeros::Refused,
            tiers: &[],
            time_limit: Duration::from_secs(2),
            memory_limit: None,
            layout: Arc::new(layout),
        })
    }

    /// The start of a judge's format, which has no roots.
    pub fn named(name: &'static str, notation: &str) -> Self {
        let typed = Self::typed(notation).expect("a named format has a valid layout");
        Self { name: Some(name), has_roots: false, ..typed }
    }

    /// The format with this name, or else with this layout.
    pub fn find(text: &str) -> Result<Self, LayoutError> {
        let named = NAMED.iter().map(|format| format()).find(|format| format.name == Some(text));
        named.map_or_else(|| Self::typed(text), Ok)
    }

    /// What [`Self::find`] takes.
    pub fn label(&self) -> &str {
        self.name.unwrap_or(&self.layout.notation)
    }

    /// Such as `n = 5, m = 3`.
    pub fn size(&self, cities: usize, queries: usize) -> String {
        let cities = format!("{} = {cities}", self.nouns.count);
        if self.layout.has_queries() { format!("{cities}, m = {queries}") } else { cities }
    }
}
