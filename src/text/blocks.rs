//! The vector path: 64 bytes at a time, while they hold only digits and common separators.
//!
//! ```text
//! text        ␣ 1 2 ␣ 7 ⏎ 3 0 5 ␣       it starts at the end of an earlier token
//! digits      0 1 1 0 1 0 1 1 1 0
//! ends        0 0 0 1 0 1 0 0 0 1       find_ends: no digit, but a digit before
//! offsets     3, 5, 9                   list_ends
//! parts       0…012  0…007  0…305       four_parts: the 16 bytes before each end, less earlier tokens
//! values      12, 7, 305                convert: pairs of digits, then fours, eights and sixteens
//! ```
//!
//! A *decorated* text also has signs, brackets, or spellings such as `1e9`. It is converted from a
//! copy that has only its digits, and the tokens that need more than that are listed as
//! [`Exceptions`].

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x16, u8x64, u32x16, u64x8};

use super::buffer::{MARGIN, WINDOW, Window};
use super::conversion::{four_digits, four_parts, weighted_pairs};
use super::exceptions::Exceptions;
use crate::machine::simd::has_wide_shuffles;

pub const BLOCK: usize = 64;

/// The digits that are converted together. A wide token has two such parts.
pub const PART: usize = 16;

/// The most tokens that can end in one block.
const BLOCK_TOKENS: usize = BLOCK / 2;

/// The most tokens in a batch: few enough to stay in the L1 cache.
pub const BATCH: usize = 512;

/// An upper part below this keeps the number within 64 bits.
const UPPER_PART_LIMIT: u64 = u64::MAX / 10u64.pow(PART as u32);

/// Each separator, at the index of its low four bits. No other entry equals a byte with its index.
/// Taking `0` away clears all but `;`, so that one is clean only directly after a token.
const SEPARATORS: [u8; 16] = *b" \0\0\0\0\0\0\0\0\t\n;,\r\0\0";

/// An offset in the window, and padding that keeps the compiler from merging stores, which is
/// slower.
pub type End = [u32; 2];

#[repr(C, align(64))]
pub struct Blocks {
    values: [u64; 2 * BATCH],
    /// For each block, a bit for each byte that directly follows a token.
    end_bits: [u64; WINDOW / BLOCK],
    /// For each block, a bit for the first byte of each run of line ends.
    break_bits: [u64; WINDOW / BLOCK],
    /// 0, and then the offset of the byte after each token.
    ends: [End; 1 + BATCH + BLOCK_TOKENS],
    /// Whether the last batch had wide tokens.
    is_wide: bool,
    /// Whether it was decorated.
    is_decorated: bool,
    exceptions: Exceptions,
    digits_only: Option<Box<Window>>,
}

/// Whether a byte can be part of a token that the vector path takes.
#[inline(always)]
fn is_in_token(byte: u8) -> bool {
    const IN_TOKEN: [bool; 256] = {
        let mut table = [false; 256];
        let mut byte = 0;
        while byte < table.len() {
            table[byte] = matches!(
                byte as u8,
                b'0'..=b'9' | b'-' | b'+' | b'.' | b'e' | b'E' | b'^'
            );
            byte += 1;
        }
        table
    };
    IN_TOKEN[usize::from(byte)]
}

/// Carries each marked bit along its run of `token_bits` to the bit after it, also into the next
/// block.
#[inline(always)]
fn ends_of_marked(marked: u64, token_bits: u64, carry: &mut bool) -> u64 {
    let sum;
    (sum, *carry) = token_bits.carrying_add(marked, *carry);
    sum & !token_bits
}

/// Whole rows of tokens, each with the gap before it.
pub struct TokenRows<'a> {
    pub values: &'a mut [u64],
    pub exceptions: &'a Exceptions,
    /// At least the bitwise or of the values.
    pub bits: u64,
    /// The number of runs of line ends.
    pub line_breaks: usize,
    /// Whether there may be a comma or a semicolon.
    pub has_punctuation: bool,
    text: &'a Window,
    ends: &'a [End],
}

impl TokenRows<'_> {
    /// The length of the text, up to the end of the last token.
    pub fn bytes(&self) -> usize {
        self.ends[self.values.len()][0] as usize
    }

    /// The separators before a token.
    #[inline(always)]
    pub fn gap_before(&self, token: usize) -> &[u8] {
        let text = &self.text[MARGIN + self.ends[token][0] as usize..];
        &text[..text.iter().take_while(|&&byte| !is_in_token(byte)).count()]
    }

    #[inline(always)]
    pub fn token(&self, token: usize) -> &[u8] {
        let start = self.ends[token][0] as usize + self.gap_before(token).len();
        &self.text[MARGIN + start..MARGIN + self.ends[token + 1][0] as usize]
    }

    /// Whether every row has the gaps of the first, byte for byte.
    #[inline(always)]
    pub fn repeats_first_gaps(&self, width: usize) -> bool {
        (0..width).all(|column| self.repeats_gap(column, width))
    }

    #[inline(always)]
    fn repeats_gap(&self, first: usize, stride: usize) -> bool {
        let word_at = |&[end, _]: &End| {
            let bytes = self.text[MARGIN + (end as usize).min(WINDOW - 8)..].first_chunk();
            u64::from_le_bytes(*bytes.expect("the window holds the word"))
        };
        let length = self.gap_before(first).len();
        if length >= size_of::<u64>() {
            return false;
        }
        let mask = (1 << (8 * length)) - 1;
        let gap = word_at(&self.ends[first]) & mask;
        let mut repeats = true;
        for word in self.ends[first..self.values.len()]
            .iter()
            .step_by(stride)
            .map(word_at)
        {
            let next = (word >> (8 * length)) as u8;
            repeats &= (word & mask == gap) & is_in_token(next);
        }
        repeats && self.bytes() <= WINDOW - 8
    }

    /// Whether the gaps before tokens 0, `stride`, 2 `stride` and so on all begin with a line end.
    #[inline(always)]
    pub fn breaks_directly_before_every(&self, stride: usize) -> bool {
        // Of the clean bytes, only the two line ends give a value this low.
        let mut highest = 0;
        for ends in self.ends[..self.values.len()].chunks_exact(stride) {
            highest =
                highest.max(self.text[MARGIN + ends[0][0] as usize % WINDOW].wrapping_sub(b'\n'));
        }
        highest <= b'\r' - b'\n'
    }
}

/// The blocks that a batch takes.
#[derive(Clone, Copy, Default)]
struct Scan {
    blocks: usize,
    has_punctuation: bool,
}

impl Blocks {
    pub fn new() -> Self {
        Self {
            values: [0; 2 * BATCH],
            end_bits: [0; WINDOW / BLOCK],
            break_bits: [0; WINDOW / BLOCK],
            ends: [[0; 2]; 1 + BATCH + BLOCK_TOKENS],
            is_wide: false,
            is_decorated: false,
            exceptions: Exceptions::default(),
            digits_only: None,
        }
    }

    /// Reads up to `wanted` tokens, in rows of `width`, from the first whole, clean blocks of a
    /// text that starts at a token's end. Returns `None` if there is no row, or some token is too
    /// long.
    #[inline(always)]
    pub fn read<'a, S: Simd>(
        &'a mut self,
        simd: S,
        (text, length): (&'a Window, usize),
        wanted: usize,
        width: usize,
        brackets_separate: bool,
    ) -> Option<TokenRows<'a>> {
        let wanted = wanted.min(BATCH);
        self.exceptions = Exceptions::default();
        let mut scan = if self.is_decorated {
            Scan::default()
        } else {
            self.find_ends(simd, &text[MARGIN..][..length], wanted)
        };
        let is_decorated = scan.blocks == 0;
        let mut digits_only = None;
        if is_decorated {
            let copy =
                digits_only.insert(self.digits_only.take().unwrap_or_else(|| Box::new([0; _])));
            scan = self.find_decorated_ends(
                simd,
                &text[MARGIN..][..length],
                wanted,
                brackets_separate,
                copy,
            );
        }
        let tokens = self.list_ends(simd, scan.blocks) / width * width;
        let bits = self.convert_all(simd, digits_only.as_deref().unwrap_or(text), tokens);
        if is_decorated {
            self.digits_only = digits_only;
        }
        let line_breaks = self.breaks_before(self.ends[tokens][0] as usize);
        Some(TokenRows {
            values: &mut self.values[..tokens],
            exceptions: &self.exceptions,
            bits: bits?,
            line_breaks,
            has_punctuation: scan.has_punctuation,
            text,
            ends: &self.ends[..=tokens],
        })
    }

    /// Sets the values and returns their bitwise or, unless there is no token or some is too long.
    #[inline(always)]
    fn convert_all<S: Simd>(&mut self, simd: S, text: &Window, tokens: usize) -> Option<u64> {
        if tokens == 0 {
            return None;
        }
        if !self.is_wide
            && let Some(bits) = self.convert::<S, PART>(simd, text, tokens)
        {
            return Some(bits);
        }
        self.convert::<S, { 2 * PART }>(simd, text, tokens)?;
        Some(self.join_parts(tokens))
    }

    /// Takes blocks of digits and common separators. A token ends in each, so within 128 bytes of
    /// the last.
    ///
    /// ```text
    /// for each block:
    ///     ends = !digits & digits << 1               with the last bit of the block before shifted in
    ///     breaks = line_ends & !(line_ends << 1)     so that CR LF and blank lines count once
    ///     stop at a stray byte, at a block with no end, or at too many tokens
    /// ```
    #[inline(always)]
    fn find_ends<S: Simd>(&mut self, simd: S, text: &[u8], wanted: usize) -> Scan {
        let separators = u8x64::block_splat(u8x16::load_array(simd, SEPARATORS));
        let (mut blocks, mut tokens) = (0, 0);
        let (mut digit_before, mut line_end_before) = (0, 0);
        let mut highest_separator = u8x64::splat(simd, 0);
        let bits = self.end_bits.iter_mut().zip(&mut self.break_bits);
        for (block, (ends, breaks)) in text.as_chunks::<BLOCK>().0.iter().zip(bits) {
            let block = u8x64::load_array_ref(simd, block);
            // This sum moves the digits to the very bottom of the signed range.
            let is_digit = (block + (0x80 - b'0')).cast_signed().simd_lt(i8::MIN + 10);
            let is_separator = separators
                .swizzle_dyn_within_blocks(block & 0x0f)
                .simd_eq(block);
            let digits = is_digit.to_bitmask();
            let line_ends = (block - b'\n').simd_le(b'\r' - b'\n').to_bitmask();
            *ends = !digits & (digits << 1 | digit_before);
            *breaks = line_ends & !(line_ends << 1 | line_end_before);
            tokens += ends.count_ones() as usize;
            if !(is_digit | is_separator).all_true() || *ends == 0 || tokens > wanted {
                break;
            }
            highest_separator = is_digit.select(highest_separator, highest_separator.max(block));
            blocks += 1;
            digit_before = digits >> (BLOCK - 1);
            line_end_before = line_ends >> (BLOCK - 1);
        }
        Scan {
            blocks,
            has_punctuation: highest_separator.simd_gt(b' ').any_true(),
        }
    }

    /// [`Self::find_ends`] for a decorated text. Copies its digits, and lists its exceptions.
    #[inline(always)]
    fn find_decorated_ends<S: Simd>(
        &mut self,
        simd: S,
        text: &[u8],
        wanted: usize,
        brackets_separate: bool,
        digits_only: &mut Window,
    ) -> Scan {
        let separators = u8x64::block_splat(u8x16::load_array(simd, SEPARATORS));
        let mut scan = Scan::default();
        let mut tokens = 0;
        let mut decorations = 0;
        // The last bits of the block before.
        let mut token_before = 0;
        let mut line_end_before = 0;
        let mut negative_carry = false;
        let mut odd_carry = false;
        for (block, copy) in text
            .as_chunks::<BLOCK>()
            .0
            .iter()
            .zip(digits_only[MARGIN..].as_chunks_mut().0)
        {
            let block = u8x64::load_array_ref(simd, block);
            let is_digit = (block - b'0').simd_le(9);
            is_digit
                .select(block, u8x64::splat(simd, 0))
                .store_array(copy);
            let digits = is_digit.to_bitmask();
            let minuses = block.simd_eq(b'-').to_bitmask();
            let others = (block.simd_eq(b'+')
                | block.simd_eq(b'.')
                | block.simd_eq(b'^')
                | (block | 0x20).simd_eq(b'e'))
            .to_bitmask();
            let brackets = if brackets_separate {
                (block.simd_eq(b'[') | block.simd_eq(b']')).to_bitmask()
            } else {
                0
            };
            let gaps = separators
                .swizzle_dyn_within_blocks(block & 0x0f)
                .simd_eq(block)
                .to_bitmask()
                | brackets;
            let line_ends = (block - b'\n').simd_le(b'\r' - b'\n').to_bitmask();

            let token_bits = digits | minuses | others;
            let follow_token = token_bits << 1 | token_before;
            let ends = !token_bits & follow_token;
            if token_bits | gaps != u64::MAX
                || ends == 0
                || tokens + ends.count_ones() as usize > wanted
            {
                break;
            }
            let signs = minuses & !follow_token & digits >> 1;
            let odd_ends = ends_of_marked(minuses & !signs | others, token_bits, &mut odd_carry);
            let negative_ends = ends_of_marked(signs, token_bits, &mut negative_carry);
            self.exceptions.odd.insert_ends(odd_ends, ends, tokens);
            self.exceptions
                .negative
                .insert_ends(negative_ends & !odd_ends, ends, tokens);

            self.end_bits[scan.blocks] = ends;
            self.break_bits[scan.blocks] = line_ends & !(line_ends << 1 | line_end_before);
            scan.has_punctuation |= gaps & block.simd_gt(b' ').to_bitmask() != 0;
            scan.blocks += 1;
            tokens += ends.count_ones() as usize;
            decorations |= minuses | others | brackets;
            token_before = token_bits >> (BLOCK - 1);
            line_end_before = line_ends >> (BLOCK - 1);
        }
        self.is_decorated = decorations != 0;
        scan
    }

    /// The number of runs of line ends that begin before this offset.
    #[inline(always)]
    fn breaks_before(&self, offset: usize) -> usize {
        let (whole_blocks, rest) = (offset / BLOCK, offset % BLOCK);
        let in_whole_blocks: u32 = self.break_bits[..whole_blocks]
            .iter()
            .map(|bits| bits.count_ones())
            .sum();
        (in_whole_blocks + (self.break_bits[whole_blocks] & ((1 << rest) - 1)).count_ones())
            as usize
    }

    /// Returns the number of tokens.
    #[inline(always)]
    fn list_ends<S: Simd>(&mut self, simd: S, blocks: usize) -> usize {
        let (mut tokens, mut offset) = (0, 0);
        for ends in self.end_bits[..blocks].iter().copied() {
            // Listing past the last token costs less than a branch on the exact count.
            let (list, count) = (
                &mut self.ends[1 + tokens.min(BATCH)..][..BLOCK_TOKENS],
                ends.count_ones() as usize,
            );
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
    ///
    /// ```text
    /// digits      1  2  3  4  5  6  7  8    and eight more, in each of eight parts
    /// pairs        12    34    56    78
    /// fours          1234        5678       narrowed, so that two vectors become one
    /// eights            12345678            and two of those make a part's value
    /// ```
    #[inline(always)]
    fn convert<S: Simd, const WIDTH: usize>(
        &mut self,
        simd: S,
        text: &Window,
        tokens: usize,
    ) -> Option<u64> {
        // Empty tokens fill the last group.
        let last_end = self.ends[tokens];
        self.ends[tokens..tokens + 9].fill(last_end);

        let group_tokens = 8 * PART / WIDTH;
        let (mut bits, mut largest_digit) = (u64x8::splat(simd, 0), u8x64::splat(simd, 0));
        for (group, values) in
            (0..tokens.div_ceil(group_tokens)).zip(self.values.as_chunks_mut::<8>().0)
        {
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
        largest_digit
            .simd_le(9)
            .all_true()
            .then(|| bits.as_slice().iter().fold(0, |all, lane| all | lane))
    }

    /// Turns each two values into one, and returns their bitwise or. A number that may not fit is
    /// odd.
    #[inline(always)]
    fn join_parts(&mut self, tokens: usize) -> u64 {
        let mut bits = 0;
        let mut any_upper = 0;
        for token in 0..tokens.min(BATCH) {
            let upper = self.values[2 * token];
            let lower = self.values[2 * token + 1];
            any_upper |= upper;
            self.values[token] = if upper < UPPER_PART_LIMIT {
                upper * 10u64.pow(PART as u32) + lower
            } else {
                self.exceptions.odd.insert(token);
                0
            };
            bits |= self.values[token];
        }
        self.is_wide = any_upper > 0 || bits >= 10u64.pow(PART as u32 - 2);
        bits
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
///
/// ```text
/// places      0 1 2 3 4 5 6 7 8 9 …
/// ends        0 0 0 1 0 1 0 0 0 1 …
/// compressed  3 5 9 …                   each byte then goes to an `End` of its own, plus `offset`
/// ```
#[inline(always)]
fn spread_ends<S: Simd>(simd: S, list: &mut [End], ends: u64, skip: u8, offset: u32) {
    let places =
        u8x64::from_fn(simd, |place| place as u8).compress(mask8x64::from_bitmask(simd, ends));
    let mut picks = u8x64::from_fn(simd, |byte| (byte / size_of::<End>()) as u8) + skip;
    for eight in list.as_flattened_mut().as_chunks_mut().0 {
        ((places.swizzle_dyn(picks).bitcast::<u32x16<S>>() & 0xff) + offset).store_array(eight);
        picks += 8;
    }
}
