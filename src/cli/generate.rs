//! `travel gen`.

use std::path::PathBuf;

use super::options::{LimitArgs, SeedArgs, choice};
use super::problem::{ProblemArg, SubtaskArg, resolve_with_limits};
use super::{Misuse, suite, tell, write_stdout};
use crate::format::values::{count, positive_count};
use crate::format::{Choice, Name, Problem, Provenance};
use crate::kit::generate::{Mix, Order, Recipe, Shape, StepChoice, WeightChoice};

pub const HELP: &str = "\
Examples:
  travel gen plain --shape rho -n 10 -m 3 --seed 1
  travel gen abc167d --suite tests --seed 1
  travel gen mine.toml --suite tests --reference ./model";

/// An input has this many cases, if its layout has cases and they fit.
const USUAL_CASES: u32 = 10;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArg,
    #[command(flatten)]
    one: InputArgs,
    /// Write a whole suite of tests with their answers into DIR
    #[arg(long, value_name = "DIR", conflicts_with = "InputArgs")]
    suite: Option<PathBuf>,
    #[command(flatten)]
    set: suite::Args,
    #[command(flatten)]
    seed: SeedArgs,
    #[command(flatten)]
    subtask: SubtaskArg,
    #[command(flatten)]
    keys: LimitArgs,
}

#[derive(clap::Args)]
struct InputArgs {
    /// The shape of the graph
    #[arg(long, default_value = "random", value_parser = choice::<Shape>())]
    shape: Shape,
    /// The number of cities, in each case [default: the limit]
    #[arg(short = 'n', value_name = "N", value_parser = positive_count)]
    cities: Option<u32>,
    /// The number of queries, in each case [default: N, or the limit if that is less]
    #[arg(short = 'm', value_name = "M", value_parser = count)]
    queries: Option<u32>,
    /// The number of cases, if the layout has `T` [default: 10, or as many as fit]
    #[arg(long, value_name = "T", value_parser = positive_count)]
    cases: Option<u32>,
    /// How step counts are chosen
    #[arg(long, default_value = "mixed", value_name = "CHOICE", value_parser = choice::<StepChoice>())]
    steps: StepChoice,
    /// How weights are chosen
    #[arg(long, default_value = "uniform", value_name = "CHOICE", value_parser = choice::<WeightChoice>())]
    weights: WeightChoice,
    /// Number the cities along their walks
    #[arg(long, group = "order")]
    ordered: bool,
    /// Number the cities against their walks, so that in a chain i leads to i - 1 [default with
    /// `p`]
    #[arg(long, group = "order")]
    descending: bool,
    /// Number the cities at random [default with `a`]
    #[arg(long, group = "order")]
    shuffled: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let problem = resolve_with_limits(&args.problem.problem, &args.keys.0, &args.subtask)?;
    let seed = args.seed.given_or_drawn();
    let recipe = args.recipe(&problem, seed)?;
    if args.seed.seed.is_none() {
        tell(&format!("repeat with --seed {seed}"));
    }
    match &args.suite {
        Some(folder) => suite::write(folder, &args.set, &problem, seed),
        None => write_stdout(|out| problem.write(&recipe.cases(&problem), out)),
    }
}

impl Args {
    fn recipe(&self, problem: &Problem, seed: u64) -> Result<Recipe, Misuse> {
        let one = &self.one;
        let promises = problem.limits.promises;
        if !one.shape.suits(promises) {
            let names: Vec<&str> = Shape::all_for(promises)
                .into_iter()
                .map(Shape::name)
                .collect();
            return Err(Misuse(format!(
                "{}, so the shapes are: {}",
                describe_promises(problem),
                names.join(", ")
            )));
        }
        let least = problem.least_cities();
        if one.cities.is_some_and(|cities| cities < least) {
            return Err(Misuse(format!("-n must be at least {least} here")));
        }
        let cases = self.cases(problem)?;
        let limits = &problem.limits;
        let cities = one.cities.unwrap_or(
            limits
                .most_cities()
                .min(limits.most_total_cities() / cases)
                .max(least),
        );
        let usual_queries = one
            .cities
            .unwrap_or(u32::MAX)
            .min(limits.queries / cases)
            .max(1);
        let queries = if problem.layout.has_queries() {
            one.queries.unwrap_or(usual_queries)
        } else {
            0
        };
        self.check_sizes(problem, cases, cities)?;
        Ok(Recipe {
            shape: one.shape,
            order: self.order(problem)?,
            cities,
            queries,
            mix: if problem.layout.has_cases {
                Mix::Equal(cases)
            } else {
                Mix::One
            },
            steps: one.steps,
            weights: one.weights,
            aim: None,
            seed,
        })
    }

    fn cases(&self, problem: &Problem) -> Result<u32, Misuse> {
        let limits = &problem.limits;
        let most = problem.most_cases();
        match self.one.cases {
            Some(_) if !problem.layout.has_cases => {
                Err(Misuse("--cases needs a layout that begins with `T`".into()))
            }
            Some(cases) => Ok(cases),
            None => {
                let for_cities = limits.most_total_cities() / self.one.cities.unwrap_or(1);
                let for_queries = limits.queries / self.one.queries.unwrap_or(1).max(1);
                Ok(USUAL_CASES
                    .min(most)
                    .min(for_cities)
                    .min(for_queries)
                    .max(1))
            }
        }
    }

    /// A size that is asked for by name may go beyond a judge's limits, but not beyond the user's
    /// own.
    fn check_sizes(&self, problem: &Problem, cases: u32, cities: u32) -> Result<(), Misuse> {
        let limits = &problem.limits;
        let are_all_own = problem.provenance == Provenance::File || self.subtask.subtask.is_some();
        let in_all = |each: u32| u64::from(each) * u64::from(cases);
        let total_key = if limits.total_cities.is_some() {
            "max-total-n"
        } else {
            "max-n"
        };
        let sizes = [
            ("-n", "max-n", u64::from(cities), limits.cities),
            ("--cases", "max-cases", u64::from(cases), limits.cases),
            (
                "the sum of n",
                total_key,
                in_all(cities),
                limits.most_total_cities(),
            ),
            (
                if cases == 1 { "-m" } else { "the sum of m" },
                "max-m",
                in_all(
                    self.one
                        .queries
                        .unwrap_or(problem.layout.has_queries().into()),
                ),
                limits.queries,
            ),
        ];
        match sizes
            .into_iter()
            .find(|&(_, key, size, most)| size > most.into() && (are_all_own || self.keys.has(key)))
        {
            Some((what, key, _, most)) => Err(Misuse(format!(
                "{what} is larger than --{key}, which is {most}"
            ))),
            None => Ok(()),
        }
    }

    fn order(&self, problem: &Problem) -> Result<Order, Misuse> {
        let given = [
            (self.one.ordered, Order::Ascending),
            (self.one.descending, Order::Descending),
            (self.one.shuffled, Order::Shuffled),
        ];
        match given
            .into_iter()
            .find_map(|(is_given, order)| is_given.then_some(order))
        {
            Some(order) if order.within(problem.limits.promises) == order => Ok(order),
            Some(order) => Err(Misuse(format!(
                "{}, so its numbers cannot be {}",
                describe_promises(problem),
                order.name()
            ))),
            None if problem.layout.reads(Name::Parent) => Ok(Order::Descending),
            None => Ok(Order::Shuffled),
        }
    }
}

fn describe_promises(problem: &Problem) -> String {
    match (
        problem.layout.reads(Name::Parent),
        problem.limits.promises.names(),
    ) {
        (true, names) if names.is_empty() => "the graph must be a tree".into(),
        (true, names) => format!("the graph must be a tree, and keep the promise `{names}`"),
        (false, names) => format!("the graph must keep the promise `{names}`"),
    }
}
