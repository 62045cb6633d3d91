//! The three solving subcommands.

use std::io::{self, Write};
use std::path::PathBuf;

use super::input::{Input, Name, Numbering};
use super::write_stdout;
use crate::engine::{self, City, Graph, Steps};
use crate::format::{Dialect, Format, GOOGOL, Parser, write_cities, write_ends};
use crate::kit::explain::{ShownSteps, explain};
use crate::machine::{pipeline, pool, threads};

pub const OVERVIEW: &str = "\
Formats (a slash stands for a new line; cities are numbered 1..n, and city i leads to a_i):
  p5557     n / a_1 ... a_n / m / m lines `S t1 t2`   3 / 2 3 1 / 1 / 1 2 3   gives 3
  plain     n m / a_1 ... a_n / m lines `S t`         3 1 / 2 3 1 / 1 4       gives 2
  fixpoint  N / A_1 ... A_N                           3 / 2 2 3               gives 2 2 3

Example:
  travel p5557 < in.txt";

pub const P5557_HELP: &str = "\
Input:                Example:       Output:
  n                     3              3
  a_1 ... a_n           2 3 1          2
  m                     2
  m lines `S t1 t2`     1 2 3
                        1 1e9 1e9

Prints the city after t1^t2 steps from S, one a line. 0^0 is 1.";

pub const PLAIN_HELP: &str = "\
Input:                Example:       Output:
  n m                   3 2            2
  a_1 ... a_n           2 3 1          3
  m lines `S t`         1 4
                        2 10^100

Prints the city after t steps from S, one a line.";

pub const FIXPOINT_HELP: &str = "\
Input:                Example:       Output:
  N                     4              4 4 3 4
  A_1 ... A_N           2 4 3 4

Prints the cell after 10^100 steps from each cell, on one line.";

#[derive(clap::Args)]
pub struct Args {
    /// The input; `-` is stdin
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    numbering: Numbering,
    /// Print one line on how each answer comes about, in its place
    #[arg(long)]
    explain: bool,
}

#[derive(clap::Args)]
pub struct FixpointArgs {
    #[command(flatten)]
    common: Args,
    /// Move every cell T steps instead, such as 12, 1e9 or 2^64
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    steps: Option<Steps>,
}

pub fn queries(format: Format, args: &Args) -> anyhow::Result<()> {
    let dialect = args.numbering.dialect(format);
    let (parser, name, successors) = read_successors(args, dialect)?;
    pool::start(parser.promised_queries());
    let (queries, graph) = threads::join(|| parser.queries(), || Graph::new(successors));
    let (queries, graph) = (queries.map_err(|error| name.blame(error))?, graph?);
    if args.explain {
        let ends = queries.ends(&graph, 0..queries.len())?;
        return write_explanations(&graph, &ends, dialect.origin, |row| {
            let (start, steps) = queries.get(row);
            (start, ShownSteps::new(&steps))
        });
    }
    write_stdout(|out| write_ends(out, &graph, &queries, dialect.origin))
}

pub fn fixpoint(FixpointArgs { common: args, steps }: &FixpointArgs) -> anyhow::Result<()> {
    let dialect = args.numbering.dialect(Format::Fixpoint);
    let steps = steps.clone().unwrap_or(GOOGOL.into());
    let (parser, name, successors) = read_successors(args, dialect)?;
    parser.queries().map_err(|error| name.blame(error))?;
    if args.explain {
        let (graph, shown) = (Graph::new(successors)?, ShownSteps::new(&steps));
        return write_explanations(&graph, &graph.jump_all(&steps), dialect.origin, |cell| {
            (cell as City, shown.clone())
        });
    }
    let ends = engine::jump_all(successors, &steps)?;
    write_stdout(|out| write_cities(out, &ends, dialect.origin, dialect.format.answer_separator()))
}

fn read_successors(args: &Args, dialect: Dialect) -> anyhow::Result<(Parser<'static>, Name, Vec<City>)> {
    let (mut parser, name) = Input::open(&args.file)?.parser(dialect);
    let cities = parser.header().map_err(|error| name.blame(error))?;
    pool::start(cities);
    let successors = parser.successors();
    let successors = successors.map_err(|error| name.blame(error))?;
    Ok((parser, name, successors))
}

/// `question` gives the start and the steps that led to an end.
fn write_explanations(
    graph: &Graph,
    ends: &[City],
    origin: u32,
    question: impl Fn(usize) -> (City, ShownSteps) + Sync,
) -> anyhow::Result<()> {
    const PIECE: usize = 512;
    let print = |piece: usize, text: &mut String| {
        text.clear();
        for (index, &end) in ends.iter().enumerate().skip(piece * PIECE).take(PIECE) {
            let (start, steps) = question(index);
            explain(text, graph, origin, (start, end), &steps).map_err(io::Error::other)?;
            text.push('\n');
        }
        Ok(())
    };
    write_stdout(|out| {
        pipeline::in_order(ends.len().div_ceil(PIECE), print, |text| out.write_all(text.as_bytes()))
    })
}
