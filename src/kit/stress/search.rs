//! The search for an input that a program fails: the rounds, and then the input that shows it best.

use std::time::{Duration, Instant};

use super::judge::{Attempt, Exam, Judge, JudgeError, Judgement, PATIENCE, Verdict};
use super::runner::{RunError, Usage};
use super::shrink::{Case, Trial, shrink};
use crate::format::{Format, Name, Problem};
use crate::kit::generate::{Recipe, least_cities};

/// Where the reference is too slow, sizes are divided by this.
const RETREAT: u32 = 3;

/// What a reference that walks step by step can manage: the most steps, and the most t1 and t2.
const FEW_STEPS: u64 = 1000;
const SMALL_POWER: (u64, u64) = (10, 3);

/// A round that the program has passed.
#[derive(Clone)]
pub struct Pass {
    pub recipe: Recipe,
    pub usage: Usage,
    /// Whether it went over a limit first, and then did not.
    pub is_flaky: bool,
    /// The first line that it wrote to stderr.
    pub stderr: Option<Vec<u8>>,
}

pub struct Failure {
    pub problem: Problem,
    pub attempt: Attempt,
    pub is_flaky: bool,
}

/// How far a slow reference lets inputs grow.
#[derive(Clone)]
pub struct Reach {
    /// With lower limits where the reference needs them.
    pub format: Format,
}

pub enum Outcome {
    Passed(Pass),
    Failed(Recipe, Box<Failure>),
    /// Even the smallest input was too much for it.
    ReferenceTooSlow(Recipe),
}

impl Attempt {
    pub fn first_stderr_line(&self) -> Option<Vec<u8>> {
        let mut lines = self.run.stderr.split(|&byte| byte == b'\n');
        lines.find(|line| !line.trim_ascii().is_empty()).map(|line| line[..line.len().min(1000)].into())
    }

    /// The first walk whose answer is wrong, unless a reference decides what the answers are.
    pub fn wrong_walk(&self, problem: &Problem, judge: &Judge) -> Option<usize> {
        let index = self.difference.as_ref().filter(|_| judge.reference.is_none())?.index;
        Some(index / problem.format.layout.values()).filter(|&walk| walk < problem.walks())
    }
}

impl Reach {
    fn clamp(&self, recipe: Recipe) -> Recipe {
        let Recipe { cities, queries, .. } =
            Recipe::new(&self.format, recipe.shape, recipe.cities, recipe.queries, 0);
        Recipe { cities, queries, ..recipe }
    }

    pub fn try_round(&mut self, judge: &mut Judge, recipe: Recipe) -> Result<Outcome, JudgeError> {
        let Some(exam) = self.exam_within_reach(judge, recipe)? else {
            return Ok(Outcome::ReferenceTooSlow(self.clamp(recipe)));
        };
        let (recipe, Judgement { attempt, is_flaky }) = (self.clamp(recipe), judge.judge(&exam)?);
        Ok(match attempt.verdict {
            None => Outcome::Passed(Pass {
                recipe,
                usage: attempt.run.usage,
                is_flaky,
                stderr: attempt.first_stderr_line(),
            }),
            Some(_) => {
                Outcome::Failed(recipe, Box::new(Failure { problem: exam.problem, attempt, is_flaky }))
            }
        })
    }

    /// Lowers the limits until the reference answers in time: the step counts if that is enough, or else the size.
    fn exam_within_reach(&mut self, judge: &mut Judge, recipe: Recipe) -> Result<Option<Exam>, JudgeError> {
        loop {
            let recipe = self.clamp(recipe);
            for format in [Some(self.format.clone()), with_few_steps(&self.format)].into_iter().flatten() {
                let exam = judge.exam(recipe.problem(&format))?;
                if exam.expected.is_some() {
                    self.format = format;
                    return Ok(Some(exam));
                }
            }
            let (least, before) = (least_cities(&self.format), self.format.limits);
            // The larger of the two counts is the one to blame.
            let most = recipe.cities.max(recipe.queries) / RETREAT;
            let limits = &mut self.format.limits;
            limits.cities = before.cities.min(most).max(least);
            limits.queries = before.queries.min(most).max(1);
            if limits.cities >= recipe.cities && limits.queries >= recipe.queries {
                return Ok(None);
            }
        }
    }

    /// Looks for an input that is clearly too slow: the failing round at full size, then the other full-size
    /// rounds for up to `budget`. Returns the slowest that is slower than the failure.
    pub fn find_slower(
        &self,
        judge: &mut Judge,
        (recipe, failure): (Recipe, &Failure),
        later_rounds: impl Iterator<Item = Recipe>,
        budget: Duration,
    ) -> Result<Option<(Recipe, Failure)>, RunError> {
        let start = Instant::now();
        let full_size = self.clamp(Recipe { cities: u32::MAX, queries: u32::MAX, ..recipe });
        let size = |recipe: &Recipe| (recipe.cities, recipe.queries);
        let later =
            later_rounds.map(|round| self.clamp(round)).filter(|round| size(round) == size(&full_size));
        let enlarged = (size(&recipe) != size(&full_size)).then_some(full_size);

        let mut slowest: Option<(Recipe, Failure)> = None;
        for recipe in enlarged.into_iter().chain(later.take_while(|_| start.elapsed() < budget)) {
            let best = &slowest.as_ref().map_or(failure, |(_, failure)| failure).attempt;
            if judge.is_clearly_slow(best) {
                break;
            }
            let problem = recipe.problem(&self.format);
            let exam = Exam { input: problem.text(), problem, expected: None };
            let attempt = judge.attempt(&exam, PATIENCE)?;
            if attempt.verdict == Some(Verdict::TimeOut) && attempt.run.usage.cpu > best.run.usage.cpu {
                slowest = Some((recipe, Failure { problem: exam.problem, attempt, is_flaky: false }));
            }
        }
        Ok(slowest)
    }
}

/// `None` if the format has no more steps than that.
fn with_few_steps(format: &Format) -> Option<Format> {
    let mut lowered = format.clone();
    let (steps, exponent) = if format.layout.has(Name::Base) { SMALL_POWER } else { (FEW_STEPS, u64::MAX) };
    lowered.limits.steps = format.limits.steps.min(steps);
    lowered.limits.exponent = format.limits.exponent.min(exponent);
    let reads_steps = format.layout.reads_steps();
    Some(lowered).filter(|lowered| reads_steps && lowered.limits != format.limits)
}

pub struct Smaller {
    /// `None` if no smaller input fails.
    pub failure: Option<Failure>,
    pub ran_out_of_time: bool,
    /// What ended the search early.
    pub error: Option<RunError>,
}

/// Shrinks a failure that repeats. A time-out is kept only while it is clearly one, and gets half the budget.
pub fn find_smaller(judge: &mut Judge, found: &Failure, budget: Duration) -> Smaller {
    let verdict = found.attempt.verdict;
    let is_time_out = verdict == Some(Verdict::TimeOut);
    let case = Case {
        problem: found.problem.clone(),
        wrong_walk: found.attempt.wrong_walk(&found.problem, judge),
        evidence: None,
    };
    let mut error = None;
    let mut test = |problem: &Problem| {
        let attempt = judge.exam(problem.clone()).and_then(|exam| {
            let attempt = judge.attempt(&exam, if is_time_out { PATIENCE } else { 1 })?;
            Ok((exam, attempt))
        });
        match attempt {
            Ok((exam, attempt))
                if attempt.verdict == verdict && (!is_time_out || judge.is_clearly_slow(&attempt)) =>
            {
                Trial::Fails {
                    wrong_walk: attempt.wrong_walk(problem, judge),
                    evidence: Some((exam, attempt)),
                }
            }
            Ok(_) | Err(JudgeError::ReferenceFailed { .. } | JudgeError::Unanswerable(_)) => {
                Trial::DoesNotFail
            }
            Err(JudgeError::Run(run_error)) => {
                error = Some(run_error);
                Trial::Stop
            }
        }
    };
    let shrunk = shrink(&case, if is_time_out { budget / 2 } else { budget }, &mut test);

    let mut smallest = shrunk.case.and_then(|case| case.evidence);
    if let Some((exam, _)) = smallest.as_ref().filter(|_| error.is_none() && !is_time_out) {
        // An input that fails only at times is worse than a larger one that always does.
        match judge.attempt(exam, 1) {
            Ok(again) if again.verdict != verdict => smallest = None,
            again => error = again.err(),
        }
    }
    let failure = smallest.map(|(exam, attempt)| Failure { problem: exam.problem, attempt, is_flaky: false });
    Smaller { failure, ran_out_of_time: shrunk.ran_out_of_time, error }
}
