//! The ways to give a number of steps, and how each comes down to 64 bits on a given cycle.

use std::fmt;

use super::modulus::Period;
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
    /// The same count in 64-bit parts, if they hold it.
    pub(crate) fn small(&self) -> Option<Power> {
        Some(Power { base: self.base.small()?, exponent: self.exponent.small()? })
    }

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
        match self.exponent {
            Natural::Small(1) => write!(f, "{}", self.base),
            _ => write!(f, "{}^{}", self.base, self.exponent),
        }
    }
}

/// The engine's view of a step count. Users cannot name this trait, which seals [`StepCount`].
pub trait Shorten: Copy {
    /// The count itself, or `None` if it is 2^64 or more, and so longer than any tail.
    fn exact(self) -> Option<u64>;

    /// A base below the cycle's length and an exponent, whose power equals the count modulo that length.
    fn residues(self, period: &Period) -> (u32, u32);

    /// A 64-bit count that ends in the same city, from any start that leads to such a cycle.
    fn shorten(self, period: &Period) -> u64 {
        self.exact().unwrap_or_else(|| {
            let (base, exponent) = self.residues(period);
            past_any_tail(period.length.power(base, exponent), period.length.get())
        })
    }
}

/// Adds enough whole laps to a residue to outlast every tail.
#[inline(always)]
pub fn past_any_tail(residue: u32, cycle_length: u32) -> u64 {
    u64::from(cycle_length) << 32 | u64::from(residue)
}

impl Shorten for u64 {
    #[inline(always)]
    fn exact(self) -> Option<u64> {
        Some(self)
    }

    fn residues(self, period: &Period) -> (u32, u32) {
        (period.length.reduce(self), 1)
    }
}

impl Shorten for Power {
    #[inline(always)]
    fn exact(self) -> Option<u64> {
        match (self.base, self.exponent) {
            (0 | 1, 64..) | (_, 1) => Some(self.base),
            (_, 64..) => None,
            (base, exponent) => base.checked_pow(exponent as u32),
        }
    }

    #[inline(always)]
    fn residues(self, period: &Period) -> (u32, u32) {
        (period.length.reduce(self.base), period.short_exponent(self.exponent))
    }
}

impl Shorten for &Steps {
    fn exact(self) -> Option<u64> {
        match (self.base.small(), self.exponent.small()) {
            (Some(base), exponent) => Power { base, exponent: exponent.unwrap_or(u64::MAX) }.exact(),
            (None, Some(0)) => Some(1),
            (None, _) => None,
        }
    }

    fn residues(self, period: &Period) -> (u32, u32) {
        let exponent = match self.exponent.small() {
            Some(exponent) => period.short_exponent(exponent),
            None => self.exponent.remainder(period.totient) + period.totient.get(),
        };
        (self.base.remainder(period.length), exponent)
    }
}
