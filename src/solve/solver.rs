//! Each question as calls to the engine.

use std::ops::Range;

use super::walks::{Part, Powers};
use super::{Answers, CHECKED, Walks};
use crate::engine::{City, Graph, Power};
use crate::format::{Format, Head, Query, Question};
use crate::machine::allocator;
use crate::text::{Column, Values};

/// The walks that are answered together. Their temporary values stay in the cache.
const BATCH: usize = 4096;

pub struct Solver {
    format: Format,
    shared: Query,
    pub graph: Graph,
}

impl Solver {
    pub(super) fn new(format: &Format, Head { successors, shared, .. }: Head, _walks: usize) -> Self {
        Self { format: format.clone(), shared, graph: Graph::new(successors).expect(CHECKED) }
    }

    /// A jump may build an index at any time. Unless there is room for that and `more`, this builds it now.
    pub(super) fn make_sure_of_room(&self, more: usize) {
        if !allocator::has_room(self.graph.index_bytes() + more) {
            self.graph.build_index();
        }
    }

    pub(super) fn walks<'a>(&'a self, columns: &'a [Column], rows: Range<usize>) -> Walks<'a> {
        Walks { layout: &self.format.layout, shared: &self.shared, columns, rows }
    }

    /// Replaces `answers` by those about these rows.
    pub(super) fn answer(&self, columns: &[Column], rows: Range<usize>, answers: &mut Answers) {
        answers.clear();
        for first in rows.clone().step_by(BATCH) {
            let walks = self.walks(columns, first..rows.end.min(first + BATCH));
            for (question, column) in self.format.layout.questions.iter().zip(&mut answers.0) {
                assert_eq!(*question, Question::End, "no format asks anything else");
                column.small().extend(self.ends(&walks, &walks.starts()));
            }
        }
    }

    fn ends(&self, walks: &Walks, starts: &[City]) -> Vec<City> {
        let cities = starts.iter().copied();
        let ends = match walks.powers() {
            Some(Powers { bases: Part::Each(Values::Narrow(steps)), exponents: Part::Shared(1) }) => {
                self.graph.jump_batch(cities.zip(steps.iter().map(|&steps| u64::from(steps))))
            }
            Some(Powers { bases: Part::Each(Values::Wide(steps)), exponents: Part::Shared(1) }) => {
                self.graph.jump_batch(cities.zip(steps.iter().copied()))
            }
            Some(Powers {
                bases: Part::Each(Values::Narrow(bases)),
                exponents: Part::Each(Values::Narrow(exponents)),
            }) => {
                let power =
                    |(&base, &exponent): (&u32, &u32)| Power { base: base.into(), exponent: exponent.into() };
                self.graph.jump_batch(cities.zip(bases.iter().zip(exponents).map(power)))
            }
            Some(Powers { bases, exponents }) => {
                let power = |index| Power { base: bases.get(index), exponent: exponents.get(index) };
                self.graph.jump_batch(cities.zip((0..starts.len()).map(power)))
            }
            None => {
                let steps: Vec<_> = walks.rows.clone().map(|row| walks.query(row).steps).collect();
                self.graph.jump_batch(cities.zip(&steps))
            }
        };
        ends.expect(CHECKED)
    }
}
