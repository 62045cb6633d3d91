//! The vector path: 64 bytes at a time, while they hold only digits and ASCII separators.
//!
//! One pass finds where tokens end, a second copies the eight-byte words before each end, and a third
//! turns those words into numbers, eight tokens at once.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, i16x32, u8x16, u8x64, u16x32, u64x8};

use super::buffer::MARGIN;

const BLOCK: usize = 64;
const MAX_WORDS: usize = MARGIN / 8;

/// The most blocks in a batch: few enough to stay in the L1 cache.
const BLOCKS: usize = 48;

/// The most tokens that can end in one block.
const BLOCK_TOKENS: usize = BLOCK / 2;

/// The most tokens in a batch.
const BATCH: usize = 512;

/// A third word below this keeps the number within 64 bits.
const THIRD_WORD_LIMIT: u64 = u64::MAX / 10u64.pow(16);

/// Each separator, at the index of its low four bits. No other entry equals a byte with its index.
const SEPARATORS: [u8; 16] = *b" \0\0\0\0\0\0\0\0\t\n;,\r\0\0";
const SEPARATORS_WITHIN_LINE: [u8; 16] = *b" \0\0\0\0\0\0\0\0\t\0;,\0\0\0";

#[repr(C, align(64))]
pub struct Blocks {
    /// `words[k][token]` is the k-th word back from the token's end.
    words: [[u64; BATCH + BLOCK_TOKENS]; MAX_WORDS],
    values: [u64; BATCH],
    /// For each block, a bit for each byte that directly follows a token.
    ends: [u64; BLOCKS],
    /// How many words the tokens of the last batch needed.
    width: usize,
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
            words: [[0; BATCH + BLOCK_TOKENS]; MAX_WORDS],
            values: [0; BATCH],
            ends: [0; BLOCKS],
            width: 1,
        }
    }

    /// Reads up to `wanted` tokens from the whole, clean blocks that follow the margin of `text`.
    /// The margin must end where a token ends.
    #[inline(always)]
    pub fn read<S: Simd>(&mut self, simd: S, text: &[u8], wanted: usize, within_line: bool) -> Batch<'_> {
        let separators = if within_line { SEPARATORS_WITHIN_LINE } else { SEPARATORS };
        let (blocks, tokens) = self.find_ends(simd, &text[MARGIN..], wanted.min(BATCH), separators);
        let last = self.ends[..blocks].iter().rposition(|&ends| ends != 0);
        let bytes = last.map_or(0, |block| block * BLOCK + self.ends[block].ilog2() as usize);
        loop {
            let width = self.width;
            let (needed, bits) = match width {
                1 => self.stage::<1>(text, blocks).convert::<S, 1>(simd, tokens),
                2 => self.stage::<2>(text, blocks).convert::<S, 2>(simd, tokens),
                _ => self.stage::<3>(text, blocks).convert::<S, 3>(simd, tokens),
            };
            self.width = needed.min(MAX_WORDS);
            if needed <= width || width == MAX_WORDS {
                return Batch {
                    tokens,
                    bytes,
                    values: (needed <= width).then_some((&self.values[..tokens], bits)),
                };
            }
        }
    }

    /// Returns the number of blocks to take, and of the tokens that end in them.
    #[inline(always)]
    fn find_ends<S: Simd>(
        &mut self,
        simd: S,
        text: &[u8],
        wanted: usize,
        separators: [u8; 16],
    ) -> (usize, usize) {
        let separators = u8x64::block_splat(u8x16::load_array(simd, separators));
        let (mut blocks, mut tokens, mut digit_before) = (0, 0, 0);
        for (block, ends) in text.as_chunks::<BLOCK>().0.iter().zip(&mut self.ends) {
            let block = u8x64::load_array_ref(simd, block);
            // This sum moves the digits to the very bottom of the signed range.
            let digits = (block + (0x80 - b'0')).cast_signed().simd_lt(i8::MIN + 10).to_bitmask();
            let blanks = separators.swizzle_dyn_within_blocks(block & 0x0f).simd_eq(block).to_bitmask();
            *ends = blanks & (digits << 1 | digit_before);
            let more = tokens + ends.count_ones() as usize;
            if digits | blanks != u64::MAX || more > wanted {
                break;
            }
            (blocks, tokens, digit_before) = (blocks + 1, more, digits >> 63);
        }
        (blocks, tokens)
    }

    /// Copies the words of each token.
    #[inline(always)]
    fn stage<const WORDS: usize>(&mut self, text: &[u8], blocks: usize) -> &mut Self {
        let mut tokens = 0;
        for (block, &ends) in self.ends[..blocks].iter().enumerate() {
            let window = &text[block * BLOCK..][..MARGIN + BLOCK];
            let (first, count, mut ends) = (tokens.min(BATCH), ends.count_ones() as usize, ends);
            let mut copy = |tokens: Range<usize>| {
                for token in tokens {
                    let end = MARGIN + ends.trailing_zeros() as usize;
                    for (k, words) in self.words[..WORDS].iter_mut().enumerate() {
                        let word = window[end - 8 * k - 8..].first_chunk().copied().unwrap_or_default();
                        words[first + token] = u64::from_le_bytes(word);
                    }
                    ends &= ends.wrapping_sub(1);
                }
            };
            // Copying past the last token costs less than a branch on the exact count.
            let usual = [10, 8, 6][WORDS - 1];
            copy(0..usual);
            if count > usual {
                copy(usual..16);
                if count > 16 {
                    copy(16..BLOCK_TOKENS);
                }
            }
            tokens += count;
        }
        self
    }

    /// Returns the number of words that the longest token needs, as far as known, and the or of all values.
    #[inline(always)]
    fn convert<S: Simd, const WORDS: usize>(&mut self, simd: S, tokens: usize) -> (usize, u64) {
        self.words[0][tokens..tokens + 8].fill(0);
        let zero = u64x8::splat(simd, 0);
        let (mut bits, mut outgrown) = (zero, [zero; WORDS]);
        for (group, values) in
            self.values.as_chunks_mut::<8>().0.iter_mut().enumerate().take(tokens.div_ceil(8))
        {
            let (mut value, mut continues) = (zero, !zero);
            for (k, outgrown) in outgrown.iter_mut().enumerate() {
                // With the last digit in the lowest byte, the token is all that is below the first stop.
                // That stop is ASCII, since it lies in a clean block, so a signed comparison finds it.
                let word = u64x8::from_slice(simd, &self.words[k][8 * group..][..8]).swap_bytes();
                let digits = word ^ u64::from_le_bytes([b'0'; 8]);
                let stops: u64x8<S> = digits.bitcast::<i8x64<S>>().simd_gt(9).to_vector().bitcast();
                let part = eight_digits(simd, digits & !stops & (stops - 1) & continues);
                value += (part & 0xffff_ffff) * 10u64.pow(8 * k as u32);
                continues &= stops.simd_eq(0).to_vector().bitcast::<u64x8<S>>();
                *outgrown |= continues;
                if k == 2 {
                    *outgrown |= (part + ((1 << 32) - THIRD_WORD_LIMIT)) >> 32;
                }
            }
            bits |= value;
            value.store_array(values);
        }
        let or = |vector: &u64x8<S>| vector.as_slice().iter().fold(0, |all, lane| all | lane);
        (1 + outgrown.iter().filter(|&lanes| or(lanes) != 0).count(), or(&bits))
    }
}

/// Combines digits, least significant first, into pairs, fours and eights.
#[inline(always)]
fn eight_digits<S: Simd>(simd: S, digits: u64x8<S>) -> u64x8<S> {
    let pairs: i16x32<S> = ((digits.bitcast::<u16x32<S>>() * (256 + 10)) >> 8u32).bitcast();
    let weights = u64x8::splat(simd, 0x0064_0001_0064_0001).bitcast::<i16x32<S>>();
    let fours: u64x8<S> = pairs.pairwise_dot_product(weights).bitcast();
    let weights = u64x8::splat(simd, 10_000 << 16 | 1).bitcast::<i16x32<S>>();
    (fours | (fours >> 16u32)).bitcast::<i16x32<S>>().pairwise_dot_product(weights).bitcast()
}
