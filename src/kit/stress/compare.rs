//! Comparing an output with the right one, token by token.

use crate::text::quote;

/// How much of a long line is shown before the token that differs.
const BYTES_BEFORE: usize = 16;

/// The first token in which the outputs differ.
#[derive(Clone, Debug)]
pub struct Difference {
    /// How many tokens agree before it.
    pub index: usize,
    /// `None` where that output has ended.
    pub expected: Option<Token>,
    pub got: Option<Token>,
}

/// Its texts are cut short and safe to print.
#[derive(Clone, Debug)]
pub struct Token {
    pub text: String,
    pub line_number: usize,
    pub line: String,
}

pub fn first_difference(expected: &[u8], output: &[u8]) -> Option<Difference> {
    if expected == output {
        return None;
    }
    let tokens =
        |text| <[u8]>::split(text, u8::is_ascii_whitespace).filter(|token: &&[u8]| !token.is_empty());
    let (mut right_tokens, mut given_tokens) = (tokens(expected), tokens(output));
    for index in 0.. {
        match (right_tokens.next(), given_tokens.next()) {
            (None, None) => break,
            (right, given) if right == given => {}
            (right, given) => {
                let expected = right.map(|token| Token::within(expected, token));
                return Some(Difference {
                    index,
                    expected,
                    got: given.map(|token| Token::within(output, token)),
                });
            }
        }
    }
    None
}

impl Token {
    /// `token` is a part of `text`.
    fn within(text: &[u8], token: &[u8]) -> Self {
        let offset = text.subslice_range(token).expect("the token is in the text").start;
        let line_start = memchr::memrchr(b'\n', &text[..offset]).map_or(0, |line_end| line_end + 1);
        let line_end = memchr::memchr(b'\n', &text[offset..]).map_or(text.len(), |length| offset + length);
        // A long line is shown from the start of an earlier token.
        let cut = (offset - line_start > 2 * BYTES_BEFORE).then(|| {
            let near = offset - BYTES_BEFORE;
            near + text[near..offset].iter().position(u8::is_ascii_whitespace).unwrap_or(0)
        });
        let shown = quote(text[cut.unwrap_or(line_start)..line_end].trim_ascii());
        Self {
            text: quote(token),
            line_number: 1 + memchr::memchr_iter(b'\n', &text[..offset]).count(),
            line: if cut.is_some() { format!("... {shown}") } else { shown },
        }
    }
}
