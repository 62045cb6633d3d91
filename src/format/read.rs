//! Reading an input by the lines of its layout.

use std::io::Read;

use super::fields::Fields;
use super::layout::{Item, Line};
use super::message::{Cause, Invalid};
use super::place::Size;
use super::{Format, Head, InputError, List, NAMED, Name, Problem, Query, Recording};
use crate::engine::MAX_CITIES;
use crate::text::{
    Breaks, Column, Fault, Flaw, Opening, Position, ROOT, ReadError, Reader, Rows, Sink, Table, Values,
    make_room,
};

/// How an input is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    Whole,
    /// A person is typing, so the input ends with the line of its last number.
    Interactive,
    /// The judge's limits apply.
    Strict,
}

/// Reads one input in two parts, so that the graph can be built while the queries are read.
pub struct Input<'a> {
    reader: Reader<'a>,
    format: Format,
    manner: Manner,
    opening: Opening,
    size: Size,
    /// A bare list's range is known only at its end, so a number outside it is found by reading again.
    recording: Recording,
    /// Whether a fault should lead to a search for a format that fits.
    seeks_other_format: bool,
}

/// A number of the head that may have to be blamed once later ones are known.
struct Suspect {
    name: Name,
    position: Position,
    numbers_before: u64,
}

impl<'a> Input<'a> {
    pub fn new(source: impl Read + Send + 'a, format: &Format, manner: Manner) -> Self {
        let (recording, interactive) = (Recording::default(), manner == Manner::Interactive);
        let reader = match format.layout.is_bare() {
            true => Reader::new(recording.of(source), interactive),
            false => Reader::new(source, interactive),
        };
        // A layout asks its own question, which no format answers.
        let seeks_other_format = !interactive && format.name.is_some();
        let (format, opening, size) = (format.clone(), Opening::default(), Size::default());
        Self { reader, format, manner, opening, size, recording, seeks_other_format }
    }

    #[cfg(test)]
    pub fn at_level(mut self, level: fearless_simd::Level) -> Self {
        self.reader.level = level;
        self
    }

    pub fn format(&self) -> &Format {
        &self.format
    }

    /// The number of queries that the head has promised.
    pub fn promised_queries(&self) -> usize {
        self.size.queries
    }

    /// Reads the whole input into memory.
    pub fn problem(mut self) -> Result<Problem, InputError> {
        let head = self.head(|_| {})?;
        let (format, mut queries) = (self.format.clone(), Vec::new());
        let keep = &mut |columns: &[Column], (): &mut ()| {
            queries
                .extend((0..columns[0].len()).map(|row| head.shared.with_row(&format.layout, columns, row)));
        };
        self.queries(&head.shared, Sink { digest: &|_, ()| {}, keep })?;
        Ok(Problem { format, head, queries })
    }

    /// Reads up to the first query, or all of an input that has none. Announces each count as it is read.
    pub fn head(&mut self, announce: impl Fn(usize)) -> Result<Head, InputError> {
        let shared = Query::fixed_by(&self.format.layout, self.format.origin);
        let mut head = Head { successors: Vec::new(), weights: Vec::new(), shared };
        match self.read_head(&mut head, announce) {
            Ok(()) => Ok(head),
            Err(cause) => Err(self.diagnose(cause, Some(&head))),
        }
    }

    /// Reads the rest, with one column for each item of the query line.
    pub fn queries<Product: Default>(
        mut self,
        shared: &Query,
        sink: Sink<Product>,
    ) -> Result<(), InputError> {
        let layout = self.format.layout.clone();
        if !layout.has_queries() {
            return Ok(());
        }
        let fields: Vec<_> = layout.query.iter().map(|&item| self.fields().of_item(item)).collect();
        let is_admitted =
            |columns: &[Column], row| layout.admits(&shared.with_row(&layout, columns, row).steps);
        // The field of a plain t has the range that the questions admit. A power needs both its parts.
        let has_power =
            [Name::Base, Name::Exponent].iter().any(|name| layout.query.contains(&Item::Name(*name)));
        let needs_rule = has_power && (layout.refuses_zero_steps() || layout.refuses_large_steps());
        let table = Table {
            fields: &fields,
            rows: Rows::Exactly(self.size.queries),
            breaks: Breaks::EachRow,
            rule: if needs_rule { Some(&is_admitted) } else { None },
        };
        let outcome = self.reader.read_table(&table, sink).and_then(|()| self.reader.finish());
        outcome.map_err(|error| self.diagnose(error.into(), None))
    }

    fn fields(&self) -> Fields<'_> {
        Fields { format: &self.format, is_strict: self.manner == Manner::Strict, cities: self.size.cities }
    }

    fn read_head(&mut self, head: &mut Head, announce: impl Fn(usize)) -> Result<(), Cause> {
        let layout = self.format.layout.clone();
        self.opening = self.reader.skip_opening()?;
        let mut suspects = Vec::new();
        if layout.is_bare() {
            self.read_bare_list(head)?;
        } else {
            if self.may_have_lost_header() {
                self.reader.insist_on_lines();
            }
            for line in &layout.head {
                match line {
                    Line::Numbers(items) => self.read_numbers(items, &mut head.shared, &mut suspects)?,
                    Line::List(list) => self.read_counted_list(*list, head)?,
                }
                announce(self.size.cities.unwrap_or(0).max(self.size.queries));
            }
        }
        self.check_shared(&head.shared, &suspects)?;
        if !layout.has_queries() {
            self.reader.finish()?;
        }
        Ok(())
    }

    /// A title could be a damaged header, unless a fence shows where the input begins.
    fn may_have_lost_header(&self) -> bool {
        self.opening.title.is_some() && !self.opening.is_fenced
    }

    fn read_numbers(
        &mut self,
        items: &[Item],
        shared: &mut Query,
        suspects: &mut Vec<Suspect>,
    ) -> Result<(), ReadError> {
        for (column, &item) in items.iter().enumerate() {
            let numbers_before = self.reader.numbers_read();
            let (number, position) = self.reader.read_number(&self.fields().of_item(item), column == 0)?;
            let Item::Name(name) = item else { continue };
            let count = number.value().unwrap_or(0) as usize;
            match name {
                Name::Cities => self.size.cities = Some(count),
                Name::Queries => self.size.queries = count,
                _ => shared.set(name, number),
            }
            suspects.push(Suspect { name, position, numbers_before });
        }
        Ok(())
    }

    fn read_counted_list(&mut self, list: List, head: &mut Head) -> Result<(), ReadError> {
        let cities = self.size.cities.expect("a list comes after n");
        let breaks = if self.may_have_lost_header() { Breaks::Never } else { Breaks::Anywhere };
        self.reader.end_header();
        self.read_list(list, Rows::Exactly(cities - list.first_city()), breaks, head)
    }

    fn read_list(
        &mut self,
        list: List,
        rows: Rows,
        breaks: Breaks,
        head: &mut Head,
    ) -> Result<(), ReadError> {
        let promised = rows.most() + list.first_city();
        head.successors.extend((list == List::Parents).then_some(ROOT));
        let keep = &mut |columns: &[Column], (): &mut ()| {
            let count = columns[0].len();
            if list == List::Weights {
                make_room(&mut head.weights, count, promised);
            } else {
                make_room(&mut head.successors, count, promised);
            }
            match (list, columns[0].values(0..count)) {
                (List::Weights, Values::Narrow(weights)) => {
                    head.weights.extend(weights.iter().map(|&w| i64::from(w)))
                }
                (List::Weights, Values::Wide(weights)) => {
                    head.weights.extend(weights.iter().map(|w| w.cast_signed()))
                }
                (_, Values::Narrow(cities)) => head.successors.extend_from_slice(cities),
                (_, Values::Wide(_)) => unreachable!("a city fits 32 bits"),
            }
        };
        let table = Table { fields: &[self.fields().of_list(list)], rows, breaks, rule: None };
        self.reader.read_table(&table, Sink { digest: &|_, ()| {}, keep })
    }

    fn read_bare_list(&mut self, head: &mut Head) -> Result<(), Cause> {
        let limits = (self.manner == Manner::Strict).then_some(self.format.limits);
        let most = limits.map_or(MAX_CITIES, |limits| limits.cities as usize);
        let is_bracketed = self.reader.open_bare_list(&self.opening)?;
        self.read_list(List::Successors, Rows::Bare { most, is_bracketed }, Breaks::Anywhere, head)?;
        if is_bracketed {
            self.reader.close_bracket()?;
        }
        let cities = head.successors.len();
        let is_first_reading = self.size.cities.replace(cities).is_none();
        self.reader.finish()?;

        if let Some(limits) = limits.filter(|limits| cities < limits.least_cities as usize) {
            return Err(Cause::TooFewCities { least: limits.least_cities as usize, named: None });
        }
        // Adding 1 takes a root to 0.
        let highest = head.successors.iter().fold(0, |highest, city| city.wrapping_add(1).max(highest));
        if is_first_reading && highest as usize > cities {
            self.reader = Reader::new(std::io::Cursor::new(self.recording.take()), false);
            head.successors.clear();
            return self.read_head(head, |_| {});
        }
        self.recording.take();
        Ok(())
    }

    /// Checks the values that could not be judged alone: cities that came before n, and the parts of a power.
    fn check_shared(&self, shared: &Query, suspects: &[Suspect]) -> Result<(), Cause> {
        let layout = &self.format.layout;
        let blame = |suspect: &Suspect, flaw, found| {
            let Suspect { position, numbers_before, .. } = *suspect;
            Err(ReadError::from(Fault { position, numbers_before, flaw, found }).into())
        };
        for (name, city) in [(Name::Start, shared.start), (Name::Goal, shared.goal)] {
            if self.size.cities.is_some_and(|cities| city as usize >= cities) {
                return match suspects.iter().find(|suspect| suspect.name == name) {
                    Some(suspect) => blame(
                        suspect,
                        Flaw::TooLarge(self.fields().city()),
                        (city + self.format.origin).to_string(),
                    ),
                    None => Err(Cause::TooFewCities { least: city as usize + 1, named: Some(name) }),
                };
            }
        }
        let is_complete = !layout.has_steps_in_queries();
        match suspects.iter().rfind(|suspect| Name::OF_STEPS.contains(&suspect.name)) {
            Some(last) if is_complete && !layout.admits(&shared.steps) => {
                blame(last, Flaw::BrokenRule, format!("{:#}", shared.get(last.name)))
            }
            _ => Ok(()),
        }
    }

    fn diagnose(&mut self, cause: Cause, head: Option<&Head>) -> InputError {
        let cause = match cause {
            Cause::Read(ReadError::Io(error)) => return InputError::Io(error),
            cause => cause,
        };
        // A wrong value on lines that all fit is no sign of another format.
        let is_misfit = !self.reader.is_by_lines()
            || matches!(&cause, Cause::Read(ReadError::Text(fault)) if matches!(fault.flaw, Flaw::End | Flaw::Extra));
        let fits = (self.seeks_other_format && is_misfit).then(|| self.other_format(&cause, head)).flatten();
        let (format, title) = (self.format.clone(), self.opening.title.take());
        InputError::Invalid(Box::new(Invalid { cause, format, size: self.size, title, fits }))
    }

    /// Another named format that accepts the whole input.
    fn other_format(&mut self, cause: &Cause, head: Option<&Head>) -> Option<Format> {
        let mut text = if self.reader.rewind() { Vec::new() } else { self.rewrite_lines(cause, head?)? };
        let reader = std::mem::replace(&mut self.reader, Reader::new(std::io::empty(), false));
        if !reader.append_rest(&mut text) {
            return None;
        }
        let others = NAMED.iter().map(|format| Format { origin: self.format.origin, ..format() });
        others.filter(|other| other.name != self.format.name).find(|other| {
            let mut input =
                Input { seeks_other_format: false, ..Input::new(&text[..], other, Manner::Whole) };
            let sink = Sink { digest: &|_, ()| {}, keep: &mut |_, ()| {} };
            // With one number on every line, counts can fit by chance.
            input
                .head(|_| {})
                .is_ok_and(|head| input.reader.is_by_lines() && input.queries(&head.shared, sink).is_ok())
        })
    }

    /// The text before a fault that is far into the input, if only whole lines of the head stand there.
    fn rewrite_lines(&self, cause: &Cause, head: &Head) -> Option<Vec<u8>> {
        let Cause::Read(ReadError::Text(fault)) = cause else { return None };
        let is_between_lines = matches!(fault.flaw, Flaw::End | Flaw::Extra) && self.reader.is_by_lines();
        let lines =
            self.size.whole_lines(&self.format.layout, fault.numbers_before).filter(|_| is_between_lines)?;
        let mut text = Vec::new();
        self.format
            .write_lines(&mut text, &self.format.layout.head[..lines], head, self.size.queries)
            .ok()?;
        Some(text)
    }
}
