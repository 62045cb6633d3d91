//! A small window on the input that knows its line and column.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Position;

/// This many of the bytes before the cursor are always kept, or are zeros at the start of the
/// input.
pub const MARGIN: usize = 64;

/// This many bytes may always be loaded after the cursor, whatever they hold.
pub const WINDOW: usize = 4096;

pub type Window = [u8; MARGIN + WINDOW];

/// The buffer grows with the input. A small input touches only a page or two, and a large one stays
/// within the L2 cache. Nothing is discarded before the second size is full.
const SIZES: [usize; 3] = [4 << 10, 32 << 10, 128 << 10];

/// The kernel copies a third faster to an address that is aligned as the file's offset is, modulo
/// this.
const CACHE_LINE: usize = 64;

pub struct Buffer<'a> {
    /// `None` once the input has ended.
    source: Option<Box<dyn Read + Send + 'a>>,
    /// The number of bytes that have come from it.
    received: usize,
    /// At least a margin, the text from `first` to `end`, room for more, and a window.
    bytes: Vec<u8>,
    first: usize,
    cursor: usize,
    end: usize,
    /// The position of `bytes[first]`.
    start: Position,
    /// The number of bytes before that.
    discarded: u64,
}

impl<'a> Buffer<'a> {
    pub fn new(source: impl Read + Send + 'a) -> Self {
        let source = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(source);
        Self {
            source: Some(Box::new(source)),
            bytes: vec![0; MARGIN + SIZES[0] + WINDOW],
            ..Self::empty()
        }
    }

    /// It can be used only once [`Self::split_off`] has filled it.
    pub fn empty() -> Self {
        let start = Position::default();
        Self {
            source: None,
            received: 0,
            bytes: Vec::new(),
            first: MARGIN,
            cursor: MARGIN,
            end: MARGIN,
            start,
            discarded: 0,
        }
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
        let window = self.bytes[self.cursor - MARGIN..]
            .first_chunk()
            .expect("the padding holds a window");
        (window, WINDOW.min(self.end - self.cursor))
    }

    #[inline(always)]
    pub fn advance(&mut self, bytes: usize) {
        self.cursor += bytes;
        debug_assert!(self.cursor <= self.end);
    }

    pub fn position(&self) -> Position {
        self.start.after(&self.bytes[self.first..self.cursor])
    }

    /// The number of bytes before the cursor.
    #[inline(always)]
    pub fn offset(&self) -> u64 {
        self.discarded + (self.cursor - self.first) as u64
    }

    /// The character `ahead` bytes past the cursor and its length, or `None` at the end of the
    /// input. Waits for no more input than that character.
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
            let first = rest
                .utf8_chunks()
                .next()
                .and_then(|chunk| chunk.valid().chars().next());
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
            let size = if self.offset() < SIZES[2] as u64 {
                SIZES[1]
            } else {
                SIZES[2]
            };
            if self.bytes.len() > MARGIN + SIZES[0] + WINDOW || self.discarded > 0 {
                (self.start, self.discarded) = (self.position(), self.offset());
                let kept = self.cursor - MARGIN..self.end;
                self.start_over(kept.len() - MARGIN, size, self.received);
                self.bytes.copy_within(kept, self.first - MARGIN);
            } else {
                self.bytes.resize(MARGIN + size + WINDOW, 0);
            }
        }
        let room = self.end..self.bytes.len() - WINDOW;
        let read = read_once(&mut self.source, &mut self.bytes[room])?;
        self.end += read;
        self.received = self.received.wrapping_add(read);
        Ok(())
    }

    /// Makes a place for an unread text of `length` bytes, and room for `size` or twice that length
    /// in all. The next read will be aligned if the source has sent `received` bytes.
    fn start_over(&mut self, length: usize, size: usize, received: usize) {
        let needed = CACHE_LINE + MARGIN + size.max(2 * length) + WINDOW;
        if self.bytes.is_empty() {
            self.bytes = vec![0; needed];
        }
        self.bytes.resize(self.bytes.len().max(needed), 0);
        self.first = MARGIN
            + received.wrapping_sub(self.bytes.as_ptr().addr() + MARGIN + length) % CACHE_LINE;
        self.cursor = self.first;
        self.end = self.first + length;
    }

    /// Replaces the text by the one that follows a margin in `bytes`.
    fn load(&mut self, bytes: &[u8], size: usize, received: usize) {
        self.start_over(bytes.len() - MARGIN, size, received);
        self.bytes[self.first - MARGIN..self.end].copy_from_slice(bytes);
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
        let moved = self.unread().len().min(size / 2);
        chunk.load(
            &self.bytes[self.cursor - MARGIN..self.cursor + moved],
            size,
            self.received,
        );
        if moved < self.unread().len() {
            let length = cut(chunk.unread()).unwrap_or(0);
            chunk.end = chunk.first + length;
            self.advance(length);
            return Ok(length > 0);
        }
        // A pipe may have only a few bytes ready.
        while chunk.unread().len() <= size / 2 && self.source.is_some() {
            let read = read_once(
                &mut self.source,
                &mut chunk.bytes[chunk.end..chunk.first + size],
            )?;
            chunk.end += read;
            self.received = self.received.wrapping_add(read);
        }
        let end = chunk.first + cut(chunk.unread()).unwrap_or(0);
        self.load(&chunk.bytes[end - MARGIN..chunk.end], 0, self.received);
        chunk.end = end;
        Ok(chunk.end > chunk.first)
    }

    /// Goes on at this position and offset, with the whole texts of the returned chunks before the
    /// unread text.
    pub fn resume(&mut self, position: Position, offset: u64, returned: &[Buffer]) {
        (self.start, self.discarded) = (position, offset);
        self.first = self.cursor;
        let Some(first) = returned.first() else {
            return;
        };
        let unread = self.unread().to_vec();
        let texts = || {
            returned
                .iter()
                .map(|chunk| &chunk.bytes[chunk.first..chunk.end])
                .chain([&unread[..]])
        };
        let length: usize = texts().map(<[u8]>::len).sum();
        // No more room is needed until all this has been read.
        self.bytes
            .resize(self.bytes.len().max(MARGIN + length + WINDOW), 0);
        self.bytes[..MARGIN].copy_from_slice(&first.bytes[first.first - MARGIN..first.first]);
        (self.first, self.cursor, self.end) = (MARGIN, MARGIN, MARGIN);
        for text in texts() {
            self.bytes[self.end..][..text.len()].copy_from_slice(text);
            self.end += text.len();
        }
    }

    /// Moves back to the start of the input, if that is still here.
    pub fn rewind(&mut self) -> bool {
        if self.discarded == 0 {
            self.cursor = self.first;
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
