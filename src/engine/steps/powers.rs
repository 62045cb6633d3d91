//! Many modular powers at once, in `f64` vector lanes.
//!
//! A lane holds a residue of either sign, at most a hair over half the modulus in size. A product
//! of whole numbers is exact while it is below 2^53, and then so is `product - quotient * modulus`,
//! whether or not the multiply-add is fused.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::modulus::{Divisor, Period, float, nearest, power};
use crate::engine::TILE;

/// Up to this modulus a product of two residues is exact: (2^26 + 2)^2 < 2^53.
const TWO_FACTOR_LIMIT: u32 = 1 << 27;

/// Up to this modulus a product of three is exact, which saves every other reduction: 208,010^3 <
/// 2^53.
const THREE_FACTOR_LIMIT: u32 = 416_000;

/// How many vectors advance together, to hide the latency of the arithmetic.
const INTERLEAVED: usize = 8;

/// A value for each walk of a tile.
pub type Lanes = [u32; TILE];

#[repr(align(64))]
struct Floats {
    bases: [f64; TILE],
    /// Each base's residue, less one.
    bases_less_one: [f64; TILE],
    moduli: [f64; TILE],
    inverses: [f64; TILE],
    exponents: [u64; TILE],
    results: [f64; TILE],
}

/// Room to compute up to [`TILE`] powers.
pub struct Powers(Floats);

impl Powers {
    pub fn new() -> Self {
        let ones = [1.0; TILE];
        Self(Floats {
            bases: ones,
            bases_less_one: ones,
            moduli: ones,
            inverses: ones,
            exponents: [0; TILE],
            results: ones,
        })
    }

    /// Replaces each base by its power modulo a cycle's length. A base is below 2^31, and so is an
    /// exponent unless [`Period::short_exponent`] gave it.
    #[inline(always)]
    pub fn raise<S: Simd>(
        &mut self,
        simd: S,
        bases: &mut [u32],
        exponents: &Lanes,
        lengths: &Lanes,
        orders: &Lanes,
    ) {
        let (floats, count) = (&mut self.0, bases.len().min(TILE));
        let longest = lengths[..count].iter().copied().fold(1, u32::max);
        if longest == 1 {
            return bases.fill(0);
        }
        if longest > TWO_FACTOR_LIMIT {
            return (0..count).for_each(|i| bases[i] = power(bases[i], exponents[i], lengths[i]));
        }

        let mut exponent_bits = 0;
        for i in 0..count {
            let period = Period {
                length: lengths[i],
                order: orders[i],
            };
            let short = period.short_exponent(
                exponents[i],
                Divisor::new(period.order).remainder(exponents[i]),
            );
            floats.exponents[i] = short.into();
            exponent_bits |= short;
        }
        for i in 0..count {
            floats.moduli[i] = float(lengths[i]);
            floats.bases[i] = float(bases[i]);
        }

        let (group, top_bit) = (INTERLEAVED * S::f64s::LEN, exponent_bits.max(1).ilog2());
        for first in (0..count.div_ceil(group)).map(|index| index * group) {
            match longest <= THREE_FACTOR_LIMIT {
                true => floats.raise::<S, false>(simd, first, top_bit),
                false => floats.raise::<S, true>(simd, first, top_bit),
            }
        }

        for i in 0..count {
            // Brings a residue from -length..=length into 0..length. A wrapped value is never the
            // least.
            let residue = nearest(floats.results[i]);
            let positive = residue.min(residue.wrapping_add(lengths[i]));
            bases[i] = positive.min(positive.wrapping_sub(lengths[i]));
        }
    }
}

impl Floats {
    /// Square and multiply, from `top_bit` down, for the group that starts at `first`.
    ///
    /// ```text
    /// result = base if the top bit is set, or else 1
    /// for each lower bit:
    ///     square = result²                                   reduced here if three factors would not be exact
    ///     result = square + square · (base - 1 if the bit is set, or else 0)
    ///     result -= modulus · round(result / modulus)
    /// ```
    #[inline(always)]
    fn raise<S: Simd, const REDUCE_SQUARE: bool>(&mut self, simd: S, first: usize, top_bit: u32) {
        let lanes = S::f64s::LEN;
        let first = first.min(TILE - INTERLEAVED * lanes);
        let at = |vector: usize| first + vector * lanes..first + (vector + 1) * lanes;
        let load = |values: &[f64; TILE], vector| S::f64s::from_slice(simd, &values[at(vector)]);
        let one = S::f64s::splat(simd, 1.0);
        for v in 0..INTERLEAVED {
            let inverse = one / load(&self.moduli, v);
            inverse.store_slice(&mut self.inverses[at(v)]);
            let base = reduce::<S>(load(&self.bases, v), load(&self.moduli, v), inverse);
            (base - one).store_slice(&mut self.bases_less_one[at(v)]);
        }

        let mut results = [one; INTERLEAVED];
        for (v, result) in results.iter_mut().enumerate() {
            *result += self.factor_less_one(simd, at(v), top_bit);
        }
        for bit in (0..top_bit).rev() {
            for (v, result) in results.iter_mut().enumerate() {
                let (modulus, inverse) = (load(&self.moduli, v), load(&self.inverses, v));
                let square = *result * *result;
                let square = if REDUCE_SQUARE {
                    reduce::<S>(square, modulus, inverse)
                } else {
                    square
                };
                *result = reduce::<S>(
                    square.mul_add(self.factor_less_one(simd, at(v), bit), square),
                    modulus,
                    inverse,
                );
            }
        }
        for (v, result) in results.iter().enumerate() {
            result.store_slice(&mut self.results[at(v)]);
        }
    }

    /// Masking and adding one is cheaper than choosing between the base and one.
    #[inline(always)]
    fn factor_less_one<S: Simd>(&self, simd: S, at: Range<usize>, bit: u32) -> S::f64s {
        let bit = S::u64s::splat(simd, 1 << bit);
        let has_bit = (S::u64s::from_slice(simd, &self.exponents[at.clone()]) & bit)
            .simd_eq(bit)
            .to_vector();
        S::f64s::from_bits(
            S::f64s::from_slice(simd, &self.bases_less_one[at]).to_bits()
                & has_bit.bitcast::<S::u64s>(),
        )
    }
}

#[inline(always)]
fn reduce<S: Simd>(product: S::f64s, modulus: S::f64s, inverse: S::f64s) -> S::f64s {
    (-(product * inverse).round_ties_even()).mul_add(modulus, product)
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;
    use rand_pcg::Pcg32;
    use rand_pcg::rand_core::Rng;

    use super::*;
    use crate::machine::simd;

    fn naive_power(base: u32, exponent: u32, modulus: u32) -> u32 {
        let modulus = u128::from(modulus);
        match exponent {
            0 => (1 % modulus) as u32,
            _ => {
                let half = u128::from(naive_power(base, exponent / 2, modulus as u32));
                (half * half * u128::from(base).pow(exponent % 2) % modulus) as u32
            }
        }
    }

    #[test]
    fn powers_are_exact_around_every_limit_at_every_level() {
        let random = &mut Pcg32::new(1, 1);
        let limits = [
            1,
            9,
            200,
            THREE_FACTOR_LIMIT,
            500_000,
            1 << 26,
            TWO_FACTOR_LIMIT,
            1 << 28,
            i32::MAX as u32,
        ];
        for (name, level) in simd::levels() {
            for largest in limits
                .into_iter()
                .flat_map(|limit| [limit, (limit + 1).min(i32::MAX as u32)])
            {
                let periods: Vec<Period> = (0..largest.min(8))
                    .map(|less| Period::new(largest - less))
                    .collect();
                let mut powers = Powers::new();
                for count in [TILE, 1, 37, TILE, TILE] {
                    let periods: [Period; TILE] =
                        std::array::from_fn(|i| periods[i % periods.len()]);
                    let (lengths, orders) = (
                        periods.map(|period| period.length),
                        periods.map(|period| period.order),
                    );
                    let exponents =
                        [(); TILE].map(|()| random.next_u32() >> (1 + random.next_u32() % 31));
                    // Half the modulus is the largest residue, and so makes the largest products.
                    let base = |i: usize| {
                        [
                            lengths[i] / 2 + random.next_u32() % 2,
                            random.next_u32() >> 1,
                            6,
                            0,
                        ][i / 8 % 4]
                    };
                    let mut bases: Vec<u32> = (0..count).map(base).collect();
                    let expected: Vec<u32> = (0..count)
                        .map(|i| naive_power(bases[i], exponents[i], lengths[i]))
                        .collect();
                    dispatch!(level, simd => powers.raise(simd, &mut bases, &exponents, &lengths, &orders));
                    assert_eq!(bases, expected, "{name}, {largest}");
                }
            }
        }
    }
}
