//! `travel check`.

use std::path::PathBuf;

use super::input::{Input, Numbering};
use super::rules::LimitArgs;
use super::{Outcome, tell};
use crate::format::{Format, InputError};
use crate::kit::check::check;

pub const HELP: &str = "\
A valid input is within the limits, has single spaces, LF line ends, a final newline and plain digits,
and nothing else. Valid files print nothing. Each other file gets one message, with a position.

Example:
  travel check p5557 tests/*.in";

#[derive(clap::Args)]
pub struct Args {
    format: Format,
    /// The inputs; `-` is stdin
    #[arg(default_value = "-", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Exit with 42 for valid and 43 for invalid, as a Kattis input validator
    #[arg(long)]
    kattis: bool,
    #[command(flatten)]
    numbering: Numbering,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: &Args) -> Outcome {
    let (dialect, limits) = (args.numbering.dialect(args.format), args.limits.limits(args.format));
    let (mut all_read, mut all_valid) = (true, true);
    for path in &args.files {
        let mut was_read = false;
        let outcome = Input::open(path).and_then(|Input { name, bytes, .. }| {
            let outcome = check(bytes, dialect, limits);
            was_read = !matches!(outcome, Err(InputError::Io(_)));
            outcome.map_err(|error| name.blame(error))
        });
        if let Err(error) = &outcome {
            tell(&format!("error: {error:#}"));
        }
        (all_read, all_valid) = (all_read && was_read, all_valid && outcome.is_ok());
    }
    match (args.kattis && all_read, all_valid) {
        (true, true) => Outcome::KattisValid,
        (true, false) => Outcome::KattisInvalid,
        (false, true) => Outcome::Success,
        (false, false) => Outcome::Failure,
    }
}
