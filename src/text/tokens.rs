//! The plain, general path: one character at a time, for whatever a file may hold.

use super::buffer::Buffer;
use super::spelling::{self, MAX_TOKEN_BYTES, Spelling};
use super::{Flaw, Position, ReadError};

/// Endless blank input is refused once this many bytes in a row hold no number.
const MAX_GAP_BYTES: u64 = 16 << 20;

/// The formats differ within four lines, and the start of a fifth shows that the fourth is complete.
const LINES_WATCHED: usize = 5;

const CTRL_Z: char = '\x1a';

/// One of the first lines that hold tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub start: Position,
    /// The first token, if it is a number that fits.
    pub first: Option<u64>,
    pub tokens: u64,
}

pub struct Tokens<'a> {
    pub buffer: Buffer<'a>,
    pub first_lines: Vec<Line>,
    /// Square brackets are separators only after the header.
    pub past_header: bool,
    at_line_start: bool,
}

pub fn is_line_end(character: char) -> bool {
    matches!(character, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn is_bracket(character: char) -> bool {
    matches!(character, '[' | ']')
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '，' | '；' | '\u{200b}' | '\u{feff}')
}

impl<'a> Tokens<'a> {
    pub fn new(buffer: Buffer<'a>) -> Self {
        Self { buffer, first_lines: Vec::new(), past_header: false, at_line_start: true }
    }

    /// While this holds, line ends must come through this path.
    pub fn is_watching_lines(&self) -> bool {
        self.first_lines.len() < LINES_WATCHED
    }

    pub fn at_line_start(&self) -> bool {
        self.at_line_start
    }

    /// Moves to the start of the next token and returns its first character, or `None` if the input ends
    /// first. With `within_line`, the end of the line is the end of the input.
    #[inline]
    pub fn skip_gap(&mut self, within_line: bool) -> Result<Option<char>, ReadError> {
        let limit = self.buffer.offset() + MAX_GAP_BYTES;
        let mut ctrl_z = None;
        while let Some((character, length)) = self.buffer.peek(0)? {
            if is_line_end(character) {
                self.at_line_start = true;
                if within_line {
                    break;
                }
            } else if character == CTRL_Z {
                ctrl_z.get_or_insert_with(|| self.buffer.position());
            } else if !(is_separator(character) || self.past_header && is_bracket(character)) {
                let stray = Flaw::Misspelt(super::ParseStepsError::NotANumber);
                return ctrl_z
                    .map_or(Ok(Some(character)), |at| Err(ReadError::at(at, stray, &[CTRL_Z as u8])));
            }
            self.buffer.advance(length);
            if self.buffer.offset() > limit {
                return Err(ReadError::at(self.buffer.position(), Flaw::EndlessGap, b""));
            }
        }
        Ok(None)
    }

    /// The token at the cursor. One that is too long to be valid is cut off soon after that is clear.
    #[inline]
    pub fn peek_token(&mut self) -> Result<&[u8], ReadError> {
        let mut end = 0;
        while end <= MAX_TOKEN_BYTES {
            end += self.buffer.unread()[end..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            let ends_token =
                |character| is_separator(character) || is_bracket(character) || character == CTRL_Z;
            match self.buffer.peek(end)? {
                Some((character, length)) if end == 0 || !ends_token(character) => end += length,
                _ => break,
            }
        }
        Ok(&self.buffer.unread()[..end])
    }

    /// Moves past `tokens` tokens that take `bytes` bytes. Only single tokens may start a watched line.
    #[inline]
    pub fn consume(&mut self, tokens: usize, bytes: usize) {
        if self.is_watching_lines() {
            if self.at_line_start {
                let first = spelling::parse(&self.buffer.unread()[..bytes], Spelling::Digits).ok();
                let first = first.and_then(|number| number.value());
                self.first_lines.push(Line { start: self.buffer.position(), first, tokens: 0 });
            }
            if let Some(line) = self.first_lines.last_mut() {
                line.tokens += tokens as u64;
            }
        }
        self.at_line_start = false;
        self.buffer.advance(bytes);
    }
}
