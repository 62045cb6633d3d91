//! What `travel stress` tells about a failure.

use std::time::Duration;

use super::{hints, stderr};
use crate::catalogue;
use crate::format::{Case, Choice, Problem, Provenance};
use crate::kit::check::check;
use crate::kit::explain::explanation;
use crate::kit::generate::{Order, Recipe};
use crate::kit::stress::compare::{Mismatch, Token};
use crate::kit::stress::judge::{Judge, Verdict, idle_limit, memory_limit};
use crate::kit::stress::runner::{Ending, Run, RunError};
use crate::kit::stress::search::{Failure, Smaller, blame};
use crate::solve::Study;

/// So many lines of a checker's message are shown.
const CHECKER_LINES: usize = 5;

/// Such as `path, descending, n = 5, m = 3`.
pub fn describe(problem: &Problem, recipe: &Recipe, cases: &[Case]) -> String {
    let has_own_order = recipe.order != Order::Shuffled
        && Order::Shuffled.within(problem.limits.promises) == Order::Shuffled;
    let order = if has_own_order {
        format!(", {}", recipe.order.name())
    } else {
        String::new()
    };
    let others = if cases.len() > 1 { " and others" } else { "" };
    format!(
        "{}{order}{others}, {}",
        recipe.shape.name(),
        problem.size_of(cases)
    )
}

pub fn seconds(time: Duration) -> String {
    format!("{:.3} s", time.as_secs_f64())
}

pub fn mebibytes(bytes: u64) -> String {
    format!("{} MiB", bytes.div_ceil(1 << 20))
}

pub fn time_limit_of(judge: &Judge) -> String {
    format!(
        "a limit of {} s{}",
        judge.time_limit().as_secs_f64(),
        if_usual(judge.problem.time_limit.is_none())
    )
}

pub fn memory_limit_of(judge: &Judge) -> String {
    let usual = if_usual(judge.problem.memory_limit.is_none());
    memory_limit(&judge.problem).map_or("no limit".into(), |limit| {
        format!("a limit of {}{usual}", mebibytes(limit))
    })
}

fn if_usual(is_usual: bool) -> &'static str {
    if is_usual {
        ", the usual one and not the judge's"
    } else {
        ""
    }
}

/// A note if the time is within a fifth of the limit, on either side.
pub fn close_call(time: Duration, judge: &Judge) -> Option<String> {
    let limit = judge.time_limit();
    let note = || {
        format!(
            "note: {} is within a fifth of the limit, so on the judge's machine the verdict may differ",
            seconds(time)
        )
    };
    (time.abs_diff(limit) <= limit / 5).then(note)
}

/// A note if the problem is a typed layout.
pub fn usual_limits(problem: &Problem) -> Option<String> {
    if problem.provenance != Provenance::Typed {
        return None;
    }
    let names = catalogue::with_layout(&problem.layout);
    let offer = if names.is_empty() {
        "; no problem of `travel problems` has this layout".into()
    } else {
        format!("; for a judge's, name its problem: {}", names.join(", "))
    };
    Some(format!(
        "note: the limits that no option set were the usual ones, not a judge's{offer}"
    ))
}

pub fn headline(failure: &Failure, place: &str, judge: &Judge) -> String {
    let run = &failure.attempt.run;
    let flaky = if failure.is_flaky { "flaky " } else { "" };
    match failure.attempt.verdict.expect("a failure has a verdict") {
        Verdict::WrongAnswer => format!("{flaky}wrong answer {place}"),
        Verdict::Crash(status) => format!("{flaky}crash ({status}) {place}"),
        Verdict::TimeOut if run.ending == Ending::Idle => {
            let idle = idle_limit(judge.time_limit()).as_secs_f64();
            format!(
                "time-out {place}: it slept or was blocked for {idle} s, with {}",
                time_limit_of(judge)
            )
        }
        Verdict::TimeOut => format!(
            "time-out {place}: {}, with {}",
            time_taken(run),
            time_limit_of(judge)
        ),
        Verdict::OverMemory => format!(
            "memory limit exceeded {place}: at least {}, with {}",
            mebibytes(run.usage.memory),
            memory_limit_of(judge)
        ),
    }
}

fn time_taken(run: &Run) -> String {
    let how = if run.ending == Ending::OutOfTime {
        "stopped after"
    } else {
        "it took"
    };
    format!("{how} {} of CPU time", seconds(run.usage.cpu))
}

pub fn slower(failure: &Failure, description: &str) -> String {
    format!(
        "the input given is a slower one ({description}): {}",
        time_taken(&failure.attempt.run)
    )
}

pub fn shrinking(problem: &Problem, smaller: &Smaller, found: &Failure) -> String {
    let how_far = match smaller.error {
        Some(RunError::Interrupted(_)) => " before the interruption",
        _ if smaller.ran_out_of_time => " within --shrink-time",
        _ => "",
    };
    let found_size = problem.size_of(&found.exam.cases);
    match smaller
        .failure
        .as_ref()
        .map(|failure| problem.size_of(&failure.exam.cases))
    {
        Some(size) if size == found_size => {
            format!("lowered its numbers{how_far}; it still has {size}")
        }
        Some(size) => format!("shrunk to {size}{how_far}"),
        None => format!("no smaller input was found{how_far}"),
    }
}

pub fn details(failure: &Failure, judge: &Judge) -> Vec<String> {
    let Failure {
        exam,
        attempt,
        is_flaky,
    } = failure;
    let mut lines = Vec::new();
    if *is_flaky {
        lines.push("a second run on the same input ended otherwise; look for uninitialised memory, an index out of range, or randomness".into());
    }
    match (attempt.verdict, &attempt.mismatch) {
        // A crash loses the output that was not flushed, so only what it did print says anything.
        (Some(Verdict::Crash(_)), Some(Mismatch::Token { got: None, .. })) => {}
        (
            _,
            Some(Mismatch::Token {
                index,
                expected,
                got,
            }),
        ) => lines.extend(describe_tokens(failure, judge, *index, [expected, got])),
        (
            _,
            Some(Mismatch::Line {
                number,
                expected,
                got,
            }),
        ) => {
            lines.push(format!("line {number}: expected `{expected}`, got `{got}`"));
            lines.push("the numbers are right, but this judge compares lines; --compare tokens would accept them".into());
        }
        (_, Some(Mismatch::Rejected(message))) => lines.extend(describe_rejection(message)),
        (Some(Verdict::Crash(_)), None)
            if judge.has_own_answers && !judge.has_many_right_outputs() =>
        {
            lines.push("the program printed all the expected answers first".into());
        }
        (Some(Verdict::TimeOut), None) if attempt.run.ending != Ending::Idle => {
            lines.extend(close_call(attempt.run.usage.cpu, judge))
        }
        (_, None) => {}
    }
    if attempt.run.ending == Ending::Flooded {
        lines.push("the program was stopped for printing far too much".into());
    }
    lines.extend(stderr::excerpt(&attempt.run.stderr));
    lines.extend(hints::for_run(&attempt.run));
    lines.extend(hints::for_layout(&judge.problem));
    if let Err(error) = check(&exam.input[..], &judge.problem) {
        lines.push(format!(
            "note: like the input it came from, this one is outside the limits: {error}"
        ));
    }
    lines.extend(usual_limits(&judge.problem));
    lines
}

fn describe_rejection(message: &str) -> Vec<String> {
    let lines = message
        .lines()
        .filter(|line| !line.trim().is_empty())
        .take(CHECKER_LINES);
    let shown: Vec<String> = lines
        .map(|line| format!("checker: {}", stderr::shorten(line.as_bytes())))
        .collect();
    if shown.is_empty() {
        vec!["the checker rejected the output, with no message".into()]
    } else {
        shown
    }
}

fn describe_tokens(
    failure: &Failure,
    judge: &Judge,
    index: usize,
    [expected, got]: [&Option<Token>; 2],
) -> Vec<String> {
    let problem = &judge.problem;
    let cases = &failure.exam.cases;
    let blame = blame(judge, &failure.exam, &failure.attempt);
    let wrong_walk = blame.case.map(|case| &cases[case]).zip(blame.walk);
    let subject = match wrong_walk {
        _ if expected.is_none() => "after the last answer".into(),
        Some((_, walk)) if problem.layout.has_queries() => format!("query {}", walk + 1),
        Some((case, walk)) => format!(
            "{} {}",
            problem.nouns.city,
            case.walks.walk(walk).start + problem.origin
        ),
        None => format!("answer {}", index + 1),
    };
    let right = expected.as_ref().map_or("nothing", |token| &token.text);
    let given = got
        .as_ref()
        .map_or("nothing".into(), |token| format!("`{}`", token.text));
    let difference = format!("{subject}: expected {right}, got {given}");
    let mut lines = vec![blame.case.map_or(difference.clone(), |case| {
        problem.naming_case(case, cases.len(), &difference)
    })];
    for (whose, token) in [("its", got), ("the right", expected)] {
        if let Some(token) = token.as_ref().filter(|token| token.line != token.text) {
            lines.push(format!(
                "line {} of {whose} output: `{}`",
                token.line_number, token.line
            ));
        }
    }
    if let Some((case, walk)) = wrong_walk {
        lines.push(format!(
            "why it is {}",
            explanation(&Study::new(problem, case.clone()), walk)
        ));
    } else if let Some(model) = problem.model.filter(|_| judge.has_own_answers) {
        lines.push(format!("the answer is {}", model.asks));
    }
    lines
}
