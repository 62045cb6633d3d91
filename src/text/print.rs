//! Rows of numbers to bytes, a tile at a time.
//!
//! ```text
//! rows       12, 305        7, 40000000000
//! words      .....12␣ ........ ....305⏎    ......7␣ ....4000 0000000⏎     a dot is a zero byte
//! text       12␣305⏎7␣40000000000⏎                                        all other bytes, packed
//! ```

use std::fmt::Display;
use std::io::Write;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::words::{TILE, interleave, pack, spell_short, spell_sizes, split_signs};
use crate::machine::simd;

/// A column of numbers to print.
#[derive(Clone, Copy)]
pub enum Printed<'a> {
    /// Each number plus `origin`, except that `u32::MAX` is printed as -1.
    OrNone {
        numbers: &'a [u32],
        origin: u32,
    },
    /// Each number plus `origin`, modulo 2^32.
    Narrow {
        numbers: &'a [u32],
        origin: u32,
    },
    Wide(&'a [u64]),
    Signed(&'a [i64]),
    Sums(&'a [i128]),
}

impl Printed<'_> {
    fn len(self) -> usize {
        match self {
            Self::OrNone { numbers, .. } | Self::Narrow { numbers, .. } => numbers.len(),
            Self::Wide(numbers) => numbers.len(),
            Self::Signed(numbers) => numbers.len(),
            Self::Sums(numbers) => numbers.len(),
        }
    }

    #[inline(always)]
    fn get(self, row: usize) -> i128 {
        match self {
            Self::OrNone { numbers, .. } if numbers[row] == u32::MAX => -1,
            Self::OrNone { numbers, origin } | Self::Narrow { numbers, origin } => {
                numbers[row].wrapping_add(origin).into()
            }
            Self::Wide(numbers) => numbers[row].into(),
            Self::Signed(numbers) => numbers[row].into(),
            Self::Sums(numbers) => numbers[row],
        }
    }
}

/// A text that grows at its end, and can be reused.
#[derive(Default)]
pub struct Text {
    /// Longer than the text, so that a store may reach past its end.
    bytes: Vec<u8>,
    length: usize,
    /// A tile's words: for each word of a row, one for every row.
    words: Vec<[u64; TILE]>,
    /// The same words, row by row.
    interleaved: Vec<u64>,
}

impl Text {
    pub fn clear(&mut self) {
        self.length = 0;
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.length]
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        self.bytes.truncate(self.length);
        self.bytes
    }

    #[inline]
    pub fn push(&mut self, bytes: &[u8]) {
        self.room(bytes.len()).copy_from_slice(bytes);
        self.length += bytes.len();
    }

    /// Appends one number and a byte after it.
    #[inline]
    pub fn push_number(&mut self, number: u64, after: u8) {
        self.push(
            number
                .format_into(&mut std::fmt::NumBuffer::new())
                .as_bytes(),
        );
        self.push(&[after]);
    }

    #[inline]
    pub fn push_display(&mut self, value: impl Display) {
        write!(self, "{value}").expect("writing to memory cannot fail");
    }

    pub fn replace(&mut self, separator: u8, other: u8) {
        for byte in &mut self.bytes[..self.length] {
            *byte = if *byte == separator { other } else { *byte };
        }
    }

    /// Turns the last separator into another.
    pub fn end_with(&mut self, separator: u8) {
        if let Some(last) = self.bytes[..self.length].last_mut() {
            *last = separator;
        }
    }

    /// Appends rows with spaces between their numbers, and `separator` after each.
    pub fn push_rows(&mut self, columns: &[Printed], separator: u8) {
        self.push_lines(columns, separator, &[]);
    }

    /// [`Self::push_rows`], but with a line feed after each of the `last_rows`, which are in order.
    pub fn push_lines(&mut self, columns: &[Printed], separator: u8, last_rows: &[usize]) {
        self.push_at_level(simd::level(), columns, separator, last_rows);
    }

    fn push_at_level(
        &mut self,
        level: Level,
        columns: &[Printed],
        separator: u8,
        mut last_rows: &[usize],
    ) {
        let rows = columns.first().map_or(0, |column| column.len());
        for first in (0..rows).step_by(TILE) {
            let tile = RowTile {
                columns,
                first,
                count: TILE.min(rows - first),
                separator,
            };
            let ending = last_rows.partition_point(|&row| row < first + TILE);
            let line_ends = last_rows
                .split_off(..ending)
                .expect("the point is in the slice");
            if !dispatch!(level, simd => self.push_tile(simd, tile, line_ends)) {
                self.push_one_by_one(tile, line_ends);
            }
        }
    }

    #[inline]
    fn room(&mut self, bytes: usize) -> &mut [u8] {
        let end = self.length + bytes;
        if self.bytes.len() < end {
            self.bytes
                .resize(end.max(self.bytes.len() + self.bytes.len() / 4), 0);
        }
        &mut self.bytes[self.length..end]
    }

    /// Returns `false`, and appends nothing, if some number's size does not fit 64 bits.
    #[inline(always)]
    fn push_tile<S: Simd>(&mut self, simd: S, tile: RowTile, line_ends: &[usize]) -> bool {
        let mut width = 0;
        for (index, &column) in tile.columns.iter().enumerate() {
            let after = if index + 1 == tile.columns.len() {
                tile.separator
            } else {
                b' '
            };
            if self.words.len() < width + MOST_WORDS {
                self.words.resize(width + MOST_WORDS, [0; TILE]);
            }
            let Some(words) = tile.spell(simd, column, after, &mut self.words[width..]) else {
                return false;
            };
            width += words;
        }
        for row in line_ends {
            let word = &mut self.words[width - 1][row - tile.first];
            *word = *word << 8 >> 8 | u64::from(b'\n') << 56;
        }
        let count = width * tile.count;
        self.room(8 * count + size_of::<u8x64<S>>());
        let words = match width {
            1 => &self.words[0][..count],
            _ => interleave(&self.words[..width], tile.count, &mut self.interleaved),
        };
        self.length += pack(simd, words, &mut self.bytes[self.length..]);
        true
    }

    fn push_one_by_one(&mut self, tile: RowTile, line_ends: &[usize]) {
        for row in tile.first..tile.first + tile.count {
            for column in tile.columns {
                self.push(
                    column
                        .get(row)
                        .format_into(&mut std::fmt::NumBuffer::new())
                        .as_bytes(),
                );
                self.push(b" ");
            }
            self.end_with(if line_ends.binary_search(&row).is_ok() {
                b'\n'
            } else {
                tile.separator
            });
        }
    }
}

impl Write for Text {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.push(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// A sign, and three words of digits.
const MOST_WORDS: usize = 4;

#[derive(Clone, Copy)]
struct RowTile<'a> {
    columns: &'a [Printed<'a>],
    first: usize,
    count: usize,
    separator: u8,
}

impl RowTile<'_> {
    /// Sets as many words as the column's longest number needs, and returns how many.
    #[inline(always)]
    fn spell<S: Simd>(
        self,
        simd: S,
        column: Printed,
        after: u8,
        words: &mut [[u64; TILE]],
    ) -> Option<usize> {
        let rows = self.first..self.first + self.count;
        if let Printed::OrNone { numbers, origin } = column
            && spell_short(simd, &numbers[rows.clone()], origin, after, &mut words[0])
        {
            return Some(1);
        }
        let mut sizes = [0; TILE];
        let signs = &mut words[0];
        // Each kind of column gets a loop of its own.
        let has_signs = match column {
            Printed::OrNone { .. } => {
                split_signs(rows.map(|row| column.get(row)), &mut sizes, signs)
            }
            Printed::Narrow { numbers, origin } => split_signs(
                numbers[rows]
                    .iter()
                    .map(|number| number.wrapping_add(origin).into()),
                &mut sizes,
                signs,
            ),
            Printed::Wide(numbers) => split_signs(
                numbers[rows].iter().map(|&number| number.into()),
                &mut sizes,
                signs,
            ),
            Printed::Signed(numbers) => split_signs(
                numbers[rows].iter().map(|&number| number.into()),
                &mut sizes,
                signs,
            ),
            Printed::Sums(numbers) => split_signs(numbers[rows].iter().copied(), &mut sizes, signs),
        }?;
        let sign_words = usize::from(has_signs);
        Some(
            sign_words
                + spell_sizes(
                    simd,
                    &mut sizes[..self.count],
                    after,
                    &mut words[sign_words..],
                ),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each bound has whole tiles on either side, so that every width of a column comes up.
    fn around_powers_of_ten(most_digits: u32) -> impl Iterator<Item = i128> + Clone {
        (0..=most_digits).flat_map(|digits| 10i128.pow(digits) - 300..10i128.pow(digits) + 300)
    }

    #[test]
    fn rows_of_every_kind_and_length_print_as_std_does_at_every_level() {
        let sums: Vec<i128> = around_powers_of_ten(21)
            .flat_map(|sum| [sum, -sum * (sum % 2)])
            .chain([i128::MIN])
            .collect();
        let wide: Vec<u64> = sums.iter().map(|&sum| sum.unsigned_abs() as u64).collect();
        let signed: Vec<i64> = sums.iter().map(|&sum| sum as i64).collect();
        let narrow: Vec<u32> = wide.iter().map(|&number| number as u32).collect();
        let or_none: Vec<u32> = narrow
            .iter()
            .map(|&number| {
                if number % 700 == 3 {
                    u32::MAX
                } else {
                    number >> 1
                }
            })
            .collect();
        let columns = [
            Printed::OrNone {
                numbers: &or_none,
                origin: 1,
            },
            Printed::Narrow {
                numbers: &narrow,
                origin: 0,
            },
            Printed::Wide(&wide),
            Printed::Signed(&signed),
            Printed::Sums(&sums),
        ];
        let expected_row = |row: usize| {
            let city = if or_none[row] == u32::MAX {
                -1
            } else {
                i64::from(or_none[row]) + 1
            };
            [
                city.to_string(),
                narrow[row].to_string(),
                wide[row].to_string(),
                signed[row].to_string(),
                sums[row].to_string(),
            ]
        };
        let last_rows: Vec<usize> = (0..sums.len()).step_by(85).collect();
        for chosen in [0..1, 1..2, 2..3, 3..4, 4..5, 0..5] {
            let line = |row: usize| {
                expected_row(row)[chosen.clone()].join(" ")
                    + if row.is_multiple_of(85) { "\n" } else { "," }
            };
            let expected: String = (0..sums.len()).map(line).collect();
            for (name, level) in simd::levels() {
                let mut text = Text::default();
                text.push_at_level(level, &columns[chosen.clone()], b',', &last_rows);
                assert!(text.as_bytes() == expected.as_bytes(), "{name}, {chosen:?}");
            }
        }
    }
}
