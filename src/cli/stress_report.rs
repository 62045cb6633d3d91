//! What `travel stress` tells about a failure, or about rounds that all passed.

use std::time::Duration;

use crate::format::{Format, Input, Manner, Name, Problem, Zeros};
use crate::kit::Choice;
use crate::kit::check::check;
use crate::kit::explain::explanation;
use crate::kit::generate::{Recipe, Shape};
use crate::kit::stress::verdict::{Difference, Failure, Verdict};
use crate::solve::{Purpose, solve};

/// How many of the last lines of the program's stderr are shown.
const STDERR_LINES: usize = 5;

pub fn verdict(verdict: Verdict, time_limit: Duration) -> String {
    match verdict {
        Verdict::WrongAnswer => "wrong answer".into(),
        Verdict::Crash(status) => format!("crash ({status})"),
        Verdict::TimeOut => format!("time-out (over {} s)", time_limit.as_secs_f64()),
    }
}

pub fn failure(problem: &Problem, failure: &Failure, ran_out: bool) -> anyhow::Result<String> {
    let (format, text) = (&problem.format, problem.text());
    let how_far = if ran_out { ", as far as --shrink-time allowed" } else { "" };
    let mut lines = vec![format!("shrunk to {}{how_far}", problem.size())];

    match &failure.difference {
        Some(Difference { index, got }) => {
            let got = got.as_ref().map_or("nothing".into(), |got| format!("`{got}`"));
            if *index < failure.walks {
                let subject = match format.layout.has_queries() {
                    false => format!("{} {}", format.nouns.city, index + format.origin as usize),
                    true => format!("query {}", index + 1),
                };
                let why = explanation(
                    &solve(Input::new(&text[..], format, Manner::Whole), Purpose::Study)?,
                    *index,
                );
                lines.push(format!(
                    "{subject}: expected {}, got {got}",
                    why.split(':').next().unwrap_or_default()
                ));
                lines.push(format!("why it is {why}"));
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
    if let Err(message) = check(&text[..], format) {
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
    pub fn add(&mut self, recipe: &Recipe, format: &Format, elapsed: Duration) {
        let is_full_size = recipe.cities == format.limits.cities;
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

    pub fn report(&self, format: &Format, seed: u64) -> String {
        let names = |keep: &dyn Fn(&Shape) -> bool| {
            Shape::all_for(format.graphs)
                .into_iter()
                .filter(keep)
                .map(Shape::name)
                .collect::<Vec<_>>()
                .join(", ")
        };
        let sizes = match format.layout.has_queries() {
            false => format!("N up to {}", self.most_cities),
            _ => format!(
                "n up to {}, m up to {}, step numbers up to {}",
                self.most_cities, self.most_queries, format.limits.steps
            ),
        };
        let missed = names(&|shape| !self.shapes.contains(shape));
        let only_small =
            names(&|shape| self.shapes.contains(shape) && !self.full_size_shapes.contains(shape));
        let gaps = [
            (!missed.is_empty(), format!("the shapes {missed}")),
            (!only_small.is_empty(), format!("{only_small} at full size")),
            (
                format.layout.has(Name::Base) && format.zeros != Zeros::Generated,
                "t1 or t2 of 0 (--zeros)".into(),
            ),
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
