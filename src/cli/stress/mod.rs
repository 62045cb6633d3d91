//! `travel stress`.

mod args;
mod coverage;
mod hints;
mod replay;
mod report;
mod stderr;

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::Context;
pub use args::{Args, HELP};

use self::replay::Replay;
use super::input::{Source, display};
use super::{Misuse, Outcome, tell};
use crate::format::Format;
use crate::kit::generate::rounds::rounds;
use crate::kit::signals::Signals;
use crate::kit::stress::judge::{Judge, JudgeError, Judgement, PATIENCE, Reference, Verdict};
use crate::kit::stress::runner::{RunError, Runner};
use crate::kit::stress::search::{self, Failure, Reach, find_smaller};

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

struct Stress<'a> {
    args: &'a Args,
    format: Format,
    judge: Judge,
    /// `None` if the input is the user's.
    seed: Option<u64>,
}

pub fn run(args: &Args) -> anyhow::Result<Outcome> {
    let format = args.limits.apply_for_generating(args.format.format()?)?;
    if args.reference.is_none() {
        let hint = "hint: with --reference COMMAND, a layout needs no question";
        format.layout.require_question().map_err(|error| Misuse(format!("{error}\n{hint}")))?;
    }
    let commands = [Some(&args.command), args.reference.as_ref().map(|words| &words.0)];
    commands.into_iter().flatten().try_for_each(|command| hints::refuse_source_file(command))?;

    let time_limit = args.time_limit.unwrap_or(format.time_limit);
    let program = Runner::new(&args.command, args.stack_bytes(), time_limit.saturating_mul(PATIENCE));
    let reference = args.reference.as_ref().map(|words| Reference {
        runner: Runner::new(&words.0, args.stack_bytes(), args.reference_time),
        time_limit: args.reference_time,
        has_printed: false,
    });
    crate::machine::allocator::hide_later_blocks_from_children();
    let own_input = args
        .input
        .as_ref()
        .map(|path| Source::open(path)?.read(&format, |input| input.problem()))
        .transpose()?;

    let memory_limit = args.memory_limit.map_or(format.memory_limit, |size| size.0);
    let signals = Signals::catch().context("cannot handle signals")?;
    let judge = Judge { program, time_limit, memory_limit, reference, signals };
    let seed = own_input.is_none().then(|| args.seed.given_or_drawn());
    let mut stress = Stress { args, format, judge, seed };
    let outcome = match own_input.zip(args.input.as_ref()) {
        Some((problem, path)) => stress.try_own_input(problem, path),
        None => stress.try_rounds(),
    };
    outcome.map_err(|error| word(error, stress.seed))
}

impl Stress<'_> {
    fn try_own_input(&mut self, problem: crate::format::Problem, path: &Path) -> anyhow::Result<Outcome> {
        let place = format!("on {} ({})", display(path), problem.size());
        let exam = self.judge.exam(problem)?;
        let Judgement { attempt, is_flaky } = self.judge.judge(&exam).map_err(JudgeError::from)?;
        if attempt.verdict.is_some() {
            let failure = Failure { problem: exam.problem, attempt, is_flaky };
            tell(&report::headline(&failure, &place, &self.judge));
            return self.shrink_and_report(failure);
        }
        if exam.expected.is_none() {
            return Err(self.reference_too_slow(&place));
        }
        tell(&coverage::own_input(&place, &attempt, is_flaky));
        Ok(Outcome::Success)
    }

    fn try_rounds(&mut self) -> anyhow::Result<Outcome> {
        let (format, count, seed) = (self.format.clone(), self.args.rounds, self.seed.unwrap_or_default());
        let (mut reach, mut passes) = (Reach { format: format.clone() }, Vec::new());
        let mut recipes = rounds(&format, count, seed);
        while let Some(recipe) = recipes.next() {
            let round = passes.len() + 1;
            let status = Status::show(&format!("round {round} of {count}"));
            let outcome = reach.try_round(&mut self.judge, recipe)?;
            drop(status);
            let place = |recipe| format!("in round {round} ({})", report::describe(&format, &recipe));
            let (recipe, mut failure) = match outcome {
                search::Outcome::Passed(pass) => {
                    passes.push(pass);
                    continue;
                }
                search::Outcome::ReferenceTooSlow(recipe) => {
                    return Err(self.reference_too_slow(&place(recipe)));
                }
                search::Outcome::Failed(recipe, failure) => (recipe, *failure),
            };
            tell(&report::headline(&failure, &place(recipe), &self.judge));
            if failure.attempt.verdict != Some(Verdict::TimeOut) {
                return self.shrink_and_report(failure);
            }
            // The rounds grow, so this one is about as small as any that is too slow.
            let status = Status::show("looking for a slower input");
            let slower =
                reach.find_slower(&mut self.judge, (recipe, &failure), recipes, self.args.shrink_time / 2);
            drop(status);
            let error = match slower {
                Ok(Some((recipe, slower))) => {
                    failure = slower;
                    tell(&report::slower(&failure, &report::describe(&format, &recipe)));
                    None
                }
                outcome => outcome.err(),
            };
            return self.report(&failure, error);
        }
        tell(&coverage::rounds(&passes, &format, &reach.format, seed, &self.judge));
        Ok(Outcome::Success)
    }

    fn shrink_and_report(&mut self, found: Failure) -> anyhow::Result<Outcome> {
        let is_worth_shrinking = match found.attempt.verdict {
            Some(Verdict::TimeOut) => self.judge.is_clearly_slow(&found.attempt),
            Some(Verdict::OverMemory) | None => false,
            Some(Verdict::WrongAnswer | Verdict::Crash(_)) => !found.is_flaky,
        };
        if !is_worth_shrinking {
            return self.report(&found, None);
        }
        let status = Status::show(&format!("shrinking, for up to {} s", self.args.shrink_time.as_secs_f64()));
        let smaller = find_smaller(&mut self.judge, &found, self.args.shrink_time);
        drop(status);
        tell(&report::shrinking(&smaller, &found));
        self.report(smaller.failure.as_ref().unwrap_or(&found), smaller.error)
    }

    /// `error` is what ended the work on the failure early.
    fn report(&self, failure: &Failure, error: Option<RunError>) -> anyhow::Result<Outcome> {
        let input = failure.problem.text();
        let replay = Replay::deliver(&input)?;
        report::details(failure, &input, &self.judge)?.iter().for_each(|line| tell(line));
        if let Some(seed) = self.seed {
            tell(&format!("found with --seed {seed}"));
        }
        replay.tell(&input, self.seed);
        match error {
            Some(RunError::Interrupted(signal)) => signal.resume(),
            Some(error) => return Err(JudgeError::from(error).into()),
            None => {}
        }
        Ok(Outcome::Failure)
    }

    fn reference_too_slow(&self, place: &str) -> anyhow::Error {
        let limit = self.args.reference_time.as_secs_f64();
        Misuse(format!(
            "the reference gave no answer within {limit} s {place}\nhint: --reference-time gives it longer"
        ))
        .into()
    }
}

/// Gives the judge's errors their hints and exit codes.
fn word(error: anyhow::Error, seed: Option<u64>) -> anyhow::Error {
    match error.downcast() {
        Ok(JudgeError::Run(RunError::CannotStart { command, error })) => {
            hints::cannot_start(&command, &error).into()
        }
        Ok(JudgeError::Run(RunError::Interrupted(signal))) => {
            let seed = seed.map_or_default(|seed| format!("; repeat with --seed {seed}"));
            tell(&format!("interrupted before any failure{seed}"));
            signal.resume();
            signal.into()
        }
        Ok(JudgeError::ReferenceFailed { run, input }) => {
            Misuse(report::reference_failure(&run, &input, seed)).into()
        }
        Ok(error) => error.into(),
        Err(error) => error,
    }
}
