//! `travel gen`.

use std::path::PathBuf;

use anyhow::bail;

use super::rules::{GeneratorArgs, count, positive_count};
use super::{Misuse, suite, tell, write_stdout};
use crate::format::Format;
use crate::kit::generate::{Recipe, Rules};
use crate::kit::name_of;
use crate::kit::shape::Shape;
use crate::kit::step_choice::StepChoice;

pub const HELP: &str = "\
fixpoint has no queries, and only the shapes that move forward.

Examples:
  travel gen p5557 --shape rho -n 10 -m 3 --seed 1
  travel gen p5557 --suite tests --seed 1";

#[derive(clap::Args)]
pub struct Args {
    format: Format,
    /// The shape of the graph
    #[arg(long, default_value = "random")]
    shape: Shape,
    /// The number of cities [default: the limit]
    #[arg(short = 'n', value_name = "N", value_parser = positive_count)]
    cities: Option<u32>,
    /// The number of queries [default: N, or the limit if that is less]
    #[arg(short = 'm', value_name = "M", value_parser = count)]
    queries: Option<u32>,
    /// How step counts are chosen
    #[arg(long, default_value = "mixed", value_name = "CHOICE")]
    steps: StepChoice,
    /// Number the cities along their walks, not at random
    #[arg(long)]
    ordered: bool,
    /// Write a whole test set with its answers into DIR
    #[arg(long, value_name = "DIR", conflicts_with_all = ["shape", "cities", "queries", "steps", "ordered"])]
    suite: Option<PathBuf>,
    /// Lay the test set out as a Kattis package's data
    #[arg(long, requires = "suite")]
    kattis: bool,
    /// Let the test set overwrite files
    #[arg(long, requires = "suite")]
    force: bool,
    #[command(flatten)]
    generator: GeneratorArgs,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (rules, seed) = (args.generator.rules(args.format), args.generator.seed());
    let recipe = recipe(args, rules, seed)?;
    if args.generator.seed.is_none() {
        tell(&format!("repeat with --seed {seed}"));
    }
    match &args.suite {
        Some(folder) => {
            suite::write(&suite::Target { folder, kattis: args.kattis, force: args.force }, rules, seed)
        }
        None => {
            recipe.problem().map_err(Into::into).and_then(|problem| write_stdout(|out| problem.write(out)))
        }
    }
}

fn recipe(args: &Args, rules: Rules, seed: u64) -> anyhow::Result<Recipe> {
    let shapes = Shape::all_for(args.format);
    if !shapes.contains(&args.shape) {
        let names: Vec<String> = shapes.into_iter().map(name_of).collect();
        bail!(Misuse(format!(
            "{} boards only move forward, so the shapes are: {}",
            args.format,
            names.join(", ")
        )));
    }
    let limits = &args.generator.limits;
    for (name, size, most) in [('n', args.cities, limits.max_n), ('m', args.queries, limits.max_m)] {
        if size.zip(most).is_some_and(|(size, most)| size > most) {
            bail!(Misuse(format!("-{name} is larger than --max-{name}")));
        }
    }
    // A size that is asked for by name may go beyond the judge's limits.
    let cities = args.cities.unwrap_or(rules.limits.cities);
    let usual = rules.recipe(args.shape, cities, args.cities.unwrap_or(u32::MAX), seed);
    Ok(Recipe {
        cities,
        queries: args.queries.unwrap_or(usual.queries),
        steps: args.steps,
        ordered: args.ordered,
        ..usual
    })
}
