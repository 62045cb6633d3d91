//! The few lines of words that may stand above a pasted sample.

use super::tokens::{Tokens, is_line_end};
use super::{Flaw, ReadError};

const MAX_LINES: usize = 3;
const MAX_LINE_BYTES: usize = 4096;

/// Skips the title, and tells whether there was one.
///
/// A title may hold only one number, so that `n=5 m=3` is never taken for one.
pub fn skip(tokens: &mut Tokens) -> Result<bool, ReadError> {
    let (mut lines, mut numbers) = (0, 0);
    while tokens.skip_gap(false)?.is_some_and(|first| first.is_alphabetic() || first == '#') {
        let buffer = &mut tokens.buffer;
        let (mut end, mut in_number) = (0, false);
        while let Some((character, length)) = buffer.peek(end)?
            && !is_line_end(character)
            && end <= MAX_LINE_BYTES
        {
            numbers += usize::from(character.is_numeric() && !in_number);
            (end, in_number) = (end + length, character.is_numeric());
        }
        lines += 1;
        if lines > MAX_LINES || numbers > 1 || end > MAX_LINE_BYTES {
            return Err(ReadError::at(buffer.position(), Flaw::NoTitle, &buffer.unread()[..end]));
        }
        buffer.advance(end);
    }
    Ok(lines > 0)
}
