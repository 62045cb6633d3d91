//! Testing a user's program: running it, judging a run, and finding and shrinking an input that it fails.

mod compare;
pub mod judge;
mod process;
pub mod runner;
pub mod search;
pub mod shrink;
#[cfg(target_os = "linux")]
mod usage;

pub use compare::Difference;
