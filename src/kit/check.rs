//! The strict validator: read an input within the limits, write it back, and compare.

use std::fmt;
use std::io::Read;

use crate::format::{Case, Input, InputError, Manner, Problem, Recording};
use crate::text::{Position, Reader, quote};

/// A message needs no more than this of the text at a difference.
const SHOWN_BYTES: usize = 200;

/// A message starts with its position, so it follows the name of the source and a colon.
#[derive(Debug, thiserror::Error)]
pub enum CheckError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("{position}: {message}")]
    Placed { position: Position, message: String },
}

/// Returns the cases of a valid input.
pub fn check(source: impl Read + Send, problem: &Problem) -> Result<Vec<Case>, CheckError> {
    let recording = Recording::default();
    let cases = Input::new(recording.of(source), problem, Manner::Strict).read_cases()?;
    let text = recording.take();
    let canonical = problem.text(&cases);
    if text != canonical {
        return Err(misspelling(problem, &cases, &text, &canonical));
    }
    match problem.violation(&cases) {
        None => Ok(cases),
        Some(violation) => {
            let position = Reader::locate(&text, violation.numbers_before).position;
            Err(CheckError::Placed {
                position,
                message: violation.message,
            })
        }
    }
}

fn misspelling(problem: &Problem, cases: &[Case], text: &[u8], canonical: &[u8]) -> CheckError {
    let mut at = text
        .iter()
        .zip(canonical)
        .take_while(|(found, wanted)| found == wanted)
        .count();
    if continues_number(text, at) || continues_number(canonical, at) {
        at -= text[..at]
            .iter()
            .rev()
            .take_while(|byte| byte.is_ascii_digit())
            .count();
    }
    let mut message = format!(
        "expected {}, but found {}",
        Beginning(&canonical[at..]),
        Beginning(&text[at..])
    );
    let lines_before = memchr::memchr_iter(b'\n', &text[..at]).count();
    if let Some(case) = problem.case_of_line(cases, lines_before) {
        message = problem.naming_case(case, cases.len(), &message);
    }
    CheckError::Placed {
        position: Position::default().after(&text[..at]),
        message,
    }
}

fn continues_number(text: &[u8], at: usize) -> bool {
    text.get(at)
        .is_some_and(|&byte| byte.is_ascii_alphanumeric() || b".^".contains(&byte))
}

/// How a text begins, in words.
struct Beginning<'a>(&'a [u8]);

impl fmt::Display for Beginning<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = &self.0[..self.0.len().min(SHOWN_BYTES)];
        let word = quote(
            start
                .split(u8::is_ascii_whitespace)
                .next()
                .unwrap_or_default(),
        );
        f.write_str(match start {
            [] => "the end of the file",
            [b' ', ..] => "a space",
            [b'\t', ..] => "a tab",
            [b'\n', ..] => "a newline (LF)",
            [b'\r', ..] => "a carriage return (CR)",
            [0x0c, ..] => "a form feed",
            [0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => "a byte order mark",
            [b'0', b'0'..=b'9', ..] => return write!(f, "a leading zero in `{word}`"),
            _ => return write!(f, "`{word}`"),
        })
    }
}
