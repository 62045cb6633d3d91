//! A table in pieces that stay in the cache, on as many threads as there are.
//!
//! Each thread takes a chunk of the input and reads it with a reader of its own, guessing that it
//! holds nothing but rows of the table. The first chunk for which that is wrong is given back, with
//! all after it. The main reader goes on from there, so it alone finds the table's end and reports
//! faults.

use std::ops::ControlFlow;

use super::buffer::Buffer;
use super::lines::Lines;
use super::{Breaks, Column, Position, ReadError, Reader, Table};
use crate::machine::{pipeline, threads, threshold};

/// The main reader's first piece has this many rows. Most faults in a layout show there, close to
/// the start.
const FIRST_ROWS: usize = 64;

/// Its other pieces have this many.
const PIECE_ROWS: usize = 8192;

/// A shorter table is not worth handing out in chunks, most of which would be given back.
const LEAST_SHARED_ROWS: usize = threshold(2 * PIECE_ROWS, 0);
const CHUNK_BYTES: usize = threshold(40 << 10, 700);

/// What becomes of the pieces of a table. `digest` runs on any thread, and `keep` in the order of
/// the input.
pub struct Sink<'a, Product> {
    pub digest: &'a (dyn Fn(&[Column], &mut Product) + Sync),
    pub keep: &'a mut (dyn FnMut(&[Column], &mut Product) + Send),
}

struct Chunk<Product> {
    reader: Reader<'static>,
    columns: Vec<Column>,
    product: Product,
    /// Where the chunk ends, counted from its start, if it holds nothing but rows.
    end: Option<Position>,
}

impl<Product: Default> Default for Chunk<Product> {
    fn default() -> Self {
        let reader = Reader::with_buffer(Buffer::empty());
        Self {
            reader,
            columns: Vec::new(),
            product: Product::default(),
            end: None,
        }
    }
}

impl Reader<'_> {
    /// Reads a whole table. After a fault, some of the rows before it may have been kept.
    #[inline]
    pub fn read_table<Product: Default>(
        &mut self,
        table: &Table,
        sink: Sink<Product>,
    ) -> Result<(), ReadError> {
        let mut columns = std::mem::take(&mut self.spare_columns);
        if columns.len() < table.fields.len() {
            columns.resize_with(table.fields.len(), Column::default);
        }
        let outcome = self.read_pieces(table, sink, &mut columns[..table.fields.len()]);
        self.spare_columns = columns;
        outcome
    }

    #[inline]
    fn read_pieces<Product: Default>(
        &mut self,
        table: &Table,
        mut sink: Sink<Product>,
        columns: &mut [Column],
    ) -> Result<(), ReadError> {
        if table.rows.most() > FIRST_ROWS {
            columns.iter_mut().for_each(Column::reset);
        }
        let mut product = Product::default();
        let total = table.rows.most();
        let mut rows = 0;
        while rows < total {
            let is_first = rows == 0;
            let most = (total - rows).min(if is_first { FIRST_ROWS } else { PIECE_ROWS });
            columns.iter_mut().for_each(Column::clear);
            self.read_rows(table, most, is_first, columns)?;
            let has_ended = columns[0].len() < most;
            if has_ended && (!table.is_open() || rows + columns[0].len() == 0) {
                return Err(self.fault_at_end());
            }
            (sink.digest)(columns, &mut product);
            (sink.keep)(columns, &mut product);
            rows += columns[0].len();
            if has_ended {
                break;
            }
            if is_first && total - rows > LEAST_SHARED_ROWS && self.can_share(table) {
                rows += self.read_chunks(table, total - rows, &mut sink)?;
            }
        }
        Ok(())
    }

    /// A chunk must start with a row, which takes one column, or a line for each row.
    fn can_share(&self, table: &Table) -> bool {
        let knows_rows = table.fields.len() == 1 || self.lines.readings.by_lines;
        threads::count() > 1 && !self.is_interactive && knows_rows
    }

    /// Reads up to `most` rows, and returns how many.
    fn read_chunks<Product: Default>(
        &mut self,
        table: &Table,
        most: usize,
        sink: &mut Sink<Product>,
    ) -> Result<usize, ReadError> {
        debug_assert!(self.tokens.is_at_token_end());
        let (level, brackets_separate) = (self.level, self.tokens.brackets_separate);
        let readings = self.lines.readings;
        let cut = if table.breaks == Breaks::EachRow && readings.by_lines {
            last_row_end
        } else {
            last_number_end
        };
        let (mut position, mut offset) =
            (self.tokens.buffer.position(), self.tokens.buffer.offset());
        let (mut rows, mut returned, mut outcome) = (0, Vec::new(), Ok(true));

        let take = |chunk: &mut Chunk<Product>| {
            outcome =
                self.tokens
                    .buffer
                    .split_off(&mut chunk.reader.tokens.buffer, CHUNK_BYTES, cut);
            if matches!(outcome, Ok(true)) {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        let work = |Chunk {
                        reader,
                        columns,
                        product,
                        end,
                    }: &mut Chunk<Product>| {
            reader.level = level;
            reader.lines = Lines::new(readings);
            reader.tokens.brackets_separate = brackets_separate;
            // The chunk follows a token.
            reader.tokens.consume(1, 0);
            columns.resize_with(table.fields.len(), Column::default);
            columns.iter_mut().for_each(Column::clear);
            let is_read = reader.read_rows(table, usize::MAX, false, columns).is_ok();
            let is_whole = is_read && reader.tokens.buffer.unread().is_empty();
            *end = is_whole.then(|| reader.tokens.buffer.position());
            if is_whole {
                (sink.digest)(columns, product);
            }
        };
        let finish = |Chunk {
                          reader,
                          columns,
                          product,
                          end,
                      }: &mut Chunk<Product>| {
            let fits = returned.is_empty() && columns[0].len() <= most - rows;
            let Some((end, lines)) = end
                .zip(self.lines.followed_by(reader.lines))
                .filter(|_| fits)
            else {
                returned.push(std::mem::replace(
                    &mut reader.tokens.buffer,
                    Buffer::empty(),
                ));
                return ControlFlow::Break(());
            };
            self.lines = lines;
            position = position.plus(end);
            offset += reader.tokens.buffer.offset();
            rows += columns[0].len();
            (sink.keep)(columns, product);
            ControlFlow::Continue(())
        };
        pipeline::run(take, work, finish);

        outcome?;
        self.tokens.buffer.resume(position, offset, &returned);
        self.tokens.consume(rows * table.fields.len(), 0);
        Ok(rows)
    }
}

/// The end of the last number that is sure to be complete.
fn last_number_end(text: &[u8]) -> Option<usize> {
    let ends_number =
        |[last, after]: &[u8; 2]| last.is_ascii_digit() && b" \t\r\n,;]".contains(after);
    text.array_windows()
        .rposition(ends_number)
        .map(|last_digit| last_digit + 1)
}

/// The end of the last number before the last line end.
fn last_row_end(text: &[u8]) -> Option<usize> {
    let line_end = memchr::memrchr2(b'\n', b'\r', text)?;
    text[..line_end]
        .iter()
        .rposition(u8::is_ascii_digit)
        .and_then(|last| last_number_end(&text[..last + 2]))
}
