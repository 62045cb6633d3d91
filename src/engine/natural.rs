//! Whole numbers of any size, with only the operations that a jump needs.

use std::fmt;

use super::modulus::{power, remainder};

const LIMB_DIGITS: usize = 9;
const LIMB_BASE: u64 = 10u64.pow(LIMB_DIGITS as u32);

/// This many digits always fit 64 bits.
const SMALL_DIGITS: usize = 19;

/// A whole number. `Large` is only for values of 2^64 and more.
#[derive(Clone, Debug)]
pub enum Natural {
    Small(u64),
    /// Limbs of nine decimal digits, most significant first, times ten to the power `zeros`.
    Large {
        limbs: Box<[u32]>,
        zeros: u16,
    },
}

impl Natural {
    /// The number written as these ASCII digits and then `zeros` zeros.
    #[inline]
    pub fn from_digits(digits: &[u8], zeros: u16) -> Self {
        if digits.len() + usize::from(zeros) <= SMALL_DIGITS {
            return Self::Small(value_of(digits) * 10u64.pow(zeros.into()));
        }
        Self::from_many_digits(digits, zeros)
    }

    fn from_many_digits(digits: &[u8], zeros: u16) -> Self {
        let digits = &digits[digits.iter().take_while(|&&digit| digit == b'0').count()..];
        if digits.is_empty() {
            return Self::Small(0);
        }
        let small = digits
            .iter()
            .try_fold(0u64, |value, digit| value.checked_mul(10)?.checked_add((digit - b'0').into()))
            .and_then(|value| value.checked_mul(10u64.checked_pow(zeros.into())?));
        let limb = |digits| value_of(digits) as u32;
        small.map_or_else(
            || Self::Large { limbs: digits.rchunks(LIMB_DIGITS).rev().map(limb).collect(), zeros },
            Self::Small,
        )
    }

    /// The value, if it fits 64 bits.
    pub fn small(&self) -> Option<u64> {
        match self {
            Self::Small(value) => Some(*value),
            Self::Large { .. } => None,
        }
    }

    pub(super) fn remainder(&self, modulus: u32) -> u32 {
        match self {
            Self::Small(value) => remainder(*value, modulus),
            Self::Large { limbs, zeros } => {
                let append = |rest, &limb| remainder(u64::from(rest) * LIMB_BASE + u64::from(limb), modulus);
                let scale = power(10, (*zeros).into(), modulus);
                remainder(u64::from(limbs.iter().fold(0, append)) * u64::from(scale), modulus)
            }
        }
    }
}

#[inline]
fn value_of(digits: &[u8]) -> u64 {
    digits.iter().fold(0, |value, digit| value * 10 + u64::from(digit - b'0'))
}

impl fmt::Display for Natural {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Small(value) => write!(f, "{value}"),
            Self::Large { limbs, zeros } => {
                write!(f, "{}", limbs[0])?;
                limbs[1..].iter().try_for_each(|limb| write!(f, "{limb:0LIMB_DIGITS$}"))?;
                if *zeros > 0 { write!(f, "e{zeros}") } else { Ok(()) }
            }
        }
    }
}
