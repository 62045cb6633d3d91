//! Answers as columns of numbers, and their text.

use std::ops::Range;

use crate::format::Problem;
use crate::machine::threshold;
use crate::question::{Batch, Numbers, Question, Subject};
use crate::text::print::{Printed, Text};

/// The walks that are answered together. Their temporary values stay in the cache, and in the
/// heap's small blocks.
const BATCH: usize = threshold(2048, 300);

/// A column for each number that the questions give.
#[derive(Default)]
pub struct Answers {
    columns: Vec<Numbers>,
    rows: usize,
}

impl Answers {
    pub(super) fn of_cities(cities: Vec<u32>) -> Self {
        Self {
            rows: cities.len(),
            columns: vec![Numbers::Cities(cities)],
        }
    }

    pub fn len(&self) -> usize {
        self.rows
    }

    /// Replaces the answers by those about these walks.
    pub fn find(&mut self, subject: &Subject, questions: &[&Question], walks: &Batch) {
        self.make_columns(questions);
        self.columns.iter_mut().for_each(Numbers::clear);
        for batch in walks.split(BATCH) {
            let mut rest = &mut self.columns[..];
            for question in questions {
                let own = rest
                    .split_off_mut(..question.kinds.len())
                    .expect("each value has a column");
                (question.answer)(subject, &batch, own);
            }
        }
        self.rows = walks.len();
    }

    /// Adds the rows of `other`, on the way to `promised` rows in all.
    pub(super) fn append(&mut self, questions: &[&Question], other: &Self, promised: usize) {
        self.make_columns(questions);
        self.columns
            .iter_mut()
            .zip(&other.columns)
            .for_each(|(column, more)| column.append(more, promised));
        self.rows += other.rows;
    }

    fn make_columns(&mut self, questions: &[&Question]) {
        if self.columns.is_empty() {
            self.columns.extend(
                questions
                    .iter()
                    .flat_map(|question| question.kinds)
                    .map(|&kind| Numbers::new(kind)),
            );
        }
    }

    /// Numbers each row's cities within its own case, given that case's first city.
    pub(super) fn renumber(&mut self, first_cities: &[u32]) {
        self.columns
            .iter_mut()
            .for_each(|column| column.renumber(first_cities));
    }

    /// Appends some rows. Each of the `last_rows`, counted from the first of those, ends a case.
    pub fn print(
        &self,
        problem: &Problem,
        rows: Range<usize>,
        last_rows: &[usize],
        text: &mut Text,
    ) {
        let columns: Vec<Printed> = self
            .columns
            .iter()
            .map(|column| column.printed(rows.clone(), problem.origin))
            .collect();
        text.push_lines(
            &columns,
            if problem.is_one_line { b' ' } else { b'\n' },
            last_rows,
        );
    }
}
