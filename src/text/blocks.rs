//! The vector path: 64 bytes at a time, while they hold only digits and ASCII separators.
//!
//! One pass finds where tokens end and copies the eight-byte words before each end. A second turns
//! those words into numbers, a whole vector of tokens at once.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x64};

use super::buffer::MARGIN;

const BLOCK: usize = 64;
const MAX_WORDS: usize = MARGIN / 8;

/// The most tokens in a batch: few enough to stay in the L1 cache.
const BATCH: usize = 512;

/// A last block may stage up to this many words, and a last vector may read them.
const SLACK: usize = BLOCK / 2;

/// A third word below this keeps the number within 64 bits.
const THIRD_WORD_LIMIT: u64 = u64::MAX / 10u64.pow(16);

/// Each separator, at the index of its low four bits. Any other entry cannot equal a byte with that index.
const SEPARATORS: [u8; 16] = *b" \0\0\0\0\0\0\0\0\t\n;,\r\0\0";
const SEPARATORS_WITHIN_LINE: [u8; 16] = *b" \0\0\0\0\0\0\0\0\t\0;,\0\0\0";

pub struct Blocks {
    /// `words[k][token]` is the k-th word back from the token's end. The values replace `words[0]`.
    words: [[u64; BATCH + SLACK]; MAX_WORDS],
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
        Self { words: [[0; BATCH + SLACK]; MAX_WORDS], width: 1 }
    }

    /// Reads up to `wanted` tokens from the whole, clean blocks that follow the margin of `text`.
    #[inline(always)]
    pub fn read<S: Simd>(&mut self, simd: S, text: &[u8], wanted: usize, within_line: bool) -> Batch<'_> {
        let separators = if within_line { SEPARATORS_WITHIN_LINE } else { SEPARATORS };
        let separators = u8x64::block_splat(u8x16::load_array(simd, separators));
        let wanted = wanted.min(BATCH);
        loop {
            let width = self.width;
            let (tokens, bytes, (needed, bits)) = match width {
                1 => self.read_words::<S, 1>(simd, text, wanted, separators),
                2 => self.read_words::<S, 2>(simd, text, wanted, separators),
                _ => self.read_words::<S, 3>(simd, text, wanted, separators),
            };
            self.width = needed.min(MAX_WORDS);
            if needed <= width || width == MAX_WORDS {
                return Batch {
                    tokens,
                    bytes,
                    values: (needed <= width).then_some((&self.words[0][..tokens], bits)),
                };
            }
        }
    }

    #[inline(always)]
    fn read_words<S: Simd, const WORDS: usize>(
        &mut self,
        simd: S,
        text: &[u8],
        wanted: usize,
        separators: u8x64<S>,
    ) -> (usize, usize, (usize, u64)) {
        let (tokens, bytes) = self.stage::<S, WORDS>(simd, text, wanted, separators);
        (tokens, bytes, self.convert::<S, WORDS>(simd, tokens))
    }

    /// Copies the words of each token, and returns the numbers of tokens and bytes covered.
    #[inline(always)]
    fn stage<S: Simd, const WORDS: usize>(
        &mut self,
        simd: S,
        text: &[u8],
        wanted: usize,
        separators: u8x64<S>,
    ) -> (usize, usize) {
        let (mut tokens, mut bytes, mut offset, mut digit_before) = (0, 0, 0, 0);
        while let Some(window) = text[offset..].first_chunk::<{ MARGIN + BLOCK }>() {
            let block = u8x64::from_slice(simd, &window[MARGIN..]);
            let is_digit = (block - b'0').simd_le(9);
            let is_separator = separators.swizzle_dyn_within_blocks(block & 0x0f).simd_eq(block);
            let digits = is_digit.to_bitmask();
            let mut ends = !digits & (digits << 1 | digit_before);
            let found = ends.count_ones() as usize;
            if (is_digit | is_separator).to_bitmask() != u64::MAX || tokens + found > wanted.min(BATCH) {
                break;
            }
            if ends != 0 {
                bytes = offset + ends.ilog2() as usize;
            }

            // Whole groups, past the last token if need be, make the loop's length predictable.
            for group in 0..SLACK / 4 {
                for token in 0..4 {
                    let end = MARGIN + ends.trailing_zeros() as usize;
                    for (k, words) in self.words[..WORDS].iter_mut().enumerate() {
                        let word = window[end - 8 * k - 8..].first_chunk().copied().unwrap_or_default();
                        words[tokens + 4 * group + token] = u64::from_le_bytes(word);
                    }
                    ends &= ends.wrapping_sub(1);
                }
                if ends == 0 {
                    break;
                }
            }
            (tokens, offset, digit_before) = (tokens + found, offset + BLOCK, digits >> 63);
        }
        (tokens, bytes)
    }

    /// Returns the number of words that the longest token needs, as far as known, and the or of all values.
    #[inline(always)]
    fn convert<S: Simd, const WORDS: usize>(&mut self, simd: S, tokens: usize) -> (usize, u64) {
        let lanes = S::u64s::LEN;
        self.words[0][tokens..tokens + lanes].fill(0);
        let zero = S::u64s::splat(simd, 0);
        let (mut bits, mut outgrown) = (zero, [zero; WORDS]);
        for vector in 0..tokens.min(BATCH).div_ceil(lanes) {
            let at = vector * lanes..(vector + 1) * lanes;
            let (mut value, mut continues) = (zero, !zero);
            for (k, outgrown) in outgrown.iter_mut().enumerate() {
                // With the last digit in the lowest byte, the token is all that is below the first stop.
                let digits =
                    S::u64s::from_slice(simd, &self.words[k][at.clone()]).swap_bytes().to_bytes() ^ b'0';
                let stops: S::u64s = digits.simd_gt(9).to_vector().bitcast();
                let part = eight_digits(simd, S::u64s::from_bytes(digits) & (stops - 1) & !stops & continues);
                value += (part & 0xffff_ffff) * 10u64.pow(8 * k as u32);
                continues &= stops.simd_eq(0).to_vector().bitcast::<S::u64s>();
                *outgrown |= continues;
                if k == 2 {
                    *outgrown |= (part + ((1 << 32) - THIRD_WORD_LIMIT)) >> 32;
                }
            }
            bits |= value;
            value.store_slice(&mut self.words[0][at]);
        }
        let or = |vector: &S::u64s| vector.as_slice().iter().fold(0, |all, lane| all | lane);
        (1 + outgrown.iter().filter(|&lanes| or(lanes) != 0).count(), or(&bits))
    }
}

/// Combines digits, least significant first, into pairs, fours and eights.
#[inline(always)]
fn eight_digits<S: Simd>(simd: S, digits: S::u64s) -> S::u64s {
    let weights = |weights: u64| S::u64s::splat(simd, weights).bitcast::<S::i16s>();
    let digits: S::u16s = digits.bitcast();
    let pairs = digits - (digits >> 8) * (256 - 10);
    let fours: S::u64s =
        pairs.bitcast::<S::i16s>().pairwise_dot_product(weights(0x0064_0001_0064_0001)).bitcast();
    (fours | (fours >> 16)).bitcast::<S::i16s>().pairwise_dot_product(weights(10_000 << 16 | 1)).bitcast()
}
