//! Numbers to bytes.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i16x32, u8x64, u16x32, u32x8, u32x16, u64x8};

use crate::machine::simd::{self, has_wide_shuffles};

/// Stands for a missing city or count, and is printed as -1.
pub const NONE: u32 = u32::MAX;

const EIGHT_DIGITS: u32 = 100_000_000;
const ASCII_ZEROS: u64 = u64::from_le_bytes(*b"00000000");
const TILE: usize = 256;

/// A store may reach this far before the text.
const SLACK: usize = 64;

/// A reusable buffer for printed numbers.
#[derive(Default)]
pub struct Text {
    bytes: Vec<u8>,
    start: usize,
}

impl Text {
    /// Empties the text, to be appended to.
    pub fn restart(&mut self) -> &mut Vec<u8> {
        self.start = 0;
        self.bytes.clear();
        &mut self.bytes
    }

    /// Makes the text each number plus `origin`, with `separator` after each. They are below 2^31, or [`NONE`].
    pub fn print_small(&mut self, numbers: &[u32], origin: u32, separator: u8) {
        let room = SLACK + numbers.len() * "2147483647 ".len();
        if self.bytes.len() < room {
            self.bytes = vec![0; room];
        }
        self.start = dispatch!(simd::level(), simd => print_backward(simd, &mut self.bytes, numbers, origin, separator));
    }

    /// Turns the last separator into a line feed.
    pub fn end_line(&mut self) {
        if let Some(last) = self.bytes[self.start..].last_mut() {
            *last = b'\n';
        }
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[self.start..]
    }
}

/// Fills `text` from its end, so that each number overwrites the leading zeros of the next, and returns
/// where the first begins.
///
/// ```text
/// numbers 12, 305      the second is stored first     ...00000305␣
///                      and then the first             00000012␣305␣
/// ```
#[inline(always)]
fn print_backward<S: Simd>(simd: S, text: &mut [u8], values: &[u32], origin: u32, separator: u8) -> usize {
    // -1 is printed as 11, with its first digit then turned into the sign.
    const NONE_DIGITS: u32 = 11;
    const NONE_WORD: u64 = u64::from_le_bytes(*b"000000-1");

    let mut start = text.len();
    let (mut numbers, mut words, mut lengths) = ([0; TILE], [0; TILE], [0; TILE]);
    for tile in values.rchunks(TILE) {
        let (mut largest, mut bits) = (0, 0);
        for (number, &value) in numbers.iter_mut().zip(tile) {
            *number = if value == NONE { NONE_DIGITS } else { value + origin };
            largest = largest.max(*number);
            bits |= value;
        }
        let groups = numbers[..tile.len().next_multiple_of(8)].as_chunks().0;
        for (words, numbers) in words.as_chunks_mut().0.iter_mut().zip(groups) {
            eight_digits(u32x8::load_array_ref(simd, numbers)).store_array(words);
        }
        if bits == NONE {
            for (word, &value) in words.iter_mut().zip(tile) {
                *word = if value == NONE { NONE_WORD } else { *word };
            }
        }
        if has_wide_shuffles::<S>()
            && largest < EIGHT_DIGITS / 10
            && let (groups, []) = words[..tile.len()].as_chunks()
        {
            for group in groups.iter().rev() {
                start = compress_backward(&mut text[..start], u64x8::load_array_ref(simd, group), separator);
            }
            continue;
        }
        for (length, &number) in lengths.iter_mut().zip(&numbers[..tile.len()]) {
            *length = 2 + (1..8).map(|digits| u32::from(number as i32 >= 10i32.pow(digits))).sum::<u32>();
        }
        for index in (0..tile.len()).rev() {
            let place = &mut text[..start];
            let Some([digits @ .., after]) = place.last_chunk_mut::<9>() else {
                unreachable!("the text has room")
            };
            (*digits, *after) = (u64::to_le_bytes(words[index]), separator);
            start -= lengths[index] as usize;
            if largest >= EIGHT_DIGITS && numbers[index] >= EIGHT_DIGITS {
                start = overwrite_long(&mut text[..start + 8], numbers[index]);
            }
        }
    }
    start
}

/// Writes a number of more than eight digits at the end of `text`, and returns where it begins.
fn overwrite_long(text: &mut [u8], number: u32) -> usize {
    let mut digits = itoa::Buffer::new();
    let digits = digits.format(number).as_bytes();
    let start = text.len() - digits.len();
    text[start..].copy_from_slice(digits);
    start
}

/// Writes eight numbers of at most seven digits at the end of `text`, and returns where they begin.
///
/// ```text
/// words     00000012  00000305     each loses its first zero, and gains the separator
/// kept      .....###  ....####     from the first digit that is not 0, or else the last
/// packed    12␣305␣
/// ```
#[inline(always)]
fn compress_backward<S: Simd>(text: &mut [u8], words: u64x8<S>, separator: u8) -> usize {
    let words = words >> 8u32 | u64::from(separator) << 56;
    // Negation flips the bits above the lowest one, which is in the first digit to keep.
    let digits = (words ^ ASCII_ZEROS) | 1 << 48;
    let kept = (digits | (!digits + 1)).bitcast::<u8x64<S>>().reverse().simd_ne(0);
    let packed = words.bitcast::<u8x64<S>>().reverse().compress(kept).reverse();
    packed.store_array(text.last_chunk_mut().expect("the text has room"));
    text.len() - kept.to_bitmask().count_ones() as usize
}

/// Each number below 10^8 as eight ASCII digits.
///
/// ```text
/// 12345678  ->  1234 | 5678  ->  12 | 34 | 56 | 78  ->  1 | 2 | 3 | 4 | 5 | 6 | 7 | 8
/// ```
#[inline(always)]
fn eight_digits<S: Simd>(numbers: u32x8<S>) -> u64x8<S> {
    // In their ranges, these products and shifts divide by 10,000, by 100 and by 10.
    let (low, high) = numbers.widen();
    let numbers = low.combine(high);
    let upper = (numbers * 109_951_163) >> 40u32;
    let fours: u32x16<S> = (upper | (numbers - upper * 10_000) << 32u32).bitcast();
    let upper: u32x16<S> =
        fours.bitcast::<i16x32<S>>().pairwise_dot_product(5243).bitcast::<u32x16<S>>() >> 19u32;
    let pairs: u16x32<S> = ((fours << 16u32) - upper * ((100 << 16) - 1)).bitcast();
    let upper = (pairs * 103) >> 10u32;
    ((pairs << 8u32) - upper * ((10 << 8) - 1)).bitcast::<u64x8<S>>() | ASCII_ZEROS
}

/// Appends one number and a byte after it.
#[inline]
pub fn push_number(text: &mut Vec<u8>, number: impl itoa::Integer, after: u8) {
    text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    text.push(after);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_of_every_length_print_as_std_does_at_every_level() {
        let edges =
            (0..10).flat_map(|digits| [10u32.pow(digits) - 1, 10u32.pow(digits)]).chain([i32::MAX as u32]);
        let spread =
            (0..31).flat_map(|shift| (0..999u32).map(move |i| i.wrapping_mul(2_654_435_761) >> 1 >> shift));
        let runs = (3..10).flat_map(|digits| 10u32.pow(digits) - 512..10u32.pow(digits) + 512);
        let with_none = (0..2000).map(|i| if i % 3 == 0 { NONE } else { i * i * (i / 1000 * 99 + 1) });
        let cities: Vec<u32> = edges.chain(spread).chain(0..20_480).chain(runs).chain(with_none).collect();
        let expected: String = cities.iter().map(|city| format!("{} ", city.cast_signed())).collect();
        for (name, level) in simd::levels() {
            let mut text = vec![0; SLACK + expected.len()];
            let start = dispatch!(level, simd => print_backward(simd, &mut text, &cities, 0, b' '));
            assert!(text[start..] == *expected.as_bytes(), "{name}");
        }
    }
}
