//! `travel inspect`.

use std::path::PathBuf;

use super::input::Source;
use super::options::{FormatArgs, chosen_walk};
use super::{tell, write_stdout};
use crate::kit::draw::{write_dot, write_walk_dot};
use crate::kit::inspect::{write_cities_table, write_summary};
use crate::solve::{Purpose, solve};

pub const HELP: &str = "\
Examples:
  travel inspect FORMAT in.txt
  travel inspect FORMAT in.txt --dot | dot -Tsvg > graph.svg
  travel inspect 'n m / a / S E -> meet' in.txt --dot --query 3";

/// A whole drawing of more cities gets a note.
const LEGIBLE_CITIES: usize = 999;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    format: FormatArgs,
    /// The input; `-` is stdin
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Print each city's tail, entry and cycle length, separated by tabs
    #[arg(long)]
    cities: bool,
    /// Draw the graph for Graphviz, with the cycles marked
    #[arg(long, conflicts_with = "cities")]
    dot: bool,
    /// Draw only the walk of query K, or from city K if there are no queries
    #[arg(long, value_name = "K", requires = "dot")]
    query: Option<u32>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let format = args.format.format()?;
    let solution = Source::open(&args.file)?.read(&format, |input| solve(input, Purpose::Study))?;
    let walk = args.query.map(|number| chosen_walk(&solution, number)).transpose()?;
    let cities = solution.solver().graph().cities();
    if args.dot && walk.is_none() && cities > LEGIBLE_CITIES {
        tell(&format!(
            "note: a drawing of {cities} {} is hard to read; --query K draws one walk",
            format.nouns.cities
        ));
    }
    write_stdout(|out| match walk {
        Some(walk) => write_walk_dot(out, &solution, walk),
        None if args.dot => write_dot(out, &solution),
        None if args.cities => write_cities_table(out, &solution),
        None => write_summary(out, &solution),
    })
}
