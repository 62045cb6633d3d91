//! Tools for testing solutions and preparing tests, on the same parser and engine.

pub mod check;
pub mod draw;
pub mod explain;
pub mod generate;
pub mod inspect;
mod process_group;
pub mod random;
pub mod runner;
pub mod shape;
pub mod shrink;
pub mod step_choice;
pub mod stress;
pub mod suite;
pub mod verdict;

/// The name by which the command line knows a choice.
pub fn name_of(choice: impl clap::ValueEnum) -> String {
    choice.to_possible_value().map_or_else(String::new, |value| value.get_name().into())
}
