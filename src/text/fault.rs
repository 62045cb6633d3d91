//! What is wrong with a text and where. The format layer words it in the format's own terms.

use std::io;

use super::{ParseStepsError, Position};

/// The most characters of the input that a message quotes.
const QUOTED_CHARACTERS: usize = 40;

#[derive(Debug)]
pub enum ReadError {
    Io(io::Error),
    Text(Box<Fault>),
}

#[derive(Debug, PartialEq, Eq)]
pub struct Fault {
    pub position: Position,
    pub flaw: Flaw,
    /// The offending text, cut short and escaped.
    pub found: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// The input ends where a number should be.
    End,
    Misspelt(ParseStepsError),
    TooSmall,
    TooLarge,
    /// Something follows a complete input.
    Extra {
        starts_line: bool,
    },
    /// More blank space in a row than any real file has.
    EndlessGap,
    /// A line of words that breaks the rules for a title.
    NoTitle,
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl ReadError {
    pub(super) fn at(position: Position, flaw: Flaw, found: &[u8]) -> Self {
        Self::Text(Box::new(Fault { position, flaw, found: quote(found) }))
    }
}

/// Makes a user's text safe to print: control and invisible characters become escapes.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '"' | '\'' | '\\' => escaped.push(character),
            _ => escaped.extend(character.escape_debug()),
        }
    }
    escaped
}

/// The start of a user's text, safe to print.
pub fn quote(text: &[u8]) -> String {
    let start = String::from_utf8_lossy(&text[..text.len().min(4 * (QUOTED_CHARACTERS + 1))]);
    match start.char_indices().nth(QUOTED_CHARACTERS) {
        Some((cut, _)) => escape(&start[..cut]) + "...",
        None => escape(&start),
    }
}
