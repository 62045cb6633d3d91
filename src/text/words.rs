//! Numbers to words of eight bytes, and words to text: the steps of the drawing in
//! [`super::print`].

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, u8x64, u16x32, u32x8, u32x16, u64x8};

use crate::machine::simd::has_wide_shuffles;

/// The rows that are printed together.
pub const TILE: usize = 256;
/// A number's last word has seven digits and a separator, and each of its others has eight digits.
const LAST_WORD_BASE: u64 = 10_000_000;
const WORD_BASE: u64 = 100_000_000;
const ASCII_ZEROS: u64 = u64::from_le_bytes(*b"00000000");
/// In the top bit of a word's value, tells that digits stand before it, so that its leading zeros
/// stay.
const FOLLOWS_DIGITS: u32 = 1 << 31;

/// Sets one word for each number, unless some number is too long for that.
#[inline(always)]
pub fn spell_short<S: Simd>(
    simd: S,
    numbers: &[u32],
    origin: u32,
    after: u8,
    words: &mut [u64; TILE],
) -> bool {
    let mut values = [0; TILE];
    let mut largest = 0;
    let mut bits = 0;
    for (value, &number) in values.iter_mut().zip(numbers) {
        *value = if number == u32::MAX {
            0
        } else {
            number + origin
        };
        largest = largest.max(*value);
        bits |= number;
    }
    if u64::from(largest) >= LAST_WORD_BASE {
        return false;
    }
    spell_words(simd, &values, numbers.len(), Some(after), words);
    if bits == u32::MAX {
        let minus_one = u64::from_le_bytes([0, 0, 0, 0, 0, b'-', b'1', after]);
        for (word, &number) in words.iter_mut().zip(numbers) {
            *word = if number == u32::MAX { minus_one } else { *word };
        }
    }
    true
}

/// Tells whether any number is negative, unless some size does not fit.
#[inline(always)]
pub fn split_signs(
    numbers: impl Iterator<Item = i128>,
    sizes: &mut [u64; TILE],
    signs: &mut [u64; TILE],
) -> Option<bool> {
    let mut all_signs = 0;
    let mut excess = 0;
    for ((number, size), sign) in numbers.zip(sizes).zip(signs) {
        *size = number.unsigned_abs() as u64;
        excess |= (number.unsigned_abs() >> u64::BITS) as u64;
        *sign = if number < 0 { u64::from(b'-') << 56 } else { 0 };
        all_signs |= *sign;
    }
    (excess == 0).then_some(all_signs != 0)
}

/// Sets the words of digits, and returns how many there are.
#[inline(always)]
pub fn spell_sizes<S: Simd>(
    simd: S,
    sizes: &mut [u64],
    after: u8,
    words: &mut [[u64; TILE]],
) -> usize {
    let largest = sizes.iter().copied().fold(0, u64::max);
    let width = 1
        + usize::from(largest >= LAST_WORD_BASE)
        + usize::from(largest >= LAST_WORD_BASE * WORD_BASE);
    let mut values = [0; TILE];
    for word in (0..width).rev() {
        let is_last = word + 1 == width;
        match (word, is_last) {
            (0, _) => values
                .iter_mut()
                .zip(&*sizes)
                .for_each(|(value, &size)| *value = size as u32),
            (_, true) => split_off_digits::<LAST_WORD_BASE>(sizes, &mut values),
            (_, false) => split_off_digits::<WORD_BASE>(sizes, &mut values),
        }
        spell_words(
            simd,
            &values,
            sizes.len(),
            is_last.then_some(after),
            &mut words[word],
        );
    }
    width
}

#[inline(always)]
fn split_off_digits<const BASE: u64>(sizes: &mut [u64], values: &mut [u32; TILE]) {
    for (size, value) in sizes.iter_mut().zip(values) {
        *value = (*size % BASE) as u32 | if *size >= BASE { FOLLOWS_DIGITS } else { 0 };
        *size /= BASE;
    }
}

/// The digits of each value, with zero bytes in place of leading zeros. A last word has its
/// separator.
#[inline(always)]
fn spell_words<S: Simd>(
    simd: S,
    values: &[u32; TILE],
    count: usize,
    after: Option<u8>,
    words: &mut [u64; TILE],
) {
    let groups = values.as_chunks().0.iter().zip(words.as_chunks_mut().0);
    for (values, words) in groups.take(count.div_ceil(8)) {
        let (low, high) = u32x8::load_array_ref(simd, values).widen();
        let values = low.combine(high);
        let mut text = eight_digits(values & u64::from(!FOLLOWS_DIGITS));
        let mut always_kept = values >> FOLLOWS_DIGITS.ilog2();
        if let Some(after) = after {
            text = text >> 8u32 | u64::from(after) << 56;
            always_kept |= 1 << 48;
        }
        // Negation flips the bits above the lowest one, which is in the first digit to keep.
        let digits = (text ^ ASCII_ZEROS) | always_kept;
        let is_kept = (digits | (!digits + 1)).bitcast::<u8x64<S>>().simd_ne(0);
        let kept = is_kept.select(text.bitcast::<u8x64<S>>(), u8x64::splat(simd, 0));
        kept.bitcast::<u64x8<S>>().store_array(words);
    }
}

/// Each number below 10^8 as eight ASCII digits.
///
/// ```text
/// 12345678  ->  1234 | 5678  ->  12 | 34 | 56 | 78  ->  1 | 2 | 3 | 4 | 5 | 6 | 7 | 8
/// ```
#[inline(always)]
fn eight_digits<S: Simd>(numbers: u64x8<S>) -> u64x8<S> {
    // In their ranges, these products and shifts divide by 10,000, by 100 and by 10.
    let upper = (numbers * 109_951_163) >> 40u32;
    let fours: u32x16<S> = (upper | (numbers - upper * 10_000) << 32u32).bitcast();
    let upper: u32x16<S> = fours
        .bitcast::<i16x32<S>>()
        .pairwise_dot_product(5243)
        .bitcast::<u32x16<S>>()
        >> 19u32;
    let pairs: u16x32<S> = ((fours << 16u32) - upper * ((100 << 16) - 1)).bitcast();
    let upper = (pairs * 103) >> 10u32;
    ((pairs << 8u32) - upper * ((10 << 8) - 1)).bitcast::<u64x8<S>>() | ASCII_ZEROS
}

#[inline(always)]
pub fn interleave<'a>(words: &[[u64; TILE]], rows: usize, room: &'a mut Vec<u64>) -> &'a [u64] {
    room.resize(rows * words.len(), 0);
    for (index, column) in words.iter().enumerate() {
        for (row, &word) in room.chunks_exact_mut(words.len()).zip(column) {
            row[index] = word;
        }
    }
    room
}

/// Writes the bytes of the words that are not zero, and returns how many. In a word, those come
/// last.
#[inline(always)]
pub fn pack<S: Simd>(simd: S, mut words: &[u64], text: &mut [u8]) -> usize {
    let mut length = 0;
    if has_wide_shuffles::<S>() {
        let groups;
        (groups, words) = words.as_chunks();
        for group in groups {
            let bytes: u8x64<S> = u64x8::load_array_ref(simd, group).bitcast();
            let is_kept = bytes.simd_ne(0);
            bytes
                .compress(is_kept)
                .store_array(text[length..].first_chunk_mut().expect("the text has room"));
            length += is_kept.to_bitmask().count_ones() as usize;
        }
    }
    for &word in words {
        let skipped = word.trailing_zeros() / 8;
        text[length..][..8].copy_from_slice(&word.wrapping_shr(8 * skipped).to_le_bytes());
        length += 8 - skipped as usize;
    }
    length
}
