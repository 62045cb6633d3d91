//! Bytes to checked numbers.

use std::io::Read;

use fearless_simd::Level;

use super::blocks::Blocks;
use super::buffer::Buffer;
use super::clean::Table;
use super::tokens::{Line, Tokens};
use super::{Flaw, Numbers, ReadError, Spelling, spelling, title};
use crate::machine::simd;

/// After blocks that the vector path cannot take, the general path reads at least this many tokens.
const GENERAL_RUN: usize = 16;

/// Room for the numbers in half of a full buffer.
const SPARE_NUMBERS: usize = 1 << 16;

/// How far to read past a fault, at most, to see which format the file has.
const SURVEY_BYTES: u64 = 16 << 20;

/// What one place in the input may hold.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub spelling: Spelling,
    pub least: u64,
    /// `None` admits numbers of any size.
    pub most: Option<u64>,
}

pub struct Reader<'a> {
    tokens: Tokens<'a>,
    level: Level,
    /// Whether a person is typing, so that there is no end of file to wait for.
    interactive: bool,
}

impl<'a> Reader<'a> {
    pub fn new(source: impl Read + Send + 'a, interactive: bool) -> Self {
        Self { tokens: Tokens::new(Buffer::new(source)), level: simd::level(), interactive }
    }

    /// Skips a title at the start, and tells whether there was one.
    pub fn skip_title(&mut self) -> Result<bool, ReadError> {
        title::skip(&mut self.tokens)
    }

    /// From here on, square brackets are separators.
    pub fn end_header(&mut self) {
        self.tokens.past_header = true;
    }

    /// The first lines that held numbers, as far as they have been read.
    pub fn first_lines(&self) -> &[Line] {
        &self.tokens.first_lines
    }

    /// Adds `rows` rows of these fields to an empty list. After a fault, it holds the numbers before that.
    pub fn read_rows<const COLUMNS: usize>(
        &mut self,
        rows: usize,
        fields: [Field; COLUMNS],
        numbers: &mut Numbers,
    ) -> Result<(), ReadError> {
        let total = rows.saturating_mul(COLUMNS);
        let mut blocks = (total > GENERAL_RUN).then(|| [Blocks::new(), Blocks::new()]);
        let can_share = COLUMNS == 1 && fields[0].most.is_some_and(|most| most <= u32::MAX.into());
        // A second half may be read in vain, so each stretch of input is shared only once.
        let (mut spare, mut shared_until) = (Numbers::expecting(SPARE_NUMBERS), 0);
        while numbers.len() < total {
            let mut general_run = GENERAL_RUN;
            if let Some(blocks) = blocks.as_mut().filter(|_| !self.tokens.at_line_start()) {
                let table =
                    Table { level: self.level, fields, total, within_line: self.tokens.is_watching_lines() };
                let (text, offset) = (self.tokens.buffer.padded_unread(), self.tokens.buffer.offset());
                let stretch = if can_share && offset >= shared_until {
                    shared_until = offset + text.length as u64;
                    table.read_in_halves(blocks, text, numbers, &mut spare)
                } else {
                    table.read(&mut blocks[0], text, numbers)
                };
                self.tokens.consume(stretch.tokens, stretch.bytes);
                general_run = general_run.max(stretch.refused);
            }
            for index in numbers.len()..total.min(numbers.len() + general_run) {
                self.read_token(fields[index % COLUMNS], numbers)?;
            }
        }
        Ok(())
    }

    fn read_token(&mut self, field: Field, numbers: &mut Numbers) -> Result<(), ReadError> {
        if self.tokens.skip_gap(false)?.is_none() {
            return Err(ReadError::at(self.tokens.buffer.position(), Flaw::End, b""));
        }
        let token = self.tokens.peek_token()?;
        let length = token.len();
        let flaw = match spelling::parse(token, field.spelling) {
            Err(error) => Flaw::Misspelt(error),
            Ok(number) => match (number.value(), field.most) {
                (Some(value), _) if value < field.least => Flaw::TooSmall,
                (value, Some(most)) if value.is_none_or(|value| value > most) => Flaw::TooLarge,
                _ => {
                    numbers.push_steps(number);
                    self.tokens.consume(1, length);
                    return Ok(());
                }
            },
        };
        Err(self.fault_at_token(flaw))
    }

    /// Checks that nothing follows: in a file, up to its end, and at a terminal, on the current line.
    pub fn finish(&mut self) -> Result<(), ReadError> {
        match self.tokens.skip_gap(self.interactive)? {
            None => Ok(()),
            Some(_) => Err(self.fault_at_token(Flaw::Extra { starts_line: self.tokens.at_line_start() })),
        }
    }

    /// After a fault, reads on while `is_undecided` says that the first lines could still tell something.
    /// Returns whether they are now known that far.
    pub fn survey(&mut self, is_undecided: impl Fn(&[Line]) -> bool) -> bool {
        let limit = self.tokens.buffer.offset() + SURVEY_BYTES;
        self.end_header();
        while self.tokens.is_watching_lines() && is_undecided(self.first_lines()) {
            if self.interactive || self.tokens.buffer.offset() > limit {
                return false;
            }
            match self.tokens.skip_gap(false) {
                Ok(Some('0'..='9' | '+')) => {}
                ended => return matches!(ended, Ok(None)),
            }
            let Ok(length) = self.tokens.peek_token().map(<[u8]>::len) else { return false };
            self.tokens.consume(1, length);
        }
        true
    }

    fn fault_at_token(&mut self, flaw: Flaw) -> ReadError {
        let position = self.tokens.buffer.position();
        self.tokens.peek_token().map_or_else(|error| error, |token| ReadError::at(position, flaw, token))
    }
}

#[cfg(test)]
#[path = "reader_tests.rs"]
mod tests;
