//! Testing a user's program: running it, judging a run, and shrinking an input that it fails.

mod process_group;
pub mod runner;
pub mod shrink;
pub mod verdict;
