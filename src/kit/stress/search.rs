//! The search for an input that a program fails: the rounds, and then the input that shows it best.

use std::time::{Duration, Instant};

use super::compare::Mismatch;
use super::judge::{Attempt, Exam, Judge, JudgeError, Judgement, PATIENCE, Verdict};
use super::runner::RunError;
use super::shrink::{Blame, Specimen, Trial, shrink};
use super::usage::Usage;
use crate::format::{Case, Name, Problem, StepLimit};
use crate::kit::generate::Recipe;
use crate::question::Role;

/// Where the reference is too slow, sizes are divided by this.
const RETREAT: u32 = 3;
/// No brute force is too slow for this many cities, so one that does not finish them hangs.
const TINY_CITIES: u32 = 6;
const TINY_QUERIES: u32 = 10;
/// What a reference that walks step by step can manage: the most steps, and the most t1 and t2.
const FEW_STEPS: u64 = 1000;
const SMALL_BASE: u64 = 10;
const SMALL_EXPONENT: u64 = 3;
/// So much of a line on stderr is kept for the report of a pass.
const STDERR_BYTES: usize = 1000;

/// A run that the program has passed.
#[derive(Clone)]
pub struct Pass {
    pub usage: Usage,
    /// Whether its output was compared with a right one.
    pub is_compared: bool,
    /// Whether it went over a limit first, and then did not.
    pub is_flaky: bool,
    /// The first line that it wrote to stderr.
    pub stderr: Option<Vec<u8>>,
}

pub struct Failure {
    pub exam: Exam,
    pub attempt: Attempt,
    pub is_flaky: bool,
}

/// Runs the program on one exam.
pub fn examine(judge: &mut Judge, exam: Exam) -> Result<Result<Pass, Box<Failure>>, JudgeError> {
    let Judgement { attempt, is_flaky } = judge.judge(&exam)?;
    if attempt.verdict.is_some() {
        return Ok(Err(Box::new(Failure {
            exam,
            attempt,
            is_flaky,
        })));
    }
    let mut lines = attempt.run.stderr.split(|&byte| byte == b'\n');
    let stderr = lines
        .find(|line| !line.trim_ascii().is_empty())
        .map(|line| line[..line.len().min(STDERR_BYTES)].into());
    Ok(Ok(Pass {
        usage: attempt.run.usage,
        is_compared: exam.expected.is_some(),
        is_flaky,
        stderr,
    }))
}

/// The case, and the walk in it, that the first wrong token belongs to, as far as that is known.
pub fn blame(judge: &Judge, exam: &Exam, attempt: &Attempt) -> Blame {
    let Some(Mismatch::Token {
        index,
        expected: Some(token),
        ..
    }) = &attempt.mismatch
    else {
        return Blame::default();
    };
    let values = judge.problem.layout.values();
    if values > 0 && judge.reference.is_none() && judge.has_own_answers {
        let mut walk = index / values;
        for (index, case) in exam.cases.iter().enumerate() {
            match walk.checked_sub(case.walks.count) {
                Some(later) => walk = later,
                None => {
                    return Blame {
                        case: Some(index),
                        walk: Some(walk),
                    };
                }
            }
        }
    }
    let lines = exam.expected.as_ref().map_or(0, |expected| {
        expected
            .trim_ascii_end()
            .split(|&byte| byte == b'\n')
            .count()
    });
    let case = if exam.cases.len() == 1 {
        Some(0)
    } else {
        (lines == exam.cases.len()).then_some(token.line_number - 1)
    };
    Blame { case, walk: None }
}

/// How far a slow reference lets inputs grow.
pub struct Reach {
    /// With lower limits where the reference needs them.
    pub problem: Problem,
}

impl Reach {
    /// The exams of one round: one with a right output, which is smaller than planned if the
    /// reference needs that, and then one as planned, since time, memory and crashes need no right
    /// output.
    pub fn exams(
        &mut self,
        judge: &mut Judge,
        planned: Recipe,
    ) -> Result<Vec<(Recipe, Exam)>, JudgeError> {
        let (recipe, exam) = self.exam_within_reach(judge, planned)?;
        let mut exams = vec![(recipe, exam)];
        if self.problem.limits != judge.problem.limits {
            let as_planned = Exam::of(&judge.problem, planned.cases(&judge.problem));
            if as_planned.input != exams[0].1.input {
                exams.push((planned, as_planned));
            }
        }
        Ok(exams)
    }

    /// Lowers the limits until the reference answers in time: the step counts if that is enough, or
    /// else the size.
    fn exam_within_reach(
        &mut self,
        judge: &mut Judge,
        planned: Recipe,
    ) -> Result<(Recipe, Exam), JudgeError> {
        loop {
            let recipe = planned.within(&self.problem);
            let mut too_hard = None;
            for problem in [Some(self.problem.clone()), with_few_steps(&self.problem)]
                .into_iter()
                .flatten()
            {
                let mut exam = Exam::of(&problem, recipe.cases(&problem));
                let Some(run) = judge.answer(&mut exam)? else {
                    self.problem = problem;
                    return Ok((recipe, exam));
                };
                too_hard = Some(JudgeError::ReferenceHangs {
                    run,
                    input: exam.input,
                });
            }
            if !self.retreat_from(recipe) {
                return Err(too_hard.expect("the reference was asked"));
            }
        }
    }

    /// Returns `false` if the recipe is tiny, or as small as the limits allow.
    fn retreat_from(&mut self, recipe: Recipe) -> bool {
        let tiny_cities = self.problem.least_cities().max(TINY_CITIES);
        if recipe.cities <= tiny_cities && recipe.queries <= TINY_QUERIES {
            return false;
        }
        // The larger of the two counts is the one to blame.
        let most = recipe.cities.max(recipe.queries) / RETREAT;
        let limits = &mut self.problem.limits;
        limits.cities = limits.cities.min(most.max(tiny_cities));
        limits.total_cities = Some(
            limits
                .most_total_cities()
                .min(limits.cities.saturating_mul(RETREAT)),
        );
        limits.queries = limits.queries.min(most.max(TINY_QUERIES));
        true
    }
}

/// `None` if the problem has no more steps than that.
fn with_few_steps(problem: &Problem) -> Option<Problem> {
    let mut lowered = problem.clone();
    let most_base = if problem.layout.has(Name::Base) {
        SMALL_BASE
    } else {
        FEW_STEPS
    };
    lowered.limits.steps = problem.limits.steps.and(&StepLimit::up_to(most_base));
    lowered.limits.exponent = Some(
        problem
            .limits
            .on_steps(Role::Exponent)
            .and(&StepLimit::up_to(SMALL_EXPONENT)),
    );
    let is_lowered = |role| {
        problem.layout.name_of(role).is_some()
            && lowered.limits.on_steps(role) != problem.limits.on_steps(role)
    };
    Role::OF_STEPS
        .into_iter()
        .any(is_lowered)
        .then_some(lowered)
}

/// Looks for an input that is clearly too slow: the failing round at full size, then the other
/// full-size rounds for up to `budget`. Returns the slowest that is slower than the failure.
pub fn find_slower(
    judge: &mut Judge,
    recipe: Recipe,
    failure: &Failure,
    later_rounds: impl Iterator<Item = Recipe>,
    budget: Duration,
) -> Result<Option<(Recipe, Failure)>, JudgeError> {
    let start = Instant::now();
    let full_size = Recipe {
        cities: u32::MAX,
        queries: u32::MAX,
        ..recipe
    }
    .within(&judge.problem);
    let is_full_size =
        |recipe: &Recipe| (recipe.cities, recipe.queries) == (full_size.cities, full_size.queries);
    let enlarged = (!is_full_size(&recipe)).then_some(full_size);
    let later = later_rounds
        .filter(is_full_size)
        .take_while(|_| start.elapsed() < budget);
    let mut slowest: Option<(Recipe, Failure)> = None;
    for recipe in enlarged.into_iter().chain(later) {
        let best = &slowest
            .as_ref()
            .map_or(failure, |(_, failure)| failure)
            .attempt;
        if judge.is_clearly_slow(best) {
            break;
        }
        let exam = Exam::of(&judge.problem, recipe.cases(&judge.problem));
        let attempt = judge.attempt(&exam, PATIENCE)?;
        if attempt.verdict == Some(Verdict::TimeOut) && attempt.run.usage.cpu > best.run.usage.cpu {
            slowest = Some((
                recipe,
                Failure {
                    exam,
                    attempt,
                    is_flaky: false,
                },
            ));
        }
    }
    Ok(slowest)
}

pub struct Smaller {
    /// `None` if no smaller input fails.
    pub failure: Option<Failure>,
    pub ran_out_of_time: bool,
    /// What ended the search early.
    pub error: Option<RunError>,
}

/// Shrinks a failure that repeats. A time-out is kept only while it is clearly one, and gets half
/// the budget.
pub fn find_smaller(judge: &mut Judge, found: &Failure, budget: Duration) -> Smaller {
    let verdict = found.attempt.verdict;
    let is_time_out = verdict == Some(Verdict::TimeOut);
    let problem = judge.problem.clone();
    let specimen = Specimen {
        cases: found.exam.cases.clone(),
        blame: blame(judge, &found.exam, &found.attempt),
        evidence: None,
    };
    let mut error = None;
    let budget = if is_time_out { budget / 2 } else { budget };
    let shrunk = shrink(&problem, specimen, budget, &mut |cases| match fails_alike(
        judge, cases, found,
    ) {
        Ok(Some((exam, attempt))) => Trial::Fails {
            blame: blame(judge, &exam, &attempt),
            evidence: Some((exam, attempt)),
        },
        Err(JudgeError::Run(run_error)) => {
            error = Some(run_error);
            Trial::Stop
        }
        Ok(None) | Err(_) => Trial::DoesNotFail,
    });
    let mut smallest = shrunk.specimen.and_then(|specimen| specimen.evidence);
    if let Some((exam, _)) = smallest
        .as_ref()
        .filter(|_| error.is_none() && !is_time_out)
    {
        // An input that fails only at times is worse than a larger one that always does.
        match judge.attempt(exam, 1) {
            Ok(again) if again.verdict == verdict => {}
            Err(JudgeError::Run(run_error)) => error = Some(run_error),
            Ok(_) | Err(_) => smallest = None,
        }
    }
    let failure = smallest.map(|(exam, attempt)| Failure {
        exam,
        attempt,
        is_flaky: false,
    });
    Smaller {
        failure,
        ran_out_of_time: shrunk.ran_out_of_time,
        error,
    }
}

/// The exam of these cases and the attempt at it, if that has the verdict that was found.
fn fails_alike(
    judge: &mut Judge,
    cases: &[Case],
    found: &Failure,
) -> Result<Option<(Exam, Attempt)>, JudgeError> {
    let is_time_out = found.attempt.verdict == Some(Verdict::TimeOut);
    let mut exam = Exam::of(&judge.problem, cases.into());
    // A failure that needed no right output needs none now, which spares a slow reference.
    if found.exam.expected.is_some() {
        judge.answer(&mut exam)?;
    }
    let attempt = judge.attempt(&exam, if is_time_out { PATIENCE } else { 1 })?;
    let is_alike = attempt.verdict == found.attempt.verdict
        && (!is_time_out || judge.is_clearly_slow(&attempt));
    Ok(is_alike.then_some((exam, attempt)))
}
