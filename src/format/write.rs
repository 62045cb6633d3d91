//! An input as a judge wants it: single spaces, line feeds and plain digits.

use std::borrow::Borrow;
use std::io::{self, Write};

use super::layout::{Item, Line};
use super::{Format, Head, List, Name, Problem, Query};
use crate::text::print::{Text, push_number};

/// Text is written in pieces of about this size, which stay in the cache.
const PIECE_BYTES: usize = 64 << 10;
const PIECE_NUMBERS: usize = 8192;

impl Format {
    /// Writes a whole input, and holds only a piece of it at a time.
    pub fn write(
        &self,
        out: &mut impl Write,
        head: &Head,
        queries: impl ExactSizeIterator<Item = impl Borrow<Query>>,
    ) -> io::Result<()> {
        let count = queries.len();
        self.write_lines(out, &self.layout.head, head, count)?;
        let mut text = Vec::new();
        for query in queries {
            self.push_line(&mut text, &self.layout.query, query.borrow(), (head.successors.len(), count));
            if text.len() >= PIECE_BYTES {
                out.write_all(&text)?;
                text.clear();
            }
        }
        out.write_all(&text)
    }

    pub(super) fn write_lines(
        &self,
        out: &mut impl Write,
        lines: &[Line],
        head: &Head,
        queries: usize,
    ) -> io::Result<()> {
        let mut text = Text::default();
        for line in lines {
            match line {
                Line::Numbers(items) => {
                    self.push_line(text.restart(), items, &head.shared, (head.successors.len(), queries));
                    out.write_all(text.as_bytes())?;
                }
                Line::List(List::Weights) => write_list(out, &head.weights, |text, weights| {
                    let text = text.restart();
                    weights.iter().for_each(|&weight| push_number(text, weight, b' '));
                })?,
                Line::List(list) => {
                    write_list(out, &head.successors[list.first_city()..], |text, cities| {
                        text.print_small(cities, self.origin, b' ');
                    })?
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn push_line(
        &self,
        text: &mut Vec<u8>,
        items: &[Item],
        query: &Query,
        (cities, queries): (usize, usize),
    ) {
        for (column, item) in items.iter().enumerate() {
            let after = if column + 1 == items.len() { b'\n' } else { b' ' };
            match *item {
                Item::Literal(number) => push_number(text, number, after),
                Item::Name(Name::Cities) => push_number(text, cities, after),
                Item::Name(Name::Queries) => push_number(text, queries, after),
                Item::Name(Name::Start) => push_number(text, query.start + self.origin, after),
                Item::Name(Name::Goal) => push_number(text, query.goal + self.origin, after),
                Item::Name(name) => {
                    let number = query.get(name);
                    match number.value() {
                        Some(value) => push_number(text, value, after),
                        None => text.extend(format!("{number}{}", char::from(after)).bytes()),
                    }
                }
            }
        }
    }
}

/// `print` puts a space after each number.
fn write_list<T>(out: &mut impl Write, list: &[T], print: impl Fn(&mut Text, &[T])) -> io::Result<()> {
    let mut text = Text::default();
    let mut pieces = list.chunks(PIECE_NUMBERS).peekable();
    while let Some(piece) = pieces.next() {
        print(&mut text, piece);
        let without_last_space = text.as_bytes().len() - usize::from(pieces.peek().is_none());
        out.write_all(&text.as_bytes()[..without_last_space])?;
    }
    out.write_all(b"\n")
}

impl Problem {
    pub fn text(&self) -> Vec<u8> {
        let mut text = Vec::new();
        self.format.write(&mut text, &self.head, self.queries.iter()).expect("writing to memory cannot fail");
        text
    }
}
