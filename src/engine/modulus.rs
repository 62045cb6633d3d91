//! Arithmetic modulo a cycle's length, one value at a time.

/// A divisor from 1 to 2^31 - 1, with the reciprocal that replaces division by multiplication.
#[derive(Clone, Copy, Debug)]
pub struct Modulus {
    value: u32,
    reciprocal: u64,
}

impl Modulus {
    pub fn new(value: u32) -> Self {
        Self { value, reciprocal: u64::MAX / u64::from(value) }
    }

    #[inline(always)]
    pub fn get(self) -> u32 {
        self.value
    }

    /// Barrett reduction. The reciprocal is above 2^64 / value - 1, so the estimated quotient is at
    /// most 1 too small and the remainder is below twice the modulus.
    #[inline(always)]
    pub fn reduce(self, number: u64) -> u32 {
        let quotient = (u128::from(number) * u128::from(self.reciprocal)) >> 64;
        self.fold((number as u32).wrapping_sub((quotient as u32).wrapping_mul(self.value)))
    }

    /// Reduces a number that is below twice the modulus.
    #[inline(always)]
    pub fn fold(self, number: u32) -> u32 {
        number.min(number.wrapping_sub(self.value))
    }

    pub fn power(self, base: u32, exponent: u32) -> u32 {
        let multiply = |a: u32, b: u32| self.reduce(u64::from(a) * u64::from(b));
        (0..u32::BITS - exponent.leading_zeros()).rev().fold(self.fold(1), |result, bit| {
            multiply(multiply(result, result), if exponent >> bit & 1 == 1 { base } else { 1 })
        })
    }
}

/// A cycle's length, and the period with which powers repeat modulo that length.
#[derive(Clone, Copy, Debug)]
pub struct Period {
    pub length: Modulus,
    pub totient: Modulus,
}

impl Period {
    pub fn new(length: u32) -> Self {
        Self { length: Modulus::new(length), totient: Modulus::new(totient(length)) }
    }

    /// An exponent below twice the totient that gives the same powers.
    ///
    /// b^e and b^(e + φ) agree modulo each prime power of the length once e ≥ φ: by Euler's theorem
    /// where the prime does not divide b, and where it does both are 0, since φ(p^k) ≥ k.
    #[inline(always)]
    pub fn short_exponent(&self, exponent: u64) -> u32 {
        let short = self.totient.reduce(exponent) + self.totient.get();
        exponent.min(short.into()) as u32
    }
}

/// Euler's φ, by trial division.
fn totient(number: u32) -> u32 {
    let (mut result, mut rest, mut prime) = (number, number, 2);
    while prime * prime <= rest {
        if rest % prime == 0 {
            result -= result / prime;
            while rest % prime == 0 {
                rest /= prime;
            }
        }
        prime += 1;
    }
    if rest > 1 { result - result / rest } else { result }
}
