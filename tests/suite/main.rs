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
mod layouts;
mod lines;
mod oracle;
mod oracle_questions;
mod questions;
mod run;
mod solve;
mod stress;
mod suites;
#[cfg(target_os = "linux")]
mod system;
mod wrong_solutions;
