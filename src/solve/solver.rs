//! Each question as calls to the engine.

use std::ops::Range;

use super::walks::{Part, Powers};
use super::{Answers, CHECKED, Walks};
use crate::engine::{City, Count, Graph, Power};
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
        if !allocator::has_room(self.graph.jump_index_bytes() + more) {
            self.graph.build_jump_index();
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
                self.push_ends(&walks, &walks.starts(), column.small());
            }
        }
    }

    fn push_ends(&self, walks: &Walks, starts: &[City], ends: &mut Vec<City>) {
        use Part::{Each, Shared};
        let graph = &self.graph;
        // Each kind of column gets a loop of its own.
        let outcome = match walks.powers() {
            Some(Powers { bases: Each(Values::Narrow(steps)), exponents: Shared(1) }) => graph.jump_columns(
                starts,
                |rows| steps[rows].iter().map(|&steps| Count::Plain(steps.into())),
                ends,
            ),
            Some(Powers { bases: Each(Values::Wide(steps)), exponents: Shared(1) }) => {
                graph.jump_columns(starts, |rows| steps[rows].iter().map(|&steps| Count::Plain(steps)), ends)
            }
            Some(Powers {
                bases: Each(Values::Narrow(bases)),
                exponents: Each(Values::Narrow(exponents)),
            }) => {
                let power = |(&base, &exponent): (&u32, &u32)| {
                    Count::Power(Power { base: base.into(), exponent: exponent.into() })
                };
                graph.jump_columns(
                    starts,
                    |rows| bases[rows.clone()].iter().zip(&exponents[rows]).map(power),
                    ends,
                )
            }
            Some(Powers { bases, exponents }) => {
                let power = |row| Count::Power(Power { base: bases.get(row), exponent: exponents.get(row) });
                graph.jump_columns(starts, |rows| rows.map(power), ends)
            }
            None => {
                let steps: Vec<_> = walks.rows.clone().map(|row| walks.query(row).steps).collect();
                graph.jump_columns(starts, |rows| steps[rows].iter().map(Count::Steps), ends)
            }
        };
        outcome.expect(CHECKED);
    }
}
