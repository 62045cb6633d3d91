//! The jump engine: graphs, step counts and modular powers. No text layout and no I/O.
//!
//! Building a [`Graph`] splits its cities in two. [`peel`] strips the *bushes*, leaf by leaf, while
//! there are many leaves. What remains is the *trunk*: the cycles and a few long tails, which
//! [`walkers`] traverse and [`trunk`] lays out in walking order, so that a jump there is arithmetic.

mod batch;
mod bushes;
mod error;
mod every_city;
mod graph;
mod indegrees;
mod modulus;
mod natural;
mod peel;
mod powers;
mod sieve;
mod steps;
mod tile;
mod trunk;
mod walkers;
mod zones;

pub use error::Error;
pub use every_city::jump_all;
pub use graph::{Graph, Route};
pub use natural::Natural;
pub use steps::{Power, StepCount, Steps};

/// A city's number, counted from 0.
pub type City = u32;

/// The most cities that a graph can have.
pub const MAX_CITIES: usize = i32::MAX as usize;

/// How many items one pass handles before the next pass takes them, while they are in the L1 cache.
const TILE: usize = 256;

/// How many items ahead a pass asks for the memory that it will need.
const LOOKAHEAD: usize = 24;
