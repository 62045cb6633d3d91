//! A small window on the input that knows its line and column.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Position;

/// This many of the bytes before the cursor are always kept, or are zeros at the start of the input.
pub const MARGIN: usize = 64;

/// This many bytes may always be loaded after the cursor, whatever they hold.
pub const WINDOW: usize = 4096;

pub type Window = [u8; MARGIN + WINDOW];

/// The buffer grows with the input. A small input touches only a page or two, and a large one stays within
/// the L2 cache. Nothing is discarded before the second size is full.
const SIZES: [usize; 3] = [4 << 10, 32 << 10, 128 << 10];

pub struct Buffer<'a> {
    /// `None` once the input has ended.
    source: Option<Box<dyn Read + Send + 'a>>,
    /// The margin, the text up to `end`, room for more, and a window.
    bytes: Vec<u8>,
    cursor: usize,
    end: usize,
    /// The position of `bytes[MARGIN]`.
    start: Position,
    /// The number of bytes before that.
    discarded: u64,
}

impl<'a> Buffer<'a> {
    pub fn new(source: impl Read + Send + 'a) -> Self {
        let source = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        Self { source: Some(Box::new(source)), ..Self::empty() }
    }

    pub fn empty() -> Self {
        let bytes = vec![0; MARGIN + SIZES[0] + WINDOW];
        Self { source: None, bytes, cursor: MARGIN, end: MARGIN, start: Position::default(), discarded: 0 }
    }

    #[inline(always)]
    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.cursor..self.end]
    }

    /// The bytes just before the cursor, up to [`MARGIN`] of them.
    pub fn recent(&self) -> &[u8] {
        &self.bytes[self.cursor - self.offset().min(MARGIN as u64) as usize..self.cursor]
    }

    /// The margin and the bytes after the cursor, and how many of those are input.
    #[inline(always)]
    pub fn window(&self) -> (&Window, usize) {
        let window = self.bytes[self.cursor - MARGIN..].first_chunk().expect("the padding holds a window");
        (window, WINDOW.min(self.end - self.cursor))
    }

    #[inline(always)]
    pub fn advance(&mut self, bytes: usize) {
        self.cursor += bytes;
        debug_assert!(self.cursor <= self.end);
    }

    pub fn position(&self) -> Position {
        self.start.after(&self.bytes[MARGIN..self.cursor])
    }

    /// The number of bytes before the cursor.
    #[inline(always)]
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
            if is_invalid || self.source.is_none() {
                return Ok((!rest.is_empty()).then_some((char::REPLACEMENT_CHARACTER, 1)));
            }
            self.refill()?;
        }
    }

    /// Makes room if there is none, and reads once.
    fn refill(&mut self) -> io::Result<()> {
        if self.end + WINDOW == self.bytes.len() {
            if self.end > MARGIN + SIZES[0] {
                self.discard_read_bytes();
            }
            let size = if self.discarded < SIZES[2] as u64 { SIZES[1] } else { SIZES[2] };
            self.make_room(size.max(2 * self.end));
        }
        let room = self.end..self.bytes.len() - WINDOW;
        self.end += read_once(&mut self.source, &mut self.bytes[room])?;
        Ok(())
    }

    fn discard_read_bytes(&mut self) {
        (self.start, self.discarded) = (self.position(), self.offset());
        self.bytes.copy_within(self.cursor - MARGIN..self.end, 0);
        self.end -= self.cursor - MARGIN;
        self.cursor = MARGIN;
    }

    fn make_room(&mut self, text_bytes: usize) {
        self.bytes.resize(self.bytes.len().max(MARGIN + text_bytes + WINDOW), 0);
    }

    /// Replaces the text by the one that follows a margin in `bytes`.
    fn load(&mut self, bytes: &[u8]) {
        self.make_room(bytes.len() - MARGIN);
        self.bytes[..bytes.len()].copy_from_slice(bytes);
        (self.cursor, self.end) = (MARGIN, bytes.len());
    }

    /// Makes `chunk` the next `size` or so bytes, up to where `cut` says, as an input of its own.
    /// Returns `false`, and keeps the bytes, if `cut` finds no place.
    ///
    /// The position is wrong from here on, until [`Self::resume`] sets it.
    pub fn split_off(
        &mut self,
        chunk: &mut Buffer,
        size: usize,
        cut: impl Fn(&[u8]) -> Option<usize>,
    ) -> io::Result<bool> {
        chunk.make_room(size);
        chunk.load(&self.bytes[self.cursor - MARGIN..self.end]);
        // A pipe may have only a few bytes ready.
        while chunk.end < MARGIN + size / 2 && self.source.is_some() {
            chunk.end += read_once(&mut self.source, &mut chunk.bytes[chunk.end..MARGIN + size])?;
        }
        let length = cut(chunk.unread()).unwrap_or(0);
        self.load(&chunk.bytes[length..chunk.end]);
        chunk.end = MARGIN + length;
        Ok(length > 0)
    }

    /// Adds this chunk's whole text to `returned`, which begins with the first chunk's margin.
    pub fn give_back(&self, returned: &mut Vec<u8>) {
        debug_assert_eq!(self.discarded, 0);
        let first = if returned.is_empty() { 0 } else { MARGIN };
        returned.extend_from_slice(&self.bytes[first..self.end]);
    }

    /// Goes on at this position and offset, with the text that chunks have given back.
    pub fn resume(&mut self, position: Position, offset: u64, mut returned: Vec<u8>) {
        debug_assert_eq!(self.cursor, MARGIN);
        (self.start, self.discarded) = (position, offset);
        if !returned.is_empty() {
            returned.extend_from_slice(self.unread());
            self.load(&returned);
        }
    }

    /// Moves back to the start of the input, if that is still here.
    pub fn rewind(&mut self) -> bool {
        if self.discarded == 0 {
            self.cursor = MARGIN;
        }
        self.discarded == 0
    }

    /// All that is unread, as a stream.
    pub fn into_rest(mut self) -> impl Read + 'a {
        let source = self.source.take().unwrap_or_else(|| Box::new(io::empty()));
        io::Cursor::new(self.unread().to_vec()).chain(source)
    }
}

fn read_once(source: &mut Option<Box<dyn Read + Send + '_>>, room: &mut [u8]) -> io::Result<usize> {
    debug_assert!(!room.is_empty());
    while let Some(reader) = source {
        match reader.read(room) {
            Ok(0) => *source = None,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            outcome => return outcome,
        }
    }
    Ok(0)
}
