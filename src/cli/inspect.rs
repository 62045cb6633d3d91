//! `travel inspect`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::input::InputFile;
use super::options::FormArgs;
use super::output::Output;
use super::problem::{ProblemArg, resolve};
use super::selection::{CaseArg, Selected};
use super::{tell, write_stdout};
use crate::format::Problem;
use crate::kit::draw::{write_dot, write_walk_dot};
use crate::kit::inspect::{cities_table_header, write_cities_table, write_summary};
use crate::machine::pool;
use crate::solve::Study;

pub const HELP: &str = "\
Examples:
  travel inspect abc167d in.txt
  travel inspect plain in.txt --dot | dot -Tsvg > graph.svg
  travel inspect cses1688 in.txt --dot --query 3";

/// A whole drawing of more cities gets a note.
const LEGIBLE_CITIES: usize = 999;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArg,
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
    #[command(flatten)]
    case: CaseArg,
    #[command(flatten)]
    form: FormArgs,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let problem = resolve(&args.problem.problem, &args.form.0)?;
    let cases = InputFile::open(&args.file)?.read(&problem, |input| {
        input.telling_counts(pool::start).read_cases()
    })?;
    let selection = args.case.select(&problem, cases, args.query)?;
    let cities: usize = selection
        .iter()
        .map(|selected| selected.case.cities())
        .sum();
    if args.dot && args.query.is_none() && cities > LEGIBLE_CITIES {
        tell(&format!(
            "note: a drawing of {cities} {} is hard to read; --query K draws one walk",
            problem.nouns.cities
        ));
    }
    write_stdout(|out| {
        if args.cities {
            out.write_all(
                cities_table_header(selection.iter().any(|selected| selected.number.is_some()))
                    .as_bytes(),
            )?;
        }
        selection
            .into_iter()
            .try_for_each(|selected| write_case(out, args, &problem, selected))
    })
}

fn write_case(
    out: &mut Output,
    args: &Args,
    problem: &Problem,
    Selected { number, case, walk }: Selected,
) -> io::Result<()> {
    let study = Study::new(problem, case);
    if args.cities {
        return write_cities_table(out, &study, number);
    }
    if let Some(number) = number {
        writeln!(out, "{}case {number}", if args.dot { "// " } else { "" })?;
    }
    match walk {
        Some(walk) => write_walk_dot(out, &study, walk),
        None if args.dot => write_dot(out, &study),
        None => write_summary(out, &study),
    }
}
