//! What `travel stress` tells about a failure, or about rounds that all passed.

use std::time::Duration;

use crate::format::{Format, InputError, Problem};
use crate::kit::check::check;
use crate::kit::explain::{ShownSteps, explain};
use crate::kit::generate::{Recipe, Rules};
use crate::kit::name_of;
use crate::kit::shape::Shape;
use crate::kit::verdict::{Difference, Failure, Verdict};

/// How many of the last lines of the program's stderr are shown.
const STDERR_LINES: usize = 5;

pub fn verdict(verdict: Verdict, time_limit: Duration) -> String {
    match verdict {
        Verdict::WrongAnswer => "wrong answer".into(),
        Verdict::Crash(status) => format!("crash ({status})"),
        Verdict::TimeOut => format!("time-out (over {} s)", time_limit.as_secs_f64()),
    }
}

pub fn size(problem: &Problem) -> String {
    match problem.dialect.format {
        Format::Fixpoint => format!("N = {}", problem.successors.len()),
        _ => format!("n = {}, m = {}", problem.successors.len(), problem.queries.len()),
    }
}

pub fn failure(failure: &Failure, rules: Rules, ran_out: bool) -> anyhow::Result<String> {
    let Failure { problem, answers, .. } = failure;
    let (format, origin) = (rules.dialect.format, rules.dialect.origin);
    let how_far = if ran_out { ", as far as --shrink-time allowed" } else { "" };
    let mut lines = vec![format!("shrunk to {}{how_far}", size(problem))];

    match &failure.difference {
        Some(Difference { index, got }) => {
            let got = got.as_ref().map_or("nothing".into(), |got| format!("`{got}`"));
            if let Some(&end) = answers.get(*index) {
                let subject = match format {
                    Format::Fixpoint => format!("cell {}", index + origin as usize),
                    _ => format!("query {}", index + 1),
                };
                lines.push(format!("{subject}: expected {}, got {got}", end + origin));
                let ((start, steps), mut why) = (problem.question(*index), String::from("why it is "));
                explain(&mut why, &problem.graph()?, origin, (start, end), &ShownSteps::new(&steps))?;
                lines.push(why);
            } else {
                lines.push(format!("after the last answer: expected nothing, got {got}"));
            }
        }
        None => lines.push("the program printed all the expected answers first".into()),
    }
    if failure.flooded {
        lines.push("the program was stopped for printing far too much".into());
    }
    let stderr = String::from_utf8_lossy(&failure.stderr);
    let stderr: Vec<&str> = stderr.lines().collect();
    lines.extend(
        stderr[stderr.len().saturating_sub(STDERR_LINES)..].iter().map(|line| format!("stderr: {line}")),
    );
    if let Err(InputError::Invalid { message, .. }) =
        check(problem.text().as_slice(), rules.dialect, rules.limits)
    {
        lines.push(format!("note: like the input it came from, this one is outside the limits: {message}"));
    }
    Ok(lines.join("\n"))
}

/// What the rounds so far have tried.
#[derive(Default)]
pub struct Coverage {
    rounds: u32,
    shapes: Vec<Shape>,
    full_size_shapes: Vec<Shape>,
    most_cities: u32,
    most_queries: u32,
    slowest: Duration,
}

impl Coverage {
    pub fn add(&mut self, recipe: &Recipe, rules: Rules, elapsed: Duration) {
        let is_full_size = (recipe.cities, recipe.queries) == (rules.limits.cities, rules.limits.queries);
        for (shapes, applies) in [(&mut self.shapes, true), (&mut self.full_size_shapes, is_full_size)] {
            if applies && !shapes.contains(&recipe.shape) {
                shapes.push(recipe.shape);
            }
        }
        self.rounds += 1;
        self.most_cities = self.most_cities.max(recipe.cities);
        self.most_queries = self.most_queries.max(recipe.queries);
        self.slowest = self.slowest.max(elapsed);
    }

    pub fn report(&self, rules: Rules, seed: u64) -> String {
        let format = rules.dialect.format;
        let names = |keep: &dyn Fn(&Shape) -> bool| {
            Shape::all_for(format).into_iter().filter(keep).map(name_of).collect::<Vec<_>>().join(", ")
        };
        let sizes = match format {
            Format::Fixpoint => format!("N up to {}", self.most_cities),
            _ => format!(
                "n up to {}, m up to {}, step numbers up to {}",
                self.most_cities, self.most_queries, rules.limits.steps
            ),
        };
        let missed = names(&|shape| !self.shapes.contains(shape));
        let only_small =
            names(&|shape| self.shapes.contains(shape) && !self.full_size_shapes.contains(shape));
        let gaps = [
            (!missed.is_empty(), format!("the shapes {missed}")),
            (!only_small.is_empty(), format!("{only_small} at full size")),
            (format == Format::P5557 && !rules.zeros, "t1 or t2 of 0 (--zeros)".into()),
            (true, "inputs beyond the limits; a memory limit".into()),
        ];
        let gaps: Vec<String> =
            gaps.into_iter().filter_map(|(applies, gap)| applies.then_some(gap)).collect();
        format!(
            "passed {} rounds with --seed {seed}; the slowest took {:.3} s\ntried: {sizes}; the shapes {}\nnot tried: {}",
            self.rounds,
            self.slowest.as_secs_f64(),
            names(&|shape| self.shapes.contains(shape)),
            gaps.join("; "),
        )
    }
}
