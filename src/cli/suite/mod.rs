//! `travel gen --suite`: a test set as files.

mod naming;
mod record;
mod staging;

use std::io::Write;
use std::path::Path;

use anyhow::Context;

use self::naming::Naming;
use self::staging::Staging;
use super::input::display;
use super::{Misuse, write_stdout};
use crate::format::{Format, Name, Problem};
use crate::kit::Choice;
use crate::kit::generate::{Recipe, suite};
use crate::kit::signals::{Interrupted, Signals};
use crate::solve::output_for;

#[derive(clap::Args)]
#[group(id = "SuiteArgs", requires = "suite", multiple = true)]
pub struct Args {
    /// Lay the test set out as a Kattis package's data
    #[arg(long)]
    kattis: bool,
    /// Write only the twenty scored tests
    #[arg(long)]
    no_sample: bool,
    /// Let the test set replace an earlier one
    #[arg(long)]
    force: bool,
}

pub fn write(folder: &Path, args: &Args, format: &Format, seed: u64) -> anyhow::Result<()> {
    format.layout.require_question().map_err(Misuse::from)?;
    let sample = suite::sample(format).filter(|_| !args.no_sample);
    let samples = usize::from(sample.is_some());
    let naming = Naming { is_kattis: args.kattis, samples, tests: samples + suite::SCORED_TESTS };
    let staging = Staging::begin(folder, naming.files(), args.force)?;
    let signals = Signals::catch().context("cannot handle signals")?;
    let table = write_files(staging, naming, sample, format, seed, &signals);
    // By now the folder holds one whole set, so an interruption may take effect.
    signals.check(|_| {}).unwrap_or_else(Interrupted::resume);
    drop(signals);
    let table = table?;
    write_stdout(|out| table.iter().try_for_each(|row| writeln!(out, "{}", row.trim_end())))
}

/// Returns a table of the tests.
fn write_files(
    mut staging: Staging,
    naming: Naming,
    sample: Option<Problem>,
    format: &Format,
    seed: u64,
    signals: &Signals,
) -> anyhow::Result<Vec<String>> {
    let scored = suite::scored_tests(format, seed).into_iter();
    let scored = scored.map(|test| (test.recipe.problem(&test.format), Some(test.recipe)));
    let tests = sample.map(|sample| (sample, None)).into_iter().chain(scored);
    let mut table = vec![row(format, ["file", "shape", "order", "n", "m", "steps"].map(String::from))];
    for ((problem, recipe), [input_name, answer_name]) in tests.zip((0..).map(|index| naming.files_of(index)))
    {
        let input = problem.text();
        staging.add(&input_name, &input)?;
        staging.add(&answer_name, &output_for(&input, format)?)?;
        table.push(row(format, describe(&input_name, &problem, recipe)));
        signals.check(|_| {})?;
    }
    staging.commit()?;
    Ok(table)
}

/// The step counts are those that the test has, not those that it might have had.
fn describe(input: &Path, problem: &Problem, recipe: Option<Recipe>) -> [String; 6] {
    let (format, layout) = (&problem.format, &problem.format.layout);
    let walks = if layout.has_queries() { problem.queries.len() } else { 1 };
    let largest = |name: Name| {
        let values = (0..walks).filter_map(|index| problem.walk(index).get(name).value());
        let (least, most) =
            values.fold((u64::MAX, 0), |(least, most), value| (least.min(value), most.max(value)));
        format!("{} {} {most}", name.word(), if least == most { "=" } else { "<=" })
    };
    let steps: Vec<String> =
        Name::OF_STEPS.into_iter().filter(|&name| layout.reads(name)).map(largest).collect();
    let (shape, order) = match recipe {
        None => ("sample", ""),
        // Too few cities have no shape to speak of.
        Some(recipe) if recipe.cities < 4 => ("tiny", ""),
        Some(recipe) => (recipe.shape.name(), recipe.order.within(format.graphs).name()),
    };
    let (cities, queries) = (problem.cities().to_string(), problem.queries.len().to_string());
    [display(input), shape.into(), order.into(), cities, queries, steps.join(", ")]
}

fn row(format: &Format, [file, shape, order, cities, queries, steps]: [String; 6]) -> String {
    let queries = if format.layout.has_queries() { format!(" {queries:>7}") } else { String::new() };
    let has_steps = format.layout.reads_steps();
    format!("{file:13} {shape:12} {order:10} {cities:>7}{queries}  {}", if has_steps { &steps } else { "" })
}
