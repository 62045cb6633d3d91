//! Numbers to bytes.

use fearless_simd::dispatch;

use crate::engine::City;
use crate::machine::simd;

const EIGHT_DIGITS: u32 = 100_000_000;
const ASCII_ZEROS: u64 = u64::from_le_bytes(*b"00000000");
const TILE: usize = 256;

/// A reusable buffer for the text of a list of cities.
#[derive(Default)]
pub struct CityText {
    bytes: Vec<u8>,
    start: usize,
}

impl CityText {
    /// Prints each city plus `origin`, with `separator` after each but the last, and `end` after that.
    pub fn print(&mut self, cities: &[City], origin: u32, separator: u8, end: u8) {
        let widest = cities.iter().fold(0, |all, &city| all | (city + origin));
        let room = 8 + cities.len() * (widest.max(1).ilog10() as usize + 2);
        if self.bytes.len() < room {
            self.bytes = vec![0; room];
        }
        self.start =
            dispatch!(simd::level(), _simd => print_backward(&mut self.bytes, cities, origin, separator));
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
fn print_backward(text: &mut [u8], cities: &[City], origin: u32, separator: u8) -> usize {
    let mut start = text.len();
    let mut words = [0; TILE];
    for tile in cities.rchunks(TILE) {
        // This loop compiles to vector code.
        let mut any_longer = false;
        for (word, &city) in words.iter_mut().zip(tile) {
            *word = eight_digits((city + origin).min(EIGHT_DIGITS - 1));
            any_longer |= city + origin >= EIGHT_DIGITS;
        }
        if any_longer {
            for &city in tile.iter().rev() {
                text[start - 1] = separator;
                start = number_backward(&mut text[..start - 1], (city + origin).into());
            }
        } else {
            for &word in words[..tile.len()].iter().rev() {
                let place = &mut text[start - 9..start];
                place[8] = separator;
                start -= 1 + word_backward(&mut place[..8], word);
            }
        }
    }
    start
}

/// Appends one number and a byte after it.
#[inline]
pub fn push_number(text: &mut Vec<u8>, number: u64, after: u8) {
    let mut digits = [after; 25];
    let start = number_backward(&mut digits[..24], number);
    text.extend_from_slice(&digits[start..]);
}

/// Writes `number` at the end of `text`, and returns where it begins. Spoils up to seven bytes before that.
#[inline(always)]
fn number_backward(text: &mut [u8], mut number: u64) -> usize {
    let mut end = text.len();
    loop {
        let length =
            word_backward(&mut text[end - 8..end], eight_digits((number % u64::from(EIGHT_DIGITS)) as u32));
        number /= u64::from(EIGHT_DIGITS);
        if number == 0 {
            return end - length;
        }
        end -= 8;
    }
}

/// Writes all eight digits, and returns how many follow the leading zeros.
#[inline(always)]
fn word_backward(place: &mut [u8], digits: u64) -> usize {
    place.copy_from_slice(&(digits | ASCII_ZEROS).to_le_bytes());
    8 - (digits | 1 << 56).trailing_zeros() as usize / 8
}

/// The digits of a number below 10^8, one a byte, the most significant lowest.
#[inline(always)]
fn eight_digits(number: u32) -> u64 {
    u64::from(four_digits(number / 10_000)) | u64::from(four_digits(number % 10_000)) << 32
}

#[inline(always)]
fn four_digits(number: u32) -> u32 {
    // In these ranges, x * 5243 >> 19 is x / 100, and x * 103 >> 10 is x / 10.
    let hundreds = (number * 5243) >> 19;
    let pairs = hundreds | (number - hundreds * 100) << 16;
    let tens = (pairs * 103) >> 10 & 0x000f_000f;
    tens | (pairs - tens * 10) << 8
}
