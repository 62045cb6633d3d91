//! A small window on the input that knows its line and column.

use std::fmt;
use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i8x64, u8x64};

use crate::machine::simd;

/// This many bytes may always be loaded before the cursor, and after it, whatever they hold.
pub const MARGIN: usize = 64;
pub const WINDOW: usize = 4096;

pub type Window = [u8; MARGIN + WINDOW];

/// Unread input, with [`MARGIN`] bytes before it and at least [`WINDOW`] after it.
#[derive(Clone, Copy)]
pub struct Unread<'a> {
    pub padded: &'a [u8],
    pub length: usize,
}

impl<'a> Unread<'a> {
    #[inline(always)]
    pub fn skip(self, bytes: usize) -> Self {
        Self { padded: &self.padded[bytes..], length: self.length - bytes }
    }

    /// The margin and the bytes after it, and how many of those are input.
    #[inline(always)]
    pub fn window(self) -> (&'a Window, usize) {
        (self.padded.first_chunk().expect("the padding holds a window"), self.length.min(WINDOW))
    }
}

/// Reads grow with the input. Small ones touch only a page or two, and large ones stay within the L2 cache.
const FIRST_READ: usize = 4 << 10;
const SECOND_READ: usize = 32 << 10;
const FULL_READ: usize = 256 << 10;

/// A line and a column, in characters, both counted from 1.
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
        let (line_feeds, is_plain) = survey(text);
        if is_plain {
            self.characters_before += text.len() as u64;
            return self;
        }
        let mut last_line = text;
        if let Some(line_end) = memchr::memrchr2(b'\n', b'\r', text) {
            self.line_feeds += line_feeds;
            if self.line_feeds == 0 {
                self.carriage_returns += memchr::memchr_iter(b'\r', text).count() as u64;
            }
            (last_line, self.characters_before) = (&text[line_end + 1..], 0);
        }
        let is_continuation = |byte: &&u8| *byte & 0xc0 == 0x80;
        self.characters_before += (last_line.len() - last_line.iter().filter(is_continuation).count()) as u64;
        self
    }

    pub fn line(self) -> u64 {
        1 + if self.line_feeds > 0 { self.line_feeds } else { self.carriage_returns }
    }
}

/// The number of line feeds, and whether all of the text is printable ASCII.
/// Sums in byte lanes are three times as fast as counting `memchr`'s matches.
fn survey(text: &[u8]) -> (u64, bool) {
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

pub struct Buffer<'a> {
    source: Box<dyn Read + Send + 'a>,
    bytes: Vec<u8>,
    cursor: usize,
    end: usize,
    exhausted: bool,
    /// The position of `bytes[MARGIN]`.
    origin: Position,
    discarded: u64,
}

impl<'a> Buffer<'a> {
    pub fn new(source: impl Read + Send + 'a) -> Self {
        let source = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        Self {
            source: Box::new(source),
            bytes: vec![0; MARGIN + FIRST_READ + WINDOW],
            cursor: MARGIN,
            end: MARGIN,
            exhausted: false,
            origin: Position::default(),
            discarded: 0,
        }
    }

    #[inline(always)]
    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.cursor..self.end]
    }

    pub fn padded_unread(&self) -> Unread<'_> {
        Unread { padded: &self.bytes[self.cursor - MARGIN..], length: self.end - self.cursor }
    }

    #[inline(always)]
    pub fn advance(&mut self, bytes: usize) {
        self.cursor += bytes;
    }

    pub fn position(&self) -> Position {
        self.origin.after(&self.bytes[MARGIN..self.cursor])
    }

    /// The number of bytes before the cursor.
    pub fn offset(&self) -> u64 {
        self.discarded + (self.cursor - MARGIN) as u64
    }

    /// The character `ahead` bytes past the cursor and its length, or `None` at the end of the input.
    /// Waits for no more input than that character.
    #[inline(always)]
    pub fn peek(&mut self, ahead: usize) -> io::Result<Option<(char, usize)>> {
        match self.unread().get(ahead) {
            Some(&byte) if byte.is_ascii() => Ok(Some((byte.into(), 1))),
            _ => self.peek_slowly(ahead),
        }
    }

    fn peek_slowly(&mut self, ahead: usize) -> io::Result<Option<(char, usize)>> {
        loop {
            let rest = &self.unread()[ahead..];
            let rest = &rest[..rest.len().min(4)];
            let first = rest.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
            if let Some(first) = first {
                return Ok(Some((first, first.len_utf8())));
            }
            let is_invalid = str::from_utf8(rest).is_err_and(|error| error.error_len().is_some());
            if is_invalid || self.exhausted {
                return Ok((!rest.is_empty()).then_some((char::REPLACEMENT_CHARACTER, 1)));
            }
            self.refill()?;
        }
    }

    /// Drops the bytes before the cursor and reads once.
    fn refill(&mut self) -> io::Result<()> {
        let was_full = self.end + WINDOW == self.bytes.len();
        if self.cursor > MARGIN {
            (self.origin, self.discarded) = (self.position(), self.offset());
            self.bytes.copy_within(self.cursor..self.end, MARGIN);
            (self.cursor, self.end) = (MARGIN, MARGIN + self.end - self.cursor);
        }
        if was_full {
            let room = if self.discarded < FULL_READ as u64 { SECOND_READ } else { FULL_READ };
            self.bytes.resize(self.bytes.len().max((2 * self.end).max(MARGIN + room) + WINDOW), 0);
        }
        let room = self.end..self.bytes.len() - WINDOW;
        let read = loop {
            match self.source.read(&mut self.bytes[room.clone()]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                outcome => break outcome?,
            }
        };
        self.end += read;
        self.exhausted = read == 0;
        Ok(())
    }
}
