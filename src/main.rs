//! Turns the outcome of a command into an exit code.

use std::process::ExitCode;

use travel::cli::{self, Allocator, Outcome};

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

// Linking the unwinder in saves every run the loading of a shared library.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[link(name = "gcc_eh", kind = "static")]
unsafe extern "C" {}

fn main() -> ExitCode {
    ExitCode::from(match cli::run() {
        Outcome::Success => 0,
        Outcome::Failure => 1,
        Outcome::Misuse => 2,
        Outcome::KattisValid => 42,
        Outcome::KattisInvalid => 43,
    })
}
