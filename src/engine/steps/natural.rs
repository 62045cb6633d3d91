//! Whole numbers of any size, with only the operations that a jump needs.

use std::fmt;
use std::sync::Arc;

use super::modulus::{multiply, power, remainder};

/// This many digits always fit 64 bits.
const LIMB_DIGITS: usize = 19;
const LIMB_BASE: u64 = 10u64.pow(LIMB_DIGITS as u32);

/// All that fit 64 bits.
const POWERS_OF_TEN: [u64; LIMB_DIGITS + 1] = {
    let (mut powers, mut exponent) = ([1; LIMB_DIGITS + 1], 1);
    while exponent <= LIMB_DIGITS {
        powers[exponent] = 10 * powers[exponent - 1];
        exponent += 1;
    }
    powers
};

/// An abbreviated number shows this many of its first digits, and as many of its last.
const DIGITS_SHOWN: usize = 12;

/// A number of more limbs than this can be abbreviated.
const LIMBS_IN_FULL: usize = 2;

/// A whole number. Only `Small` is below 2^64. Clones are cheap.
#[derive(Clone, Debug)]
pub enum Natural {
    Small(u64),
    /// `digits` followed by `zeros` zeros.
    Scaled {
        digits: u64,
        zeros: u16,
    },
    Long(Arc<Long>),
}

/// Limbs of [`LIMB_DIGITS`] decimal digits, most significant first, followed by `zeros` zeros.
#[derive(Debug)]
pub struct Long {
    limbs: Box<[u64]>,
    zeros: u16,
}

impl Natural {
    /// The number written as these ASCII digits and then `zeros` zeros.
    #[inline(always)]
    pub fn from_digits(digits: &[u8], zeros: u16) -> Self {
        if digits.len() <= LIMB_DIGITS {
            Self::scaled(value_of(digits), zeros)
        } else {
            Self::from_many_digits(digits, zeros)
        }
    }

    fn from_many_digits(digits: &[u8], zeros: u16) -> Self {
        let leading_zeros = digits.iter().take_while(|&&digit| digit == b'0').count();
        let digits = &digits[leading_zeros..];
        let append = |value: u64, digit: &u8| value.checked_mul(10)?.checked_add((digit - b'0').into());
        match Some(digits)
            .filter(|digits| digits.len() <= LIMB_DIGITS + 1)
            .and_then(|digits| digits.iter().try_fold(0, append))
        {
            Some(digits) => Self::scaled(digits, zeros),
            None => {
                let limbs = digits.rchunks(LIMB_DIGITS).rev().map(value_of).collect();
                Self::Long(Arc::new(Long { limbs, zeros }))
            }
        }
    }

    #[inline(always)]
    fn scaled(digits: u64, zeros: u16) -> Self {
        if digits == 0 || zeros == 0 {
            return Self::Small(digits);
        }
        let value = POWERS_OF_TEN.get(usize::from(zeros)).and_then(|scale| scale.checked_mul(digits));
        value.map_or(Self::Scaled { digits, zeros }, Self::Small)
    }

    /// The value, if it fits 64 bits.
    #[inline]
    pub fn small(&self) -> Option<u64> {
        match self {
            Self::Small(value) => Some(*value),
            Self::Scaled { .. } | Self::Long(_) => None,
        }
    }

    fn limbs_and_zeros(&self) -> (&[u64], u16) {
        match self {
            Self::Small(value) => (std::slice::from_ref(value), 0),
            Self::Scaled { digits, zeros } => (std::slice::from_ref(digits), *zeros),
            Self::Long(long) => (&long.limbs, long.zeros),
        }
    }

    /// Takes time linear in the number of limbs.
    #[inline]
    pub fn remainder(&self, modulus: u32) -> u32 {
        if let Self::Small(value) = self {
            return remainder(*value, modulus);
        }
        let (limbs, zeros) = self.limbs_and_zeros();
        let limb_base = remainder(LIMB_BASE, modulus);
        let mut rest = remainder(limbs[0], modulus);
        for &limb in &limbs[1..] {
            let shifted = u64::from(rest) * u64::from(limb_base);
            rest = remainder(shifted + u64::from(remainder(limb, modulus)), modulus);
        }
        let (zero_limbs, other_zeros) = (zeros / LIMB_DIGITS as u16, zeros % LIMB_DIGITS as u16);
        let rest = multiply(rest, remainder(POWERS_OF_TEN[usize::from(other_zeros)], modulus), modulus);
        multiply(rest, power(limb_base, zero_limbs.into(), modulus), modulus)
    }

    /// The digits up to the last that is not 0, and how many zeros follow.
    fn normal_form(&self) -> (String, usize) {
        let text = self.to_string();
        let digits = text.split('e').next().unwrap_or_default();
        let significant = digits.trim_end_matches('0');
        (significant.into(), digits.len() - significant.len() + usize::from(self.limbs_and_zeros().1))
    }
}

#[inline]
fn value_of(digits: &[u8]) -> u64 {
    digits.iter().fold(0, |value, digit| value * 10 + u64::from(digit - b'0'))
}

impl PartialEq for Natural {
    fn eq(&self, other: &Self) -> bool {
        match (self.small(), other.small()) {
            (None, None) => self.normal_form() == other.normal_form(),
            (left, right) => left == right,
        }
    }
}

impl Eq for Natural {}

/// The alternate form, `{:#}`, leaves out the middle of a long number, and so takes constant time.
impl fmt::Display for Natural {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (limbs, zeros) = self.limbs_and_zeros();
        if f.alternate() && limbs.len() > LIMBS_IN_FULL {
            let start = format!("{}{:0LIMB_DIGITS$}", limbs[0], limbs[1]);
            let end = limbs[limbs.len() - 1] % 10u64.pow(DIGITS_SHOWN as u32);
            write!(f, "{}...{end:0DIGITS_SHOWN$}", &start[..DIGITS_SHOWN])?;
        } else {
            write!(f, "{}", limbs[0])?;
            limbs[1..].iter().try_for_each(|limb| write!(f, "{limb:0LIMB_DIGITS$}"))?;
        }
        if zeros > 0 { write!(f, "e{zeros}") } else { Ok(()) }
    }
}
