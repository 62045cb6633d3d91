//! Lines and columns.

use std::fmt;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i8x64, u8x64};

use crate::machine::simd;

/// A line and a column, in characters, both shown from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    line_feeds: u64,
    /// These count as line ends only while there has been no line feed.
    carriage_returns: u64,
    characters_before: u64,
}

impl Position {
    /// The position at the end of `text`, which starts here.
    pub fn after(mut self, text: &[u8]) -> Self {
        let (line_feeds, is_printable_ascii) = count_line_feeds(text);
        if is_printable_ascii {
            self.characters_before += text.len() as u64;
            return self;
        }
        let mut last_line = text;
        if let Some(line_end) = memchr::memrchr2(b'\n', b'\r', text) {
            self.line_feeds += line_feeds;
            if self.line_feeds == 0 {
                self.carriage_returns += memchr::memchr_iter(b'\r', text).count() as u64;
            }
            last_line = &text[line_end + 1..];
            self.characters_before = 0;
        }
        let is_continuation = |byte: &&u8| *byte & 0xc0 == 0x80;
        self.characters_before +=
            (last_line.len() - last_line.iter().filter(is_continuation).count()) as u64;
        self
    }

    /// The position at the end of a text that starts here, and would end at `end` if it stood
    /// alone.
    pub fn plus(self, end: Self) -> Self {
        let has_one_line = end.line() == 1;
        Self {
            line_feeds: self.line_feeds + end.line_feeds,
            carriage_returns: self.carriage_returns + end.carriage_returns,
            characters_before: end.characters_before
                + if has_one_line {
                    self.characters_before
                } else {
                    0
                },
        }
    }

    /// The position of the character before this one, in the same line.
    pub fn one_left(self) -> Self {
        Self {
            characters_before: self.characters_before.saturating_sub(1),
            ..self
        }
    }

    /// The start of an earlier line.
    pub fn lines_up(self, lines: u64) -> Self {
        Self {
            line_feeds: (self.line() - 1).saturating_sub(lines),
            ..Self::default()
        }
    }

    pub fn line(self) -> u64 {
        1 + if self.line_feeds > 0 {
            self.line_feeds
        } else {
            self.carriage_returns
        }
    }
}

/// The number of line feeds, and whether all of the text is printable ASCII.
///
/// ```text
/// for each run of up to 255 blocks:       so that no byte lane overflows
///     counts[lane] += block[lane] == LF
///     least[lane] = min(least[lane], block[lane] as a signed byte)
/// ```
///
/// That is three times as fast as counting `memchr`'s matches.
fn count_line_feeds(text: &[u8]) -> (u64, bool) {
    dispatch!(simd::level(), simd => {
        let (blocks, rest) = text.as_chunks::<64>();
        let mut last = [b' '; 64];
        last[..rest.len()].copy_from_slice(rest);
        let (mut line_feeds, mut least) = (0, i8x64::splat(simd, i8::MAX));
        for run in blocks.chunks(u8::MAX.into()).chain([&[last][..]]) {
            let mut counts = u8x64::splat(simd, 0);
            for block in run {
                let block = u8x64::load_array_ref(simd, block);
                counts -= block.simd_eq(b'\n').to_vector().cast_unsigned();
                least = least.min(block.cast_signed());
            }
            line_feeds += counts.as_slice().iter().map(|&count| u64::from(count)).sum::<u64>();
        }
        (line_feeds, least.simd_ge(b' ' as i8).all_true())
    })
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line(), self.characters_before + 1)
    }
}
