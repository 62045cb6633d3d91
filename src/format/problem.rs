//! One input in memory, and its canonical text.

use std::io::{self, Write};
use std::ops::Range;

use super::{Dialect, Format, GOOGOL, write_cities};
use crate::engine::{self, City, Graph, Power, StepCount, Steps};
use crate::text::Numbers;
use crate::text::print::push_number;

#[derive(Clone, Debug)]
pub struct Problem {
    pub dialect: Dialect,
    pub successors: Vec<City>,
    pub queries: Queries,
}

/// The queries as they are written, row by row. `fixpoint` has none.
#[derive(Clone, Debug)]
pub struct Queries {
    dialect: Dialect,
    numbers: Numbers,
}

impl Queries {
    pub(super) fn from_numbers(dialect: Dialect, numbers: Numbers) -> Self {
        Self { dialect, numbers }
    }

    fn columns(&self) -> usize {
        self.dialect.format.query_fields().len()
    }

    pub fn len(&self) -> usize {
        self.numbers.len().checked_div(self.columns()).unwrap_or(0)
    }

    fn push(&mut self, start: City, steps: Steps) {
        self.numbers.push((start + self.dialect.origin).into());
        if self.dialect.format == Format::P5557 {
            self.numbers.push_steps(steps.base.into());
            self.numbers.push_steps(steps.exponent.into());
        } else {
            self.numbers.push_steps(steps);
        }
    }

    pub fn get(&self, row: usize) -> (City, Steps) {
        let first = row * self.columns();
        let mut steps = self.numbers.get(first + 1);
        if self.dialect.format == Format::P5557 {
            steps.exponent = self.numbers.get(first + 2).base;
        }
        (self.numbers.small(first) as City - self.dialect.origin, steps)
    }

    pub fn iter(&self) -> impl Iterator<Item = (City, Steps)> {
        (0..self.len()).map(|row| self.get(row))
    }

    /// Where the queries in `rows` end.
    pub fn ends(&self, graph: &Graph, rows: Range<usize>) -> Result<Vec<City>, engine::Error> {
        let mut ends = match self.dialect.format {
            Format::P5557 => {
                self.jump_rows(graph, rows.clone(), |[_, base, exponent]| Power { base, exponent })?
            }
            Format::Plain | Format::Fixpoint => self.jump_rows(graph, rows.clone(), |[_, steps]| steps)?,
        };
        let large = self.numbers.large_from(rows.start * self.columns()).map(|index| index / self.columns());
        let large: Vec<_> =
            large.take_while(|row| rows.contains(row)).map(|row| (row, self.get(row))).collect();
        if !large.is_empty() {
            let large_ends = graph.jump_batch(large.iter().map(|(_, (start, steps))| (*start, steps)))?;
            large.iter().zip(large_ends).for_each(|((row, _), end)| ends[row - rows.start] = end);
        }
        Ok(ends)
    }

    /// Jumps with a stand-in for each number that does not fit 64 bits.
    fn jump_rows<const COLUMNS: usize, T: StepCount>(
        &self,
        graph: &Graph,
        rows: Range<usize>,
        steps: impl Fn([u64; COLUMNS]) -> T,
    ) -> Result<Vec<City>, engine::Error> {
        let origin = self.dialect.origin;
        let query = move |low: &[u32; COLUMNS], high: &[u32; COLUMNS]| {
            (low[0] - origin, steps(std::array::from_fn(|i| u64::from(high[i]) << 32 | u64::from(low[i]))))
        };
        match self.numbers.halves(rows) {
            (low, None) => graph.jump_batch(low.iter().map(move |low| query(low, &[0; COLUMNS]))),
            (low, Some(high)) => {
                graph.jump_batch(low.iter().zip(high).map(move |(low, high)| query(low, high)))
            }
        }
    }

    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let mut text = Vec::new();
        let mut large = self.numbers.large_from(0).peekable();
        for row in (0..self.len()).map(|row| row * self.columns()..(row + 1) * self.columns()) {
            for index in row.clone() {
                let after = if index + 1 == row.end { b'\n' } else { b' ' };
                match large.next_if_eq(&index) {
                    Some(_) => write!(text, "{}{}", self.numbers.get(index), char::from(after))?,
                    None => push_number(&mut text, self.numbers.small(index), after),
                }
            }
            if text.len() >= 64 << 10 {
                out.write_all(&text)?;
                text.clear();
            }
        }
        out.write_all(&text)
    }
}

impl Problem {
    pub fn new(
        dialect: Dialect,
        successors: Vec<City>,
        rows: impl IntoIterator<Item = (City, Steps)>,
    ) -> Self {
        let rows = rows.into_iter();
        let numbers =
            Numbers::expecting(rows.size_hint().0.saturating_mul(dialect.format.query_fields().len()));
        let mut queries = Queries { dialect, numbers };
        rows.for_each(|(start, steps)| queries.push(start, steps));
        Self { dialect, successors, queries }
    }

    /// What [`Self::write`] writes.
    pub fn text(&self) -> Vec<u8> {
        let mut text = Vec::new();
        self.write(&mut text).expect("writing to memory cannot fail");
        text
    }

    /// Writes the input as a judge wants it: single spaces, line feeds and plain digits.
    pub fn write(&self, out: &mut (impl Write + Send)) -> io::Result<()> {
        let (cities, queries) = (self.successors.len(), self.queries.len());
        match self.dialect.format {
            Format::Plain => writeln!(out, "{cities} {queries}")?,
            Format::P5557 | Format::Fixpoint => writeln!(out, "{cities}")?,
        }
        write_cities(out, &self.successors, self.dialect.origin, b' ')?;
        if self.dialect.format == Format::P5557 {
            writeln!(out, "{queries}")?;
        }
        self.queries.write(out)
    }

    /// The question behind answer number `index`: a query, or in `fixpoint` a cell's walk.
    pub fn question(&self, index: usize) -> (City, Steps) {
        match self.dialect.format {
            Format::Fixpoint => (index as City, GOOGOL.into()),
            Format::P5557 | Format::Plain => self.queries.get(index),
        }
    }

    pub fn graph(&self) -> Result<Graph, engine::Error> {
        Graph::new(self.successors.clone())
    }

    pub fn answers(&self) -> Result<Vec<City>, engine::Error> {
        match self.dialect.format {
            Format::Fixpoint => engine::jump_all(self.successors.clone(), GOOGOL),
            Format::P5557 | Format::Plain => self.queries.ends(&self.graph()?, 0..self.queries.len()),
        }
    }
}
