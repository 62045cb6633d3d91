//! Each city has one successor: where are you after t steps?
//!
//! Build a [`Graph`] from a list of successors, and jump from any city by any number of steps.
//! Cities are numbered from 0.
//!
//! ```
//! use travel::{Graph, Power, Steps};
//!
//! // The tail 0 → 1 runs into the cycle 2 → 3 → 4.
//! let graph = Graph::new(vec![1, 2, 3, 4, 2])?;
//! assert_eq!(graph.jump(0, 6)?, 3);
//! assert_eq!(graph.jump(0, Power { base: 2, exponent: 64 })?, 4);
//! assert_eq!(graph.jump(0, &"3e1000".parse::<Steps>()?)?, 3);
//! assert_eq!(graph.route(0)?.cycle_length, 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Question | One | Many | Time for one |
//! |---|---|---|---|
//! | Where does a walk end? | [`Graph::jump`] | [`Graph::jump_batch`], [`Graph::jump_slice`], [`Graph::jump_all`] | O(log n) |
//! | Its tail, entry and cycle | [`Graph::route`] | [`Graph::routes`] | O(1) |
//! | How far is another city? | [`Graph::steps_between`] | [`Graph::steps_between_slice`] | O(log n) |
//! | Where do two walks join? | [`Graph::meeting`] | [`Graph::meeting_slice`] | O(log n) |
//! | Its component, and what leads to it | [`Graph::component`], [`Graph::upstream`] | | O(1) |
//! | The sum, least and greatest of its weights | [`Weighted::sum`], [`Weighted::least`], [`Weighted::greatest`] | [`Weighted::sum_slice`] and the like | O(log n) |
//!
//! Some build an index when they first need it, once, in O(n) time and memory. Nothing recurses.
//!
//! | Feature | Effect |
//! |---|---|
//! | `cli` (default) | The `travel` binary and its packages. Turn it off with `default-features = false`. |
//! | `rayon` | Inside a rayon pool (`pool.install`, or a parallel iterator), large builds and slices of queries use its threads. Outside one, no thread is ever started. |

// The vector code reads digits and packs output in the order of a little-endian machine's lanes.
#[cfg(target_endian = "big")]
compile_error!("travel supports only little-endian targets");

// Only the binary uses this module. It is no part of the API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod engine;
#[cfg(feature = "cli")]
mod format;
#[cfg(feature = "cli")]
mod kit;
mod machine;
#[cfg(feature = "cli")]
mod solve;
mod text;

pub use engine::{
    City, Error, Graph, MAX_CITIES, Meeting, Power, Route, StepCount, Steps, Weighted, jump_all,
};
pub use text::spelling::ParseStepsError;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
