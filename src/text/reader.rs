//! Bytes to checked numbers in lines.

use std::io::Read;

use fearless_simd::Level;

use super::blocks::Blocks;
use super::buffer::Buffer;
use super::field::Stored;
use super::lines::{Gap, Lines, Readings, Wanted};
use super::title::{self, Opening};
use super::tokens::{MAX_GAP_BYTES, Tokens};
use super::{Column, Field, Flaw, ReadError, Spot, Table, bare, clean};
use crate::machine::simd;
use crate::number::Number;

/// Where the vector path stops, the general path reads at least this many numbers. If the vector
/// path then takes none again, the run doubles, up to the longest.
const SHORTEST_GENERAL_RUN: usize = 16;
const LONGEST_GENERAL_RUN: usize = 1024;

/// The first line that did not follow the layout. It is a fault unless the input can be read
/// another way.
enum Misfit {
    Short(Spot),
    Long(Spot),
}

pub struct Reader<'a> {
    pub(super) tokens: Tokens<'a>,
    pub(super) lines: Lines,
    pub level: Level,
    /// Whether a person is typing, so that there is no end of file to wait for.
    pub(super) is_interactive: bool,
    misfit: Option<Misfit>,
    blocks: Option<Box<Blocks>>,
    /// Kept from table to table, since a file may have very many short ones.
    pub(super) spare_columns: Vec<Column>,
}

impl<'a> Reader<'a> {
    pub fn new(source: impl Read + Send + 'a, is_interactive: bool) -> Self {
        Self {
            is_interactive,
            ..Self::with_buffer(Buffer::new(source))
        }
    }

    pub(super) fn with_buffer(buffer: Buffer<'a>) -> Self {
        Self {
            tokens: Tokens::new(buffer),
            lines: Lines::new(Readings::ALL),
            level: simd::level(),
            is_interactive: false,
            misfit: None,
            blocks: None,
            spare_columns: Vec::new(),
        }
    }

    /// The spot of a number in a text that has been read up to there without a fault.
    pub fn locate(text: &'a [u8], numbers_before: u64) -> Spot {
        Self::new(text, false)
            .skip_numbers(numbers_before)
            .expect("the text has been read before")
    }

    fn skip_numbers(mut self, count: u64) -> Result<Spot, ReadError> {
        self.skip_opening()?;
        self.end_header();
        while self.tokens.skip_gap()?.is_some() && self.tokens.count < count {
            let length = self.tokens.peek_token()?.len();
            self.tokens.consume(1, length);
        }
        self.tokens.spot_of_token()
    }

    /// Skips a title and a fence at the start.
    pub fn skip_opening(&mut self) -> Result<Opening, ReadError> {
        title::skip_opening(&mut self.tokens)
    }

    /// Refuses an input that has all numbers on one line, or one on every line, unless the layout
    /// does.
    pub fn insist_on_lines(&mut self) {
        self.lines.readings = Readings::BY_LINES;
    }

    /// From here on, square brackets are separators.
    pub fn end_header(&mut self) {
        self.tokens.brackets_separate = true;
    }

    /// Begins a list that no count guards. It must be one line, one column, or in brackets, as this
    /// tells.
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

    /// Reads one number that is not negative, as a column would store it.
    #[inline(always)]
    pub fn read_number(&mut self, field: &Field, starts_line: bool) -> Result<Number, ReadError> {
        let wanted = if starts_line {
            Wanted::Break
        } else {
            Wanted::NoBreak
        };
        match self.take_plain(wanted, field) {
            Some(cell) => Ok(cell.into()),
            None => Ok(self.read_any_number(field, wanted, false)?.0),
        }
    }

    /// [`Self::read_number`] for one that later numbers may show to be wrong.
    pub fn read_spotted_number(
        &mut self,
        field: &Field,
        starts_line: bool,
    ) -> Result<(Number, Spot), ReadError> {
        self.read_any_number(
            field,
            if starts_line {
                Wanted::Break
            } else {
                Wanted::NoBreak
            },
            true,
        )
    }

    fn read_any_number(
        &mut self,
        field: &Field,
        wanted: Wanted,
        is_spotted: bool,
    ) -> Result<(Number, Spot), ReadError> {
        if !self.enter_token(wanted, false)? {
            return Err(self.fault_at_end());
        }
        let spot = if is_spotted {
            self.tokens.spot_of_token()?
        } else {
            Spot::default()
        };
        let (stored, length) = self.read_token(field)?;
        self.tokens.consume(1, length);
        match stored {
            Stored::Cell(cell) => Ok((cell.into(), spot)),
            Stored::Large(number) => Ok((number, spot)),
        }
    }

    /// Takes a short number in range after one space or line end, if that is what comes and it is
    /// no event. A file of tiny cases consists of these, and never fills a vector.
    #[inline(always)]
    fn take_plain(&mut self, wanted: Wanted, field: &Field) -> Option<u64> {
        let (gap, value, length) = self.tokens.peek_plain()?;
        let cell = field.cell_for(value.into())?;
        let mut lines = self.lines;
        lines.pass(gap, wanted);
        if !lines.is_uneventful_since(&self.lines) {
            return None;
        }
        self.lines = lines;
        self.tokens.consume(1, length);
        Some(cell)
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
        let mut general_run = SHORTEST_GENERAL_RUN;
        while columns[0].len() < most {
            let before = columns[0].len();
            if most - before > SHORTEST_GENERAL_RUN
                && table.rule.is_none()
                && self.tokens.is_at_token_end()
            {
                let blocks = self.blocks.get_or_insert_with(|| Box::new(Blocks::new()));
                clean::read_rows(
                    self.level,
                    blocks,
                    &mut self.tokens,
                    &mut self.lines,
                    table,
                    most,
                    columns,
                );
            }
            let was_clean = columns[0].len() > before;
            general_run = if was_clean {
                SHORTEST_GENERAL_RUN
            } else {
                LONGEST_GENERAL_RUN.min(2 * general_run)
            };
            for _ in 0..general_run
                .div_ceil(columns.len())
                .min(most - columns[0].len())
            {
                if !self.read_row(table, table.wanted_before(0), columns)? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Returns `false` if the numbers end before the row.
    #[inline(always)]
    fn read_row(
        &mut self,
        table: &Table,
        first: Wanted,
        columns: &mut [Column],
    ) -> Result<bool, ReadError> {
        for (index, field) in table.fields.iter().enumerate() {
            let wanted = if index == 0 {
                first
            } else {
                table.wanted_before(index)
            };
            if table.rule.is_none()
                && let Some(cell) = self.take_plain(wanted, field)
            {
                columns[index].push(cell);
            } else if !self.read_cell(table, index, wanted, columns)? {
                return if index == 0 {
                    Ok(false)
                } else {
                    Err(self.fault_at_end())
                };
            }
        }
        Ok(true)
    }

    /// Returns `false` if the numbers end first.
    fn read_cell(
        &mut self,
        table: &Table,
        index: usize,
        wanted: Wanted,
        columns: &mut [Column],
    ) -> Result<bool, ReadError> {
        if !self.enter_token(wanted, table.is_open())? {
            return Ok(false);
        }
        if let Some(cell) = table
            .empty_cell(self.tokens.borders)
            .filter(|_| self.tokens.count > 0)
        {
            return Err(cell.fault(&self.tokens));
        }
        let (stored, length) = self.read_token(&table.fields[index])?;
        match stored {
            Stored::Cell(cell) => columns[index].push(cell),
            Stored::Large(number) => columns[index].push_number(number),
        }
        let ends_row = index + 1 == columns.len();
        if ends_row
            && table
                .rule
                .is_some_and(|holds| !holds(columns, columns[0].len() - 1))
        {
            return Err(self.tokens.fault_in_token(Flaw::BrokenRule));
        }
        self.tokens.consume(1, length);
        Ok(true)
    }

    /// Moves to the next token and checks the gap before it. Returns `false` if the numbers end
    /// first, as an open table's also do at a closing bracket or a fence.
    #[inline(always)]
    fn enter_token(&mut self, wanted: Wanted, is_open: bool) -> Result<bool, ReadError> {
        let mut next = self.tokens.skip_gap_within_line()?;
        let mut short_line = None;
        if next.is_none() {
            if wanted == Wanted::NoBreak && self.lines.readings.by_lines {
                short_line = Some(self.tokens.spot_of_line()?);
            }
            next = self.tokens.skip_gap()?;
        }
        let Some(first) = next.filter(|first| !(is_open && matches!(first, ']' | '`' | '~')))
        else {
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

    /// Remembers the first line that leaves the layout, and fails once there is no way to read the
    /// input.
    #[cold]
    fn note_event(&mut self, before: Readings, short_line: Option<Spot>) -> Result<(), ReadError> {
        if self.lines.is_ambiguous() {
            return Err(self.tokens.spot_of_line()?.with(Flaw::CommaAndSpace));
        }
        if before.by_lines {
            self.misfit = Some(match short_line {
                Some(line) => Misfit::Short(line),
                None => Misfit::Long(self.tokens.spot_of_line()?),
            });
        }
        if self.lines.readings.any() {
            return Ok(());
        }
        Err(match self.misfit.take() {
            None => self.tokens.spot_of_line()?.with(Flaw::Columns),
            Some(Misfit::Long(line)) => {
                if before.by_lines {
                    self.tokens.skip_line()?;
                }
                self.long_line(line)
            }
            // The line above held one number too, so this line is the odd one.
            Some(Misfit::Short(line)) if self.tokens.count > line.numbers_before + 1 => {
                let this_line = self.tokens.spot_of_line()?;
                this_line.with(Flaw::CrowdedLine {
                    numbers: 1 + self.tokens.skip_line()?,
                })
            }
            Some(Misfit::Short(line)) => line.with(Flaw::ShortLine),
        })
    }

    /// The fault of a line whose numbers have all been passed.
    fn long_line(&self, line: Spot) -> ReadError {
        let more_numbers = self.tokens.count - line.numbers_before;
        line.with(Flaw::LongLine { more_numbers })
    }

    /// What is stored for the token at the cursor, and its length.
    #[inline(always)]
    fn read_token(&mut self, field: &Field) -> Result<(Stored, usize), ReadError> {
        let token = self.tokens.peek_token()?;
        match field.read(token) {
            Ok(stored) => Ok((stored, token.len())),
            Err(flaw) => Err(self.fault_in_value(flaw)),
        }
    }

    /// A first line that is too long shifts every number, so if more lines follow, it is the cause.
    #[cold]
    fn fault_in_value(&mut self, flaw: Flaw) -> ReadError {
        let in_value = self.tokens.fault_in_token(flaw);
        let Some(Misfit::Long(line)) = self.misfit.take().filter(|_| self.lines.readings.one_line)
        else {
            return in_value;
        };
        let is_counted = self.tokens.skip_line().is_ok();
        let in_line = self.long_line(line);
        let has_next_line = is_counted
            && !self.is_interactive
            && matches!(self.tokens.skip_gap_within_line(), Ok(None))
            && matches!(
                self.tokens.skip_gap(),
                Ok(Some('0'..='9' | '[' | '+' | '-'))
            );
        if has_next_line { in_line } else { in_value }
    }

    pub(super) fn fault_at_end(&self) -> ReadError {
        self.tokens.spot(String::new()).with(Flaw::End)
    }

    /// Checks that nothing follows: in a file, up to its end, and at a terminal, on the current
    /// line.
    pub fn finish(&mut self) -> Result<(), ReadError> {
        let mut next = self.tokens.skip_gap_within_line()?;
        if next.is_none() && !self.is_interactive {
            next = self.tokens.skip_gap()?;
        }
        if let Some(first) = next
            && self.tokens.gap_before(first) == Gap::Break
            && title::skip_fence(&mut self.tokens)?
        {
            next = self.tokens.skip_gap()?;
        }
        let Some(first) = next else { return Ok(()) };
        let is_number = first.is_ascii_digit();
        if self.tokens.gap_before(first) == Gap::Break || !is_number {
            return Err(self.tokens.fault_in_token(Flaw::Extra { is_number }));
        }
        // However the input was read, its last line should have ended, so this fails.
        self.insist_on_lines();
        self.enter_token(Wanted::Break, false).map(drop)
    }

    #[inline]
    pub fn numbers_read(&self) -> u64 {
        self.tokens.count
    }

    /// Whether the input so far has followed its layout line by line.
    pub fn is_by_lines(&self) -> bool {
        self.lines.readings.by_lines
    }

    /// After a fault, moves back to the start of the input, if that is near, and tells whether it
    /// did.
    pub fn rewind(&mut self) -> bool {
        self.tokens.buffer.rewind()
    }

    /// After a fault, appends the rest of the input, and tells whether it ended soon enough for
    /// that.
    pub fn append_rest(&mut self, text: &mut Vec<u8>) -> bool {
        let mut rest = std::mem::replace(&mut self.tokens.buffer, Buffer::empty())
            .into_rest()
            .take(MAX_GAP_BYTES);
        !self.is_interactive && rest.read_to_end(text).is_ok() && rest.limit() > 0
    }
}
