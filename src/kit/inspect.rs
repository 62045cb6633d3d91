//! What a graph looks like, in numbers.

use std::io::{self, Write};

use crate::engine::{City, Graph};
use crate::solve::output::write_pieces;
use crate::solve::{CHECKED, Study};
use crate::text::print::{Printed, Text};

/// The summary lists this many of the shortest cycle lengths, and as many of the longest.
const LENGTHS_SHOWN: usize = 5;
/// The lines of the table in one write.
const PIECE_LINES: usize = 2048;

pub fn write_summary(out: &mut impl Write, study: &Study) -> io::Result<()> {
    let problem = study.problem;
    let graph = study.graph();
    let roots = graph.roots().count();
    writeln!(out, "cities: {}", graph.cities())?;
    writeln!(out, "components: {}", roots + graph.cycles().count())?;
    if roots > 0 {
        writeln!(out, "roots: {roots}")?;
    }
    writeln!(out, "cycle lengths: {}", cycle_lengths(graph))?;
    writeln!(
        out,
        "cities on cycles: {}",
        graph.cycles().map(<[_]>::len).sum::<usize>()
    )?;

    let tails: Vec<u32> = graph.routes().map(|route| route.tail).collect();
    let longest = tails.iter().copied().max().unwrap_or(0);
    match (problem.origin..)
        .zip(&tails)
        .find(|&(_, &tail)| tail == longest && longest > 0)
    {
        Some((city, _)) => writeln!(
            out,
            "longest tail: {longest} (from {} {city})",
            problem.nouns.city
        )?,
        None => writeln!(out, "longest tail: 0")?,
    }
    if problem.layout.has_queries() {
        writeln!(out, "queries: {}", study.walks.count)?;
    }
    if problem.layout.has_queries() && problem.layout.has_steps() {
        let walks = (0..study.walks.count).map(|row| study.walks.walk(row));
        let in_tail = walks.filter(|walk| walk.steps.capped() < tails[walk.start as usize].into());
        writeln!(out, "queries that end inside a tail: {}", in_tail.count())?;
    }
    Ok(())
}

/// Such as `1 (x3), 7`.
fn cycle_lengths(graph: &Graph) -> String {
    let lengths: Vec<usize> = graph.cycles().map(<[_]>::len).collect();
    let runs = lengths.chunk_by(usize::eq);
    let mut listed: Vec<String> = runs
        .map(|run| {
            if run.len() == 1 {
                run[0].to_string()
            } else {
                format!("{} (x{})", run[0], run.len())
            }
        })
        .collect();
    if listed.len() > 2 * LENGTHS_SHOWN {
        listed.splice(LENGTHS_SHOWN..listed.len() - LENGTHS_SHOWN, ["...".into()]);
    }
    if listed.is_empty() {
        "none".into()
    } else {
        listed.join(", ")
    }
}

pub fn cities_table_header(has_cases: bool) -> &'static str {
    if has_cases {
        "case\tcity\ttail\tentry\tcycle_length\n"
    } else {
        "city\ttail\tentry\tcycle_length\n"
    }
}

/// Writes a row for each city. A root's cycle length is 0.
pub fn write_cities_table(
    out: &mut (impl Write + Send),
    study: &Study,
    case_number: Option<usize>,
) -> io::Result<()> {
    let origin = study.problem.origin;
    let cities = study.graph().cities();
    write_pieces(
        out,
        cities.div_ceil(PIECE_LINES),
        |piece, text: &mut Text, columns: &mut [Vec<u32>; 5]| {
            columns.iter_mut().for_each(Vec::clear);
            for city in (piece * PIECE_LINES..cities)
                .take(PIECE_LINES)
                .map(|city| city as City)
            {
                let route = study.graph().route(city).expect(CHECKED);
                let row = [
                    case_number.unwrap_or(0) as u32,
                    city + origin,
                    route.tail,
                    route.entry + origin,
                    route.cycle_length,
                ];
                columns
                    .iter_mut()
                    .zip(row)
                    .for_each(|(column, number)| column.push(number));
            }
            let printed = columns
                .each_ref()
                .map(|numbers| Printed::OrNone { numbers, origin: 0 });
            text.push_rows(&printed[usize::from(case_number.is_none())..], b'\n');
            text.replace(b' ', b'\t');
        },
    )
}
