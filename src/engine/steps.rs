//! The ways to give a number of steps, and how each comes down to 32 bits on a given cycle.

use std::fmt;

use super::modulus::{Period, power, remainder};
use super::natural::Natural;

/// A number of steps: a `u64`, a [`Power`] or a reference to [`Steps`].
pub trait StepCount: Shorten {}

impl StepCount for u64 {}
impl StepCount for Power {}
impl StepCount for &Steps {}

/// `base` to the power `exponent` steps. 0^0 is 1.
///
/// ```
/// use travel::{Graph, Power};
///
/// let ring = Graph::new(vec![1, 2, 3, 4, 5, 6, 0])?;
/// assert_eq!(ring.jump(0, Power { base: 10, exponent: 100 })?, 4);
/// # Ok::<(), travel::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Power {
    /// The number that is raised.
    pub base: u64,
    /// The power that it is raised to.
    pub exponent: u64,
}

/// A number of steps of any size, parsed from text such as `12`, `1e9` or `10^100`.
///
/// A jump takes time linear in the number of digits.
///
/// ```
/// use travel::{Graph, Steps};
///
/// let ring = Graph::new(vec![1, 2, 0])?;
/// let steps: Steps = "2^1e30".parse()?;
/// assert_eq!(ring.jump(0, &steps)?, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Steps {
    pub(crate) base: Natural,
    pub(crate) exponent: Natural,
}

impl Steps {
    /// The number itself, if it fits 64 bits.
    pub(crate) fn value(&self) -> Option<u64> {
        self.exact()
    }
}

impl From<u64> for Steps {
    fn from(steps: u64) -> Self {
        Power { base: steps, exponent: 1 }.into()
    }
}

impl From<Natural> for Steps {
    fn from(base: Natural) -> Self {
        Self { base, exponent: Natural::Small(1) }
    }
}

impl From<Power> for Steps {
    fn from(power: Power) -> Self {
        Self { base: Natural::Small(power.base), exponent: Natural::Small(power.exponent) }
    }
}

impl fmt::Display for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.base.fmt(f)?;
        if self.exponent.small() != Some(1) {
            f.write_str("^")?;
            self.exponent.fmt(f)?;
        }
        Ok(())
    }
}

/// Marks a count of 2^31 or more, which outlasts every tail. The other bits are then the count modulo the
/// cycle's length. Without the mark, they are the count itself.
pub const PAST_ANY_TAIL: u32 = 1 << 31;

/// The engine's view of a step count. Users cannot name this trait, which seals [`StepCount`].
pub trait Shorten: Copy {
    /// The count itself, if it fits 64 bits.
    fn exact(self) -> Option<u64>;

    /// The count as a base and an exponent, if both are below 2^31.
    #[inline(always)]
    fn narrow_power(self) -> Option<(u32, u32)> {
        self.narrow().map(|steps| (steps, 1))
    }

    /// A base below the cycle's length and a short exponent, whose power equals the count modulo that length.
    fn residues(self, period: Period) -> (u32, u32);

    /// The count itself, if it is below 2^31.
    #[inline(always)]
    fn narrow(self) -> Option<u32> {
        self.exact().and_then(narrow)
    }

    /// The count for a walk that leads to such a cycle: see [`PAST_ANY_TAIL`].
    #[inline(always)]
    fn shorten(self, period: Period) -> u32 {
        self.narrow().unwrap_or_else(|| match self.residues(period) {
            (base, 1) => PAST_ANY_TAIL | base,
            (base, exponent) => PAST_ANY_TAIL | power(base, exponent, period.length),
        })
    }
}

#[inline(always)]
fn narrow(number: u64) -> Option<u32> {
    (number < PAST_ANY_TAIL.into()).then_some(number as u32)
}

impl Shorten for u64 {
    #[inline(always)]
    fn exact(self) -> Option<u64> {
        Some(self)
    }

    #[inline(always)]
    fn residues(self, period: Period) -> (u32, u32) {
        (remainder(self, period.length), 1)
    }
}

impl Shorten for Power {
    #[inline(always)]
    fn exact(self) -> Option<u64> {
        match (self.base, self.exponent) {
            (2.., 64..) => None,
            (_, 1 | 64..) => Some(self.base),
            (base, exponent) => base.checked_pow(exponent as u32),
        }
    }

    #[inline(always)]
    fn narrow_power(self) -> Option<(u32, u32)> {
        narrow(self.base | self.exponent).map(|_| (self.base as u32, self.exponent as u32))
    }

    #[inline(always)]
    fn residues(self, period: Period) -> (u32, u32) {
        let capped = self.exponent.try_into().unwrap_or(u32::MAX);
        (
            remainder(self.base, period.length),
            period.short_exponent(capped, remainder(self.exponent, period.order)),
        )
    }
}

impl Shorten for &Steps {
    #[inline]
    fn exact(self) -> Option<u64> {
        match (self.base.small(), self.exponent.small()) {
            (Some(base), exponent) => Power { base, exponent: exponent.unwrap_or(u64::MAX) }.exact(),
            (None, Some(0)) => Some(1),
            (None, _) => None,
        }
    }

    fn residues(self, period: Period) -> (u32, u32) {
        let capped = self.exponent.small().and_then(|exponent| exponent.try_into().ok()).unwrap_or(u32::MAX);
        (
            self.base.remainder(period.length),
            period.short_exponent(capped, self.exponent.remainder(period.order)),
        )
    }
}
