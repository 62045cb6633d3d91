//! Whole numbers of any size, as inputs spell them. The parser makes them, and the engine reduces
//! them.

#[cfg(feature = "cli")]
mod limits;
mod natural;
mod remainders;

use std::fmt;

pub use natural::Natural;

/// `base` to the power `exponent`. 0^0 is 1.
#[derive(Clone, Debug)]
pub struct Number {
    pub base: Natural,
    pub exponent: Natural,
}

impl Number {
    #[inline]
    pub fn plain(base: Natural) -> Self {
        Self {
            base,
            exponent: Natural::Small(1),
        }
    }

    /// The number itself, if it fits 64 bits.
    #[inline(always)]
    pub fn value(&self) -> Option<u64> {
        exact_power(self.base.small(), self.exponent.small().unwrap_or(u64::MAX))
    }

    /// The number, or `u64::MAX` if that is less.
    #[inline(always)]
    pub fn capped(&self) -> u64 {
        self.value().unwrap_or(u64::MAX)
    }
}

/// The power, if it fits 64 bits. A base of `None` does not fit them itself.
#[inline(always)]
pub fn exact_power(base: Option<u64>, exponent: u64) -> Option<u64> {
    match (base, exponent) {
        (_, 1) => base,
        (_, 0) => Some(1),
        (Some(0 | 1), _) => base,
        (None, _) | (_, 64..) => None,
        (Some(2), _) => Some(1 << exponent),
        (Some(base), _) => base.checked_pow(exponent as u32),
    }
}

impl From<u64> for Number {
    #[inline]
    fn from(value: u64) -> Self {
        Self::plain(Natural::Small(value))
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        match (self.value(), other.value()) {
            (None, None) => self.base == other.base && self.exponent == other.exponent,
            (left, right) => left == right,
        }
    }
}

impl Eq for Number {}

/// The alternate form, `{:#}`, leaves out the middle of a long number.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.base.fmt(f)?;
        if self.exponent.small() != Some(1) {
            f.write_str("^")?;
            self.exponent.fmt(f)?;
        }
        Ok(())
    }
}
