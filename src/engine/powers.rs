//! Many modular powers at once, in `f64` vector lanes.
//!
//! A lane holds a residue of either sign, at most a hair over half the modulus in size. A product of
//! whole numbers is exact while it is below 2^53, and then so is `product - quotient * modulus`,
//! whether or not the multiply-add is fused.

use fearless_simd::prelude::*;

use super::TILE;
use super::modulus::{Divisor, Period, float, nearest, power};

/// Up to this modulus a product of two residues is exact: (2^26 + 2)^2 < 2^53.
const TWO_FACTOR_LIMIT: u32 = 1 << 27;

/// Up to this modulus a product of three is exact, which saves every other reduction: 208,010^3 < 2^53.
const THREE_FACTOR_LIMIT: u32 = 416_000;

/// How many vectors advance together, to hide the latency of the arithmetic.
const INTERLEAVED: usize = 8;

/// Up to [`TILE`] powers to compute.
pub struct Powers {
    /// Each is below 2^31.
    pub bases: [u32; TILE],
    /// Each is below 2^31, or below twice its totient.
    pub exponents: [u32; TILE],
    moduli: [u32; TILE],
    totients: [u32; TILE],
    lanes: Lanes,
}

#[repr(align(64))]
struct Lanes {
    bases_less_one: [f64; TILE],
    moduli: [f64; TILE],
    inverses: [f64; TILE],
    exponents: [u64; TILE],
    results: [f64; TILE],
}

impl Powers {
    pub fn new() -> Self {
        let ones = [1.0; TILE];
        let lanes =
            Lanes { bases_less_one: ones, moduli: ones, inverses: ones, exponents: [0; TILE], results: ones };
        Self { bases: [0; TILE], exponents: [0; TILE], moduli: [1; TILE], totients: [1; TILE], lanes }
    }

    /// Raises one base to its exponent modulo each of these cycles' lengths.
    #[inline(always)]
    pub fn compute<S: Simd>(&mut self, simd: S, periods: impl ExactSizeIterator<Item = Period>) -> &[u32] {
        let count = periods.len().min(TILE);
        for ((modulus, totient), period) in self.moduli.iter_mut().zip(&mut self.totients).zip(periods) {
            (*modulus, *totient) = (period.length, period.totient);
        }
        match self.moduli[..count].iter().copied().fold(1, u32::max) {
            1 => self.bases.fill(0),
            largest if largest <= THREE_FACTOR_LIMIT => self.raise_in_lanes::<S, false>(simd, count),
            largest if largest <= TWO_FACTOR_LIMIT => self.raise_in_lanes::<S, true>(simd, count),
            _ => (0..count)
                .for_each(|i| self.bases[i] = power(self.bases[i], self.exponents[i], self.moduli[i])),
        }
        &self.bases[..count]
    }

    /// Replaces each base by its power.
    #[inline(always)]
    fn raise_in_lanes<S: Simd, const REDUCE_SQUARE: bool>(&mut self, simd: S, count: usize) {
        let mut exponent_bits = 0;
        for i in 0..count {
            // Lanes that hold no power may hold a larger exponent, left from a longer cycle.
            let exponent = self.exponents[i] & i32::MAX as u32;
            let period = Period { length: self.moduli[i], totient: self.totients[i] };
            let short = period.short_exponent(exponent, Divisor::new(period.totient).remainder(exponent));
            self.lanes.exponents[i] = short.into();
            exponent_bits |= short;
        }
        for i in 0..count {
            (self.lanes.moduli[i], self.lanes.bases_less_one[i]) =
                (float(self.moduli[i]), float(self.bases[i]));
        }

        let group = INTERLEAVED * S::f64s::LEN;
        for first in (0..count.div_ceil(group)).map(|index| index * group) {
            self.lanes.raise::<S, REDUCE_SQUARE>(simd, first, u32::BITS - exponent_bits.leading_zeros());
        }

        for i in 0..count {
            let residue = nearest(self.lanes.results[i]);
            let positive = residue.min(residue.wrapping_add(self.moduli[i]));
            self.bases[i] = positive.min(positive.wrapping_sub(self.moduli[i]));
        }
    }
}

impl Lanes {
    /// Square and multiply, from the highest of `bits` bits down, for the group that starts at `first`.
    #[inline(always)]
    fn raise<S: Simd, const REDUCE_SQUARE: bool>(&mut self, simd: S, first: usize, bits: u32) {
        let lanes = S::f64s::LEN;
        let first = first.min(TILE - INTERLEAVED * lanes);
        let at = |vector: usize| first + vector * lanes..first + (vector + 1) * lanes;
        let load = |values: &[f64; TILE], vector| S::f64s::from_slice(simd, &values[at(vector)]);
        let one = S::f64s::splat(simd, 1.0);
        for v in 0..INTERLEAVED {
            let inverse = one / load(&self.moduli, v);
            inverse.store_slice(&mut self.inverses[at(v)]);
            let base = reduce::<S>(load(&self.bases_less_one, v), load(&self.moduli, v), inverse);
            (base - one).store_slice(&mut self.bases_less_one[at(v)]);
        }

        let mut results: [S::f64s; INTERLEAVED] = [one; INTERLEAVED];
        for bit in (0..bits).rev() {
            let bit = S::u64s::splat(simd, 1 << bit);
            for (v, result) in results.iter_mut().enumerate() {
                let (modulus, inverse) = (load(&self.moduli, v), load(&self.inverses, v));
                let square = *result * *result;
                let square = if REDUCE_SQUARE { reduce::<S>(square, modulus, inverse) } else { square };
                let has_bit = (S::u64s::from_slice(simd, &self.exponents[at(v)]) & bit).simd_eq(bit);
                let factor_less_one =
                    load(&self.bases_less_one, v).to_bits() & has_bit.to_vector().bitcast::<S::u64s>();
                *result = reduce::<S>(
                    square.mul_add(S::f64s::from_bits(factor_less_one), square),
                    modulus,
                    inverse,
                );
            }
        }
        for (v, result) in results.iter().enumerate() {
            result.store_slice(&mut self.results[at(v)]);
        }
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
        let limits =
            [1, 9, 200, THREE_FACTOR_LIMIT, 500_000, 1 << 26, TWO_FACTOR_LIMIT, 1 << 28, i32::MAX as u32];
        for (name, level) in simd::levels() {
            for largest in limits.into_iter().flat_map(|limit| [limit, (limit + 1).min(i32::MAX as u32)]) {
                let periods: Vec<Period> =
                    (0..largest.min(8)).map(|less| Period::new(largest - less)).collect();
                let mut powers = Powers::new();
                for count in [TILE, 1, 37, TILE, TILE] {
                    let periods = (0..count).map(|i| periods[i % periods.len()]);
                    let mut expected = Vec::new();
                    for (i, period) in periods.clone().enumerate() {
                        // Half the modulus is the largest residue, and so makes the largest products.
                        let near_half = period.length / 2 + random.next_u32() % 2;
                        let base = [near_half, random.next_u32() >> 1, 6, 0][i / 8 % 4];
                        let exponent = random.next_u32() >> (1 + random.next_u32() % 31);
                        (powers.bases[i], powers.exponents[i]) = (base, exponent);
                        expected.push(naive_power(base, exponent, period.length));
                    }
                    assert_eq!(
                        dispatch!(level, simd => powers.compute(simd, periods)),
                        expected,
                        "{name}, {largest}"
                    );
                }
            }
        }
    }
}
