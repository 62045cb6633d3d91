//! `travel gen`.

use std::path::PathBuf;

use super::options::{FormatArgs, LimitArgs, SeedArgs, choice, count, positive_count};
use super::{Misuse, suite, tell, write_stdout};
use crate::format::{Format, GraphClass};
use crate::kit::Choice;
use crate::kit::generate::{Order, Recipe, Shape, StepChoice, WeightChoice, least_cities};

pub const HELP: &str = "\
Examples:
  travel gen FORMAT --shape rho -n 10 -m 3 --seed 1
  travel gen FORMAT --suite tests --seed 1";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    one: InputArgs,
    /// Write a whole test set with its answers into DIR
    #[arg(long, value_name = "DIR", conflicts_with = "InputArgs")]
    suite: Option<PathBuf>,
    #[command(flatten)]
    set: suite::Args,
    #[command(flatten)]
    seed: SeedArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(clap::Args)]
struct InputArgs {
    /// The shape of the graph
    #[arg(long, default_value = "random", value_parser = choice::<Shape>())]
    shape: Shape,
    /// The number of cities [default: the limit]
    #[arg(short = 'n', value_name = "N", value_parser = positive_count)]
    cities: Option<u32>,
    /// The number of queries [default: N, or the limit if that is less]
    #[arg(short = 'm', value_name = "M", value_parser = count)]
    queries: Option<u32>,
    /// How step counts are chosen
    #[arg(long, default_value = "mixed", value_name = "CHOICE", value_parser = choice::<StepChoice>())]
    steps: StepChoice,
    /// How weights are chosen
    #[arg(long, default_value = "uniform", value_name = "CHOICE", value_parser = choice::<WeightChoice>())]
    weights: WeightChoice,
    /// Number the cities along their walks, not at random
    #[arg(long)]
    ordered: bool,
    /// Number the cities against their walks, so that in a chain i leads to i - 1
    #[arg(long, conflicts_with = "ordered")]
    descending: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let format = args.limits.apply_for_generating(args.format.format()?)?;
    let seed = args.seed.given_or_drawn();
    let recipe = args.one.recipe(&format, &args.limits, seed)?;
    if args.seed.seed.is_none() {
        tell(&format!("repeat with --seed {seed}"));
    }
    match &args.suite {
        Some(folder) => suite::write(folder, &args.set, &format, seed),
        None => write_stdout(|out| recipe.write(&format, out)),
    }
}

impl InputArgs {
    fn recipe(&self, format: &Format, limits: &LimitArgs, seed: u64) -> Result<Recipe, Misuse> {
        let promise = match format.graphs {
            GraphClass::Any => "",
            GraphClass::Permutation => "the graph must be a permutation",
            GraphClass::NoSelfLoops => "the graph must have no self-loops",
            GraphClass::Forward => "the graph must only move forward",
            GraphClass::Tree => "the graph must be a tree with each parent below its child",
        };
        if !self.shape.suits(format.graphs) {
            let names: Vec<&str> = Shape::all_for(format.graphs).into_iter().map(Shape::name).collect();
            return Err(Misuse(format!("{promise}, so the shapes are: {}", names.join(", "))));
        }
        let order = match (self.ordered, self.descending) {
            (true, _) => Order::Ascending,
            (_, true) => Order::Descending,
            _ => Order::Shuffled,
        };
        if order != Order::Shuffled && order.within(format.graphs) != order {
            return Err(Misuse(format!("{promise}, so its numbers cannot be {}", order.name())));
        }
        for (name, size, most) in [('n', self.cities, limits.max_n), ('m', self.queries, limits.max_m)] {
            if size.zip(most).is_some_and(|(size, most)| size > most) {
                return Err(Misuse(format!("-{name} is larger than --max-{name}")));
            }
        }
        if self.cities.is_some_and(|cities| cities < least_cities(format)) {
            return Err(Misuse(format!("-n must be at least {} here", least_cities(format))));
        }
        // A size that is asked for by name may go beyond the judge's limits.
        let asked = self.cities.unwrap_or(u32::MAX);
        let usual = Recipe::new(format, self.shape, asked, asked, seed);
        let (cities, queries) = (self.cities.unwrap_or(usual.cities), self.queries.unwrap_or(usual.queries));
        Ok(Recipe { cities, queries, order, steps: self.steps, weights: self.weights, ..usual })
    }
}
