//! The command line: one file a subcommand.

mod check;
mod generate;
mod input;
mod inspect;
mod output;
mod rules;
mod solve;
mod stress;
mod stress_report;
mod suite;

use std::io::{self, Write};

use clap::{CommandFactory, Parser, Subcommand};

use self::output::write_stdout;
use crate::format::Format;
pub use crate::machine::allocator::Allocator;
use crate::text::escape;

/// Each city has one successor: where are you after t steps?
#[derive(Parser)]
#[command(name = "travel", version, after_help = solve::OVERVIEW)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Answer queries of t1^t2 steps (Luogu P5557)
    #[command(after_help = solve::P5557_HELP)]
    P5557(solve::Args),
    /// Answer queries of t steps (the layout of CSES 1750)
    #[command(after_help = solve::PLAIN_HELP)]
    Plain(solve::Args),
    /// Move every cell 10^100 steps (AtCoder ABC445 C)
    #[command(after_help = solve::FIXPOINT_HELP)]
    Fixpoint(solve::FixpointArgs),
    /// Test a program on generated inputs, and shrink the one that it fails
    #[command(after_help = stress::HELP)]
    Stress(stress::Args),
    /// Write a valid input, or a whole test set
    #[command(after_help = generate::HELP)]
    Gen(generate::Args),
    /// Check that inputs have a judge's limits and exact layout
    #[command(after_help = check::HELP)]
    Check(check::Args),
    /// Summarise, tabulate or draw an input's graph
    #[command(after_help = inspect::HELP)]
    Inspect(inspect::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(travel completions bash)")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Success,
    Failure,
    Misuse,
    KattisValid,
    KattisInvalid,
}

/// An error in how the tool was called, rather than in what it read.
#[derive(Debug)]
struct Misuse(String);

impl std::fmt::Display for Misuse {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Misuse {}

/// Runs the command that the process was started with, and reports its errors.
pub fn run() -> Outcome {
    let outcome = match Cli::try_parse() {
        Ok(cli) => cli.command.run(),
        Err(usage) if usage.use_stderr() => {
            tell(usage.to_string().trim_end());
            return Outcome::Misuse;
        }
        Err(help) => write_stdout(|out| write!(out, "{help}")).map(|()| Outcome::Success),
    };
    outcome.unwrap_or_else(|error| {
        tell(&format!("error: {error:#}"));
        if error.is::<Misuse>() { Outcome::Misuse } else { Outcome::Failure }
    })
}

impl Command {
    fn run(self) -> anyhow::Result<Outcome> {
        match self {
            Self::P5557(args) => solve::queries(Format::P5557, &args)?,
            Self::Plain(args) => solve::queries(Format::Plain, &args)?,
            Self::Fixpoint(args) => solve::fixpoint(&args)?,
            Self::Stress(args) => return stress::run(&args),
            Self::Gen(args) => generate::run(&args)?,
            Self::Check(args) => return Ok(check::run(&args)),
            Self::Inspect(args) => inspect::run(&args)?,
            Self::Completions { shell } => {
                // `generate` panics if a write fails, so it gets a buffer.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "travel", &mut script);
                write_stdout(|out| out.write_all(&script))?;
            }
        }
        Ok(Outcome::Success)
    }
}

/// Writes lines to stderr, with their control characters escaped. There is nowhere to report a failure.
fn tell(lines: &str) {
    let text: String = lines.split('\n').map(|line| escape(line) + "\n").collect();
    let _ = io::stderr().write_all(text.as_bytes());
}
