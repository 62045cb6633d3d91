//! The one jump engine. It knows no text and no I/O. `docs/engine.md` draws each stage, and has a
//! glossary.
//!
//! [`graph`] is its face. [`build`] makes a [`skeleton`]: it splits the cities into *bushes* and a
//! *trunk*, and gives each city an [`anchor`] on the trunk, whose slots are grouped into [`zones`].
//! [`passes`] visit the cities in the order of their walks, to make the indexes from which
//! [`query`] answers. [`steps`] brings a count of any size down to 32 bits.

mod anchor;
mod build;
mod error;
mod graph;
mod one_way;
mod passes;
mod query;
mod roots;
mod sieve;
mod skeleton;
mod steps;
mod zones;

pub use error::Error;
pub use graph::Graph;
pub use query::{Meeting, Route, Weighted, jump_all};
pub use steps::{Power, StepCount, Steps};
#[cfg(feature = "cli")]
pub use {
    build::shares_for,
    query::{Extreme, MeetingPart, ShortWalks, StandIns, is_doubled},
    steps::Count,
};

/// A city's number, counted from 0.
pub type City = u32;

/// The most cities that a graph can have.
pub const MAX_CITIES: usize = i32::MAX as usize;

/// In a column of cities or counts, stands for one that does not exist, such as the successor of a
/// root.
pub const NONE: u32 = u32::MAX;

/// How many items one pass handles before the next pass takes them, while they are in the L1 cache.
const TILE: usize = 256;

/// How many items ahead a pass asks for the memory that it will need.
const LOOKAHEAD: usize = 24;
