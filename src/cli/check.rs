//! `travel check`.

use std::path::{Path, PathBuf};

use super::input::{InputFile, blame, with_other_format};
use super::options::LimitArgs;
use super::problem::{ProblemArg, SubtaskArg, resolve_with_limits};
use super::{Outcome, tell};
use crate::format::{InputError, Problem};
use crate::kit::check::{CheckError, check};

pub const HELP: &str = "\
A valid input is within the limits, keeps the promises, and has single spaces, LF line ends, a final newline and \
plain digits. Valid files print nothing. Each other file gets one message, with a position.

Example:
  travel check cses1687 tests/*.in";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArg,
    /// The inputs; `-` is stdin
    #[arg(default_value = "-", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Exit with 42 for valid and 43 for invalid, as a Kattis input validator
    #[arg(long)]
    kattis: bool,
    #[command(flatten)]
    subtask: SubtaskArg,
    #[command(flatten)]
    keys: LimitArgs,
}

/// The worst of a run's files decides its outcome.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Validity {
    Valid,
    Invalid,
    Unread,
}

pub fn run(args: &Args) -> anyhow::Result<Outcome> {
    let problem = resolve_with_limits(&args.problem.problem, &args.keys.0, &args.subtask)?;
    let worst = args
        .files
        .iter()
        .map(|path| check_file(path, &problem))
        .max()
        .unwrap_or(Validity::Valid);
    Ok(match (worst, args.kattis) {
        (Validity::Valid, true) => Outcome::KattisValid,
        (Validity::Valid, false) => Outcome::Success,
        (Validity::Invalid, true) => Outcome::KattisInvalid,
        (Validity::Invalid | Validity::Unread, _) => Outcome::Failure,
    })
}

fn check_file(path: &Path, problem: &Problem) -> Validity {
    let (finding, error) = match InputFile::open(path) {
        Err(error) => (Validity::Unread, error),
        Ok(file) => match check(file.bytes, problem) {
            Ok(_) => return Validity::Valid,
            Err(CheckError::Input(error @ InputError::Io(_))) => {
                (Validity::Unread, blame(&file.name, error))
            }
            Err(CheckError::Input(error)) => (
                Validity::Invalid,
                blame(&file.name, with_other_format(error, problem)),
            ),
            Err(error) => (Validity::Invalid, blame(&file.name, error)),
        },
    };
    tell(&format!("error: {error:#}"));
    finding
}
