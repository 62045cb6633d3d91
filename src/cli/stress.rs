//! `travel stress`.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::anyhow;

use super::input::{Source, display};
use super::options::{FormatArgs, LimitArgs, SeedArgs, positive_count};
use super::{Misuse, Outcome, stress_report, tell, write_stdout};
use crate::format::{Format, Problem};
use crate::kit::Choice;
use crate::kit::generate::rounds::rounds;
use crate::kit::stress::runner::{RunError, Runner};
use crate::kit::stress::shrink::{Case, Trial, shrink};
use crate::kit::stress::verdict::{Failure, Judgement, judge};

pub const HELP: &str = "\
The shrunk input goes to stdout, and the report to stderr.
Exits with 0 if every round passes, 1 if one fails, and 2 if the program cannot be started.

Examples:
  travel stress p5557 -- ./solution > fail.in
  travel stress plain --input big.in -- python3 solution.py";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    format: FormatArgs,
    /// The program and its arguments, run without a shell
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
    /// How many generated inputs to try, from tiny to full size
    #[arg(long, default_value = "200", value_parser = positive_count)]
    rounds: u32,
    /// Start from this failing input, instead of generated ones
    #[arg(long, value_name = "FILE", conflicts_with = "rounds")]
    input: Option<PathBuf>,
    /// The time that one run may take
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    time_limit: Duration,
    /// The time to spend on shrinking a failure, at most
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = seconds)]
    shrink_time: Duration,
    /// The program's stack on Unix, in MiB or with a unit: 8, 256K, 1G, unlimited
    #[arg(long, value_name = "SIZE", default_value = "512M", value_parser = stack_bytes)]
    stack: u64,
    #[command(flatten)]
    seed: SeedArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("it must be a positive number of seconds")
}

fn stack_bytes(text: &str) -> Result<u64, &'static str> {
    let (number, unit) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let unit: Option<u64> = match unit.to_ascii_lowercase().as_str() {
        "unlimited" if number.is_empty() => return Ok(u64::MAX),
        "k" | "kb" | "kib" => Some(1 << 10),
        "" | "m" | "mb" | "mib" => Some(1 << 20),
        "g" | "gb" | "gib" => Some(1 << 30),
        _ => None,
    };
    let bytes = unit.and_then(|unit| unit.checked_mul(number.parse().ok()?));
    bytes.filter(|&bytes| bytes > 0).ok_or("it must be a size such as 8, 256K, 1G or unlimited")
}

/// A failure, where it was found, and how to find it again.
struct Finding {
    problem: Problem,
    failure: Box<Failure>,
    place: String,
    repeat: Option<String>,
}

/// A line of progress, on a terminal only, until it is dropped.
struct Status(usize);

impl Status {
    fn show(text: &str) -> Option<Self> {
        io::stderr().is_terminal().then(|| {
            let _ = io::stderr().write_all(text.as_bytes());
            Self(text.len())
        })
    }
}

impl Drop for Status {
    fn drop(&mut self) {
        let _ = io::stderr().write_all(format!("\r{}\r", " ".repeat(self.0)).as_bytes());
    }
}

pub fn run(args: &Args) -> anyhow::Result<Outcome> {
    let format = &args.limits.apply(args.format.format()?)?;
    let mut runner = Runner::new(&args.command[0], &args.command[1..], args.time_limit, args.stack);
    let finding = match &args.input {
        Some(path) => try_file(args, &mut runner, format, path)?,
        None => try_rounds(args, &mut runner, format)?,
    };
    let Some(Finding { problem, failure, place, repeat }) = finding else { return Ok(Outcome::Success) };

    tell(&format!("{} {place}", stress_report::verdict(failure.verdict, args.time_limit)));
    let status = Status::show(&format!("shrinking, for up to {} s", args.shrink_time.as_secs_f64()));
    let wrong_walk =
        |failure: &Failure| failure.difference.as_ref().map(|it| it.index).filter(|&it| it < failure.walks);
    let found = Case { problem, wrong_walk: wrong_walk(&failure), evidence: failure };
    let shrunk = shrink(&found, args.shrink_time, &mut |problem, _| match judge(&mut runner, problem) {
        Ok(Judgement::Failed(failure)) if failure.verdict == found.evidence.verdict => {
            Trial::Fails { wrong_walk: wrong_walk(&failure), evidence: failure }
        }
        Ok(_) => Trial::DoesNotFail,
        Err(_) => Trial::Stop,
    });
    drop(status);
    let Case { problem, evidence, .. } = shrunk.case.as_ref().unwrap_or(&found);
    write_stdout(|out| out.write_all(&problem.text()))?;
    tell(&stress_report::failure(problem, evidence, shrunk.ran_out_of_time)?);
    repeat.iter().for_each(|repeat| tell(repeat));
    Ok(Outcome::Failure)
}

fn try_file(
    args: &Args,
    runner: &mut Runner,
    format: &Format,
    path: &Path,
) -> anyhow::Result<Option<Finding>> {
    let problem = Source::open(path)?.read(format, |input| input.problem())?;
    let place = format!("on {} ({})", display(path), problem.size());
    Ok(match judge(runner, &problem).map_err(|error| blame(args, error))? {
        Judgement::Failed(failure) => Some(Finding { problem, failure, place, repeat: None }),
        Judgement::Passed(elapsed) => {
            tell(&format!(
                "passed {place}, written in the judge's layout, in {:.3} s",
                elapsed.as_secs_f64()
            ));
            tell("not tried: any other input; leave out --input for generated ones");
            None
        }
    })
}

fn try_rounds(args: &Args, runner: &mut Runner, format: &Format) -> anyhow::Result<Option<Finding>> {
    let seed = args.seed.given_or_drawn();
    let mut coverage = stress_report::Coverage::default();
    for (round, recipe) in (1u32..).zip(rounds(format, args.rounds, seed)) {
        let problem = recipe.problem(format);
        let about = format!("{}, {}", recipe.shape.name(), problem.size());
        let _status = Status::show(&format!("round {round} of {}: {about}", args.rounds));
        match judge(runner, &problem).map_err(|error| blame(args, error))? {
            Judgement::Passed(elapsed) => coverage.add(&recipe, format, elapsed),
            Judgement::Failed(failure) => {
                let repeat = Some(format!("repeat with --seed {seed} and the same other options"));
                return Ok(Some(Finding {
                    problem,
                    failure,
                    place: format!("in round {round} ({about})"),
                    repeat,
                }));
            }
        }
    }
    tell(&coverage.report(format, seed));
    Ok(None)
}

fn blame(args: &Args, error: RunError) -> anyhow::Error {
    let program = Path::new(&args.command[0]);
    match error {
        RunError::Io(error) => {
            anyhow!("cannot keep the program's input and output in temporary files: {error}")
        }
        RunError::CannotStart(error) => {
            let is_here = program.is_file() && program.components().count() == 1;
            let hint = if is_here {
                "\nhint: put `./` before a program in this folder, or its interpreter before a script"
            } else {
                ""
            };
            Misuse(format!("cannot start {}: {error}{hint}", display(program))).into()
        }
    }
}
