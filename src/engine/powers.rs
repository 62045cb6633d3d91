//! Many modular powers at once, in `f64` vector lanes.
//!
//! A lane holds a residue of either sign, at most a hair over half the modulus in size. A product of
//! whole numbers is exact while it is below 2^53, and then so is `product - quotient * modulus`,
//! whether or not the multiply-add is fused.

use fearless_simd::prelude::*;

use super::TILE;
use super::modulus::Modulus;

/// Up to this modulus a product of two residues is exact: (2^26 + 1)^2 < 2^53.
const TWO_FACTOR_LIMIT: u32 = 1 << 27;

/// Up to this modulus a product of three is exact, which saves every other reduction: 208,010^3 < 2^53.
const THREE_FACTOR_LIMIT: u32 = 416_000;

/// Up to [`TILE`] powers to compute.
pub struct Powers {
    bases: [u32; TILE],
    exponents: [u32; TILE],
    moduli: [u32; TILE],
}

impl Powers {
    pub fn new() -> Self {
        Self { bases: [0; TILE], exponents: [0; TILE], moduli: [1; TILE] }
    }

    /// The base must be below the modulus, and the modulus below 2^31.
    #[inline(always)]
    pub fn set(&mut self, index: usize, (base, exponent): (u32, u32), modulus: u32) {
        (self.bases[index], self.exponents[index], self.moduli[index]) = (base, exponent, modulus);
    }

    /// The residue and the modulus of each of the first `count` powers.
    #[inline(always)]
    pub fn compute<S: Simd>(&mut self, simd: S, count: usize) -> impl Iterator<Item = (u32, u32)> {
        match self.moduli[..count].iter().copied().fold(1, u32::max) {
            1 => {}
            ..=THREE_FACTOR_LIMIT => self.raise_in_lanes::<S, false>(simd, count),
            ..=TWO_FACTOR_LIMIT => self.raise_in_lanes::<S, true>(simd, count),
            _ => (0..count).for_each(|i| {
                self.bases[i] = Modulus::new(self.moduli[i]).power(self.bases[i], self.exponents[i])
            }),
        }
        self.bases.iter().copied().zip(self.moduli[..count].iter().copied())
    }

    /// Replaces each base by its power. One sweep of the tile a bit hides the latency of the arithmetic.
    #[inline(always)]
    fn raise_in_lanes<S: Simd, const REDUCE_SQUARE: bool>(&mut self, simd: S, count: usize) {
        // Going through `i32` lets the conversions use vector instructions below AVX-512.
        let (mut bases, mut moduli, mut inverses) = ([0.0; TILE], [1.0; TILE], [1.0; TILE]);
        let (mut exponents, mut results) = ([0u64; TILE], [1.0; TILE]);
        let mut exponent_bits = 0;
        for i in 0..count.min(TILE) {
            let (base, modulus) = (self.bases[i] as i32, self.moduli[i] as i32);
            bases[i] = f64::from(if base > modulus / 2 { base - modulus } else { base });
            moduli[i] = f64::from(modulus);
            inverses[i] = 1.0 / moduli[i];
            exponents[i] = self.exponents[i].into();
            exponent_bits |= self.exponents[i];
        }

        let lanes = S::f64s::LEN;
        let one = S::f64s::splat(simd, 1.0);
        for bit in (0..u32::BITS - exponent_bits.leading_zeros()).rev() {
            let bit = S::u64s::splat(simd, 1 << bit);
            for vector in 0..count.min(TILE).div_ceil(lanes) {
                let at = vector * lanes..(vector + 1) * lanes;
                let modulus = S::f64s::from_slice(simd, &moduli[at.clone()]);
                let inverse = S::f64s::from_slice(simd, &inverses[at.clone()]);
                let has_bit = (S::u64s::from_slice(simd, &exponents[at.clone()]) & bit).simd_eq(bit);
                let factor = has_bit.select(S::f64s::from_slice(simd, &bases[at.clone()]), one);
                let result = S::f64s::from_slice(simd, &results[at.clone()]);
                let square = if REDUCE_SQUARE {
                    reduce::<S>(result * result, modulus, inverse)
                } else {
                    result * result
                };
                reduce::<S>(square * factor, modulus, inverse).store_slice(&mut results[at]);
            }
        }

        for i in 0..count.min(TILE) {
            // Adding 1.5 * 2^52 leaves a whole number, of either sign, in the low bits.
            let residue = (results[i] + (3u64 << 51) as f64).to_bits() as u32;
            let positive = residue.min(residue.wrapping_add(self.moduli[i]));
            self.bases[i] = positive.min(positive.wrapping_sub(self.moduli[i]));
        }
    }
}

#[inline(always)]
fn reduce<S: Simd>(product: S::f64s, modulus: S::f64s, inverse: S::f64s) -> S::f64s {
    (product * inverse).round_ties_even().mul_add(-modulus, product)
}
