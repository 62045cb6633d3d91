//! Arithmetic modulo a cycle's length, which is below 2^31.

/// No prime divides a cycle's length this many times.
const PRIME_POWER_BOUND: u32 = 32;

/// A cycle's length, and a period with which powers repeat modulo that length.
#[derive(Clone, Copy, Debug)]
pub struct Period {
    pub length: u32,
    /// The least common multiple of φ(p^k), over the prime powers p^k that make up the length.
    pub order: u32,
}

impl Period {
    pub fn new(length: u32) -> Self {
        let (mut order, mut rest, mut prime) = (1, length, 2);
        while rest > 1 {
            if prime * prime > rest {
                prime = rest;
            }
            let mut prime_power = 1;
            while rest % prime == 0 {
                rest /= prime;
                prime_power *= prime;
            }
            if prime_power > 1 {
                let totient = prime_power - prime_power / prime;
                order *= totient / gcd(order, totient);
            }
            prime += 1;
        }
        Self { length, order }
    }

    /// A short exponent that gives the same powers as one with this remainder modulo the order.
    ///
    /// b^e and b^(e + order) agree modulo each p^k once e ≥ k: by Euler's theorem where p does not
    /// divide b, and where it does both are 0. Adding the order gets there too, since φ(p^k) ≥ k.
    #[inline(always)]
    pub fn short_exponent(self, capped_exponent: u32, remainder: u32) -> u32 {
        capped_exponent.min(if remainder < PRIME_POWER_BOUND {
            remainder + self.order
        } else {
            remainder
        })
    }
}

fn gcd(mut a: u32, mut b: u32) -> u32 {
    while b > 0 {
        a %= b;
        std::mem::swap(&mut a, &mut b);
    }
    a
}

#[inline(always)]
pub fn remainder(number: u64, modulus: u32) -> u32 {
    (number % u64::from(modulus)) as u32
}

#[inline(always)]
fn multiply(left: u32, right: u32, modulus: u32) -> u32 {
    remainder(u64::from(left) * u64::from(right), modulus)
}

/// Square and multiply, from the lowest bit up, so that the two chains of divisions overlap.
pub fn power(base: u32, mut exponent: u32, modulus: u32) -> u32 {
    let (mut result, mut square) = (u32::from(modulus > 1), base);
    while exponent > 0 {
        result = multiply(result, if exponent & 1 == 1 { square } else { 1 }, modulus);
        square = multiply(square, square, modulus);
        exponent >>= 1;
    }
    result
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
        Self {
            value,
            inverse: 1.0 / float(value),
        }
    }

    /// The largest multiple that is at most `number`, modulo 2^32, for a whole number below 2^33 in
    /// size.
    ///
    /// (number + ½) / value is at least ½ / value from any whole number, and the rounding errors
    /// are far smaller, so taking away ½ and rounding gives the floor.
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

/// Converts a number below 2^31, or a wrapped negative one. Unlike `u32`, `i32` has a vector
/// instruction.
#[inline(always)]
pub fn float(number: u32) -> f64 {
    f64::from(number as i32)
}

/// The nearest whole number, modulo 2^32.
#[inline(always)]
pub fn nearest(number: f64) -> u32 {
    // At 1.5 * 2^52 a float's last bit is worth 1, whichever sign is added, so the sum has it in
    // its low bits.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    (number + ROUNDER).to_bits() as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn float_division_is_exact_beside_the_largest_multiples() {
        for value in (1..2000)
            .chain([416_001, (1 << 27) + 1, 1 << 30, i32::MAX - 1, i32::MAX].map(i64::from))
        {
            for multiple in [
                0,
                value,
                -value,
                (1 << 32) / value * value,
                -(1 << 31) / value * value,
            ] {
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
