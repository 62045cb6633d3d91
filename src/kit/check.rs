//! The strict validator: read an input within the limits, write it back, and compare.

use std::io::{self, Read};

use crate::format::{Dialect, Format, InputError, Limits, Parser, Problem};
use crate::text::{Position, Reader, quote};

/// Keeps a copy of all that is read through it.
struct Recorder<'a, R> {
    source: R,
    copy: &'a mut Vec<u8>,
}

impl<R: Read> Read for Recorder<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.source.read(buffer)?;
        self.copy.extend_from_slice(&buffer[..read]);
        Ok(read)
    }
}

pub fn check(source: impl Read + Send, dialect: Dialect, limits: Limits) -> Result<(), InputError> {
    let mut text = Vec::new();
    let reader = Reader::new(Recorder { source, copy: &mut text }, false);
    let problem = Parser::new(reader, dialect, Some(limits)).problem()?;
    let canonical = problem.text();
    let violation = layout_violation(&text, &canonical).or_else(|| backward_move(&problem, &canonical));
    violation.map_or(Ok(()), |(offset, message)| {
        Err(InputError::Invalid { position: Position::default().after(&text[..offset]), message, hint: None })
    })
}

/// The offset of the first difference, and what it is.
fn layout_violation(text: &[u8], canonical: &[u8]) -> Option<(usize, String)> {
    if text == canonical {
        return None;
    }
    let mut at = text.iter().zip(canonical).take_while(|(found, wanted)| found == wanted).count();
    let continues_number =
        |text: &[u8]| text.get(at).is_some_and(|&byte| byte.is_ascii_alphanumeric() || b".^".contains(&byte));
    if continues_number(text) || continues_number(canonical) {
        at -= text[..at].iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    }
    let word = |text: &[u8]| quote(text.split(u8::is_ascii_whitespace).next().unwrap_or_default());
    let describe = |rest: &[u8]| match rest {
        [] => "the end of the file".into(),
        [b' ', ..] => "a space".into(),
        [b'\t', ..] => "a tab".into(),
        [b'\n', ..] => "a newline (LF)".into(),
        [b'\r', ..] => "a carriage return (CR)".into(),
        [0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => "a byte order mark".into(),
        [b'0', b'0'..=b'9', ..] => format!("a leading zero in `{}`", word(rest)),
        [0x0c, ..] => "a form feed".into(),
        _ => format!("`{}`", word(rest)),
    };
    Some((at, format!("expected {}, but found {}", describe(&canonical[at..]), describe(&text[at..]))))
}

/// The offset of the first successor that breaks `fixpoint`'s rule i ≤ A_i.
fn backward_move(problem: &Problem, canonical: &[u8]) -> Option<(usize, String)> {
    let Dialect { format: Format::Fixpoint, origin } = problem.dialect else { return None };
    let (cell, &successor) = (0..).zip(&problem.successors).find(|&(cell, &successor)| successor < cell)?;
    let offset = memchr::memchr2_iter(b' ', b'\n', canonical).nth(cell as usize)? + 1;
    let (cell, successor) = (cell + origin, successor + origin);
    Some((
        offset,
        format!("expected the successor of cell {cell} to be at least {cell}, but found `{successor}`"),
    ))
}
