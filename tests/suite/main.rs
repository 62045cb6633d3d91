//! Tests of the public API and of the real binary.

mod check;
#[cfg(unix)]
mod docs;
mod engine;
mod errors;
mod forms;
mod generate;
mod graphs;
mod help;
mod inspect;
#[cfg(unix)]
mod judging;
mod layouts;
mod lines;
mod oracle;
mod oracle_questions;
#[cfg(unix)]
mod problems;
mod questions;
mod run;
mod solve;
mod stress;
mod suites;
#[cfg(target_os = "linux")]
mod system;
mod wrong_solutions;

/// How `questions` gets its answers here. The unit tests run that module too, and get them in their
/// own process.
fn solve_zero_based(layout: &str, input: &str) -> String {
    run::with_layout("solve", layout, "--zero-based", input).output()
}
