//! The plain, general path: one character at a time, for whatever a file may hold.

use super::bare::Borders;
use super::buffer::Buffer;
use super::lines::Gap;
use super::quote::{QUOTED_BYTES, quote};
use super::spelling::MAX_TOKEN_BYTES;
use super::{Flaw, ReadError, Spot};

/// Endless input is refused once this many bytes in a row hold no number, and no fault is looked
/// into for longer.
pub const MAX_GAP_BYTES: u64 = 16 << 20;

pub const CTRL_Z: char = '\x1a';

pub struct Tokens<'a> {
    pub buffer: Buffer<'a>,
    /// The number of tokens before the cursor.
    pub count: u64,
    pub brackets_separate: bool,
    /// What has been skipped since the last token, if anything.
    gap: Option<Gap>,
    pub borders: Borders,
}

pub fn is_line_end(character: char) -> bool {
    matches!(character, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

fn is_bracket(character: char) -> bool {
    matches!(character, '[' | ']')
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}')
}

fn is_comma(character: char) -> bool {
    matches!(character, ',' | '，')
}

pub fn is_mark(character: char) -> bool {
    is_comma(character) || matches!(character, ';' | '；')
}

pub fn is_separator(character: char) -> bool {
    is_blank(character) || is_mark(character)
}

/// The gap that ends with this separator. Whether a comma is bare is settled by [`Gap::before`].
#[inline(always)]
pub fn extend_gap(gap: Option<Gap>, separator: char) -> Gap {
    match gap {
        _ if is_line_end(separator) => Gap::Break,
        Some(Gap::Break) => Gap::Break,
        None | Some(Gap::BareSpace) if is_blank(separator) => Gap::BareSpace,
        None if is_comma(separator) => Gap::BareComma,
        _ => Gap::Other,
    }
}

impl<'a> Tokens<'a> {
    pub fn new(buffer: Buffer<'a>) -> Self {
        Self {
            buffer,
            count: 0,
            brackets_separate: false,
            gap: None,
            borders: Borders::at_start(),
        }
    }

    /// Whether the cursor directly follows a token.
    #[inline(always)]
    pub fn is_at_token_end(&self) -> bool {
        self.count > 0 && self.gap.is_none()
    }

    /// The gap before the token at the cursor, which starts with `first`.
    #[inline(always)]
    pub fn gap_before(&self, first: char) -> Gap {
        self.gap.map_or(Gap::Other, |gap| gap.before(first))
    }

    /// Moves to the start of the next token and returns its first character, or `None` if the input
    /// ends first.
    #[inline(always)]
    pub fn skip_gap(&mut self) -> Result<Option<char>, ReadError> {
        match *self.buffer.unread() {
            [b'\n', first @ (b'0'..=b'9' | b'-'), ..] => Ok(Some(self.skip_one(Gap::Break, first))),
            _ => self.skip_separators(false),
        }
    }

    /// As [`Self::skip_gap`], but stops at the end of the line as at the end of the input.
    #[inline(always)]
    pub fn skip_gap_within_line(&mut self) -> Result<Option<char>, ReadError> {
        match *self.buffer.unread() {
            [b' ', first @ (b'0'..=b'9' | b'-'), ..] if self.gap.is_none() => {
                Ok(Some(self.skip_one(Gap::BareSpace, first)))
            }
            [b'\n', ..] => Ok(None),
            _ => self.skip_separators(true),
        }
    }

    #[inline(always)]
    fn skip_one(&mut self, gap: Gap, next: u8) -> char {
        self.borders.add(if gap == Gap::Break { '\n' } else { ' ' });
        self.buffer.advance(1);
        self.gap = Some(gap);
        next.into()
    }

    fn skip_separators(&mut self, within_line: bool) -> Result<Option<char>, ReadError> {
        let limit = self.buffer.offset() + MAX_GAP_BYTES;
        while let Some((character, length)) = self.buffer.peek(0)? {
            if within_line && is_line_end(character) {
                break;
            }
            let is_skipped = is_separator(character)
                || self.brackets_separate && is_bracket(character)
                || character == CTRL_Z && self.only_blanks_follow(length)?;
            if !is_skipped {
                return Ok(Some(character));
            }
            self.gap = Some(extend_gap(self.gap, character));
            self.borders.add(character);
            self.buffer.advance(length);
            if self.buffer.offset() > limit {
                return Err(self.spot(String::new()).with(Flaw::EndlessGap));
            }
        }
        Ok(None)
    }

    /// Ctrl-Z marks the end of a file, but only there. Files were once padded with it to a sector's
    /// size.
    fn only_blanks_follow(&mut self, mut ahead: usize) -> Result<bool, ReadError> {
        const SECTOR: usize = 512;
        while let Some((character, length)) = self.buffer.peek(ahead)? {
            if !(is_blank(character) || character == CTRL_Z) || ahead > SECTOR {
                return Ok(false);
            }
            ahead += length;
        }
        Ok(true)
    }

    /// If one space or line end follows the last token, and then a short number in plain digits:
    /// that gap, the number, and the length of both.
    #[inline(always)]
    pub fn peek_plain(&self) -> Option<(Gap, u64, usize)> {
        const MOST_DIGITS: usize = 18;
        let unread = self.buffer.unread();
        let (gap, start) = match unread {
            _ if !self.is_at_token_end() => return None,
            [b' ', ..] => (Gap::BareSpace, 1),
            [b'\n', ..] => (Gap::Break, 1),
            [b'\r', b'\n', ..] => (Gap::Break, 2),
            _ => return None,
        };
        let mut value = 0;
        for (digits, &byte) in unread[start..].iter().enumerate().take(MOST_DIGITS + 1) {
            if !byte.is_ascii_digit() {
                return (digits > 0 && matches!(byte, b' ' | b'\n' | b'\r')).then_some((
                    gap,
                    value,
                    start + digits,
                ));
            }
            value = value * 10 + u64::from(byte - b'0');
        }
        None
    }

    /// The token at the cursor. One that is too long to be valid is cut off soon after that is
    /// clear.
    #[inline(always)]
    pub fn peek_token(&mut self) -> Result<&[u8], ReadError> {
        let is_within_number =
            |byte: &&u8| matches!(byte, b'0'..=b'9' | b'+' | b'-' | b'.' | b'e' | b'^');
        let mut end = 0;
        while end <= MAX_TOKEN_BYTES {
            end += self.buffer.unread()[end..]
                .iter()
                .take_while(is_within_number)
                .count();
            let ends_token =
                |character| is_separator(character) || is_bracket(character) || character == CTRL_Z;
            match self.buffer.peek(end)? {
                Some((character, length)) if end == 0 || !ends_token(character) => end += length,
                _ => break,
            }
        }
        Ok(&self.buffer.unread()[..end])
    }

    /// The start of the rest of the line, up to `most` bytes or just over.
    pub fn peek_line(&mut self, most: usize) -> Result<&[u8], ReadError> {
        let mut end = 0;
        while let Some((character, length)) = self.buffer.peek(end)?
            && !is_line_end(character)
            && end <= most
        {
            end += length;
        }
        Ok(&self.buffer.unread()[..end])
    }

    /// Moves past `tokens` tokens that take `bytes` bytes.
    #[inline(always)]
    pub fn consume(&mut self, tokens: usize, bytes: usize) {
        self.count += tokens as u64;
        self.gap = None;
        self.skip_words(bytes);
    }

    /// Moves past bytes that are neither tokens nor separators, such as a title.
    #[inline(always)]
    pub fn skip_words(&mut self, bytes: usize) {
        self.borders = Borders::default();
        self.buffer.advance(bytes);
    }

    /// The bytes at the cursor, up to `most` or just over.
    pub fn peek_bytes(&mut self, most: usize) -> Result<&[u8], ReadError> {
        let mut end = 0;
        while end < most
            && let Some((_, length)) = self.buffer.peek(end)?
        {
            end += length;
        }
        Ok(&self.buffer.unread()[..end])
    }

    /// Moves to the end of the line, or far along an endless one, and returns how many tokens it
    /// passed.
    pub fn skip_line(&mut self) -> Result<u64, ReadError> {
        let (before, limit) = (self.count, self.buffer.offset() + MAX_GAP_BYTES);
        while self.buffer.offset() < limit && self.skip_gap_within_line()?.is_some() {
            let length = self.peek_token()?.len();
            self.consume(1, length);
        }
        Ok(self.count - before)
    }

    pub fn spot(&self, found: String) -> Spot {
        Spot {
            position: self.buffer.position(),
            numbers_before: self.count,
            found,
        }
    }

    #[cold]
    pub fn spot_of_token(&mut self) -> Result<Spot, ReadError> {
        let token = quote(self.peek_token()?);
        Ok(self.spot(token))
    }

    /// Quotes the line of the cursor, if that began only a little before.
    #[cold]
    pub fn spot_of_line(&mut self) -> Result<Spot, ReadError> {
        let recent = self.buffer.recent();
        let is_all = recent.len() as u64 == self.buffer.offset();
        let after_line_end = memchr::memrchr2(b'\n', b'\r', recent).map(|line_end| line_end + 1);
        let Some(start) = after_line_end.or(is_all.then_some(0)) else {
            return Ok(self.spot(String::new()));
        };
        let mut line = recent[start..].to_vec();
        line.extend(self.peek_line(QUOTED_BYTES)?);
        Ok(self.spot(quote(line.trim_ascii())))
    }

    #[cold]
    pub fn fault_in_token(&mut self, flaw: Flaw) -> ReadError {
        self.spot_of_token()
            .map_or_else(|error| error, |token| token.with(flaw))
    }
}
