//! Numbers to bytes.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i16x32, u8x64, u16x32, u32x8, u32x16, u64x8};

use crate::engine::City;
use crate::machine::simd::{self, has_wide_shuffles};

const EIGHT_DIGITS: u32 = 100_000_000;
const ASCII_ZEROS: u64 = u64::from_le_bytes(*b"00000000");
const TILE: usize = 256;

/// A store may reach this far before the text.
const SLACK: usize = 64;

/// A reusable buffer for the text of a list of cities.
#[derive(Default)]
pub struct CityText {
    bytes: Vec<u8>,
    start: usize,
}

impl CityText {
    /// Prints each city plus `origin`, with `separator` after each but the last, and `end` after that.
    pub fn print(&mut self, cities: &[City], origin: u32, separator: u8, end: u8) {
        let room = SLACK + cities.len() * "2147483647 ".len();
        if self.bytes.len() < room {
            self.bytes = vec![0; room];
        }
        self.start = dispatch!(simd::level(), simd => print_backward(simd, &mut self.bytes, cities, origin, separator));
        if let Some(last) = self.bytes[self.start..].last_mut() {
            *last = end;
        }
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[self.start..]
    }
}

/// Fills `text` from its end, so that each number overwrites the leading zeros of the next, and returns
/// where the first begins.
#[inline(always)]
fn print_backward<S: Simd>(simd: S, text: &mut [u8], cities: &[City], origin: u32, separator: u8) -> usize {
    let mut start = text.len();
    let (mut numbers, mut words, mut lengths) = ([0; TILE], [0; TILE], [0; TILE]);
    for tile in cities.rchunks(TILE) {
        let mut largest = 0;
        for (number, &city) in numbers.iter_mut().zip(tile) {
            *number = city + origin;
            largest = largest.max(*number);
        }
        for (words, numbers) in
            words.as_chunks_mut().0.iter_mut().zip(numbers[..tile.len().next_multiple_of(8)].as_chunks().0)
        {
            eight_digits(u32x8::load_array_ref(simd, numbers)).store_array(words);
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
                start = digits_backward(&mut text[..start + 8], numbers[index].into());
            }
        }
    }
    start
}

/// Writes eight numbers of at most seven digits at the end of `text`, and returns where they begin.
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

/// Each number below 10^8 as eight ASCII digits, split into fours, then pairs, then digits.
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
pub fn push_number(text: &mut Vec<u8>, number: u64, after: u8) {
    let mut digits = [after; 21];
    let start = digits_backward(&mut digits[..20], number);
    text.extend_from_slice(&digits[start..]);
}

/// Writes `number` at the end of `text`, and returns where it begins.
#[inline(always)]
fn digits_backward(text: &mut [u8], mut number: u64) -> usize {
    let mut start = text.len();
    loop {
        start -= 1;
        text[start] = b'0' + (number % 10) as u8;
        number /= 10;
        if number == 0 {
            return start;
        }
    }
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
        let cities: Vec<u32> = edges.chain(spread).chain(0..20_480).chain(runs).collect();
        let expected: String = cities.iter().map(|city| format!("{city} ")).collect();
        for (name, level) in simd::levels() {
            let mut text = vec![0; SLACK + expected.len()];
            let start = dispatch!(level, simd => print_backward(simd, &mut text, &cities, 0, b' '));
            assert!(text[start..] == *expected.as_bytes(), "{name}");
        }
    }
}
