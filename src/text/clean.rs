//! Stretches of clean text: batch after batch from [`Blocks`], checked against their table.

use fearless_simd::{Level, dispatch};

use super::bare::Borders;
use super::blocks::{BATCH, Blocks, TokenRows};
use super::field::{ROOT, Stored};
use super::lines::{Gap, Lines};
use super::tokens::{Tokens, extend_gap};
use super::{Column, Field, Table};

/// Room for a batch of up to three columns.
type Split = [[u32; BATCH]; 3];

/// Adds rows, up to `most` in all, for as long as the general path would take them without an
/// event.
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
    let split: &mut Split = &mut [[0; BATCH]; 3];
    dispatch!(level, simd => loop {
        let width = columns.len();
        let wanted = (most - columns[0].len()).saturating_mul(width);
        let Some(mut batch) = blocks.read(simd, tokens.buffer.window(), wanted, width, tokens.brackets_separate) else { return };
        let first_row = columns[0].len();
        fill_odd_values(&mut batch, table.fields);
        // A width that the compiler knows lets it unroll the loops, and pick columns out of
        // vectors.
        let lines_after = match width {
            1 => take::<1>(&batch, table, *lines, split, columns),
            2 => take::<2>(&batch, table, *lines, split, columns),
            3 => take::<3>(&batch, table, *lines, split, columns),
            _ => pass_gaps(&batch, table, width, *lines).filter(|_| store(&batch, width, table.fields, columns)),
        };
        let Some(lines_after) = lines_after else { return };
        if !store_exceptions(&batch, table.fields, first_row, columns) {
            return columns.iter_mut().for_each(|column| column.truncate(first_row));
        }
        *lines = lines_after;
        let (count, bytes) = (batch.values.len(), batch.bytes());
        tokens.consume(count, bytes);
    });
}

/// Gives each odd token a value that is in range, until its own takes that place.
#[inline(always)]
fn fill_odd_values(batch: &mut TokenRows, fields: &[Field]) {
    if batch.exceptions.odd.is_empty() {
        return;
    }
    let values = &mut *batch.values;
    batch.exceptions.odd.all(values.len(), |token| {
        let field = &fields[place_of(token, fields.len()).1];
        values[token] = field.least.clamp(0, u32::MAX.into()) as u64;
        true
    });
    batch.bits = values.iter().fold(0, |bits, value| bits | value);
}

/// Replaces the cells of the exceptions, and tells whether all are valid.
#[inline(always)]
fn store_exceptions(
    batch: &TokenRows,
    fields: &[Field],
    first_row: usize,
    columns: &mut [Column],
) -> bool {
    let tokens = batch.values.len();
    let are_negatives_valid = batch.exceptions.negative.all(tokens, |token| {
        let (row, column) = place_of(token, fields.len());
        // A size of 0 could be the stand-in of an odd token, or a zero that may have no sign.
        let cell = fields[column]
            .cell_for(-i128::from(batch.values[token]))
            .filter(|_| batch.values[token] > 0);
        cell.map(|cell| columns[column].set(first_row + row, cell))
            .is_some()
    });
    are_negatives_valid
        && batch.exceptions.odd.all(tokens, |token| {
            let (row, column) = place_of(token, fields.len());
            match fields[column].read(batch.token(token)) {
                Ok(Stored::Cell(cell)) => columns[column].set(first_row + row, cell),
                Ok(Stored::Large(number)) => columns[column].set_large(first_row + row, number),
                Err(_) => return false,
            }
            true
        })
}

/// The row and the column of a token. The common widths need no division.
#[inline(always)]
fn place_of(token: usize, width: usize) -> (usize, usize) {
    let row = match width {
        1 => token,
        2 => token / 2,
        _ => token / width,
    };
    (row, token - row * width)
}

/// Adds the batch's rows, and returns the state of the lines after it, unless something is amiss.
#[inline(always)]
fn take<const WIDTH: usize>(
    batch: &TokenRows,
    table: &Table,
    before: Lines,
    split: &mut Split,
    columns: &mut [Column],
) -> Option<Lines> {
    let after = pass_gaps(batch, table, WIDTH, before)?;
    let is_stored = match batch.bits <= u32::MAX.into() {
        true => store_narrow::<WIDTH>(batch, table.fields, split, columns),
        false => store(batch, WIDTH, table.fields, columns),
    };
    is_stored.then_some(after)
}

/// The state of the lines after the batch, unless there is an event in it.
#[inline(always)]
fn pass_gaps(batch: &TokenRows, table: &Table, width: usize, before: Lines) -> Option<Lines> {
    // Passing the same gaps again changes nothing.
    let are_alike = !table.is_open() && has_equal_rows(batch, width)
        || batch.repeats_first_gaps(width) && !has_signed_comma(batch, width);
    let rows = if are_alike {
        1
    } else {
        batch.values.len() / width
    };
    let mut lines = before;
    for row in 0..rows {
        for column in 0..width {
            let separators = batch.gap_before(row * width + column);
            lines.pass(
                gap_of(separators, batch.token(row * width + column)),
                table.wanted_before(column),
            );
            if !lines.is_uneventful_since(&before) || hides_cell(table, separators) {
                return None;
            }
        }
    }
    Some(lines)
}

/// A comma before a sign is no bare one, so such a first row says too little about the others.
#[inline(always)]
fn has_signed_comma(batch: &TokenRows, width: usize) -> bool {
    (0..width)
        .any(|token| batch.gap_before(token) == b"," && !batch.token(token)[0].is_ascii_digit())
}

/// A quick test that all rows have the same gaps: only blanks, with no line end, one before each
/// row, or one before each number.
#[inline(always)]
fn has_equal_rows(batch: &TokenRows, width: usize) -> bool {
    let numbers = batch.values.len();
    !batch.has_punctuation
        && (batch.line_breaks == 0
            || batch.line_breaks * width == numbers && batch.breaks_directly_before_every(width)
            || batch.line_breaks == numbers && batch.breaks_directly_before_every(1))
}

#[inline(always)]
fn gap_of(separators: &[u8], token: &[u8]) -> Gap {
    let first = extend_gap(None, separators[0].into());
    separators[1..]
        .iter()
        .fold(first, |gap, &byte| extend_gap(Some(gap), byte.into()))
        .before(token[0].into())
}

#[inline(always)]
fn hides_cell(table: &Table, separators: &[u8]) -> bool {
    if !table.is_open() {
        return false;
    }
    let mut borders = Borders::default();
    separators.iter().for_each(|&byte| borders.add(byte.into()));
    table.empty_cell(borders).is_some()
}

/// Adds the rows to the columns if every value is in range.
#[inline(always)]
fn store(batch: &TokenRows, width: usize, fields: &[Field], columns: &mut [Column]) -> bool {
    let values = |column: usize| batch.values.chunks_exact(width).map(move |row| row[column]);
    for (index, field) in fields[..width].iter().enumerate() {
        let Some((least, most)) = unsigned_range(field) else {
            return false;
        };
        if (least > 0 || batch.bits > most)
            && values(index).any(|value| value < least || value > most)
        {
            return false;
        }
    }
    for (index, field) in fields[..width].iter().enumerate() {
        let bound = unsigned_range(field).map_or(batch.bits, |(_, most)| most.min(batch.bits));
        columns[index].extend(
            values(index).map(|value| {
                value
                    .checked_sub(field.origin.into())
                    .unwrap_or(ROOT.into())
            }),
            bound,
        );
    }
    true
}

/// [`store`] for values of 32 bits. It splits all columns in one pass, which compiles to shuffles.
#[inline(always)]
fn store_narrow<const WIDTH: usize>(
    batch: &TokenRows,
    fields: &[Field],
    split: &mut Split,
    columns: &mut [Column],
) -> bool {
    let rows = batch.values.as_chunks::<WIDTH>().0;
    for (index, row) in rows.iter().enumerate().take(BATCH) {
        for column in 0..WIDTH {
            split[column][index] = row[column] as u32;
        }
    }
    for (values, field) in split[..WIDTH].iter().zip(fields) {
        let Some((least, most)) = unsigned_range(field) else {
            return false;
        };
        if least > 0 || batch.bits > most {
            let range = |(low, high): (u32, u32), &value: &u32| (low.min(value), high.max(value));
            let (low, high) = values[..rows.len()].iter().fold((u32::MAX, 0), range);
            if u64::from(low) < least || u64::from(high) > most {
                return false;
            }
        }
    }
    for ((values, field), column) in split[..WIDTH].iter().zip(fields).zip(columns) {
        let origin = field.origin;
        column.extend(
            values[..rows.len()]
                .iter()
                .map(|&value| value.wrapping_sub(origin).into()),
            0,
        );
    }
    true
}

/// The part of a field's range that digits alone can spell in 64 bits.
#[inline(always)]
fn unsigned_range(field: &Field) -> Option<(u64, u64)> {
    let most = field.most.map_or(Ok(u64::MAX), u64::try_from).ok()?;
    // Less the origin, a mark of 0 wraps to that of a root.
    let least = if field.root_mark == Some(0) {
        0
    } else {
        field.least.max(0) as u64
    };
    Some((least, most)).filter(|(least, most)| least <= most)
}
