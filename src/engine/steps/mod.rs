//! The ways to give a number of steps, and how each comes down to 32 bits on a given cycle.

mod count;
mod modulus;

mod powers;

use std::fmt;

pub use count::{Count, PAST_ANY_TAIL, capped_power};
pub use modulus::{Divisor, Period, float};

pub use powers::{Lanes, Powers};

use crate::number::{Natural, Number};

/// A number of steps: a `u64`, a [`Power`], or a reference to a `usize` or to [`Steps`].
///
/// ```
/// let ring = travel::Graph::new(vec![1, 2, 0])?;
/// assert_eq!(ring.jump(0, 10_000_000_000)?, 1);
/// assert_eq!(ring.jump(0, &ring.cities())?, 0);
/// # Ok::<(), travel::Error>(())
/// ```
///
/// A `usize` goes by reference so that a literal is always a `u64`. With two integer types to
/// choose from, the compiler would make it an `i32`. Only this crate can implement the trait.
///
/// ```compile_fail
/// fn peek(steps: impl travel::StepCount) {
///     steps.count(Default::default());
/// }
/// ```
pub trait StepCount: count::Sealed + Copy + Send + Sync {}

impl StepCount for u64 {}
impl StepCount for &usize {}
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Power {
    /// The number that is raised.
    pub base: u64,
    /// The power that it is raised to.
    pub exponent: u64,
}

/// A number of steps of any size, parsed from text such as `12`, `1e9` or `10^100`.
///
/// A jump takes time linear in the number of digits. Counts below 2^64 are equal if their values
/// are. Larger ones are equal if their bases and their exponents are, so `10^100` differs from
/// `1e100`.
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Steps(pub(crate) Number);

impl Steps {
    /// The number of steps, if it fits 64 bits. `to_string` spells out one that does not.
    ///
    /// ```
    /// assert_eq!("2^10".parse::<travel::Steps>()?.value(), Some(1024));
    /// assert_eq!("2^64".parse::<travel::Steps>()?.value(), None);
    /// # Ok::<(), travel::ParseStepsError>(())
    /// ```
    #[inline]
    pub fn value(&self) -> Option<u64> {
        self.0.value()
    }
}

impl From<u64> for Steps {
    #[inline]
    fn from(steps: u64) -> Self {
        Self(steps.into())
    }
}

impl From<Power> for Steps {
    fn from(power: Power) -> Self {
        Self(power.into())
    }
}

impl From<Power> for Number {
    #[inline]
    fn from(power: Power) -> Self {
        Self {
            base: Natural::Small(power.base),
            exponent: Natural::Small(power.exponent),
        }
    }
}

/// The alternate form, `{:#}`, leaves out the middle of a long number.
impl fmt::Display for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
