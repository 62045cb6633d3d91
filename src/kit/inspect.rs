//! What a graph looks like, in numbers.

use std::io::{self, Write};

use crate::solve::Solution;
use crate::text::print::push_number;

/// The summary lists this many of the shortest cycle lengths, and as many of the longest.
const LENGTHS_SHOWN: usize = 5;

pub fn write_summary(out: &mut impl Write, solution: &Solution) -> io::Result<()> {
    let (format, graph) = (solution.format(), &solution.solver().graph);
    let mut lengths: Vec<(usize, usize)> = Vec::new();
    for cycle in graph.cycles() {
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
    writeln!(out, "components: {}", lengths.iter().map(|(_, count)| count).sum::<usize>())?;
    writeln!(out, "cycle lengths: {}", listed.join(", "))?;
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
        let in_tail = (0..solution.walks())
            .map(|index| solution.walk(index))
            .filter(|walk| walk.steps.value().is_some_and(|steps| steps < tails[walk.start as usize].into()));
        writeln!(out, "queries: {}", solution.walks())?;
        writeln!(out, "queries that end inside a tail: {}", in_tail.count())?;
    }
    Ok(())
}

pub fn write_cities_table(out: &mut impl Write, solution: &Solution) -> io::Result<()> {
    let (origin, graph) = (solution.format().origin, &solution.solver().graph);
    out.write_all(b"city\ttail\tentry\tcycle_length\n")?;
    let mut row = Vec::new();
    (origin..).zip(graph.routes()).try_for_each(|(city, route)| {
        row.clear();
        for number in [city, route.tail, route.entry + origin] {
            push_number(&mut row, number, b'\t');
        }
        push_number(&mut row, route.cycle_length, b'\n');
        out.write_all(&row)
    })
}
