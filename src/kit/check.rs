//! The strict validator: read an input within the limits, write it back, and compare.

use std::fmt;
use std::io::Read;

use crate::engine::City;
use crate::format::{Format, Input, InputError, Manner, Nouns, Problem, Recording, Violation};
use crate::text::{Position, quote};

/// A message starts with its position, so it follows the name of the source and a colon.
#[derive(Debug, thiserror::Error)]
pub enum CheckError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("{position}: expected {expected}, but found {found}")]
    Spelling { position: Position, expected: Bytes, found: Bytes },
    #[error("{position}: {}", describe(*.violation, *.nouns, *.origin, *.city, *.successor))]
    Graph { position: Position, city: City, successor: City, violation: Violation, nouns: Nouns, origin: u32 },
}

/// The start of the text at a difference.
#[derive(Debug)]
pub struct Bytes(Vec<u8>);

pub fn check(source: impl Read + Send, format: &Format) -> Result<(), CheckError> {
    let recording = Recording::default();
    let problem = Input::new(recording.of(source), format, Manner::Strict).problem()?;
    let text = recording.take();
    compare(&text, &problem.text())?;
    check_graph(&problem, &text)
}

fn compare(text: &[u8], canonical: &[u8]) -> Result<(), CheckError> {
    if text == canonical {
        return Ok(());
    }
    let mut at = text.iter().zip(canonical).take_while(|(found, wanted)| found == wanted).count();
    let continues_number =
        |text: &[u8]| text.get(at).is_some_and(|&byte| byte.is_ascii_alphanumeric() || b".^".contains(&byte));
    if continues_number(text) || continues_number(canonical) {
        at -= text[..at].iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    }
    let start_of = |text: &[u8]| Bytes(text[at..].iter().take(200).copied().collect());
    let position = Position::default().after(&text[..at]);
    Err(CheckError::Spelling { position, expected: start_of(canonical), found: start_of(text) })
}

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = quote(self.0.split(u8::is_ascii_whitespace).next().unwrap_or_default());
        f.write_str(match self.0[..] {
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

/// `text` is canonical, so one byte stands between any two numbers.
fn check_graph(Problem { format, head, .. }: &Problem, text: &[u8]) -> Result<(), CheckError> {
    let Some((city, violation)) = format.graphs.violation(&head.successors) else { return Ok(()) };
    let numbers_before = format.layout.numbers_before_successor(city as usize, head.successors.len());
    let mut starts = std::iter::once(0).chain(memchr::memchr2_iter(b' ', b'\n', text).map(|gap| gap + 1));
    let position =
        Position::default().after(&text[..starts.nth(numbers_before).expect("the successor was read")]);
    let (successor, nouns, origin) = (head.successors[city as usize], format.nouns, format.origin);
    Err(CheckError::Graph { position, city, successor, violation, nouns, origin })
}

fn describe(
    violation: Violation,
    Nouns { city: noun, .. }: Nouns,
    origin: u32,
    city: City,
    successor: City,
) -> String {
    let (city, successor) = (city + origin, successor + origin);
    match violation {
        Violation::Backward => {
            format!("expected the successor of {noun} {city} to be at least {city}, but found `{successor}`")
        }
        Violation::SelfLoop => format!("expected no self-loops, but {noun} {city} leads to itself"),
        Violation::SharedWith(other) => {
            format!(
                "expected a permutation, but {noun} {city} leads to {successor}, as {noun} {} does",
                other + origin
            )
        }
        Violation::NeverReachesRoot => {
            format!("expected a tree, but {noun} {city} leads to a cycle, not to the root")
        }
    }
}
