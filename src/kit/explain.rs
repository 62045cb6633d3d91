//! One line on how an answer comes about.

use std::io::{self, Write};
use std::ops::Range;

use crate::engine::{City, Route};
use crate::format::Query;
use crate::solve::{Answers, CHECKED, Solution, Solver};

/// A route of more steps than this is shortened.
const FULL_ROUTE: u32 = 8;

/// The lines in one write.
const PIECE_LINES: usize = 512;

/// Writes a line for each of these walks, in a solution for study.
pub fn write_explanations(
    out: &mut (impl Write + Send),
    solution: &Solution,
    walks: Range<usize>,
) -> io::Result<()> {
    solution.write_pieces(out, walks.len().div_ceil(PIECE_LINES), |piece, text: &mut Vec<u8>| {
        let first = walks.start + piece * PIECE_LINES;
        text.clear();
        push_lines(text, solution, first..walks.end.min(first + PIECE_LINES));
    })
}

/// The line for one walk, without a line feed.
pub fn explanation(solution: &Solution, walk: usize) -> String {
    let mut text = Vec::new();
    push_lines(&mut text, solution, walk..walk + 1);
    String::from_utf8_lossy(text.trim_ascii_end()).into_owned()
}

fn push_lines(text: &mut Vec<u8>, solution: &Solution, walks: Range<usize>) {
    let mut answers = Answers::for_questions(solution.format());
    solution.answer(walks.clone(), &mut answers);
    for (row, walk) in walks.enumerate() {
        answers.push_row(text, row, b':');
        let mut line = Line { text, solver: solution.solver(), origin: solution.format().origin };
        line.end(&solution.walk(walk)).expect("writing to memory cannot fail");
        text.push(b'\n');
    }
}

struct Line<'a> {
    text: &'a mut Vec<u8>,
    solver: &'a Solver,
    origin: u32,
}

impl Line<'_> {
    fn end(&mut self, Query { start, steps, .. }: &Query) -> io::Result<()> {
        let graph = &self.solver.graph;
        let Route { tail, entry, cycle_length } = graph.route(*start).expect(CHECKED);
        let end = graph.jump(*start, steps).expect(CHECKED);
        let fewest = graph.steps_between(*start, end).expect(CHECKED).expect("a walk reaches its own end");
        let unit = if steps.value() == Some(1) { "step" } else { "steps" };
        write!(self.text, " {steps:#} {unit} from {}; ", start + self.origin)?;
        write!(self.text, "tail {tail}, entry {}, cycle length {cycle_length}; ", entry + self.origin)?;
        match fewest.checked_sub(tail) {
            Some(rest) => write!(self.text, "remainder ({steps:#} - {tail}) mod {cycle_length} = {rest}; ")?,
            None => write!(self.text, "ends inside the tail, {} before the entry; ", tail - fewest)?,
        }
        self.route(*start, fewest, tail)
    }

    /// The cities of the first `steps` steps, with the entry in brackets.
    fn route(&mut self, start: City, steps: u32, tail: u32) -> io::Result<()> {
        let mut stops = match steps {
            ..=FULL_ROUTE => (0..=steps).collect(),
            _ => vec![0, 1, 2, tail.min(steps), steps - 1, steps],
        };
        stops.sort_unstable();
        stops.dedup();
        let mut previous = None;
        for stop in stops {
            let city = self.solver.graph.jump(start, u64::from(stop)).expect(CHECKED) + self.origin;
            let before = match previous.replace(stop) {
                None => "route ",
                Some(previous) if previous + 1 == stop => " -> ",
                Some(_) => " -> ... -> ",
            };
            if stop == tail {
                write!(self.text, "{before}[{city}]")?
            } else {
                write!(self.text, "{before}{city}")?
            }
        }
        Ok(())
    }
}
