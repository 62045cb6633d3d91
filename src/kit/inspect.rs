//! What a graph looks like, in numbers.

use std::io::{self, Write};

use crate::engine::City;
use crate::solve::Solution;
use crate::solve::output::write_pieces;
use crate::text::print::push_number;

/// The summary lists this many of the shortest cycle lengths, and as many of the longest.
const LENGTHS_SHOWN: usize = 5;

/// The lines of the table in one write.
const PIECE_LINES: usize = 2048;

pub fn write_summary(out: &mut impl Write, solution: &Solution) -> io::Result<()> {
    let (format, solver) = (solution.format(), solution.solver());
    let graph = solver.graph();
    let roots = graph.cycles().filter(|cycle| solver.is_root(cycle[0])).count();
    let mut lengths: Vec<(usize, usize)> = Vec::new();
    for cycle in graph.cycles().filter(|cycle| !solver.is_root(cycle[0])) {
        match lengths.last_mut() {
            Some((length, count)) if *length == cycle.len() => *count += 1,
            _ => lengths.push((cycle.len(), 1)),
        }
    }
    let mut listed: Vec<String> = (lengths.iter())
        .map(|&(length, count)| if count == 1 { length.to_string() } else { format!("{length} (x{count})") })
        .collect();
    if listed.len() > 2 * LENGTHS_SHOWN {
        listed.splice(LENGTHS_SHOWN..listed.len() - LENGTHS_SHOWN, ["...".into()]);
    }
    let tails: Vec<u32> = graph.routes().map(|route| route.tail).collect();
    let longest = tails.iter().copied().max().unwrap_or(0);

    writeln!(out, "cities: {}", graph.cities())?;
    writeln!(out, "components: {}", roots + lengths.iter().map(|(_, count)| count).sum::<usize>())?;
    if roots > 0 {
        writeln!(out, "roots: {roots}")?;
    }
    writeln!(out, "cycle lengths: {}", if listed.is_empty() { "none".into() } else { listed.join(", ") })?;
    writeln!(
        out,
        "cities on cycles: {}",
        lengths.iter().map(|(length, count)| length * count).sum::<usize>()
    )?;
    match (format.origin..).zip(&tails).find(|&(_, &tail)| tail == longest && longest > 0) {
        Some((city, _)) => writeln!(out, "longest tail: {longest} (from {} {city})", format.nouns.city)?,
        None => writeln!(out, "longest tail: 0")?,
    }
    if format.layout.has_queries() {
        writeln!(out, "queries: {}", solution.walks())?;
    }
    if format.layout.has_queries() && format.layout.has_steps() {
        let in_tail = (0..solution.walks())
            .map(|index| solution.walk(index))
            .filter(|walk| walk.steps.value().is_some_and(|steps| steps < tails[walk.start as usize].into()));
        writeln!(out, "queries that end inside a tail: {}", in_tail.count())?;
    }
    Ok(())
}

/// A root's cycle length is 0.
pub fn write_cities_table(out: &mut (impl Write + Send), solution: &Solution) -> io::Result<()> {
    let (origin, solver) = (solution.format().origin, solution.solver());
    let cities = solver.graph().cities();
    write_pieces(out, cities.div_ceil(PIECE_LINES), |piece, text: &mut Vec<u8>| {
        text.clear();
        if piece == 0 {
            text.extend(b"city\ttail\tentry\tcycle_length\n");
        }
        for city in (piece * PIECE_LINES..cities).take(PIECE_LINES).map(|city| city as City) {
            let route = solver.route(city);
            for number in [city + origin, route.tail, route.entry + origin] {
                push_number(text, number, b'\t');
            }
            push_number(text, route.cycle_length, b'\n');
        }
    })
}
