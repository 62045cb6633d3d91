//! Stretches of clean text: batch after batch from [`Blocks`], checked against their fields.

use fearless_simd::{Level, Simd, dispatch};

use super::blocks::Blocks;
use super::buffer::{MARGIN, Unread};
use super::{Field, Numbers};
use crate::machine::threads;

/// Less text than this is not worth handing to another thread.
const SHARED_BYTES: usize = 48 << 10;

/// The first half reads on this far, so that its last whole block reaches the second half.
const OVERLAP: usize = 64;

/// A table that is being read.
#[derive(Clone, Copy)]
pub struct Table<const COLUMNS: usize> {
    pub level: Level,
    pub fields: [Field; COLUMNS],
    /// How many numbers it has in all.
    pub total: usize,
    /// Whether a line end stops the stretch.
    pub within_line: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Stretch {
    pub tokens: usize,
    pub bytes: usize,
    /// The number of tokens in the batch after the stretch, if one of them is too long or out of range.
    pub refused: usize,
}

impl<const COLUMNS: usize> Table<COLUMNS> {
    /// Adds numbers for as long as the text, which starts at a token's end, is clean and in range.
    pub fn read(&self, blocks: &mut Blocks, text: Unread, numbers: &mut Numbers) -> Stretch {
        dispatch!(self.level, simd => self.read_batches(simd, blocks, text, numbers))
    }

    /// The same on two threads, for one column of 32-bit numbers. `spare` is scratch space.
    pub fn read_in_halves(
        &self,
        [near, far]: &mut [Blocks; 2],
        text: Unread,
        numbers: &mut Numbers,
        spare: &mut Numbers,
    ) -> Stretch {
        let bytes = &text.padded[MARGIN..][..text.length];
        let ends_token = |&at: &usize| bytes[at - 1].is_ascii_digit() && !bytes[at].is_ascii_digit();
        let middle =
            (bytes.len() >= SHARED_BYTES).then(|| (bytes.len() / 2..).take(OVERLAP).find(ends_token));
        let Some(middle) = middle.flatten() else { return self.read(near, text, numbers) };

        *spare = std::mem::take(spare).emptied_like(numbers);
        let (first, second) = threads::join(
            || self.read(near, Unread { length: middle + OVERLAP, ..text }, numbers),
            || self.read(far, text.skip(middle), spare),
        );
        // The second half counts only if the first got that far, and the table has room for it.
        let Some(twice) = bytes.get(middle..first.bytes) else { return first };
        let twice = twice.split(|byte| !byte.is_ascii_digit()).filter(|token| !token.is_empty()).count();
        match second.tokens.checked_sub(twice) {
            Some(more) if numbers.len() + more <= self.total => {
                numbers.append_narrow(spare, twice);
                Stretch { tokens: first.tokens + more, bytes: middle + second.bytes, refused: second.refused }
            }
            _ => first,
        }
    }

    #[inline(always)]
    fn read_batches<S: Simd>(
        &self,
        simd: S,
        blocks: &mut Blocks,
        text: Unread,
        numbers: &mut Numbers,
    ) -> Stretch {
        let mut stretch = Stretch::default();
        loop {
            let batch =
                blocks.read(simd, text.skip(stretch.bytes), self.total - numbers.len(), self.within_line);
            match batch.values {
                Some((values @ [_, ..], bits)) if self.all_in_range(values, bits, numbers.len()) => {
                    numbers.extend(values, bits);
                    (stretch.tokens, stretch.bytes) =
                        (stretch.tokens + batch.tokens, stretch.bytes + batch.bytes);
                }
                _ => return Stretch { refused: batch.tokens, ..stretch },
            }
        }
    }

    /// Checks values that start at number `first` of the table. `bits` is their bitwise or.
    #[inline(always)]
    fn all_in_range(&self, values: &[u64], bits: u64, first: usize) -> bool {
        let mut all = true;
        for skip in 0..COLUMNS.min(values.len()) {
            let Field { least, most, .. } = self.fields[(first + skip) % COLUMNS];
            let most = most.unwrap_or(u64::MAX);
            if least > 0 || bits > most {
                let (rows, rest) = values[skip..].as_chunks::<COLUMNS>();
                let column = rows.iter().map(|row| &row[0]).chain(rest.first());
                all &=
                    column.fold(0, |largest, value| value.wrapping_sub(least).max(largest)) <= most - least;
            }
        }
        all
    }
}
