//! Reading an input by the lines of its layout.

use std::io::Read;

use super::fields::Fields;
use super::layout::{Line, Size};
use super::message::{Cause, Invalid};
use super::{Case, InputError, Item, Name, Problem, Provenance, Recording, Repeat};
use crate::engine::{MAX_CITIES, NONE};
use crate::question::{Role, Source, StepRule, Walks};
use crate::text::{
    Breaks, Cells, Column, Field, Flaw, Opening, ReadError, Reader, Rows, Sink, Spot, Table,
    make_room,
};

/// How an input is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    Whole,
    /// A person is typing, so the input ends with the line of its last number.
    Interactive,
    /// Each number is held to the judge's limits.
    Strict,
}

/// Reads one input, either case by case or in parts, so that a graph can be built while the rest is
/// read.
///
/// ```text
/// begin    then for each case:  read_case                                      then finish
///                               or read_graph, read_rest_of_head, read_queries
/// ```
pub struct Input<'a> {
    reader: Reader<'a>,
    problem: &'a Problem,
    manner: Manner,
    plan: Plan,
    opening: Opening,
    /// A bare list's range is known only at its end, so a number outside it is looked up here.
    recording: Recording,
    /// Told each count of cities or queries as it is read.
    on_count: fn(usize),
    progress: Progress,
    /// The head's values that later ones may show to be wrong.
    suspects: Vec<(Name, Spot)>,
    query_fields: Vec<Field>,
}

/// How far an input has been read.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    /// `None` until it is known.
    pub cases: Option<usize>,
    /// How many cases have begun.
    pub begun: usize,
    /// How many numbers stand before the current case.
    pub case_start: u64,
    pub size: Size,
}

/// What follows from the layout, worked out once, since a file may have very many cases.
struct Plan {
    step_rule: StepRule,
    /// How many lines of the head end with the graph's.
    graph_lines: usize,
    has_start: bool,
    has_cities_in_head: bool,
    /// Whether the rule for t needs both parts of a power.
    has_power_rule: bool,
    is_bare: bool,
}

impl<'a> Input<'a> {
    pub fn new(source: impl Read + Send + 'a, problem: &'a Problem, manner: Manner) -> Self {
        let layout = &problem.layout;
        let step_rule = problem.step_rule();
        let plan = Plan {
            step_rule,
            graph_lines: 1 + layout
                .lines
                .iter()
                .take_while(|line| !line.has(layout.graph_name()))
                .count(),
            has_start: layout.has(Name::Start),
            has_cities_in_head: layout.has(Name::Start) || layout.has(Name::Goal),
            has_power_rule: layout.has(Name::Base) && step_rule != StepRule::ANY,
            is_bare: layout.is_bare(),
        };
        let recording = Recording::default();
        let is_interactive = manner == Manner::Interactive;
        let reader = match plan.is_bare {
            true => Reader::new(recording.of(source), is_interactive),
            false => Reader::new(source, is_interactive),
        };
        Self {
            reader,
            problem,
            manner,
            plan,
            opening: Opening::default(),
            recording,
            on_count: drop,
            progress: Progress::default(),
            suspects: Vec::new(),
            query_fields: Vec::new(),
        }
    }

    pub fn telling_counts(self, on_count: fn(usize)) -> Self {
        Self { on_count, ..self }
    }

    #[cfg(test)]
    pub fn at_level(mut self, level: fearless_simd::Level) -> Self {
        self.reader.level = level;
        self
    }

    pub fn problem(&self) -> &'a Problem {
        self.problem
    }

    /// Reads the whole input into memory.
    pub fn read_cases(mut self) -> Result<Vec<Case>, InputError> {
        self.read_all()
    }

    /// With all numbers on one line, or one on every line, counts could fit by chance.
    pub fn reads_by_lines(mut self) -> bool {
        self.read_all().is_ok() && self.reader.is_by_lines()
    }

    fn read_all(&mut self) -> Result<Vec<Case>, InputError> {
        let empty = self.problem.empty_case();
        let mut cases = Vec::new();
        for _ in 0..self.begin()? {
            self.read_case(cases.push_mut(empty.clone()))?;
        }
        self.finish(cases.last())?;
        Ok(cases)
    }

    /// Reads up to the first case, and returns how many there are.
    pub fn begin(&mut self) -> Result<usize, InputError> {
        let cases = self
            .count_cases()
            .map_err(|error| self.diagnose(error.into(), None))?;
        self.progress.cases = Some(cases);
        Ok(cases)
    }

    /// Replaces the contents of a case of this problem by the next one's.
    #[inline]
    pub fn read_case(&mut self, case: &mut Case) -> Result<(), InputError> {
        self.read_graph(case)?;
        self.read_rest_of_head(case)?;
        if self.problem.layout.has_queries() {
            self.keep_queries(&mut case.walks)?;
        }
        Ok(())
    }

    /// Begins the next case, and reads up to the end of its successors.
    #[inline]
    pub fn read_graph(&mut self, case: &mut Case) -> Result<(), InputError> {
        self.progress.begun += 1;
        self.progress.case_start = self.reader.numbers_read();
        self.progress.size = Size::default();
        self.suspects.clear();
        case.successors.clear();
        case.weights.clear();
        let lines = &self.problem.layout.lines[..self.plan.graph_lines];
        self.read_lines(lines, case)
            .map_err(|cause| self.diagnose(cause, Some(case)))
    }

    /// Whether a list stands between the successors and the queries.
    pub fn has_list_to_come(&self) -> bool {
        self.problem.layout.head()[self.plan.graph_lines..]
            .iter()
            .any(|line| line.repeat != Repeat::Once)
    }

    #[inline]
    pub fn read_rest_of_head(&mut self, case: &mut Case) -> Result<(), InputError> {
        let lines = &self.problem.layout.head()[self.plan.graph_lines..];
        let outcome = self
            .read_lines(lines, case)
            .and_then(|()| self.check_shared(&case.walks));
        outcome.map_err(|cause| self.diagnose(cause, Some(case)))
    }

    /// Reads the queries into the columns of their walks.
    pub fn keep_queries(&mut self, walks: &mut Walks) -> Result<(), InputError> {
        let mut kept = std::mem::take(&mut walks.columns);
        kept.iter_mut().for_each(Column::clear);
        let promised = walks.count;
        let keep = &mut |piece: &[Column], (): &mut ()| {
            kept.iter_mut()
                .zip(piece)
                .for_each(|(kept, more)| kept.append(more, promised));
        };
        let outcome = self.read_queries(
            walks,
            Sink {
                digest: &|_, ()| {},
                keep,
            },
        );
        walks.columns = kept;
        outcome
    }

    /// Hands over the queries in pieces, with one column for each item of their line.
    pub fn read_queries<Product: Default>(
        &mut self,
        walks: &Walks,
        sink: Sink<Product>,
    ) -> Result<(), InputError> {
        let layout = &self.problem.layout;
        let fields = self.fields();
        self.query_fields.clear();
        self.query_fields
            .extend(layout.query_items().iter().map(|&item| fields.of(item)));
        let step_rule = self.plan.step_rule;
        let is_admitted =
            |columns: &[Column], row| step_rule.admits(&walks.piece(columns).steps(row));
        let needs_rule = self.plan.has_power_rule
            && Role::OF_STEPS
                .into_iter()
                .any(|role| layout.is_in_queries(role));
        let table = Table {
            fields: &self.query_fields,
            rows: Rows::Exactly(self.progress.size.queries),
            breaks: Breaks::EachRow,
            rule: if needs_rule { Some(&is_admitted) } else { None },
        };
        self.reader
            .read_table(&table, sink)
            .map_err(|error| self.diagnose(error.into(), None))
    }

    /// Checks that nothing follows. The last case, if it is still whole, may show that the input
    /// has another format.
    pub fn finish(&mut self, last: Option<&Case>) -> Result<(), InputError> {
        if self.plan.is_bare {
            return Ok(());
        }
        self.reader
            .finish()
            .map_err(|error| self.diagnose(error.into(), last))
    }

    #[inline]
    fn fields(&self) -> Fields<'a> {
        let is_strict = self.manner == Manner::Strict;
        Fields {
            problem: self.problem,
            step_rule: self.plan.step_rule,
            is_strict,
            cities: self.progress.size.cities,
        }
    }

    fn count_cases(&mut self) -> Result<usize, ReadError> {
        self.opening = self.reader.skip_opening()?;
        if self.may_have_lost_header() && !self.plan.is_bare {
            self.reader.insist_on_lines();
        }
        if !self.problem.layout.has_cases {
            return Ok(1);
        }
        let count = self
            .reader
            .read_number(&self.fields().of(Item::Name(Name::Cases)), true)?;
        Ok(count.capped() as usize)
    }

    /// A title could be a damaged header, unless a fence shows where the input begins.
    #[inline]
    fn may_have_lost_header(&self) -> bool {
        self.opening.title.is_some() && !self.opening.is_fenced
    }

    #[inline]
    fn read_lines(&mut self, lines: &[Line], case: &mut Case) -> Result<(), Cause> {
        for line in lines {
            match line.repeat {
                Repeat::Once => self.read_values(line, &mut case.walks)?,
                _ if self.plan.is_bare => self.read_bare_list(line, case)?,
                _ => self.read_counted_lists(line, case)?,
            }
        }
        let size = self.progress.size;
        case.walks.count = match (self.problem.layout.has_queries(), self.plan.has_start) {
            (true, _) => size.queries,
            (false, true) => 1,
            (false, false) => size.cities.unwrap_or(0),
        };
        Ok(())
    }

    #[inline]
    fn read_values(&mut self, line: &Line, walks: &mut Walks) -> Result<(), ReadError> {
        for (column, &item) in line.items.iter().enumerate() {
            let field = self.fields().of(item);
            let value = match item {
                Item::Name(name) if self.is_suspect(name) => {
                    let (value, spot) = self.reader.read_spotted_number(&field, column == 0)?;
                    self.suspects.push((name, spot));
                    value
                }
                _ => self.reader.read_number(&field, column == 0)?,
            };
            match (item, item.role()) {
                (_, Some(role)) => walks.set_source(role, Source::Shared(value)),
                (Item::Name(Name::Cities), _) => {
                    self.progress.size.cities = Some(self.announced(value.capped()))
                }
                (Item::Name(Name::Queries), _) => {
                    self.progress.size.queries = self.announced(value.capped())
                }
                _ => {}
            }
        }
        Ok(())
    }

    #[inline]
    fn is_suspect(&self, name: Name) -> bool {
        match name {
            Name::Start | Name::Goal => self.progress.size.cities.is_none(),
            Name::Base | Name::Exponent => self.plan.has_power_rule,
            _ => false,
        }
    }

    #[inline]
    fn announced(&self, count: u64) -> usize {
        (self.on_count)(count as usize);
        count as usize
    }

    #[inline]
    fn read_counted_lists(&mut self, line: &Line, case: &mut Case) -> Result<(), ReadError> {
        // One list alone reads the same across and down the page.
        let breaks = match (line.repeat, line.items.len(), self.may_have_lost_header()) {
            (_, 1, false) => Breaks::Anywhere,
            (Repeat::Down, ..) => Breaks::EachRow,
            _ => Breaks::Never,
        };
        self.reader.end_header();
        self.read_lists(
            line,
            Rows::Exactly(line.rows(self.progress.size)),
            breaks,
            case,
        )
    }

    #[inline]
    fn read_lists(
        &mut self,
        line: &Line,
        rows: Rows,
        breaks: Breaks,
        case: &mut Case,
    ) -> Result<(), ReadError> {
        if line.has(Name::Parent) {
            case.successors.push(NONE);
        }
        let promised = rows.most() + line.first_city();
        let keep = &mut |columns: &[Column], (): &mut ()| {
            line.items
                .iter()
                .zip(columns)
                .for_each(|(&item, column)| append_list(case, item, column, promised));
        };
        // At most the weights and the successors share a line.
        let fields = [
            self.fields().of(line.items[0]),
            self.fields().of(line.items[line.items.len() - 1]),
        ];
        let table = Table {
            fields: &fields[..line.items.len()],
            rows,
            breaks,
            rule: None,
        };
        self.reader.read_table(
            &table,
            Sink {
                digest: &|_, ()| {},
                keep,
            },
        )
    }

    fn read_bare_list(&mut self, line: &Line, case: &mut Case) -> Result<(), Cause> {
        let most = if self.manner == Manner::Strict {
            self.problem.limits.most_cities() as usize
        } else {
            MAX_CITIES
        };
        let is_bracketed = self.reader.open_bare_list(&self.opening)?;
        self.read_lists(
            line,
            Rows::Bare { most, is_bracketed },
            Breaks::Anywhere,
            case,
        )?;
        if is_bracketed {
            self.reader.close_bracket()?;
        }
        let cities = self.announced(case.cities() as u64);
        self.progress.size.cities = Some(cities);
        // What follows the list may be the rest of it, which would change the range.
        self.reader.finish()?;
        let text = self.recording.take();
        let Some(city) = case
            .successors
            .iter()
            .position(|&successor| successor as usize >= cities && successor != NONE)
        else {
            return Ok(());
        };
        let value = Some(i128::from(case.successors[city] + self.problem.origin));
        let flaw = Flaw::OutOfRange {
            field: self.fields().of(line.items[0]),
            value,
        };
        Err(Reader::locate(&text, city as u64).with(flaw).into())
    }

    /// Checks the values that could not be judged alone: cities that came before n, and the parts
    /// of a power.
    #[inline]
    fn check_shared(&self, walks: &Walks) -> Result<(), Cause> {
        let spot_of = |wanted: Name| {
            self.suspects
                .iter()
                .find(|(name, _)| *name == wanted)
                .map(|(_, spot)| spot.clone())
        };
        let cities = self.progress.size.cities.unwrap_or(0) as u64;
        for (name, role) in [(Name::Start, Role::Start), (Name::Goal, Role::Goal)] {
            if self.plan.has_cities_in_head
                && let Source::Shared(city) = walks.source(role)
                && city.capped() >= cities
            {
                let value = Some((city.capped() + u64::from(self.problem.origin)).into());
                return Err(match spot_of(name) {
                    Some(spot) => spot
                        .with(Flaw::OutOfRange {
                            field: self.fields().city(),
                            value,
                        })
                        .into(),
                    None => Cause::NoFixedCity {
                        name,
                        city: city.capped(),
                    },
                });
            }
        }
        if self.plan.has_power_rule
            && let Some((_, last_part)) = self
                .suspects
                .iter()
                .rfind(|(name, _)| Name::OF_STEPS.contains(name))
            && walks
                .shared_steps()
                .is_some_and(|steps| !self.plan.step_rule.admits(&steps))
        {
            return Err(last_part.clone().with(Flaw::BrokenRule).into());
        }
        Ok(())
    }

    #[cold]
    fn diagnose(&mut self, cause: Cause, case: Option<&Case>) -> InputError {
        let cause = match cause {
            Cause::Read(ReadError::Io(error)) => return InputError::Io(error),
            cause => cause,
        };
        InputError::Invalid(Box::new(Invalid {
            whole_text: self.text_of_other_format(&cause, case),
            cause,
            problem: self.problem.clone(),
            progress: self.progress,
            title: self.opening.title.take(),
            other_format: None,
        }))
    }

    /// The whole input, if its fault could mean that it has another format, and it is short enough
    /// to tell.
    fn text_of_other_format(&mut self, cause: &Cause, case: Option<&Case>) -> Option<Vec<u8>> {
        let Cause::Read(ReadError::Text(fault)) = cause else {
            return None;
        };
        let is_between_lines = matches!(fault.flaw, Flaw::End | Flaw::Extra { .. });
        let is_by_lines = self.reader.is_by_lines();
        // A wrong value on lines that all fit is no sign of another format.
        if self.problem.provenance != Provenance::Format
            || self.manner == Manner::Interactive
            || is_by_lines && !is_between_lines
        {
            return None;
        }
        let mut text = Vec::new();
        if !self.reader.rewind() {
            // Far into the input, the text before the fault can be written again if it is whole
            // lines of the head.
            let layout = &self.problem.layout;
            let last = layout
                .extents(self.progress.size)
                .position(|(_, numbers)| numbers.end == fault.spot.numbers_before)?;
            let case = case
                .filter(|case| is_by_lines && Some(case.cities()) == self.progress.size.cities)?;
            text = self
                .problem
                .text_of_lines(case, layout.head().get(..=last)?);
        }
        self.reader.append_rest(&mut text).then_some(text)
    }
}

#[inline]
fn append_list(case: &mut Case, item: Item, column: &Column, promised: usize) {
    let rows = 0..column.len();
    if item != Item::Name(Name::Weight) {
        make_room(&mut case.successors, rows.len(), promised);
        return case.successors.extend_from_slice(&column.cities(rows));
    }
    make_room(&mut case.weights, rows.len(), promised);
    match column.cells(rows) {
        Cells::Narrow(weights) => case
            .weights
            .extend(weights.iter().map(|&weight| i64::from(weight))),
        Cells::Wide(weights) => case
            .weights
            .extend(weights.iter().map(|weight| weight.cast_signed())),
    }
}
