//! `travel stress`.

mod args;
mod coverage;
mod errors;
mod files;
mod hints;
mod replay;
mod report;
mod stderr;

use std::path::{Path, PathBuf};

use anyhow::Context;
pub use args::{Args, DEFAULT_STACK, HELP};
pub use errors::word_error;
pub use hints::{SILENCE_HINT, refuse_source_file};

use self::coverage::{Coverage, Passed};
use self::replay::Replay;
use super::input::{InputFile, display};
use super::problem::{require_answers_within_limits, resolve_with_limits};
use super::terminal::Status;
use super::{Misuse, Outcome, tell};
use crate::format::{Problem, Provenance};
use crate::kit::generate::Recipe;
use crate::kit::generate::rounds::rounds;
use crate::kit::samples::{SampleTest, valid_samples};
use crate::kit::signals::Signals;
use crate::kit::stress::checker::Checker;
use crate::kit::stress::judge::{
    Exam, Judge, JudgeError, PATIENCE, Verdict, helper_memory_limit, time_limit,
};
use crate::kit::stress::reference::Reference;
use crate::kit::stress::runner::{RunError, Runner};
use crate::kit::stress::search::{Failure, Reach, examine, find_slower, find_smaller};
use crate::machine::allocator;

/// A reference that has printed nothing so far is tried on up to this many rounds, before it counts
/// as broken.
const SILENT_ROUNDS: u32 = 200;

struct Stress<'a> {
    args: &'a Args,
    judge: Judge,
    /// `None` if the inputs are the user's.
    seed: Option<u64>,
    passes: Vec<Passed>,
}

pub fn run(mut args: Args) -> anyhow::Result<Outcome> {
    let problem = resolve_with_limits(&args.take_problem()?, &args.keys.0, &args.subtask)?;
    let files = files::list(&args.input)?;
    let seed = files.is_empty().then(|| args.seed.given_or_drawn());
    let mut stress = Stress {
        judge: judge_for(&args, problem, &files)?,
        args: &args,
        seed,
        passes: Vec::new(),
    };
    let outcome = if files.is_empty() {
        stress.try_rounds()
    } else {
        stress.try_files(&files)
    };
    // An interruption ends the process, so the judge's temporary files must go first.
    drop(stress);
    outcome.map_err(|error| word_error(error, args.reference_time, "there is no verdict", seed))
}

fn judge_for(args: &Args, problem: Problem, files: &[PathBuf]) -> anyhow::Result<Judge> {
    let has_own_answers = args.reference.is_none() && has_own_answers(&problem, files)?;
    let helpers = [&args.reference, &args.checker]
        .into_iter()
        .flatten()
        .map(|words| &words.0);
    helpers
        .chain([&args.command])
        .try_for_each(|command| refuse_source_file(command))?;
    let stack = args.stack_bytes();
    let memory = helper_memory_limit(&problem);
    let program = Runner::new(
        &args.command,
        stack,
        time_limit(&problem).saturating_mul(PATIENCE),
    );
    let reference = args
        .reference
        .as_ref()
        .map(|words| Reference::new(&words.0, stack, args.reference_time, memory));
    let checker = args
        .checker
        .as_ref()
        .map(|words| Checker::new(&words.0, stack, memory))
        .transpose()?;
    allocator::hide_later_blocks_from_children();
    let signals = Signals::catch().context("cannot handle signals")?;
    Ok(Judge {
        problem,
        program,
        reference,
        has_own_answers,
        checker,
        signals,
    })
}

/// Generated inputs must have them. The user's may have answers beside them, and then a question
/// that the layout gets only by default does not count.
fn has_own_answers(problem: &Problem, files: &[PathBuf]) -> anyhow::Result<bool> {
    let Some(first) = files.first() else {
        return Ok(require_answers_within_limits(problem).map(|()| true)?);
    };
    let is_default = matches!(problem.provenance, Provenance::Typed | Provenance::File)
        && !problem.layout.is_question_written
        && problem.model.is_none();
    Ok(require_answers_within_limits(problem).is_ok()
        && !(is_default && files::answer_beside(first)?.is_some()))
}

impl Stress<'_> {
    fn try_files(&mut self, files: &[PathBuf]) -> anyhow::Result<Outcome> {
        for (index, path) in files.iter().enumerate() {
            let status = Status::show(&format!("file {} of {}", index + 1, files.len()));
            let exam = self.exam_of_file(path)?;
            let place = format!(
                "on {} ({})",
                display(path),
                self.judge.problem.size_of(&exam.cases)
            );
            let is_answered = exam.expected.is_some();
            let outcome = examine(&mut self.judge, exam)?;
            drop(status);
            match outcome {
                Err(failure) => return self.report_found(*failure, &place),
                Ok(pass) if is_answered => self.passes.push(Passed {
                    pass,
                    place,
                    recipe: None,
                }),
                Ok(_) => return Err(self.no_answer(path, &place).into()),
            }
        }
        tell(&coverage::of_files(&self.passes, &self.judge));
        Ok(Outcome::Success)
    }

    fn exam_of_file(&mut self, path: &Path) -> anyhow::Result<Exam> {
        let cases = InputFile::open(path)?.read(&self.judge.problem, |input| input.read_cases())?;
        let mut exam = Exam::of(&self.judge.problem, cases);
        self.judge.answer(&mut exam)?;
        match (files::answer_beside(path)?, &exam.expected) {
            (Some((_, text)), None) => exam.expected = Some(text),
            (Some((answer, text)), Some(_))
                if self.judge.checker.is_none() && self.judge.mismatch(&exam, &text)?.is_some() =>
            {
                let source = if self.judge.reference.is_some() {
                    "the reference's"
                } else {
                    "the problem's"
                };
                tell(&format!(
                    "note: {} differs from {source} answer, which is the one that counts",
                    display(&answer)
                ));
            }
            _ => {}
        }
        self.require_printing_reference(&exam)?;
        Ok(exam)
    }

    fn no_answer(&self, path: &Path, place: &str) -> Misuse {
        if self.judge.reference.is_some() {
            let limit = self.args.reference_time.as_secs_f64();
            return Misuse(format!(
                "the reference gave no answer within {limit} s {place}\nhint: --reference-time gives it longer"
            ));
        }
        Misuse(format!(
            "there is no answer for {}, so there is no verdict\nhint: put one beside it as a `.out` or `.ans` file, ask a question after `->`, or pass --reference",
            display(path)
        ))
    }

    /// An empty output may be right, but only from a reference that prints for some other input.
    fn require_printing_reference(&mut self, exam: &Exam) -> anyhow::Result<()> {
        let has_printed = |judge: &Judge| {
            judge
                .reference
                .as_ref()
                .is_none_or(|reference| reference.has_printed)
        };
        if has_printed(&self.judge) || exam.expected.is_none() {
            return Ok(());
        }
        let problem = self.judge.problem.clone();
        let mut reach = Reach {
            problem: problem.clone(),
        };
        for recipe in rounds(&problem, SILENT_ROUNDS, self.seed.unwrap_or_default()) {
            reach.exams(&mut self.judge, recipe)?;
            if has_printed(&self.judge) {
                return Ok(());
            }
        }
        Err(Misuse(format!("the reference printed nothing for any of {SILENT_ROUNDS} inputs, so there is no verdict\n{SILENCE_HINT}")).into())
    }

    fn try_rounds(&mut self) -> anyhow::Result<Outcome> {
        let problem = self.judge.problem.clone();
        let samples = valid_samples(&problem);
        let skipped_samples = problem.samples.len() - samples.len();
        for sample in samples {
            let place = format!(
                "on sample {} ({})",
                sample.number,
                problem.size_of(&sample.cases)
            );
            let exam = self.exam_of_sample(sample)?;
            match examine(&mut self.judge, exam)? {
                Ok(pass) => self.passes.push(Passed {
                    pass,
                    place,
                    recipe: None,
                }),
                Err(failure) => return self.report_found(*failure, &place),
            }
        }
        let count = self.args.rounds;
        let seed = self.seed.unwrap_or_default();
        let mut reach = Reach {
            problem: problem.clone(),
        };
        let mut recipes = rounds(&problem, count, seed);
        for round in 1..=count {
            let status = Status::show(&format!("round {round} of {count}"));
            for (recipe, exam) in reach.exams(
                &mut self.judge,
                recipes.next().expect("each round has a recipe"),
            )? {
                self.require_printing_reference(&exam)?;
                let place = format!(
                    "in round {round} ({})",
                    report::describe(&problem, &recipe, &exam.cases)
                );
                match examine(&mut self.judge, exam)? {
                    Ok(pass) => self.passes.push(Passed {
                        pass,
                        place,
                        recipe: Some(recipe),
                    }),
                    Err(failure) => {
                        drop(status);
                        return self.report_round(*failure, &place, recipe, recipes);
                    }
                }
            }
        }
        tell(
            &Coverage {
                passes: &self.passes,
                judge: &self.judge,
                reached: &reach.problem,
                skipped_samples,
            }
            .report(count, seed),
        );
        Ok(Outcome::Success)
    }

    /// The statement's output is the right one, and a reference must agree with it.
    fn exam_of_sample(&mut self, sample: SampleTest) -> anyhow::Result<Exam> {
        let mut exam = Exam::of(&self.judge.problem, sample.cases);
        self.judge.answer(&mut exam)?;
        self.require_printing_reference(&exam)?;
        let Some(output) = sample.output else {
            return Ok(exam);
        };
        let found = exam.expected.replace(output);
        let Some(found) = found.filter(|_| self.judge.reference.is_some()) else {
            return Ok(exam);
        };
        if self.judge.mismatch(&exam, &found)?.is_none() {
            return Ok(exam);
        }
        let difference = format!(
            "the reference does not give the output of sample {}",
            sample.number
        );
        // A format's name also stands for its input alone, about which a reference may ask
        // something else.
        if self.judge.problem.provenance == Provenance::Format {
            tell(&format!(
                "note: {difference}; the reference's answer is the one that counts"
            ));
            exam.expected = Some(found);
            return Ok(exam);
        }
        let hint = "hint: if many outputs are right, pass --checker";
        Err(Misuse(format!("{difference}, so there is no verdict\n{hint}")).into())
    }

    fn report_round(
        &mut self,
        failure: Failure,
        place: &str,
        recipe: Recipe,
        later: impl Iterator<Item = Recipe>,
    ) -> anyhow::Result<Outcome> {
        if failure.attempt.verdict != Some(Verdict::TimeOut) {
            return self.report_found(failure, place);
        }
        tell(&report::headline(&failure, place, &self.judge));
        // The rounds grow, so this one is about as small as any that is too slow.
        let status = Status::show("looking for a slower input");
        let slower = find_slower(
            &mut self.judge,
            recipe,
            &failure,
            later,
            self.args.shrink_time / 2,
        );
        drop(status);
        match slower {
            Ok(Some((recipe, slower))) => {
                tell(&report::slower(
                    &slower,
                    &report::describe(&self.judge.problem, &recipe, &slower.exam.cases),
                ));
                self.report(&slower, None)
            }
            Err(JudgeError::Run(error)) => self.report(&failure, Some(error)),
            Ok(None) | Err(_) => self.report(&failure, None),
        }
    }

    /// Shrinks the failure first, if that can be done.
    fn report_found(&mut self, found: Failure, place: &str) -> anyhow::Result<Outcome> {
        tell(&report::headline(&found, place, &self.judge));
        let can_answer_others = self.judge.reference.is_some() || self.judge.has_own_answers;
        let is_worth_shrinking = match found.attempt.verdict {
            Some(Verdict::TimeOut) => {
                self.seed.is_none() && self.judge.is_clearly_slow(&found.attempt)
            }
            Some(Verdict::OverMemory) | None => false,
            Some(Verdict::WrongAnswer) => !found.is_flaky && can_answer_others,
            Some(Verdict::Crash(_)) => !found.is_flaky,
        };
        if !is_worth_shrinking {
            return self.report(&found, None);
        }
        let status = Status::show(&format!(
            "shrinking, for up to {} s",
            self.args.shrink_time.as_secs_f64()
        ));
        let smaller = find_smaller(&mut self.judge, &found, self.args.shrink_time);
        drop(status);
        tell(&report::shrinking(&self.judge.problem, &smaller, &found));
        self.report(smaller.failure.as_ref().unwrap_or(&found), smaller.error)
    }

    /// `error` is what ended the work on the failure early.
    fn report(&self, failure: &Failure, error: Option<RunError>) -> anyhow::Result<Outcome> {
        let input = &failure.exam.input;
        let replay = Replay::deliver(input)?;
        report::details(failure, &self.judge)
            .iter()
            .for_each(|line| tell(line));
        if let Some(seed) = self.seed {
            tell(&format!("found with --seed {seed}"));
        }
        // Without a source of answers, only the user's own files can be judged again.
        let is_portable = self.judge.reference.is_some() || self.judge.has_own_answers;
        replay.tell(is_portable.then_some(input), &self.args.input, self.seed);
        match error {
            Some(RunError::Interrupted(signal)) => {
                Err(errors::InterruptedAfterReport(signal).into())
            }
            Some(error) => Err(JudgeError::from(error).into()),
            None => Ok(Outcome::Failure),
        }
    }
}
