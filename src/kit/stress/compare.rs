//! Comparing an output with the right one, as a judge does.

use crate::format::Comparison;
use crate::text::quote;

/// How much of a long line is shown before the token that differs.
const BYTES_BEFORE: usize = 16;

/// Why an output is wrong. Its texts are cut short and safe to print.
#[derive(Clone, Debug)]
pub enum Mismatch {
    /// The first token that differs. One is `None` where its output has ended.
    Token {
        index: usize,
        expected: Option<Token>,
        got: Option<Token>,
    },
    /// The tokens agree, and this line does not.
    Line {
        number: usize,
        expected: String,
        got: String,
    },
    /// A checker's message.
    Rejected(String),
}

#[derive(Clone, Debug)]
pub struct Token {
    pub text: String,
    pub line_number: usize,
    pub line: String,
}

pub fn compare(comparison: Comparison, expected: &[u8], output: &[u8]) -> Option<Mismatch> {
    match comparison {
        _ if expected == output => None,
        Comparison::Tokens => first_token_mismatch(expected, output, <[u8]>::eq),
        Comparison::AnyCase => first_token_mismatch(expected, output, <[u8]>::eq_ignore_ascii_case),
        Comparison::Lines => first_token_mismatch(expected, output, <[u8]>::eq)
            .or_else(|| first_line_mismatch(expected, output)),
    }
}

pub fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace)
        .filter(|token| !token.is_empty())
}

fn first_token_mismatch(
    expected: &[u8],
    output: &[u8],
    agree: impl Fn(&[u8], &[u8]) -> bool,
) -> Option<Mismatch> {
    let mut right_tokens = tokens(expected);
    let mut given_tokens = tokens(output);
    let mut index = 0;
    loop {
        match (right_tokens.next(), given_tokens.next()) {
            (None, None) => return None,
            (Some(right), Some(given)) if agree(right, given) => index += 1,
            (right, given) => {
                let expected = right.map(|token| Token::within(expected, token));
                return Some(Mismatch::Token {
                    index,
                    expected,
                    got: given.map(|token| Token::within(output, token)),
                });
            }
        }
    }
}

/// The outputs have the same tokens, so if no line differs, neither has more lines.
fn first_line_mismatch(expected: &[u8], output: &[u8]) -> Option<Mismatch> {
    let [right_lines, given_lines] = [expected, output].map(|text| {
        text.trim_ascii_end()
            .split(|&byte| byte == b'\n')
            .map(<[u8]>::trim_ascii_end)
    });
    let (number, (right, given)) = (1..)
        .zip(right_lines.zip(given_lines))
        .find(|(_, (right, given))| right != given)?;
    Some(Mismatch::Line {
        number,
        expected: quote(right),
        got: quote(given),
    })
}

impl Token {
    /// `token` is a part of `text`.
    fn within(text: &[u8], token: &[u8]) -> Self {
        let offset = text
            .subslice_range(token)
            .expect("the token is in the text")
            .start;
        let line_start = memchr::memrchr(b'\n', &text[..offset]).map_or(0, |line_end| line_end + 1);
        let line_end =
            memchr::memchr(b'\n', &text[offset..]).map_or(text.len(), |length| offset + length);
        // A long line is shown from the start of an earlier token.
        let cut = (offset - line_start > 2 * BYTES_BEFORE).then(|| {
            let near = offset - BYTES_BEFORE;
            near + text[near..offset]
                .iter()
                .position(u8::is_ascii_whitespace)
                .unwrap_or(0)
        });
        let shown = quote(text[cut.unwrap_or(line_start)..line_end].trim_ascii());
        Self {
            text: quote(token),
            line_number: 1 + memchr::memchr_iter(b'\n', &text[..offset]).count(),
            line: if cut.is_some() {
                format!("... {shown}")
            } else {
                shown
            },
        }
    }
}
