//! The order of the numbers in each format.

use super::message::{self, Place};
use super::{Dialect, Format, InputError, Limits, Problem, Queries};
use crate::engine::{City, MAX_CITIES};
use crate::text::{Field, Flaw, Numbers, ReadError, Reader, Spelling};

/// Reads one input in parts, so that the graph can be built while the queries are read.
pub struct Parser<'a> {
    reader: Reader<'a>,
    dialect: Dialect,
    /// A judge's limits, if they are to be enforced.
    limits: Option<Limits>,
    has_title: bool,
    cities: usize,
    queries: usize,
}

impl<'a> Parser<'a> {
    pub fn new(reader: Reader<'a>, dialect: Dialect, limits: Option<Limits>) -> Self {
        Self { reader, dialect, limits, has_title: false, cities: 0, queries: 0 }
    }

    /// Reads the whole input.
    pub fn problem(mut self) -> Result<Problem, InputError> {
        self.header()?;
        Ok(Problem { dialect: self.dialect, successors: self.successors()?, queries: self.queries()? })
    }

    /// Reads the header, and returns the number of cities that it promises.
    pub fn header(&mut self) -> Result<usize, InputError> {
        self.has_title =
            self.reader.skip_title().map_err(|error| self.diagnose(error, Place::CityCount, None))?;
        self.cities = self.count(Place::CityCount, 1, self.limits.map(|limits| limits.cities))?;
        if self.dialect.format == Format::Plain {
            self.count_queries()?;
        }
        self.reader.end_header();
        Ok(self.cities)
    }

    /// Reads on from the header to the first query.
    pub fn successors(&mut self) -> Result<Vec<City>, InputError> {
        let Dialect { format, origin } = self.dialect;
        let successors = self
            .table(self.cities, [self.city()], origin, |city, _| Place::Successor { city })?
            .into_narrow();
        if format == Format::P5557 {
            self.count_queries()?;
        }
        Ok(successors)
    }

    /// The number of queries that the input promises, once [`Self::successors`] has been read.
    pub fn promised_queries(&self) -> usize {
        self.queries
    }

    /// Reads the rest, and checks the input as a whole.
    pub fn queries(mut self) -> Result<Queries, InputError> {
        let (start, rows) = (self.city(), self.queries);
        let steps = |spelling| Field { spelling, least: 0, most: self.limits.map(|limits| limits.steps) };
        let (part, whole) = (steps(Spelling::Float), steps(Spelling::Power));
        let place = |row, column| Place::Query { row, column, rows };
        let numbers = match self.dialect.format {
            Format::P5557 => self.table(rows, [start, part, part], 0, place)?,
            Format::Plain => self.table(rows, [start, whole], 0, place)?,
            Format::Fixpoint => Numbers::default(),
        };
        let end = Place::End { cities: self.cities, queries: rows };
        self.reader.finish().map_err(|error| self.diagnose(error, end, None))?;
        match self.other_format().or_else(|| self.loose_after_title()) {
            Some(error) => Err(error),
            None => Ok(Queries::from_numbers(self.dialect, numbers)),
        }
    }

    fn city(&self) -> Field {
        let least = self.dialect.origin.into();
        Field { spelling: Spelling::Digits, least, most: Some(least + self.cities as u64 - 1) }
    }

    fn count_queries(&mut self) -> Result<(), InputError> {
        let most = self.limits.map(|limits| limits.queries);
        self.queries = self.count(Place::QueryCount, most.is_some().into(), most)?;
        Ok(())
    }

    fn count(&mut self, place: Place, least: u64, most: Option<u32>) -> Result<usize, InputError> {
        let field = Field {
            spelling: Spelling::Digits,
            least,
            most: Some(most.map_or(MAX_CITIES as u64, u64::from)),
        };
        Ok(self.table(1, [field], 0, |_, _| place)?.small(0) as usize)
    }

    fn table<const COLUMNS: usize>(
        &mut self,
        rows: usize,
        fields: [Field; COLUMNS],
        origin: u32,
        place: impl Fn(usize, usize) -> Place,
    ) -> Result<Numbers, InputError> {
        let mut numbers = Numbers::expecting(rows.saturating_mul(COLUMNS)).counted_from(origin);
        let outcome = self.reader.read_rows(rows, fields, &mut numbers);
        let (row, column) = (numbers.len() / COLUMNS, numbers.len() % COLUMNS);
        outcome
            .map(|()| numbers)
            .map_err(|error| self.diagnose(error, place(row, column), Some(fields[column])))
    }

    /// Words a fault, unless it is only a symptom of the wrong subcommand.
    fn diagnose(&mut self, error: ReadError, place: Place, field: Option<Field>) -> InputError {
        let fault = match error {
            ReadError::Io(error) => return InputError::Io(error),
            ReadError::Text(fault) => fault,
        };
        let mut worded = message::word(&fault, place, field, self.dialect);
        let format = self.dialect.format;
        let may_be_other =
            |lines: &[_]| Format::ALL.iter().any(|&other| other != format && other.may_become_usual(lines));
        let has_ended = fault.flaw == Flaw::End;
        let is_surveyed = has_ended || fault.flaw != Flaw::EndlessGap && self.reader.survey(may_be_other);
        match (self.other_format().filter(|_| is_surveyed), &mut worded) {
            // A file that is cut short can look like a shorter format, so both causes are shown.
            (Some(InputError::Invalid { hint: advice, .. }), InputError::Invalid { hint, .. })
                if has_ended =>
            {
                *hint = advice
            }
            (Some(wrong_format), _) => return wrong_format,
            _ => {}
        }
        worded
    }

    fn other_format(&self) -> Option<InputError> {
        let (format, lines) = (self.dialect.format, self.reader.first_lines());
        let other = format.likelier(lines)?;
        Some(InputError::Invalid {
            position: lines[0].start,
            message: format!("expected {}, but found {}", format.describe_layout(), other.describe_layout()),
            hint: Some(format!("this is laid out as a {other} input; use `{other}` in place of `{format}`")),
        })
    }

    /// A title could be a damaged header, so what follows one must be laid out line by line.
    fn loose_after_title(&self) -> Option<InputError> {
        let wanted =
            [("the header", self.dialect.format.header_length()), ("the successors", self.cities as u64)];
        let mut lines = self.reader.first_lines().iter().zip(wanted).filter(|_| self.has_title);
        let (line, (what, numbers)) = lines.find(|(line, (_, numbers))| line.tokens != *numbers)?;
        Some(InputError::Invalid {
            position: line.start,
            message: format!(
                "expected {what} alone on this line ({numbers} in all), but found {} on it",
                line.tokens
            ),
            hint: Some(
                "the words above were skipped as a title; remove them, and write the header as bare numbers"
                    .into(),
            ),
        })
    }
}
