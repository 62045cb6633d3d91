//! The one jump engine. It knows no text and no I/O. `docs/engine.md` draws each stage, and has a glossary.
//!
//! [`graph`] is its face. [`build`] splits the cities into *bushes* and a *trunk*, and gives each city an
//! [`anchor`] on the trunk, whose slots are grouped into [`zones`]. [`query`] answers questions from those, and
//! [`steps`] brings a count of any size down to 32 bits.

mod anchor;
mod build;
mod error;
mod graph;
mod query;
mod sieve;
mod steps;
mod zones;

pub use error::Error;
pub use graph::{Graph, Route};
pub use query::{Meeting, Weighted, jump_all};
pub use steps::{Natural, Power, StepCount, Steps};
#[cfg(feature = "cli")]
pub use {build::shares_for, query::StandIns, steps::Count};

/// A city's number, counted from 0.
pub type City = u32;

/// The most cities that a graph can have.
pub const MAX_CITIES: usize = i32::MAX as usize;

/// How many items one pass handles before the next pass takes them, while they are in the L1 cache.
const TILE: usize = 256;

/// How many items ahead a pass asks for the memory that it will need.
const LOOKAHEAD: usize = 24;
