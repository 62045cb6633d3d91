//! Bytes to checked numbers in lines.

use std::io::Read;

use fearless_simd::Level;

use super::blocks::Blocks;
use super::buffer::Buffer;
use super::lines::{Gap, Lines, Readings, Wanted};
use super::title::{self, Opening};
use super::tokens::{MAX_GAP_BYTES, Tokens};
use super::{
    Column, Fault, Field, Flaw, ParseStepsError, Position, ROOT, ReadError, Table, bare, clean, spelling,
};
use crate::engine::Steps;
use crate::machine::simd;

/// Where the vector path stops, the general path reads at least this many numbers. If the vector path then
/// takes none again, the run doubles, up to the second length.
const GENERAL_RUNS: [usize; 2] = [16, 1024];

pub struct Reader<'a> {
    pub(super) tokens: Tokens<'a>,
    pub(super) lines: Lines,
    pub level: Level,
    /// Whether a person is typing, so that there is no end of file to wait for.
    pub(super) interactive: bool,
    /// The first line that did not follow the layout. It is a fault unless the input can be read another way.
    misfit: Option<Fault>,
    blocks: Option<Box<Blocks>>,
}

impl<'a> Reader<'a> {
    pub fn new(source: impl Read + Send + 'a, interactive: bool) -> Self {
        Self { interactive, ..Self::with_buffer(Buffer::new(source)) }
    }

    pub(super) fn with_buffer(buffer: Buffer<'a>) -> Self {
        let (tokens, lines) = (Tokens::new(buffer), Lines::new(Readings::ALL));
        Self { tokens, lines, level: simd::level(), interactive: false, misfit: None, blocks: None }
    }

    /// Skips a title and a fence at the start.
    pub fn skip_opening(&mut self) -> Result<Opening, ReadError> {
        title::skip_opening(&mut self.tokens)
    }

    /// Refuses an input that has all numbers on one line, or one on every line, unless the layout does.
    pub fn insist_on_lines(&mut self) {
        self.lines.readings = Readings::BY_LINES;
    }

    /// From here on, square brackets are separators.
    pub fn end_header(&mut self) {
        self.tokens.brackets_separate = true;
    }

    /// Begins a list that no count guards. It must be one line, one column, or in brackets, as this tells.
    pub fn open_bare_list(&mut self, opening: &Opening) -> Result<bool, ReadError> {
        let is_bracketed = bare::open(&mut self.tokens, opening)?;
        self.lines.readings.by_lines = is_bracketed;
        Ok(is_bracketed)
    }

    pub fn close_bracket(&mut self) -> Result<(), ReadError> {
        if self.tokens.skip_gap()? != Some(']') {
            return Err(self.tokens.fault_in_token(Flaw::Bracket));
        }
        self.tokens.skip_words(1);
        Ok(())
    }

    /// Reads one number that is not negative, as a column would store it, and tells where it began.
    pub fn read_number(&mut self, field: &Field, starts_line: bool) -> Result<(Steps, Position), ReadError> {
        let mut column = Column::default();
        let wanted = if starts_line { Wanted::Break } else { Wanted::NoBreak };
        if !self.enter_token(wanted, false)? {
            return Err(self.fault_at_end());
        }
        let position = self.tokens.buffer.position();
        let length = self.take_token(field, &mut column)?;
        self.tokens.consume(1, length);
        Ok((column.get(0), position))
    }

    /// Adds rows to empty columns until there are `most`, or the numbers end after a whole row.
    pub(super) fn read_rows(
        &mut self,
        table: &Table,
        most: usize,
        starts_table: bool,
        columns: &mut [Column],
    ) -> Result<(), ReadError> {
        debug_assert!(columns.len() == table.fields.len() && columns[0].len() == 0);
        if starts_table && !self.read_row(table, Wanted::Break, columns)? {
            return Ok(());
        }
        let mut general_run = GENERAL_RUNS[0];
        while columns[0].len() < most {
            let before = columns[0].len();
            if most - before > GENERAL_RUNS[0] && table.rule.is_none() && self.tokens.is_at_token_end() {
                let blocks = self.blocks.get_or_insert_with(|| Box::new(Blocks::new()));
                clean::read_rows(self.level, blocks, &mut self.tokens, &mut self.lines, table, most, columns);
            }
            let was_clean = columns[0].len() > before;
            general_run = if was_clean { GENERAL_RUNS[0] } else { GENERAL_RUNS[1].min(2 * general_run) };
            for _ in 0..general_run.div_ceil(columns.len()).min(most - columns[0].len()) {
                if !self.read_row(table, table.wanted_before(0), columns)? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Returns `false` if the numbers end before the row.
    fn read_row(&mut self, table: &Table, first: Wanted, columns: &mut [Column]) -> Result<bool, ReadError> {
        for (index, field) in table.fields.iter().enumerate() {
            let wanted = if index == 0 { first } else { table.wanted_before(index) };
            if !self.enter_token(wanted, table.is_open())? {
                return if index == 0 { Ok(false) } else { Err(self.fault_at_end()) };
            }
            if let Some(cell) = table.empty_cell(self.tokens.borders).filter(|_| self.tokens.count > 0) {
                return Err(cell.fault(&mut self.tokens));
            }
            let length = self.take_token(field, &mut columns[index])?;
            let ends_row = index + 1 == columns.len();
            if ends_row && table.rule.is_some_and(|holds| !holds(columns, columns[0].len() - 1)) {
                return Err(self.tokens.fault_in_token(Flaw::BrokenRule));
            }
            self.tokens.consume(1, length);
        }
        Ok(true)
    }

    /// Moves to the next token and checks the gap before it. Returns `false` if the numbers end first, as
    /// an open table's also do at a closing bracket or a fence.
    #[inline(always)]
    fn enter_token(&mut self, wanted: Wanted, is_open: bool) -> Result<bool, ReadError> {
        let mut next = self.tokens.skip_gap_within_line()?;
        let mut short_line = None;
        if next.is_none() {
            if wanted == Wanted::NoBreak && self.lines.readings.by_lines {
                short_line = Some(self.tokens.fault_in_line(Flaw::ShortLine)?);
            }
            next = self.tokens.skip_gap()?;
        }
        let Some(first) = next.filter(|first| !(is_open && matches!(first, ']' | '`' | '~'))) else {
            return Ok(false);
        };
        if self.tokens.count > 0 {
            let before = self.lines;
            self.lines.pass(self.tokens.gap_before(first), wanted);
            if !self.lines.is_uneventful_since(&before) {
                self.note_event(before.readings, short_line)?;
            }
        }
        Ok(true)
    }

    /// Remembers the first line that leaves the layout, and fails once there is no way to read the input.
    #[cold]
    fn note_event(&mut self, before: Readings, short_line: Option<Fault>) -> Result<(), ReadError> {
        if self.lines.is_ambiguous() {
            return Err(self.tokens.fault_in_line(Flaw::CommaAndSpace)?.into());
        }
        if before.by_lines {
            let long_line = || self.tokens.fault_in_line(Flaw::LongLine { more_numbers: 0 });
            self.misfit = Some(short_line.map_or_else(long_line, Ok)?);
        }
        if self.lines.readings.any() {
            return Ok(());
        }
        let Some(mut misfit) = self.misfit.take() else {
            return Err(self.tokens.fault_in_line(Flaw::Columns)?.into());
        };
        if let Flaw::LongLine { more_numbers } = &mut misfit.flaw {
            if before.by_lines {
                self.tokens.skip_line()?;
            }
            *more_numbers = self.tokens.count - misfit.numbers_before;
        } else if self.tokens.count > misfit.numbers_before + 1 {
            // The line above held one number too, so this line is the odd one.
            misfit = self.tokens.fault_in_line(Flaw::Columns)?;
            misfit.flaw = Flaw::CrowdedLine { numbers: 1 + self.tokens.skip_line()? };
        }
        Err(misfit.into())
    }

    /// Adds the token at the cursor to the column, and returns its length.
    #[inline(always)]
    fn take_token(&mut self, field: &Field, column: &mut Column) -> Result<usize, ReadError> {
        let token = self.tokens.peek_token()?;
        match store(token, field, column) {
            Ok(()) => Ok(token.len()),
            Err(_) if bare::is_missing_value(&String::from_utf8_lossy(token)) => {
                Err(self.fault_in_value(Flaw::MissingValue))
            }
            Err(flaw) => Err(self.fault_in_value(flaw)),
        }
    }

    /// A first line that is too long shifts every number, so if more lines follow, it is the cause.
    #[cold]
    fn fault_in_value(&mut self, flaw: Flaw) -> ReadError {
        let fault = self.tokens.fault_in_token(flaw);
        let Some(mut misfit) = self.misfit.take().filter(|_| self.lines.readings.one_line) else {
            return fault;
        };
        let is_counted = self.tokens.skip_line().is_ok();
        misfit.flaw = Flaw::LongLine { more_numbers: self.tokens.count - misfit.numbers_before };
        let has_next_line = is_counted
            && !self.interactive
            && matches!(self.tokens.skip_gap_within_line(), Ok(None))
            && matches!(self.tokens.skip_gap(), Ok(Some('0'..='9' | '[' | '+' | '-')));
        if has_next_line { misfit.into() } else { fault }
    }

    pub(super) fn fault_at_end(&self) -> ReadError {
        self.tokens.fault(Flaw::End, String::new()).into()
    }

    /// Checks that nothing follows: in a file, up to its end, and at a terminal, on the current line.
    pub fn finish(&mut self) -> Result<(), ReadError> {
        let mut next = self.tokens.skip_gap_within_line()?;
        if next.is_none() && !self.interactive {
            next = self.tokens.skip_gap()?;
        }
        if let Some(first) = next
            && self.tokens.gap_before(first) == Gap::Break
            && title::skip_fence(&mut self.tokens)?
        {
            next = self.tokens.skip_gap()?;
        }
        match next {
            None => Ok(()),
            Some(first) if self.tokens.gap_before(first) == Gap::Break || !first.is_ascii_digit() => {
                Err(self.tokens.fault_in_token(Flaw::Extra))
            }
            Some(_) => {
                // However the input was read, its last line should have ended, so this fails.
                self.insist_on_lines();
                self.enter_token(Wanted::Break, false).map(drop)
            }
        }
    }

    pub fn numbers_read(&self) -> u64 {
        self.tokens.count
    }

    /// Whether the input so far has followed its layout line by line.
    pub fn is_by_lines(&self) -> bool {
        self.lines.readings.by_lines
    }

    /// After a fault, moves back to the start of the input, if that is near, and tells whether it did.
    pub fn rewind(&mut self) -> bool {
        self.tokens.buffer.rewind()
    }

    /// After a fault, appends the rest of the input, and tells whether it ended soon enough for that.
    pub fn append_rest(self, text: &mut Vec<u8>) -> bool {
        let mut rest = self.tokens.buffer.into_rest().take(MAX_GAP_BYTES);
        !self.interactive && rest.read_to_end(text).is_ok() && rest.limit() > 0
    }
}

#[inline(always)]
fn store(token: &[u8], field: &Field, column: &mut Column) -> Result<(), Flaw> {
    let (is_negative, unsigned) = match token {
        [b'-', unsigned @ ..] if unsigned.first().is_some_and(u8::is_ascii_digit) => (true, unsigned),
        _ => (false, token),
    };
    if is_negative && field.least >= 0 && !field.allows_root {
        return Err(Flaw::Misspelt(*field, ParseStepsError::Negative));
    }
    let number = spelling::parse(unsigned, field.spelling).map_err(|error| Flaw::Misspelt(*field, error))?;
    let Some(size) = number.value() else {
        return match (is_negative, field.most) {
            (true, _) => Err(Flaw::TooSmall(*field)),
            (false, Some(_)) => Err(Flaw::TooLarge(*field)),
            (false, None) => {
                column.push_large(number);
                Ok(())
            }
        };
    };
    let value = if is_negative { -i128::from(size) } else { size.into() };
    match value {
        -1 if field.allows_root => column.push(ROOT.into()),
        _ if value < field.least => return Err(Flaw::TooSmall(*field)),
        _ if field.most.is_some_and(|most| value > most) => return Err(Flaw::TooLarge(*field)),
        _ => column.push((value - i128::from(field.origin)) as u64),
    }
    Ok(())
}
