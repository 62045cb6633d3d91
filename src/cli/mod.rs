//! The command line: one file a subcommand.

mod check;
mod generate;
mod help;
mod input;
mod inspect;
mod options;
mod output;
mod problem;
mod problems;
mod selection;
mod solve;
mod stress;
mod suite;
mod terminal;

use std::io::Write;

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use self::output::write_stdout;
use self::terminal::tell;
pub use crate::machine::allocator::Allocator;
use crate::machine::pool;

/// Each city has one successor: where are you after t steps?
#[derive(Parser)]
#[command(
    name = "travel",
    version,
    args_override_self = true,
    max_term_width = 120
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    // The help of these three comes from their problems.
    P5557(solve::FormatArgs),
    Plain(solve::FormatArgs),
    Fixpoint(solve::FixedStepsArgs),
    /// Answer a judge's problem, or any other on a successor list
    Solve(solve::Args),
    /// Judge a program on generated inputs, and shrink the one that it fails
    #[command(after_help = stress::HELP)]
    Stress(stress::Args),
    /// Write a valid input, or a whole suite of tests
    #[command(after_help = generate::HELP)]
    Gen(generate::Args),
    /// Check that inputs have a judge's limits and exact layout
    #[command(after_help = check::HELP)]
    Check(check::Args),
    /// Summarise, tabulate or draw an input's graph
    #[command(after_help = inspect::HELP)]
    Inspect(inspect::Args),
    /// List the judges' problems that are built in, or print one's file
    #[command(after_help = problems::HELP)]
    Problems(problems::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(travel completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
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
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Misuse(String);

/// Runs the command that the process was started with, and reports its errors.
pub fn run() -> Outcome {
    // Only a run that shows the help pays for making it.
    let with_help = |_| Cli::from_arg_matches(&help::complete(Cli::command()).try_get_matches()?);
    let outcome = match Cli::try_parse().or_else(with_help) {
        Ok(cli) => cli.command.run(),
        Err(usage) if usage.use_stderr() => {
            tell(
                pointer_to_solve(&usage)
                    .unwrap_or_else(|| usage.to_string())
                    .trim_end(),
            );
            return Outcome::Misuse;
        }
        Err(help) => terminal::print_help(&help.render()).map(|()| Outcome::Success),
    };
    pool::stop();
    outcome.unwrap_or_else(|error| {
        tell(&format!("error: {error:#}"));
        if error.is::<Misuse>() {
            Outcome::Misuse
        } else {
            Outcome::Failure
        }
    })
}

/// The message for a problem that stands where a subcommand should.
fn pointer_to_solve(usage: &clap::Error) -> Option<String> {
    let ContextValue::String(word) = usage.get(ContextKind::InvalidSubcommand)? else {
        return None;
    };
    let is_problem = crate::catalogue::find(word).is_some()
        || word.contains('/')
        || word.contains("->")
        || word.ends_with(".toml");
    let word = terminal::shell_word(word.as_ref());
    is_problem.then(|| format!("error: {word} is a problem, not a subcommand\nhint: to answer it, run: travel solve {word}"))
}

impl Command {
    fn run(self) -> anyhow::Result<Outcome> {
        match self {
            Self::P5557(args) => args.run("p5557", None)?,
            Self::Plain(args) => args.run("plain", None)?,
            Self::Fixpoint(args) => args.format.run("fixpoint", args.steps)?,
            Self::Solve(args) => args.run()?,
            Self::Stress(args) => return stress::run(args),
            Self::Gen(args) => generate::run(&args)?,
            Self::Check(args) => return check::run(&args),
            Self::Inspect(args) => inspect::run(&args)?,
            Self::Problems(args) => problems::run(&args)?,
            Self::Completions { shell } => {
                // `generate` panics if a write fails, so it gets a buffer.
                let mut script = Vec::new();
                clap_complete::generate(
                    shell,
                    &mut help::complete(Cli::command()),
                    "travel",
                    &mut script,
                );
                write_stdout(|out| out.write_all(&script))?;
            }
        }
        Ok(Outcome::Success)
    }
}
