//! What `travel stress` tells about a failure.

use std::time::Duration;

use super::{hints, stderr};
use crate::format::{Format, Input, Manner};
use crate::kit::Choice;
use crate::kit::check::check;
use crate::kit::explain::explanation;
use crate::kit::generate::{Order, Recipe};
use crate::kit::stress::Difference;
use crate::kit::stress::judge::{Judge, Verdict, idle_limit};
use crate::kit::stress::runner::{Ending, Run, RunError};
use crate::kit::stress::search::{Failure, Smaller};
use crate::solve::{Purpose, solve};

/// A reference's input is shown if it is no longer than this.
const SHOWN_INPUT_BYTES: usize = 300;

/// Such as `path, descending, n = 5, m = 3`.
pub fn describe(format: &Format, recipe: &Recipe) -> String {
    let has_own_order =
        recipe.order != Order::Shuffled && Order::Shuffled.within(format.graphs) == Order::Shuffled;
    let order = if has_own_order { format!(", {}", recipe.order.name()) } else { String::new() };
    format!(
        "{}{order}, {}",
        recipe.shape.name(),
        format.size(recipe.cities as usize, recipe.queries as usize)
    )
}

pub fn seconds(time: Duration) -> String {
    format!("{:.3} s", time.as_secs_f64())
}

pub fn mebibytes(bytes: u64) -> String {
    format!("{} MiB", bytes.div_ceil(1 << 20))
}

pub fn headline(failure: &Failure, place: &str, judge: &Judge) -> String {
    let (run, limit) = (&failure.attempt.run, judge.time_limit.as_secs_f64());
    let flaky = if failure.is_flaky { "flaky " } else { "" };
    match failure.attempt.verdict.expect("a failure has a verdict") {
        Verdict::WrongAnswer => format!("{flaky}wrong answer {place}"),
        Verdict::Crash(status) => format!("{flaky}crash ({status}) {place}"),
        Verdict::TimeOut if run.ending == Ending::Idle => {
            let idle = idle_limit(judge.time_limit).as_secs_f64();
            format!("time-out {place}: it slept or was blocked for {idle} s, with a limit of {limit} s")
        }
        Verdict::TimeOut => format!("time-out {place}: {}, with a limit of {limit} s", time_taken(run)),
        Verdict::OverMemory => {
            let (peak, limit) = (mebibytes(run.usage.memory), mebibytes(judge.memory_limit.unwrap_or(0)));
            format!("memory limit exceeded {place}: at least {peak}, with a limit of {limit}")
        }
    }
}

fn time_taken(run: &Run) -> String {
    let how = if run.ending == Ending::OutOfTime { "stopped after" } else { "it took" };
    format!("{how} {} of CPU time", seconds(run.usage.cpu))
}

pub fn slower(failure: &Failure, description: &str) -> String {
    format!("the input given is a slower one ({description}): {}", time_taken(&failure.attempt.run))
}

pub fn shrinking(smaller: &Smaller, found: &Failure) -> String {
    let how_far = match smaller.error {
        Some(RunError::Interrupted(_)) => " before the interruption",
        _ if smaller.ran_out_of_time => " within --shrink-time",
        _ => "",
    };
    match &smaller.failure {
        Some(failure) if failure.problem.size() == found.problem.size() => {
            format!("lowered its numbers{how_far}; it still has {}", found.problem.size())
        }
        Some(failure) => format!("shrunk to {}{how_far}", failure.problem.size()),
        None => format!("no smaller input was found{how_far}"),
    }
}

pub fn details(failure: &Failure, input: &[u8], judge: &Judge) -> anyhow::Result<Vec<String>> {
    let (attempt, format) = (&failure.attempt, &failure.problem.format);
    let mut lines = Vec::new();
    if failure.is_flaky {
        lines.push(
            "a second run on the same input ended otherwise; look for uninitialised memory, an index out \
                    of range, or randomness"
                .into(),
        );
    }
    match (attempt.verdict, &attempt.difference) {
        // A crash loses the output that was not flushed, so only what it did print says anything.
        (Some(Verdict::Crash(_)), Some(Difference { got: None, .. })) => {}
        (_, Some(difference)) => lines.extend(describe_difference(failure, difference, input, judge)?),
        (Some(Verdict::Crash(_)), None) if judge.reference.is_none() => {
            lines.push("the program printed all the expected answers first".into());
        }
        (_, None) => {}
    }
    if attempt.run.ending == Ending::Flooded {
        lines.push("the program was stopped for printing far too much".into());
    }
    lines.extend(stderr::excerpt(&attempt.run.stderr));
    lines.extend(hints::for_run(&attempt.run));
    if let Err(error) = check(input, format) {
        lines.push(format!("note: like the input it came from, this one is outside the limits: {error}"));
    }
    Ok(lines)
}

fn describe_difference(
    failure: &Failure,
    Difference { index, expected, got }: &Difference,
    input: &[u8],
    judge: &Judge,
) -> anyhow::Result<Vec<String>> {
    let format = &failure.problem.format;
    let walk = failure.attempt.wrong_walk(&failure.problem, judge);
    let subject = match walk {
        _ if expected.is_none() => "after the last answer".into(),
        Some(walk) if format.layout.has_queries() => format!("query {}", walk + 1),
        Some(walk) => format!("{} {}", format.nouns.city, failure.problem.walk(walk).start + format.origin),
        None => format!("answer {}", index + 1),
    };
    let right = expected.as_ref().map_or("nothing", |token| &token.text);
    let given = got.as_ref().map_or("nothing".into(), |token| format!("`{}`", token.text));
    let mut lines = vec![format!("{subject}: expected {right}, got {given}")];
    for (whose, token) in [("its", got), ("the right", expected)] {
        if let Some(token) = token.as_ref().filter(|token| token.line != token.text) {
            lines.push(format!("line {} of {whose} output: `{}`", token.line_number, token.line));
        }
    }
    if let Some(walk) = walk {
        let solution = solve(Input::new(input, format, Manner::Whole), Purpose::Study)?;
        lines.push(format!("why it is {}", explanation(&solution, walk)));
    }
    Ok(lines)
}

pub fn reference_failure(run: &Run, input: &[u8], seed: Option<u64>) -> String {
    let how = match run.ending {
        Ending::Exited(status) if status.success() => "printed nothing".into(),
        Ending::Exited(status) => format!("failed ({status})"),
        _ => "printed far too much".into(),
    };
    let seed = seed.map_or_default(|seed| format!("; repeat with --seed {seed}"));
    let mut lines = vec![format!("the reference {how}, so there is no verdict{seed}")];
    if input.len() <= SHOWN_INPUT_BYTES {
        lines.extend(String::from_utf8_lossy(input).lines().map(|line| format!("input: {line}")));
    } else {
        lines.push(format!("input: {} bytes; --max-n and --max-m keep inputs smaller", input.len()));
    }
    lines.extend(stderr::excerpt(&run.stderr));
    lines.extend(hints::for_run(run));
    lines.join("\n")
}
