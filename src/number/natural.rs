//! Whole numbers of any size, with only the operations that a jump needs.

use std::fmt;
use std::sync::Arc;

/// This many digits always fit 64 bits.
pub(super) const LIMB_DIGITS: usize = 19;
pub(super) const LIMB_BASE: u64 = 10u64.pow(LIMB_DIGITS as u32);

/// All that fit 64 bits.
pub(super) const POWERS_OF_TEN: [u64; LIMB_DIGITS + 1] = {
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
    /// Two limbs, which need no allocation.
    Double([u64; 2]),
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
        if digits.len() <= 2 * LIMB_DIGITS {
            let (high, low) = digits.split_at(digits.len().saturating_sub(LIMB_DIGITS));
            let limbs = [value_of(high), value_of(low)];
            match limbs[0]
                .checked_mul(LIMB_BASE)
                .and_then(|shifted| shifted.checked_add(limbs[1]))
            {
                Some(digits) => return Self::scaled(digits, zeros),
                None if zeros == 0 => return Self::Double(limbs),
                None => {}
            }
        }
        let limbs = digits.rchunks(LIMB_DIGITS).rev().map(value_of).collect();
        Self::Long(Arc::new(Long { limbs, zeros }))
    }

    #[inline(always)]
    fn scaled(digits: u64, zeros: u16) -> Self {
        if digits == 0 || zeros == 0 {
            return Self::Small(digits);
        }
        let value = POWERS_OF_TEN
            .get(usize::from(zeros))
            .and_then(|scale| scale.checked_mul(digits));
        value.map_or(Self::Scaled { digits, zeros }, Self::Small)
    }

    /// The value, if it fits 64 bits.
    #[inline]
    pub fn small(&self) -> Option<u64> {
        match self {
            Self::Small(value) => Some(*value),
            Self::Scaled { .. } | Self::Double(_) | Self::Long(_) => None,
        }
    }

    #[inline]
    pub(super) fn limbs_and_zeros(&self) -> (&[u64], u16) {
        match self {
            Self::Small(value) => (std::slice::from_ref(value), 0),
            Self::Scaled { digits, zeros } => (std::slice::from_ref(digits), *zeros),
            Self::Double(limbs) => (limbs, 0),
            Self::Long(long) => (&long.limbs, long.zeros),
        }
    }

    /// The digits up to the last that is not 0, and how many zeros follow.
    pub(super) fn normal_form(&self) -> (String, usize) {
        let text = self.to_string();
        let digits = text.split('e').next().unwrap_or_default();
        let significant = digits.trim_end_matches('0');
        (
            significant.into(),
            digits.len() - significant.len() + usize::from(self.limbs_and_zeros().1),
        )
    }
}

#[inline]
fn value_of(digits: &[u8]) -> u64 {
    let (eights, rest) = digits.as_chunks();
    let value = eights.iter().fold(0, |value, &eight| {
        value * 100_000_000 + value_of_eight(eight)
    });
    rest.iter()
        .fold(value, |value, digit| value * 10 + u64::from(digit - b'0'))
}

/// Joins digits into pairs, then fours, then all eight.
#[inline(always)]
fn value_of_eight(digits: [u8; 8]) -> u64 {
    let ones = u64::from_le_bytes(digits) & 0x0f0f_0f0f_0f0f_0f0f;
    let pairs = (ones * 10 + (ones >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    (fours & 0xffff) * 10_000 + (fours >> 32)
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
            limbs[1..]
                .iter()
                .try_for_each(|limb| write!(f, "{limb:0LIMB_DIGITS$}"))?;
        }
        if zeros > 0 {
            write!(f, "e{zeros}")
        } else {
            Ok(())
        }
    }
}
