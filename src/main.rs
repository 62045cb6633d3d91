//! Turns the outcome of a command into an exit code.

use std::process::ExitCode;

use travel::cli::{self, Allocator, Outcome};

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

fn main() -> ExitCode {
    ExitCode::from(match cli::run() {
        Outcome::Success => 0,
        Outcome::Failure => 1,
        Outcome::Misuse => 2,
        Outcome::KattisValid => 42,
        Outcome::KattisInvalid => 43,
    })
}
