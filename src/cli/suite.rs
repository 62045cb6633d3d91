//! `travel gen --suite`: a test set as files.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::input::display;
use super::write_stdout;
use crate::format::{Format, Name, Problem};
use crate::kit::Choice;
use crate::kit::generate::{Recipe, suite};
use crate::solve::output_for;

#[derive(clap::Args)]
#[group(id = "SuiteArgs", requires = "suite")]
pub struct Args {
    /// Lay the test set out as a Kattis package's data
    #[arg(long)]
    kattis: bool,
    /// Let the test set replace an earlier one
    #[arg(long)]
    force: bool,
}

/// The input's and the answer's file, within the folder.
fn names(kattis: bool, number: usize, is_sample: bool) -> [PathBuf; 2] {
    match (kattis, is_sample) {
        (false, _) => ["in", "out"].map(|kind| format!("{number}.{kind}").into()),
        (true, true) => ["in", "ans"].map(|kind| format!("sample/{number}.{kind}").into()),
        // Kattis runs tests in the order of their names.
        (true, false) => ["in", "ans"].map(|kind| format!("secret/{number:02}.{kind}").into()),
    }
}

pub fn write(folder: &Path, args: &Args, format: &Format, seed: u64) -> anyhow::Result<()> {
    let sample = suite::sample(format);
    let has_sample = sample.is_some();
    let names: Vec<_> = (1..=suite::SCORED_TESTS + usize::from(has_sample))
        .map(|number| names(args.kattis, number, has_sample && number == 1))
        .collect();
    let mut paths = names.iter().flatten().map(|name| folder.join(name));
    if let Some(taken) = paths.find(|path| !args.force && path.symlink_metadata().is_ok()) {
        bail!("{} exists, so nothing was written; pass --force to overwrite it", display(&taken));
    }

    let scored = suite::scored_tests(format, seed).into_iter();
    let tests = sample
        .map(|sample| (sample, None))
        .into_iter()
        .chain(scored.map(|test| (test.recipe.problem(&test.format), Some(test.recipe))));
    let mut table = vec![row(format, ["file", "shape", "order", "n", "m", "steps"].map(String::from))];
    for ((problem, recipe), names) in tests.zip(&names) {
        let input = problem.text();
        let output = output_for(&input, format)?;
        for (name, text) in names.iter().zip([input, output]) {
            let path = folder.join(name);
            (path.parent().map_or(Ok(()), fs::create_dir_all))
                .and_then(|()| File::create(&path)?.write_all(&text))
                .with_context(|| format!("cannot write {}", display(&path)))?;
        }
        table.push(row(format, describe(&names[0], &problem, recipe)));
    }
    write_stdout(|out| table.iter().try_for_each(|row| writeln!(out, "{}", row.trim_end())))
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
    let has_steps = Name::OF_STEPS.into_iter().any(|name| format.layout.reads(name));
    format!("{file:13} {shape:12} {order:10} {cities:>7}{queries}  {}", if has_steps { &steps } else { "" })
}
