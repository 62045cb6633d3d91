//! Which place of a layout a number has, given how many numbers come before it.

use super::layout::{Item, Line};
use super::{Layout, List};

/// The counts of an input, as far as they have been read.
#[derive(Clone, Copy, Debug, Default)]
pub struct Size {
    pub cities: Option<usize>,
    pub queries: usize,
}

#[derive(Clone, Copy, Debug)]
pub enum Place<'a> {
    /// `query` counts from 0, and is `None` in the head.
    Item {
        line: &'a [Item],
        column: usize,
        query: Option<usize>,
    },
    Entry {
        list: List,
        index: usize,
    },
    /// Past the last number.
    End,
}

impl Size {
    /// How many numbers a line has. A bare list is endless until it has ended.
    pub fn length_of(self, line: &Line) -> usize {
        match line {
            Line::Numbers(items) => items.len(),
            Line::List(list) => self.cities.map_or(usize::MAX, |cities| cities - list.first_city()),
        }
    }

    pub fn place(self, layout: &Layout, numbers_before: u64) -> Place<'_> {
        let mut index = usize::try_from(numbers_before).unwrap_or(usize::MAX);
        for line in &layout.head {
            match line {
                _ if index >= self.length_of(line) => index -= self.length_of(line),
                Line::Numbers(items) => return Place::Item { line: items, column: index, query: None },
                Line::List(list) => return Place::Entry { list: *list, index },
            }
        }
        let line = &layout.query;
        match index.checked_div(line.len()).filter(|&query| query < self.queries) {
            Some(query) => Place::Item { line, column: index % line.len(), query: Some(query) },
            None => Place::End,
        }
    }

    /// How many lines of the head these numbers fill, if they end with one.
    pub fn whole_lines(self, layout: &Layout, numbers: u64) -> Option<usize> {
        let mut total = 0u64;
        let last = layout.head.iter().position(|line| {
            total = total.saturating_add(self.length_of(line) as u64);
            total == numbers
        });
        last.map(|last| last + 1)
    }
}
