//! Each city has one successor: where are you after t steps?
//!
//! Build a [`Graph`] from a list of successors, and ask about the walk from any city. Cities are
//! numbered from 0.
//!
//! # A company's chain of command
//!
//! Each employee reports to one boss, and the director reports to nobody. A city with no successor
//! is a *root*.
//!
//! ```
//! use travel::{Graph, Weighted};
//!
//! //      0          the director
//! //    1   2
//! //   3 4
//! let company = Graph::with_roots([None, Some(0), Some(0), Some(1), Some(1)])?;
//!
//! // Who is two levels above employee 4? Nobody is three levels above.
//! assert_eq!(company.checked_jump(4, 2)?, Some(0));
//! assert_eq!(company.checked_jump(4, 3)?, None);
//!
//! // Employees 3 and 4 have 1 as their lowest common boss, and all four others work for the director.
//! assert_eq!(company.meeting(3, 4)?.map(|meeting| meeting.city), Some(1));
//! assert_eq!(company.upstream(0)?, 4);
//!
//! // A request waits some days on each desk. How long does it take over the three desks from employee 4 on?
//! let days = Weighted::new(&company, vec![5, 2, 7, 1, 3])?;
//! assert_eq!(days.sum(4, 3)?, 3 + 2 + 5);
//! assert_eq!(days.least(4, 3)?, Some(2));
//! # Ok::<(), travel::Error>(())
//! ```
//!
//! # Walks that never end
//!
//! Without roots, every walk follows a *tail* into a *cycle*, and goes round it for ever. Any
//! number of steps will do.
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
//! # Every question
//!
//! A call for many queries is several times as fast as a loop over the call for one.
//!
//! | Question | One | Many | Time for one |
//! |---|---|---|---|
//! | Where does a walk end? | [`Graph::jump`], [`Graph::checked_jump`] | [`Graph::jump_batch`], [`Graph::jump_slice`], [`Graph::jump_all`] | O(log n) |
//! | Its tail, entry and cycle | [`Graph::route`], [`Graph::cycle`] | [`Graph::routes`], [`Graph::cycles`] | O(1) |
//! | How far is another city? | [`Graph::steps_between`] | [`Graph::steps_between_slice`] | O(1) |
//! | Where do two walks join? | [`Graph::meeting`] | [`Graph::meeting_slice`] | O(1) |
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
mod catalogue;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod engine;
#[cfg(feature = "cli")]
mod format;
#[cfg(feature = "cli")]
mod kit;
mod machine;
mod number;
#[cfg(feature = "cli")]
mod question;
#[cfg(feature = "cli")]
mod solve;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod text;

// So that the modules which `tests` shares with the integration tests can name this crate.
#[cfg(test)]
extern crate self as travel;

pub use engine::{
    City, Error, Graph, MAX_CITIES, Meeting, Power, Route, StepCount, Steps, Weighted, jump_all,
};
pub use text::spelling::ParseStepsError;

impl std::str::FromStr for Steps {
    type Err = ParseStepsError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text::spelling::parse(text.as_bytes(), text::spelling::Spelling::Power).map(Self)
    }
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
