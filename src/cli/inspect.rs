//! `travel inspect`.

use std::path::PathBuf;

use super::input::{Input, Numbering};
use super::write_stdout;
use crate::engine::Graph;
use crate::format::{Format, Problem};
use crate::kit::draw::write_dot;
use crate::kit::inspect::{write_cities_table, write_summary};

pub const HELP: &str = "\
Examples:
  travel inspect p5557 in.txt
  travel inspect p5557 in.txt --dot | dot -Tsvg > graph.svg";

#[derive(clap::Args)]
pub struct Args {
    format: Format,
    /// The input; `-` is stdin
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Print each city's tail, entry and cycle length, separated by tabs
    #[arg(long)]
    cities: bool,
    /// Draw the graph for Graphviz, with the cycles marked
    #[arg(long, conflicts_with = "cities")]
    dot: bool,
    #[command(flatten)]
    numbering: Numbering,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let Problem { dialect, successors, queries } =
        Input::open(&args.file)?.problem(args.numbering.dialect(args.format))?;
    let graph = Graph::new(successors)?;
    write_stdout(|out| match (args.cities, args.dot) {
        (true, _) => write_cities_table(out, &graph, dialect.origin),
        (_, true) => write_dot(out, &graph, dialect.origin),
        _ => write_summary(out, &graph, &queries, dialect),
    })
}
