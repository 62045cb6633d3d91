//! What may stand around a pasted sample: a few lines of words above it, and a Markdown code fence.

use super::bare::is_missing_value;
use super::quote::quote;
use super::tokens::{Tokens, is_separator};
use super::{Flaw, ReadError, Spot};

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
    pub possible_cell: Option<Spot>,
}

/// Skips a title and the start of a fence.
///
/// A title may hold only one number, so that `n=5 m=3` is never taken for one.
pub fn skip_opening(tokens: &mut Tokens) -> Result<Opening, ReadError> {
    let mut opening = Opening::default();
    let mut lines = 0;
    let mut numbers = 0;
    while tokens
        .skip_gap()?
        .is_some_and(|first| starts_word(first) || first == '"')
    {
        let starts_with_empty_name = matches!(tokens.buffer.recent().last(), Some(b',' | b';'));
        let line = tokens.peek_line(MAX_LINE_BYTES)?.to_vec();
        let text = String::from_utf8_lossy(&line);
        let words = text.trim().trim_matches('"');
        if !words.starts_with(starts_word) {
            break;
        }
        if let Some(cell) = missing_first_cell(words) {
            return Err(tokens.spot(quote(cell.as_bytes())).with(Flaw::MissingValue));
        }
        lines += 1;
        numbers += words
            .split(|character: char| !character.is_numeric())
            .filter(|run| !run.is_empty())
            .count();
        let spot = tokens.spot(quote(line.trim_ascii()));
        if lines > MAX_LINES || numbers > 1 || line.len() > MAX_LINE_BYTES {
            return Err(spot.with(Flaw::NoTitle {
                is_binary: line.contains(&0),
            }));
        }
        opening.names_columns = words.contains([',', ';', '\t']) || starts_with_empty_name;
        opening.title = Some(spot.found.clone());
        if lines == 2 {
            opening.possible_cell = Some(spot);
        }
        tokens.skip_words(line.len());
    }
    opening.is_fenced = skip_fence(tokens)?;
    Ok(opening)
}

fn starts_word(first: char) -> bool {
    first.is_alphabetic() || first == '#'
}

/// A missing value that stands alone, or before the numbers of a row.
fn missing_first_cell(words: &str) -> Option<&str> {
    let (cell, rest) = words.split_once(is_separator).unwrap_or((words, ""));
    let next = rest.trim_start_matches(is_separator).chars().next();
    let is_in_list = next.is_none_or(|next| next.is_ascii_digit() || next == '-');
    (is_in_list && is_missing_value(cell)).then_some(cell)
}

/// Skips the rest of the line if that is a fence, perhaps with a language, and tells whether it
/// was.
pub fn skip_fence(tokens: &mut Tokens) -> Result<bool, ReadError> {
    if !matches!(tokens.buffer.unread().first(), Some(b'`' | b'~')) {
        return Ok(false);
    }
    let line = tokens.peek_line(MAX_LINE_BYTES)?;
    let marks = line.iter().take_while(|&&byte| byte == line[0]).count();
    let is_fence = marks >= 3
        && !line[marks..]
            .trim_ascii()
            .first()
            .is_some_and(u8::is_ascii_digit);
    if is_fence {
        let length = line.len();
        tokens.skip_words(length);
    }
    Ok(is_fence)
}
