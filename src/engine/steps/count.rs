//! The engine's view of a step count.

use super::modulus::{Period, float, nearest, power, remainder};
use super::{Power, StepCount, Steps};
use crate::number::{Number, exact_power};

/// Marks a count of 2^31 or more, which outlasts every tail. The other bits are then the count
/// modulo the cycle's length. Without the mark, they are the count itself.
pub const PAST_ANY_TAIL: u32 = 1 << 31;

/// Any [`StepCount`]. Where the kind is known, inlining leaves only its code.
#[derive(Clone, Copy)]
pub enum Count<'a> {
    Plain(u64),
    Power(Power),
    Number(&'a Number),
}

/// Users cannot name this trait, so they cannot implement it, and cannot make the [`Seal`] to call
/// it.
pub trait Sealed {
    fn count(&self, _: Seal) -> Count<'_>;
}

pub struct Seal(());

impl Sealed for u64 {
    #[inline(always)]
    fn count(&self, _: Seal) -> Count<'_> {
        Count::Plain(*self)
    }
}

impl Sealed for &usize {
    #[inline(always)]
    fn count(&self, _: Seal) -> Count<'_> {
        Count::Plain(**self as u64)
    }
}

impl Sealed for Power {
    #[inline(always)]
    fn count(&self, _: Seal) -> Count<'_> {
        Count::Power(*self)
    }
}

impl Sealed for &Steps {
    #[inline(always)]
    fn count(&self, _: Seal) -> Count<'_> {
        Count::Number(&self.0)
    }
}

impl<'a> Count<'a> {
    #[inline(always)]
    pub fn of(steps: &'a impl StepCount) -> Self {
        steps.count(Seal(()))
    }

    /// The count itself, if it fits 64 bits.
    #[inline(always)]
    pub fn exact(self) -> Option<u64> {
        match self {
            Self::Plain(steps) => Some(steps),
            Self::Power(Power { base, exponent }) => exact_power(Some(base), exponent),
            Self::Number(number) => number.value(),
        }
    }

    /// The count, or `u64::MAX` if that is less.
    #[inline(always)]
    pub fn capped(self) -> u64 {
        self.exact().unwrap_or(u64::MAX)
    }

    pub fn to_number(self) -> Number {
        match self {
            Self::Plain(steps) => steps.into(),
            Self::Power(power) => power.into(),
            Self::Number(number) => number.clone(),
        }
    }

    /// The count itself, if it is below 2^31.
    #[inline(always)]
    pub fn narrow(self) -> Option<u32> {
        self.exact()
            .filter(|&steps| steps < PAST_ANY_TAIL.into())
            .map(|steps| steps as u32)
    }

    /// The count as a base and an exponent, if both are below 2^31.
    #[inline(always)]
    pub fn narrow_parts(self) -> Option<(u32, u32)> {
        let (base, exponent) = match self {
            Self::Plain(steps) => (steps, 1),
            Self::Power(Power { base, exponent }) => (base, exponent),
            Self::Number(steps) => (steps.base.small()?, steps.exponent.small()?),
        };
        (base | exponent < PAST_ANY_TAIL.into()).then_some((base as u32, exponent as u32))
    }

    /// A base below the cycle's length and a short exponent, whose power equals the count modulo
    /// that length.
    #[inline(always)]
    pub fn residues(self, period: Period) -> (u32, u32) {
        let (base, exponent, exponent_rest) = match self {
            Self::Plain(steps) => return (remainder(steps, period.length), 1),
            Self::Power(Power { base, exponent }) => (
                remainder(base, period.length),
                Some(exponent),
                remainder(exponent, period.order),
            ),
            Self::Number(Number { base, exponent }) if exponent.small() == Some(1) => {
                return (base.remainder(period.length), 1);
            }
            Self::Number(Number { base, exponent }) => (
                base.remainder(period.length),
                exponent.small(),
                exponent.remainder(period.order),
            ),
        };
        let capped = exponent
            .and_then(|exponent| exponent.try_into().ok())
            .unwrap_or(u32::MAX);
        (base, period.short_exponent(capped, exponent_rest))
    }

    /// The count for a walk that leads to such a cycle: see [`PAST_ANY_TAIL`].
    #[inline(always)]
    pub fn shorten(self, period: Period) -> u32 {
        self.narrow()
            .unwrap_or_else(|| match self.residues(period) {
                (base, 1) => PAST_ANY_TAIL | base,
                (base, exponent) => PAST_ANY_TAIL | power(base, exponent, period.length),
            })
    }
}

/// The power, or [`PAST_ANY_TAIL`] if that is less, in a form that loops compile to vector code.
///
/// It squares and multiplies for each of five bits. An exponent above 31 gives the same as 31, so
/// no product overflows. Only products above the cap are rounded.
#[inline(always)]
pub fn capped_power(base: u32, exponent: u32) -> u32 {
    const EXPONENT_BITS: u32 = 5;
    let exponent = exponent.min((1 << EXPONENT_BITS) - 1);
    let (mut power, mut square) = (1.0, float(base));
    for bit in 0..EXPONENT_BITS {
        power *= if exponent >> bit & 1 == 1 {
            square
        } else {
            1.0
        };
        square *= square;
    }
    nearest(power.min(PAST_ANY_TAIL.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn capped_powers_are_exact_on_both_sides_of_the_cap() {
        let largest = PAST_ANY_TAIL - 1;
        for base in (0..1300).chain(46_339..46_343).chain([largest]) {
            for exponent in (0..70).chain([largest]) {
                let expected = base.saturating_pow(exponent).min(PAST_ANY_TAIL);
                assert_eq!(capped_power(base, exponent), expected, "{base}^{exponent}");
            }
        }
    }
}
