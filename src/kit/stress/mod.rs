//! Testing a user's program: running it, judging a run, and finding and shrinking an input that it
//! fails.

pub mod checker;
pub mod compare;
#[cfg(target_os = "linux")]
mod descendants;
pub mod judge;
mod process;
pub mod reference;
pub mod runner;
pub mod search;
pub mod shrink;
mod smaller_cases;
pub mod usage;
