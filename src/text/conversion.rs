//! Tokens to their values, in vectors: the last two rows of the drawing in [`super::blocks`].

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16, u8x16, u8x64, u16x32, u32x16};

use super::blocks::{BLOCK, End, PART};
use super::buffer::{MARGIN, WINDOW, Window};
use crate::machine::simd::has_wide_shuffles;

/// What to take away from the `WIDTH` bytes before a token's end, starting at its distance from the
/// last end.
///
/// That clears the earlier tokens and the first separator, and turns the rest into digits. If the
/// rest is longer than `WIDTH`, the last digit stays ASCII, which gives it away.
const fn subtrahends<const WIDTH: usize>() -> [u8; 256 + MARGIN] {
    let (mut bytes, mut index) = ([0; 256 + MARGIN], 0);
    while index <= 2 * WIDTH {
        bytes[index] = if index <= WIDTH { u8::MAX } else { b'0' };
        index += 1;
    }
    bytes
}

/// For each byte of a block of parts, where the end before its token stands in a list of ends.
const fn end_picks<const WIDTH: usize>() -> [u8; BLOCK] {
    let mut picks = [0; BLOCK];
    let mut byte = 0;
    while byte < BLOCK {
        picks[byte] = (byte / WIDTH * size_of::<End>()) as u8;
        byte += 1;
    }
    picks
}

/// The digits of the tokens between these ends.
///
/// ```text
/// bytes before the end    …  '2' ' ' '7' '\n' '3' '0' '5'
/// subtrahend              …  255 255 255 255  '0' '0' '0'    chosen by the distance from the last end
/// difference, at least 0  …   0   0   0   0    3   0   5
/// ```
#[inline(always)]
pub fn four_parts<S: Simd, const WIDTH: usize>(simd: S, text: &Window, ends: &[End]) -> u8x64<S> {
    if has_wide_shuffles::<S>() && ends[BLOCK / WIDTH][0] - ends[0][0] <= BLOCK as u32 {
        return four_parts_of_one_block::<S, WIDTH>(simd, text, ends);
    }
    let subtrahends = &const { subtrahends::<WIDTH>() };
    let mut parts = [u8x16::splat(simd, 0); 4];
    for (index, digits) in parts.iter_mut().enumerate() {
        let (token, part) = (index * PART / WIDTH, index * PART % WIDTH);
        let ([last_end, _], [end, _]) = (ends[token], ends[token + 1]);
        // Neither wrap ever happens. They show the compiler that no bounds check is needed.
        let (start, distance) = (
            MARGIN - WIDTH + end as usize % WINDOW,
            (end - last_end) as usize % 256,
        );
        let subtrahend = u8x16::from_slice(simd, &subtrahends[distance + part..][..PART]);
        *digits = u8x16::from_slice(simd, &text[start + part..][..PART]).saturating_sub(subtrahend);
    }
    parts[0]
        .combine(parts[1])
        .combine(parts[2].combine(parts[3]))
}

/// [`four_parts`] from one load, for tokens that span no more than a block.
///
/// ```text
/// for each byte of the result, at `place` in the part of a token that ends at `end`:
///     block[end - WIDTH + place] - subtrahends[end - last_end + place]
/// ```
#[inline(always)]
fn four_parts_of_one_block<S: Simd, const WIDTH: usize>(
    simd: S,
    text: &Window,
    ends: &[End],
) -> u8x64<S> {
    let [block_end, _] = ends[BLOCK / WIDTH];
    let block = u8x64::from_slice(
        simd,
        &text[MARGIN - BLOCK + block_end as usize % WINDOW..][..BLOCK],
    );
    // Each byte gets the low bytes of the ends around its token, which is enough for distances in a
    // block.
    let ends: u8x64<S> = u32x16::from_slice(simd, ends[..8].as_flattened()).bitcast();
    // LLVM 23 never finishes a shuffle by these picks if it knows them. Only the table's address is
    // hidden from it, since the store of a hidden vector would stall the load.
    let picks = u8x64::load_array_ref(simd, std::hint::black_box(&const { end_picks::<WIDTH>() }));
    let (last_end, end) = (
        ends.swizzle_dyn(picks),
        ends.swizzle_dyn(picks + size_of::<End>() as u8),
    );
    let place = u8x64::from_fn(simd, |byte| (byte % WIDTH) as u8);
    // An index from before the block picks any byte, and the subtrahend clears it.
    let digits = block.swizzle_dyn(end - block_end as u8 + (place + (BLOCK - WIDTH) as u8));
    let subtrahends = &const { subtrahends::<WIDTH>() };
    let [near, far] =
        [0, BLOCK].map(|start| u8x64::from_slice(simd, &subtrahends[start..][..BLOCK]));
    digits.saturating_sub(near.concat_swizzle_dyn(far, end - last_end + place))
}

#[inline(always)]
pub fn four_digits<S: Simd>(digits: u8x64<S>) -> i32x16<S> {
    // The product has ten times the first digit, plus the second, in its upper byte.
    weighted_pairs(
        ((digits.bitcast::<u16x32<S>>() * (10 * 256 + 1)) >> 8u32).bitcast(),
        100,
    )
}

/// The first lane of each pair times `weight`, plus the second.
#[inline(always)]
pub fn weighted_pairs<S: Simd>(lanes: i16x32<S>, weight: i32) -> i32x16<S> {
    lanes
        .pairwise_dot_product(i32x16::splat(lanes.token(), 1 << 16 | weight).bitcast::<i16x32<S>>())
}
