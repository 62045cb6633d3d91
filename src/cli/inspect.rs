//! `travel inspect`.

use std::path::PathBuf;

use super::input::Source;
use super::options::FormatArgs;
use super::write_stdout;
use crate::kit::draw::write_dot;
use crate::kit::inspect::{write_cities_table, write_summary};
use crate::solve::{Purpose, solve};

pub const HELP: &str = "\
Examples:
  travel inspect FORMAT in.txt
  travel inspect FORMAT in.txt --dot | dot -Tsvg > graph.svg";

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
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let format = args.format.format()?;
    let solution = Source::open(&args.file)?.read(&format, |input| solve(input, Purpose::Study))?;
    write_stdout(|out| match (args.cities, args.dot) {
        (true, _) => write_cities_table(out, &solution),
        (_, true) => write_dot(out, &solution.solver().graph, format.origin),
        _ => write_summary(out, &solution),
    })
}
