//! The remainders of a [`Natural`], in time linear in its length.

use super::natural::{LIMB_BASE, LIMB_DIGITS, Natural, POWERS_OF_TEN};

/// Moduli are multiplied together up to this, so that one pass over the limbs serves several.
const PRODUCT_LIMIT: u64 = 1 << 62;
/// This many products go through the limbs side by side, to hide the latency of the
/// multiplications.
const INTERLEAVED: usize = 4;
/// Up to this many limbs, dividing each costs less than preparing a pass with no division.
const FEW_LIMBS: usize = 8;

impl Natural {
    #[inline]
    pub fn remainder(&self, modulus: u32) -> u32 {
        let wide_modulus = u64::from(modulus);
        if let Self::Small(value) = self {
            return (value % wide_modulus) as u32;
        }
        let (limbs, zeros) = self.limbs_and_zeros();
        let rest = if limbs.len() <= FEW_LIMBS {
            divide_each_limb(limbs, wide_modulus)
        } else {
            reduce_limbs(limbs, [wide_modulus])[0]
        };
        with_zeros(rest, zeros, wide_modulus)
    }

    /// The remainder for each modulus. A long number is read once for every twenty or so.
    pub fn remainders(&self, moduli: &[u32]) -> Vec<u32> {
        let (limbs, zeros) = self.limbs_and_zeros();
        let groups = groups_of(moduli);
        let mut remainders = Vec::with_capacity(moduli.len());
        for groups in groups.chunks(INTERLEAVED) {
            let products: [u64; INTERLEAVED] =
                std::array::from_fn(|index| groups.get(index).map_or(1, |group| group.product));
            for (group, rest) in groups.iter().zip(reduce_limbs(limbs, products)) {
                let moduli = group.moduli.iter().map(|&modulus| u64::from(modulus));
                remainders.extend(moduli.map(|modulus| with_zeros(rest % modulus, zeros, modulus)));
            }
        }
        remainders
    }
}

struct ModulusGroup<'a> {
    moduli: &'a [u32],
    product: u64,
}

fn groups_of(mut moduli: &[u32]) -> Vec<ModulusGroup<'_>> {
    let mut groups = Vec::new();
    while !moduli.is_empty() {
        let mut product = 1u64;
        let mut count = 0;
        while let Some(&modulus) = moduli.get(count)
            && product.saturating_mul(modulus.into()) < PRODUCT_LIMIT
        {
            product *= u64::from(modulus);
            count += 1;
        }
        groups.push(ModulusGroup {
            moduli: &moduli[..count],
            product,
        });
        moduli = &moduli[count..];
    }
    groups
}

#[inline]
fn divide_each_limb(limbs: &[u64], modulus: u64) -> u64 {
    let limb_base = LIMB_BASE % modulus;
    // A limb is below 10^19 and the product below 2^62, so their sum fits.
    limbs[1..].iter().fold(limbs[0] % modulus, |rest, limb| {
        (rest * limb_base + limb) % modulus
    })
}

/// Horner's rule on a state of 128 bits that is congruent to the limbs so far, and is never
/// divided.
///
/// ```text
/// state = high(state) · (2^64 · LIMB_BASE mod m) + low(state) · (LIMB_BASE mod m) + limb
/// ```
fn reduce_limbs<const COUNT: usize>(limbs: &[u64], moduli: [u64; COUNT]) -> [u64; COUNT] {
    debug_assert!(moduli.iter().all(|&modulus| modulus < PRODUCT_LIMIT));
    let low_factors = moduli.map(|modulus| LIMB_BASE % modulus);
    let high_factors =
        moduli.map(|modulus| ((u128::from(LIMB_BASE) << u64::BITS) % u128::from(modulus)) as u64);
    let mut states = [0u128; COUNT];
    for &limb in limbs {
        for (index, state) in states.iter_mut().enumerate() {
            let high = (*state >> u64::BITS) * u128::from(high_factors[index]);
            let low = u128::from(*state as u64) * u128::from(low_factors[index]);
            *state = high + low + u128::from(limb);
        }
    }
    std::array::from_fn(|index| (states[index] % u128::from(moduli[index])) as u64)
}

/// The remainder of a number with `zeros` zeros appended, given its own.
#[inline]
fn with_zeros(mut rest: u64, zeros: u16, modulus: u64) -> u32 {
    if zeros == 0 {
        return rest as u32;
    }
    rest = rest * (POWERS_OF_TEN[usize::from(zeros) % LIMB_DIGITS] % modulus) % modulus;
    let mut zero_limbs = usize::from(zeros) / LIMB_DIGITS;
    let mut square = LIMB_BASE % modulus;
    while zero_limbs > 0 {
        if zero_limbs % 2 == 1 {
            rest = rest * square % modulus;
        }
        square = square * square % modulus;
        zero_limbs /= 2;
    }
    rest as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn remainders_match_long_division_digit_by_digit() {
        let largest = i32::MAX as u32;
        let moduli: Vec<u32> = (1..90)
            .chain([largest, largest - 1, largest, 1 << 30, 65_537])
            .collect();
        for length in [1, 19, 20, 38, 39, 152, 153, 1000] {
            for (digits, zeros) in [("9", 0), ("7130", 1), ("9", 19), ("82", 1000)] {
                let digits = &digits.repeat(length)[..length];
                let written_out = format!("{digits}{}", "0".repeat(zeros.into()));
                let divide = |&modulus: &u32| {
                    let append = |rest: u64, digit: u8| {
                        (rest * 10 + u64::from(digit - b'0')) % u64::from(modulus)
                    };
                    written_out.bytes().fold(0, append) as u32
                };
                let expected: Vec<u32> = moduli.iter().map(divide).collect();
                let number = Natural::from_digits(digits.as_bytes(), zeros);
                assert_eq!(number.remainders(&moduli), expected);
                assert!(
                    moduli
                        .iter()
                        .map(|&modulus| number.remainder(modulus))
                        .eq(expected)
                );
            }
        }
    }
}
