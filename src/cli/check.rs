//! `travel check`.

use std::path::PathBuf;

use super::input::{Source, blame};
use super::options::{FormatArgs, LimitArgs};
use super::{Outcome, tell};
use crate::format::InputError;
use crate::kit::check::{CheckError, check};

pub const HELP: &str = "\
A valid input is within the limits, has single spaces, LF line ends, a final newline and plain digits, and \
nothing else. Valid files print nothing. Each other file gets one message, with a position.

Example:
  travel check FORMAT tests/*.in";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    format: FormatArgs,
    /// The inputs; `-` is stdin
    #[arg(default_value = "-", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Exit with 42 for valid and 43 for invalid, as a Kattis input validator
    #[arg(long)]
    kattis: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: &Args) -> anyhow::Result<Outcome> {
    let format = args.limits.apply(args.format.format()?)?;
    let (mut all_read, mut all_valid) = (true, true);
    for path in &args.files {
        let mut was_read = false;
        let outcome = Source::open(path).and_then(|source| {
            let outcome = check(source.bytes, &format);
            was_read = !matches!(outcome, Err(CheckError::Input(InputError::Io(_))));
            outcome.map_err(|error| blame(&source.name, error))
        });
        if let Err(error) = &outcome {
            tell(&format!("error: {error:#}"));
        }
        all_read &= was_read;
        all_valid &= outcome.is_ok();
    }
    Ok(match (args.kattis && all_read, all_valid) {
        (true, true) => Outcome::KattisValid,
        (true, false) => Outcome::KattisInvalid,
        (false, true) => Outcome::Success,
        (false, false) => Outcome::Failure,
    })
}
