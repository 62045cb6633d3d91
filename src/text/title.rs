//! What may stand around a pasted sample: a few lines of words above it, and a Markdown code fence.

use super::bare::is_missing_value;
use super::quote::quote;
use super::tokens::{Tokens, is_separator};
use super::{Fault, Flaw, ReadError};

const MAX_LINES: usize = 3;
const MAX_LINE_BYTES: usize = 4096;

#[derive(Clone, Debug, Default)]
pub struct Opening {
    /// The last line of the title, cut short and escaped.
    pub title: Option<String>,
    /// Whether that line has the separators of a table.
    pub names_columns: bool,
    pub is_fenced: bool,
    /// The title's second line. Above a column with no count, it could be a cell.
    pub possible_cell: Option<Fault>,
}

/// Skips a title and the start of a fence.
///
/// A title may hold only one number, so that `n=5 m=3` is never taken for one.
pub fn skip_opening(tokens: &mut Tokens) -> Result<Opening, ReadError> {
    let mut opening = Opening::default();
    let (mut lines, mut numbers) = (0, 0);
    while tokens.skip_gap()?.is_some_and(|first| first.is_alphabetic() || "#\"".contains(first)) {
        let starts_with_empty_name = matches!(tokens.buffer.recent().last(), Some(b',' | b';'));
        let line = tokens.peek_line(MAX_LINE_BYTES)?;
        let (length, shown) = (line.len(), quote(line.trim_ascii()));
        let line = String::from_utf8_lossy(line).into_owned();
        let words = line.trim().trim_matches('"');
        if !words.starts_with(|first: char| first.is_alphabetic() || first == '#') {
            break;
        }
        lines += 1;
        numbers +=
            words.split(|character: char| !character.is_numeric()).filter(|run| !run.is_empty()).count();
        let first_cell = words.split(is_separator).next().unwrap_or_default();
        let is_one_row = words[first_cell.len()..]
            .trim_start_matches(is_separator)
            .starts_with(|next: char| next.is_ascii_digit() || next == '-');
        let is_alone = first_cell == words.trim_end_matches(is_separator);
        if is_missing_value(first_cell) && (is_alone || is_one_row) {
            return Err(tokens.fault(Flaw::MissingValue, quote(first_cell.as_bytes())).into());
        }
        if lines == 2 {
            opening.possible_cell = Some(tokens.fault(Flaw::SecondHeader, shown.clone()));
        }
        if lines > MAX_LINES || numbers > 1 || length > MAX_LINE_BYTES {
            return Err(tokens.fault(Flaw::NoTitle, shown).into());
        }
        opening.names_columns = words.contains([',', ';', '\t']) || starts_with_empty_name;
        opening.title = Some(shown);
        tokens.skip_words(length);
    }
    opening.is_fenced = skip_fence(tokens)?;
    Ok(opening)
}

/// Skips the rest of the line if that is a fence, perhaps with a language, and tells whether it was.
pub fn skip_fence(tokens: &mut Tokens) -> Result<bool, ReadError> {
    if !matches!(tokens.buffer.unread().first(), Some(b'`' | b'~')) {
        return Ok(false);
    }
    let line = tokens.peek_line(MAX_LINE_BYTES)?;
    let marks = line.iter().take_while(|&&byte| byte == line[0]).count();
    let is_fence = marks >= 3 && !line[marks..].trim_ascii().first().is_some_and(u8::is_ascii_digit);
    if is_fence {
        let length = line.len();
        tokens.skip_words(length);
    }
    Ok(is_fence)
}
