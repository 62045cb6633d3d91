//! `travel gen --suite`: a test set as files.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::input::display;
use super::write_stdout;
use crate::format::{Format, Problem, write_cities};
use crate::kit::generate::{Recipe, Rules};
use crate::kit::{name_of, suite};

pub struct Target<'a> {
    pub folder: &'a Path,
    pub kattis: bool,
    pub force: bool,
}

impl Target<'_> {
    /// The input's and the answer's file, within the folder.
    fn names(&self, number: usize, is_sample: bool) -> [PathBuf; 2] {
        match (self.kattis, is_sample) {
            (false, _) => ["in", "out"].map(|kind| format!("{number}.{kind}").into()),
            (true, true) => ["in", "ans"].map(|kind| format!("sample/{number}.{kind}").into()),
            // Kattis runs tests in the order of their names.
            (true, false) => ["in", "ans"].map(|kind| format!("secret/{number:02}.{kind}").into()),
        }
    }

    fn create(
        &self,
        name: &Path,
        write: impl FnOnce(&mut File) -> std::io::Result<()>,
    ) -> anyhow::Result<()> {
        let path = self.folder.join(name);
        let open = || if self.force { File::create(&path) } else { File::create_new(&path) };
        (path.parent().map_or(Ok(()), fs::create_dir_all))
            .and_then(|()| write(&mut open()?))
            .with_context(|| format!("cannot write {}", display(&path)))
    }
}

pub fn write(target: &Target, rules: Rules, seed: u64) -> anyhow::Result<()> {
    let mut sample = suite::sample(rules);
    let recipes = sample.iter().map(|_| None).chain(suite::scored_tests(rules, seed).into_iter().map(Some));
    let tests: Vec<_> =
        (1..).zip(recipes).map(|(number, recipe)| (target.names(number, recipe.is_none()), recipe)).collect();
    let mut paths = tests.iter().flat_map(|(names, _)| names).map(|name| target.folder.join(name));
    if let Some(taken) = paths.find(|path| !target.force && path.symlink_metadata().is_ok()) {
        bail!("{} exists, so nothing was written; pass --force to overwrite it", display(&taken));
    }

    let Rules { dialect, .. } = rules;
    let mut table = vec![row(dialect.format, ["file", "shape", "n", "m", "steps"].map(String::from))];
    for ([input, output], recipe) in &tests {
        let Some(problem) = recipe.map(|recipe| recipe.problem()).transpose()?.or_else(|| sample.take())
        else {
            continue;
        };
        let answers = problem.answers()?;
        target.create(input, |file| problem.write(file))?;
        target.create(output, |file| {
            write_cities(file, &answers, dialect.origin, dialect.format.answer_separator())
        })?;
        table.push(row(dialect.format, describe(input, &problem, recipe.as_ref())));
    }
    write_stdout(|out| table.iter().try_for_each(|row| writeln!(out, "{}", row.trim_end())))
}

fn describe(input: &Path, problem: &Problem, recipe: Option<&Recipe>) -> [String; 5] {
    let steps =
        recipe.map(|Recipe { steps, range, dialect, .. }| match (dialect.format, range.most.exponent) {
            (Format::P5557, 1) => format!("{}, t1 <= {}, t2 = 1", name_of(*steps), range.most.base),
            (Format::P5557, _) => format!("{}, t1, t2 <= {}", name_of(*steps), range.most.base),
            _ => format!("{}, t <= {}", name_of(*steps), range.most.base),
        });
    let shape = recipe.map_or("sample".into(), |recipe| name_of(recipe.shape));
    [
        display(input),
        shape,
        problem.successors.len().to_string(),
        problem.queries.len().to_string(),
        steps.unwrap_or_default(),
    ]
}

fn row(format: Format, [file, shape, cities, queries, steps]: [String; 5]) -> String {
    let about_queries =
        if format == Format::Fixpoint { String::new() } else { format!(" {queries:>7}  {steps}") };
    format!("{file:13} {shape:12} {cities:>7}{about_queries}")
}
