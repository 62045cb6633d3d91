//! The vector path: 64 bytes at a time, while they hold only digits and common separators.
//!
//! Two passes find and list where tokens end. A third loads the 16 or 32 bytes before each end, clears those of
//! earlier tokens, and turns the rest into numbers, eight at once.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16, mask8x64, u8x16, u8x64, u16x32, u32x16, u64x8};

use super::buffer::{MARGIN, Unread, WINDOW, Window};
use crate::machine::simd::has_wide_shuffles;

const BLOCK: usize = 64;

/// The digits that are converted together. A wide token has two such parts.
const PART: usize = 16;

/// The most tokens that can end in one block.
const BLOCK_TOKENS: usize = BLOCK / 2;

/// The most tokens in a batch: few enough to stay in the L1 cache.
const BATCH: usize = 512;

/// An upper part below this keeps the number within 64 bits.
const UPPER_PART_LIMIT: u64 = u64::MAX / 10u64.pow(PART as u32);

/// Each separator, at the index of its low four bits. No other entry equals a byte with its index.
/// Taking `0` away clears all but `;`, so that one is clean only directly after a token.
const SEPARATORS: [u8; 16] = *b" \0\0\0\0\0\0\0\0\t\n;,\r\0\0";
const SEPARATORS_WITHIN_LINE: [u8; 16] = *b" \0\0\0\0\0\0\0\0\t\0;,\0\0\0";

/// What to take away from the `WIDTH` bytes before a token's end, starting at its distance from the last end.
///
/// That clears the earlier tokens and the first separator, and turns the rest into digits. If the rest is
/// longer than `WIDTH`, the last digit stays ASCII, which gives it away.
const fn subtrahends<const WIDTH: usize>() -> [u8; 256 + MARGIN] {
    let (mut bytes, mut index) = ([0; 256 + MARGIN], 0);
    while index <= 2 * WIDTH {
        bytes[index] = if index <= WIDTH { u8::MAX } else { b'0' };
        index += 1;
    }
    bytes
}

/// An offset in the window, and padding that keeps the compiler from merging stores, which is slower.
type End = [u32; 2];

#[repr(C, align(64))]
pub struct Blocks {
    values: [u64; 2 * BATCH],
    /// For each block, a bit for each byte that directly follows a token.
    end_bits: [u64; WINDOW / BLOCK],
    /// 0, and then the offset of the byte after each token.
    ends: [End; 1 + BATCH + BLOCK_TOKENS],
    /// Whether the last batch had wide tokens.
    is_wide: bool,
}

pub struct Batch<'a> {
    pub tokens: usize,
    /// The length of the text up to the end of the last token.
    pub bytes: usize,
    /// The values and their bitwise or, unless some token is too long.
    pub values: Option<(&'a [u64], u64)>,
}

impl Blocks {
    pub fn new() -> Self {
        Self {
            values: [0; 2 * BATCH],
            end_bits: [0; WINDOW / BLOCK],
            ends: [[0; 2]; 1 + BATCH + BLOCK_TOKENS],
            is_wide: false,
        }
    }

    /// Reads up to `wanted` tokens from the first whole, clean blocks of a text that starts at a token's end.
    #[inline(always)]
    pub fn read<S: Simd>(&mut self, simd: S, text: Unread, wanted: usize, within_line: bool) -> Batch<'_> {
        let (text, length) = text.window();
        let separators = if within_line { SEPARATORS_WITHIN_LINE } else { SEPARATORS };
        let blocks = self.find_ends(simd, &text[MARGIN..][..length], wanted.min(BATCH), separators);
        let tokens = self.list_ends(simd, blocks);
        let mut bits = if self.is_wide { None } else { self.convert::<S, PART>(simd, text, tokens) };
        if bits.is_none() {
            bits = self.convert::<S, { 2 * PART }>(simd, text, tokens).and_then(|_| self.join_parts(tokens));
        }
        Batch {
            tokens,
            bytes: self.ends[tokens][0] as usize,
            values: bits.map(|bits| (&self.values[..tokens], bits)),
        }
    }

    /// Returns the number of blocks to take. A token ends in each, so within 128 bytes of the last.
    #[inline(always)]
    fn find_ends<S: Simd>(&mut self, simd: S, text: &[u8], wanted: usize, separators: [u8; 16]) -> usize {
        let separators = u8x64::block_splat(u8x16::load_array(simd, separators));
        let (mut blocks, mut tokens, mut digit_before) = (0, 0, 0);
        for (block, ends) in text.as_chunks::<BLOCK>().0.iter().zip(&mut self.end_bits) {
            let block = u8x64::load_array_ref(simd, block);
            // This sum moves the digits to the very bottom of the signed range.
            let is_digit = (block + (0x80 - b'0')).cast_signed().simd_lt(i8::MIN + 10);
            let is_blank = separators.swizzle_dyn_within_blocks(block & 0x0f).simd_eq(block);
            let digits = is_digit.to_bitmask();
            *ends = !digits & (digits << 1 | digit_before);
            tokens += ends.count_ones() as usize;
            if !(is_digit | is_blank).all_true() || *ends == 0 || tokens > wanted {
                break;
            }
            (blocks, digit_before) = (blocks + 1, digits >> 63);
        }
        blocks
    }

    /// Returns the number of tokens.
    #[inline(always)]
    fn list_ends<S: Simd>(&mut self, simd: S, blocks: usize) -> usize {
        let (mut tokens, mut offset) = (0, 0);
        for ends in self.end_bits[..blocks].iter().copied() {
            // Listing past the last token costs less than a branch on the exact count.
            let (list, count) =
                (&mut self.ends[1 + tokens.min(BATCH)..][..BLOCK_TOKENS], ends.count_ones() as usize);
            if has_wide_shuffles::<S>() {
                spread_ends(simd, &mut list[..16], ends, 0, offset);
                if count > 16 {
                    spread_ends(simd, &mut list[16..], ends, 16, offset);
                }
            } else {
                list_one_by_one(list, ends, offset);
            }
            (tokens, offset) = (tokens + count, offset + BLOCK as u32);
        }
        tokens
    }

    /// Sets a value for each part, and returns their bitwise or, unless some token does not fit.
    #[inline(always)]
    fn convert<S: Simd, const WIDTH: usize>(&mut self, simd: S, text: &Window, tokens: usize) -> Option<u64> {
        // Empty tokens fill the last group.
        let last_end = self.ends[tokens];
        self.ends[tokens..tokens + 9].fill(last_end);

        let group_tokens = 8 * PART / WIDTH;
        let (mut bits, mut largest_digit) = (u64x8::splat(simd, 0), u8x64::splat(simd, 0));
        for (group, values) in (0..tokens.div_ceil(group_tokens)).zip(self.values.as_chunks_mut::<8>().0) {
            // The second half may load eight ends, from the fifth on.
            let ends = &self.ends[group * group_tokens..][..4 + 8];
            let first = four_parts::<S, WIDTH>(simd, text, ends);
            let second = four_parts::<S, WIDTH>(simd, text, &ends[group_tokens / 2..]);
            largest_digit = largest_digit.max(first.max(second));
            let fours = four_digits(first).saturating_narrow(four_digits(second));
            let eights: u64x8<S> = weighted_pairs(fours, 10_000).bitcast();
            let sixteens = (eights & 0xffff_ffff) * 100_000_000 + (eights >> 32u32);
            bits |= sixteens;
            sixteens.store_array(values);
        }
        largest_digit.simd_le(9).all_true().then(|| bits.as_slice().iter().fold(0, |all, lane| all | lane))
    }

    /// Turns each two values into one, and returns their bitwise or, unless some number is too large.
    #[inline(always)]
    fn join_parts(&mut self, tokens: usize) -> Option<u64> {
        let (mut bits, mut largest_upper) = (0, 0);
        for token in 0..tokens.min(BATCH) {
            let (upper, lower) = (self.values[2 * token], self.values[2 * token + 1]);
            self.values[token] = upper.wrapping_mul(10u64.pow(PART as u32)).wrapping_add(lower);
            (bits, largest_upper) = (bits | self.values[token], largest_upper.max(upper));
        }
        self.is_wide = bits >= 10u64.pow(PART as u32 - 2);
        (largest_upper < UPPER_PART_LIMIT).then_some(bits)
    }
}

/// Lists the bits of `ends` as offsets, in runs of fixed length.
#[inline(always)]
fn list_one_by_one(list: &mut [End], mut ends: u64, offset: u32) {
    let count = ends.count_ones();
    take_ends(&mut list[..8], &mut ends, offset);
    if count <= 8 {
        return;
    }
    take_ends(&mut list[8..11], &mut ends, offset);
    if count <= 11 {
        return;
    }
    take_ends(&mut list[11..16], &mut ends, offset);
    if count > 16 {
        take_ends(&mut list[16..], &mut ends, offset);
    }
}

/// Moves the lowest bits of `ends` into the list, as offsets.
#[inline(always)]
fn take_ends(list: &mut [End], ends: &mut u64, offset: u32) {
    for end in list {
        end[0] = offset + ends.trailing_zeros();
        *ends &= ends.wrapping_sub(1);
    }
}

/// Fills the list with the bits of `ends`, after the lowest `skip`, as offsets.
#[inline(always)]
fn spread_ends<S: Simd>(simd: S, list: &mut [End], ends: u64, skip: u8, offset: u32) {
    let places = u8x64::from_fn(simd, |place| place as u8).compress(mask8x64::from_bitmask(simd, ends));
    let mut picks = u8x64::from_fn(simd, |byte| (byte / size_of::<End>()) as u8) + skip;
    for eight in list.as_flattened_mut().as_chunks_mut().0 {
        ((places.swizzle_dyn(picks).bitcast::<u32x16<S>>() & 0xff) + offset).store_array(eight);
        picks += 8;
    }
}

/// The digits of the tokens between these ends.
#[inline(always)]
fn four_parts<S: Simd, const WIDTH: usize>(simd: S, text: &Window, ends: &[End]) -> u8x64<S> {
    if has_wide_shuffles::<S>() && ends[BLOCK / WIDTH][0] - ends[0][0] <= BLOCK as u32 {
        return four_parts_of_one_block::<S, WIDTH>(simd, text, ends);
    }
    let subtrahends = &const { subtrahends::<WIDTH>() };
    let mut parts = [u8x16::splat(simd, 0); 4];
    for (index, digits) in parts.iter_mut().enumerate() {
        let (token, part) = (index * PART / WIDTH, index * PART % WIDTH);
        let ([last_end, _], [end, _]) = (ends[token], ends[token + 1]);
        // Neither wrap ever happens. They show the compiler that no bounds check is needed.
        let (start, distance) = (MARGIN - WIDTH + end as usize % WINDOW, (end - last_end) as usize % 256);
        let subtrahend = u8x16::from_slice(simd, &subtrahends[distance + part..][..PART]);
        *digits = u8x16::from_slice(simd, &text[start + part..][..PART]).saturating_sub(subtrahend);
    }
    parts[0].combine(parts[1]).combine(parts[2].combine(parts[3]))
}

/// [`four_parts`] from one load, for tokens that span no more than a block.
#[inline(always)]
fn four_parts_of_one_block<S: Simd, const WIDTH: usize>(simd: S, text: &Window, ends: &[End]) -> u8x64<S> {
    let [block_end, _] = ends[BLOCK / WIDTH];
    let block = u8x64::from_slice(simd, &text[MARGIN - BLOCK + block_end as usize % WINDOW..][..BLOCK]);
    // Each byte gets the low bytes of the ends around its token, which is enough for distances in a block.
    let ends: u8x64<S> = u32x16::from_slice(simd, ends[..8].as_flattened()).bitcast();
    let picks = u8x64::from_fn(simd, |byte| (byte / WIDTH * size_of::<End>()) as u8);
    let (last_end, end) = (ends.swizzle_dyn(picks), ends.swizzle_dyn(picks + size_of::<End>() as u8));
    let place = u8x64::from_fn(simd, |byte| (byte % WIDTH) as u8);
    // An index from before the block picks any byte, and the subtrahend clears it.
    let digits = block.swizzle_dyn(end - block_end as u8 + (place + (BLOCK - WIDTH) as u8));
    let subtrahends = &const { subtrahends::<WIDTH>() };
    let [near, far] = [0, BLOCK].map(|start| u8x64::from_slice(simd, &subtrahends[start..][..BLOCK]));
    digits.saturating_sub(near.concat_swizzle_dyn(far, end - last_end + place))
}

#[inline(always)]
fn four_digits<S: Simd>(digits: u8x64<S>) -> i32x16<S> {
    // The product has ten times the first digit, plus the second, in its upper byte.
    weighted_pairs(((digits.bitcast::<u16x32<S>>() * (10 * 256 + 1)) >> 8u32).bitcast(), 100)
}

/// The first lane of each pair times `weight`, plus the second.
#[inline(always)]
fn weighted_pairs<S: Simd>(lanes: i16x32<S>, weight: i32) -> i32x16<S> {
    lanes.pairwise_dot_product(i32x16::splat(lanes.token(), 1 << 16 | weight).bitcast::<i16x32<S>>())
}
