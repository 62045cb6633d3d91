//! Arithmetic modulo a cycle's length, which is below 2^31.

/// A cycle's length, and the period with which powers repeat modulo that length.
#[derive(Clone, Copy, Debug)]
pub struct Period {
    pub length: u32,
    pub totient: u32,
}

impl Period {
    pub fn new(length: u32) -> Self {
        let (mut totient, mut rest, mut prime) = (length, length, 2);
        while prime * prime <= rest {
            if rest % prime == 0 {
                totient -= totient / prime;
                while rest % prime == 0 {
                    rest /= prime;
                }
            }
            prime += 1;
        }
        Self { length, totient: if rest > 1 { totient - totient / rest } else { totient } }
    }

    /// An exponent below twice the totient that gives the same powers as one with this remainder.
    ///
    /// b^e and b^(e + φ) agree modulo each prime power of the length once e ≥ φ: by Euler's theorem
    /// where the prime does not divide b, and where it does both are 0, since φ(p^k) ≥ k.
    #[inline(always)]
    pub fn short_exponent(self, capped_exponent: u32, remainder: u32) -> u32 {
        capped_exponent.min(remainder + self.totient)
    }
}

#[inline(always)]
pub fn remainder(number: u64, modulus: u32) -> u32 {
    (number % u64::from(modulus)) as u32
}

pub fn power(base: u32, exponent: u32, modulus: u32) -> u32 {
    let multiply = |a: u32, b: u32| remainder(u64::from(a) * u64::from(b), modulus);
    (0..u32::BITS - exponent.leading_zeros()).rev().fold(1 % modulus, |result, bit| {
        multiply(multiply(result, result), if exponent >> bit & 1 == 1 { base } else { 1 })
    })
}

/// Division in a form that loops compile to vector code, for which there is no integer instruction.
#[derive(Clone, Copy)]
pub struct Divisor {
    value: u32,
    inverse: f64,
}

impl Divisor {
    #[inline(always)]
    pub fn new(value: u32) -> Self {
        Self { value, inverse: 1.0 / float(value) }
    }

    /// The largest multiple that is at most `number`, modulo 2^32, for a whole number below 2^33 in size.
    ///
    /// (number + ½) / value is at least ½ / value from any whole number, and the rounding errors are
    /// far smaller, so taking away ½ and rounding gives the floor.
    #[inline(always)]
    pub fn round_down(self, number: f64) -> u32 {
        nearest((number + 0.5) * self.inverse - 0.5).wrapping_mul(self.value)
    }

    /// For a number below 2^31.
    #[inline(always)]
    pub fn remainder(self, number: u32) -> u32 {
        number - self.round_down(float(number))
    }
}

/// Converts a number below 2^31, or a wrapped negative one. Unlike `u32`, `i32` has a vector instruction.
#[inline(always)]
pub fn float(number: u32) -> f64 {
    f64::from(number as i32)
}

/// The nearest whole number, modulo 2^32. Adding 1.5 * 2^52 leaves it in the low bits.
#[inline(always)]
pub fn nearest(number: f64) -> u32 {
    (number + (3u64 << 51) as f64).to_bits() as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn float_division_is_exact_beside_the_largest_multiples() {
        for value in (1..2000).chain([416_001, (1 << 27) + 1, 1 << 30, i32::MAX - 1, i32::MAX].map(i64::from))
        {
            for multiple in [0, value, -value, (1 << 32) / value * value, -(1 << 31) / value * value] {
                for number in multiple - 1..=multiple + 1 {
                    let expected = (number - number.rem_euclid(value)) as u32;
                    assert_eq!(
                        Divisor::new(value as u32).round_down(number as f64),
                        expected,
                        "{number} / {value}"
                    );
                }
            }
        }
    }
}
