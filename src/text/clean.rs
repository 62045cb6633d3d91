//! Stretches of clean text: batch after batch from [`Blocks`], checked against their table.

use fearless_simd::{Level, dispatch};

use super::blocks::{Batch, Blocks};
use super::lines::{Gap, Lines};
use super::tokens::{Tokens, extend_gap};
use super::{Column, Field, Table};

/// Adds rows, up to `most` in all, for as long as the general path would take them without an event.
pub fn read_rows(
    level: Level,
    blocks: &mut Blocks,
    tokens: &mut Tokens,
    lines: &mut Lines,
    table: &Table,
    most: usize,
    columns: &mut [Column],
) {
    debug_assert!(tokens.is_at_token_end());
    let width = columns.len();
    dispatch!(level, simd => loop {
        let wanted = (most - columns[0].len()).saturating_mul(width);
        let Some(batch) = blocks.read(simd, tokens.buffer.window(), wanted, width) else { return };
        let Some(lines_after) = pass_gaps(&batch, table, *lines) else { return };
        // A width that the compiler knows lets it pick columns out of vectors.
        let is_stored = match width {
            1 => store(batch.values.as_chunks::<1>().0.iter(), batch.bits, table.fields, columns),
            2 => store(batch.values.as_chunks::<2>().0.iter(), batch.bits, table.fields, columns),
            3 => store(batch.values.as_chunks::<3>().0.iter(), batch.bits, table.fields, columns),
            _ => store(batch.values.chunks_exact(width), batch.bits, table.fields, columns),
        };
        if !is_stored {
            return;
        }
        *lines = lines_after;
        let (count, bytes) = (batch.values.len(), batch.bytes());
        tokens.consume(count, bytes);
    });
}

/// The state of the lines after the batch, unless there is an event in it.
#[inline(always)]
fn pass_gaps(batch: &Batch, table: &Table, before: Lines) -> Option<Lines> {
    let width = table.fields.len();
    // Passing the same gaps again changes nothing.
    let rows = if has_equal_rows(batch, width) { 1 } else { batch.values.len() / width };
    let mut lines = before;
    for row in 0..rows {
        for column in 0..width {
            lines.pass(gap_of(batch.text_after(row * width + column)), table.wanted_before(column));
            if !lines.is_uneventful_since(&before) {
                return None;
            }
        }
    }
    Some(lines)
}

/// A quick test that all rows have the same gaps: only blanks, with no line end, one before each row, or
/// one before each number.
#[inline(always)]
fn has_equal_rows(batch: &Batch, width: usize) -> bool {
    let numbers = batch.values.len();
    !batch.has_punctuation
        && (batch.line_breaks == 0
            || batch.line_breaks * width == numbers && batch.breaks_directly_before_every(width)
            || batch.line_breaks == numbers && batch.breaks_directly_before_every(1))
}

/// The gap at the start of a clean text.
#[inline(always)]
fn gap_of(text: &[u8]) -> Gap {
    let rest = text[1..].iter().take_while(|byte| !byte.is_ascii_digit());
    rest.fold(extend_gap(None, text[0].into()), |gap, &byte| extend_gap(Some(gap), byte.into()))
}

/// Adds the rows to the columns if every value is in range. `bits` is the bitwise or of the values.
#[inline(always)]
fn store<'a, Row: AsRef<[u64]> + ?Sized + 'a>(
    rows: impl Iterator<Item = &'a Row> + Clone,
    bits: u64,
    fields: &[Field],
    columns: &mut [Column],
) -> bool {
    let Some(width) = rows.clone().next().map(|row| row.as_ref().len()) else { return false };
    let values = |column: usize| rows.clone().map(move |row| row.as_ref()[column]);
    for (column, field) in fields[..width].iter().enumerate() {
        let Some((least, most)) = unsigned_range(field) else { return false };
        if least > 0 || bits > most {
            let farthest = values(column).fold(0, |farthest, value| value.wrapping_sub(least).max(farthest));
            if farthest > most - least {
                return false;
            }
        }
    }
    for (column, field) in fields[..width].iter().enumerate() {
        let bound = unsigned_range(field).map_or(bits, |(_, most)| most.min(bits));
        let origin = u64::from(field.origin);
        columns[column].extend(values(column).map(|value| value - origin), bound);
    }
    true
}

/// The part of a field's range that digits alone can spell in 64 bits.
#[inline(always)]
fn unsigned_range(field: &Field) -> Option<(u64, u64)> {
    let most = field.most.map_or(Ok(u64::MAX), u64::try_from).ok()?;
    Some((field.least.max(0) as u64, most)).filter(|(least, most)| least <= most)
}
