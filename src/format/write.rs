//! An input as a judge wants it: single spaces, line feeds and plain digits.

use std::io::{self, Write};
use std::ops::Range;

use super::layout::{Line, Size};
use super::{Case, Item, Name, Problem, Repeat, RootMark};
use crate::number::Number;
use crate::question::Role;
use crate::text::Cells;
use crate::text::print::{Printed, Text};

/// Text is written in pieces of about this size, which stay in the cache.
const PIECE_BYTES: usize = 64 << 10;
const PIECE_ROWS: usize = 4096;
/// Fewer rows than this are printed one number at a time, which needs no preparing.
const FEW_ROWS: usize = 16;

impl Problem {
    /// Writes a whole input, and holds only a piece of its text at a time.
    pub fn write(&self, cases: &[Case], out: &mut impl Write) -> io::Result<()> {
        let mut writer = Writer {
            problem: self,
            text: Text::default(),
            out,
        };
        if self.layout.has_cases {
            writer.text.push_number(cases.len() as u64, b'\n');
        }
        for case in cases {
            writer.write_lines(case, &self.layout.lines)?;
        }
        writer.flush()
    }

    pub fn text(&self, cases: &[Case]) -> Vec<u8> {
        let mut text = Vec::new();
        self.write(cases, &mut text)
            .expect("writing to memory cannot fail");
        text
    }

    /// The case that a line of that text belongs to, given how many lines stand before it.
    pub fn case_of_line(&self, cases: &[Case], lines_before: usize) -> Option<usize> {
        let mut rest = lines_before.checked_sub(self.layout.has_cases.into())?;
        cases.iter().position(|case| {
            let size = Size {
                cities: Some(case.cities()),
                queries: case.walks.count,
            };
            let lines: usize = self
                .layout
                .lines
                .iter()
                .map(|line| {
                    if line.repeat == Repeat::Across {
                        1
                    } else {
                        line.rows(size)
                    }
                })
                .sum();
            let is_within = rest < lines;
            rest = rest.saturating_sub(lines);
            is_within
        })
    }

    /// The text of a case's first lines.
    pub(super) fn text_of_lines(&self, case: &Case, lines: &[Line]) -> Vec<u8> {
        let mut text = Vec::new();
        let mut writer = Writer {
            problem: self,
            text: Text::default(),
            out: &mut text,
        };
        writer
            .write_lines(case, lines)
            .and_then(|()| writer.flush())
            .expect("writing to memory cannot fail");
        text
    }
}

struct Writer<'a, Out> {
    problem: &'a Problem,
    text: Text,
    out: &'a mut Out,
}

impl<Out: Write> Writer<'_, Out> {
    fn write_lines(&mut self, case: &Case, lines: &[Line]) -> io::Result<()> {
        let size = Size {
            cities: Some(case.cities()),
            queries: case.walks.count,
        };
        for line in lines {
            let rows = line.first_city()..line.first_city() + line.rows(size);
            let separator = if line.repeat == Repeat::Across {
                b' '
            } else {
                b'\n'
            };
            for first in rows.clone().step_by(PIECE_ROWS) {
                if self.text.as_bytes().len() >= PIECE_BYTES {
                    self.flush()?;
                }
                self.push_rows(
                    case,
                    line,
                    first..rows.end.min(first + PIECE_ROWS),
                    separator,
                );
            }
            match line.repeat {
                Repeat::Across if rows.is_empty() => self.text.push(b"\n"),
                Repeat::Across => self.text.end_with(b'\n'),
                Repeat::Once | Repeat::Down | Repeat::EachQuery => {}
            }
        }
        Ok(())
    }

    fn push_rows(&mut self, case: &Case, line: &Line, rows: Range<usize>, separator: u8) {
        if rows.len() >= FEW_ROWS {
            let columns: Option<Vec<Printed>> = line
                .items
                .iter()
                .map(|&item| self.column(case, item, rows.clone()))
                .collect();
            if let Some(columns) = columns {
                return self.text.push_rows(&columns, separator);
            }
        }
        for row in rows {
            for &item in &line.items {
                self.push_item(case, item, row);
            }
            self.text.end_with(separator);
        }
    }

    /// `None` unless the item is a column of numbers that fit 64 bits.
    fn column<'c>(&self, case: &'c Case, item: Item, rows: Range<usize>) -> Option<Printed<'c>> {
        let origin = self.problem.origin;
        match (item, self.problem.root_mark()) {
            (Item::Name(Name::Weight), _) => Some(Printed::Signed(&case.weights[rows])),
            (Item::Name(Name::Successor | Name::Parent), RootMark::MinusOne) => {
                Some(Printed::OrNone {
                    numbers: &case.successors[rows],
                    origin,
                })
            }
            (Item::Name(Name::Successor | Name::Parent), RootMark::Zero) => Some(Printed::Narrow {
                numbers: &case.successors[rows],
                origin,
            }),
            _ => {
                let role = item.role()?;
                let column = case
                    .walks
                    .column(role)
                    .filter(|column| !column.has_large(rows.clone()))?;
                match (column.cells(rows), Role::OF_CITIES.contains(&role)) {
                    (Cells::Narrow(numbers), true) => Some(Printed::OrNone { numbers, origin }),
                    (Cells::Narrow(numbers), false) => Some(Printed::Narrow { numbers, origin: 0 }),
                    (Cells::Wide(numbers), is_city) => (!is_city).then_some(Printed::Wide(numbers)),
                }
            }
        }
    }

    /// Appends one number and a space.
    fn push_item(&mut self, case: &Case, item: Item, row: usize) {
        let origin = u64::from(self.problem.origin);
        let value_of = |role| case.walks.value(role, row);
        let number: Number = match item {
            Item::Literal(number) => number.into(),
            Item::Name(Name::Cases) => unreachable!("the count of cases is in no line of a case"),
            Item::Name(Name::Cities) => (case.cities() as u64).into(),
            Item::Name(Name::Queries) => (case.walks.count as u64).into(),
            Item::Name(Name::Start) => (value_of(Role::Start).capped() + origin).into(),
            Item::Name(Name::Goal) => (value_of(Role::Goal).capped() + origin).into(),
            Item::Name(Name::Steps | Name::Base) => value_of(Role::Base),
            Item::Name(Name::Exponent) => value_of(Role::Exponent),
            Item::Name(Name::Weight) => {
                return self
                    .text
                    .push_display(format_args!("{} ", case.weights[row]));
            }
            Item::Name(Name::Successor | Name::Parent) => match case.successors[row] {
                crate::engine::NONE => {
                    return self
                        .text
                        .push_display(format_args!("{} ", self.problem.root_mark() as i8));
                }
                city => (u64::from(city) + origin).into(),
            },
        };
        match number.value() {
            Some(value) => self.text.push_number(value, b' '),
            None => self.text.push_display(format_args!("{number} ")),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.write_all(self.text.as_bytes())?;
        self.text.clear();
        Ok(())
    }
}
