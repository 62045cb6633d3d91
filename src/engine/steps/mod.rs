//! The ways to give a number of steps, and how each comes down to 32 bits on a given cycle.

mod count;
mod modulus;
mod natural;
mod powers;

use std::fmt;

pub use count::{Count, PAST_ANY_TAIL, capped_power};
pub use modulus::{Divisor, Period, float};
pub use natural::Natural;
pub use powers::{Lanes, Powers};

/// A number of steps: a `u64`, a [`Power`] or a reference to [`Steps`]. Only this crate can implement it.
///
/// ```compile_fail
/// fn peek(steps: impl travel::StepCount) {
///     steps.count(Default::default());
/// }
/// ```
pub trait StepCount: count::Sealed + Copy + Send + Sync {}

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
/// A jump takes time linear in the number of digits. Counts below 2^64 are equal if their values are. Larger
/// ones are equal if their bases and their exponents are, so `10^100` differs from `1e100`.
///
/// ```
/// use travel::{Graph, Steps};
///
/// let ring = Graph::new(vec![1, 2, 0])?;
/// let steps: Steps = "2^1e30".parse()?;
/// assert_eq!(ring.jump(0, &steps)?, 1);
/// assert_eq!("10^3".parse::<Steps>()?, Steps::from(1000));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Steps {
    pub(crate) base: Natural,
    pub(crate) exponent: Natural,
}

impl Steps {
    /// The number itself, if it fits 64 bits.
    #[inline]
    pub(crate) fn value(&self) -> Option<u64> {
        Count::Steps(self).exact()
    }

    #[inline]
    pub(crate) fn plain(base: Natural) -> Self {
        Self { base, exponent: Natural::Small(1) }
    }
}

impl From<u64> for Steps {
    #[inline]
    fn from(steps: u64) -> Self {
        Self::plain(Natural::Small(steps))
    }
}

impl From<Power> for Steps {
    fn from(power: Power) -> Self {
        Self { base: Natural::Small(power.base), exponent: Natural::Small(power.exponent) }
    }
}

impl PartialEq for Steps {
    fn eq(&self, other: &Self) -> bool {
        match (self.value(), other.value()) {
            (None, None) => self.base == other.base && self.exponent == other.exponent,
            (left, right) => left == right,
        }
    }
}

impl Eq for Steps {}

/// The alternate form, `{:#}`, leaves out the middle of a long number.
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
