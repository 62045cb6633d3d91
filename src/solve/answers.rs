//! Answers as columns of numbers, and their text.

use std::ops::Range;

use crate::engine::City;
use crate::format::{Format, Question};
use crate::text::make_room;
use crate::text::print::{NONE, Text, push_number};

/// One number about each walk.
pub enum Numbers {
    /// Cities or counts, or [`NONE`]. Each is printed plus `origin`.
    Small { numbers: Vec<u32>, origin: u32 },
    /// Weights or sums.
    Large(Vec<i128>),
}

/// A column for each number that the questions give.
pub struct Answers(pub(super) Vec<Numbers>);

impl Numbers {
    pub(super) fn small(&mut self) -> &mut Vec<u32> {
        let Self::Small { numbers, .. } = self else { unreachable!("the question gives weights") };
        numbers
    }

    pub(super) fn large(&mut self) -> &mut Vec<i128> {
        let Self::Large(numbers) = self else { unreachable!("the question gives no weights") };
        numbers
    }

    #[inline]
    fn push_to(&self, text: &mut Vec<u8>, row: usize, after: u8) {
        match self {
            Self::Small { numbers, .. } if numbers[row] == NONE => push_number(text, -1, after),
            Self::Small { numbers, origin } => push_number(text, numbers[row] + origin, after),
            Self::Large(numbers) => match i64::try_from(numbers[row]) {
                Ok(number) => push_number(text, number, after),
                Err(_) => push_number(text, numbers[row], after),
            },
        }
    }
}

impl Answers {
    pub fn for_questions(format: &Format) -> Self {
        let small = |origin| Numbers::Small { numbers: Vec::new(), origin };
        let column = |question: Question| match question {
            Question::End | Question::Meet | Question::Entry | Question::Component => small(format.origin),
            Question::Distance
            | Question::MeetSteps
            | Question::Tail
            | Question::Cycle
            | Question::Visited
            | Question::Upstream => small(0),
            Question::EndWeight | Question::Sum | Question::Min | Question::Max => Numbers::Large(Vec::new()),
        };
        let each_value = |&question: &Question| std::iter::repeat_n(question, question.values());
        Self(format.layout.questions.iter().flat_map(each_value).map(column).collect())
    }

    pub(super) fn of_cities(numbers: Vec<City>, origin: u32) -> Self {
        Self(vec![Numbers::Small { numbers, origin }])
    }

    pub fn len(&self) -> usize {
        match self.0.first() {
            Some(Numbers::Small { numbers, .. }) => numbers.len(),
            Some(Numbers::Large(numbers)) => numbers.len(),
            None => 0,
        }
    }

    pub(super) fn clear(&mut self) {
        for column in &mut self.0 {
            match column {
                Numbers::Small { numbers, .. } => numbers.clear(),
                Numbers::Large(numbers) => numbers.clear(),
            }
        }
    }

    /// Adds the rows of `other`, on the way to `promised` rows in all.
    pub(super) fn append(&mut self, other: &Self, promised: usize) {
        fn extend<T: Copy>(numbers: &mut Vec<T>, more: &[T], promised: usize) {
            make_room(numbers, more.len(), promised);
            numbers.extend_from_slice(more);
        }
        for (column, more) in self.0.iter_mut().zip(&other.0) {
            match more {
                Numbers::Small { numbers, .. } => extend(column.small(), numbers, promised),
                Numbers::Large(numbers) => extend(column.large(), numbers, promised),
            }
        }
    }

    /// Appends one row's numbers, with spaces between them and `after` behind the last.
    #[inline]
    pub fn push_row(&self, text: &mut Vec<u8>, row: usize, after: u8) {
        for (index, column) in self.0.iter().enumerate() {
            column.push_to(text, row, if index + 1 == self.0.len() { after } else { b' ' });
        }
    }

    pub(super) fn print(&self, rows: Range<usize>, separator: u8, text: &mut Text) {
        if let [Numbers::Small { numbers, origin }] = &self.0[..] {
            return text.print_small(&numbers[rows], *origin, separator);
        }
        let text = text.restart();
        text.reserve(rows.len() * self.0.len() * "-9223372036854775808 ".len());
        rows.for_each(|row| self.push_row(text, row, separator));
    }
}
