//! The step counts for which a question has an answer.

use crate::number::Number;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StepRule {
    pub least: u64,
    /// `None` admits counts of any size.
    pub most: Option<u64>,
}

impl StepRule {
    pub const ANY: Self = Self {
        least: 0,
        most: None,
    };
    /// A walk of no cities has neither a least weight nor a greatest.
    pub const POSITIVE: Self = Self {
        least: 1,
        most: None,
    };
    /// A sum of more weights might not fit 128 bits.
    pub const BELOW_2_64: Self = Self {
        least: 0,
        most: Some(u64::MAX),
    };

    /// The rule for counts that keep both.
    pub fn and(self, other: Self) -> Self {
        Self {
            least: self.least.max(other.least),
            most: self.most.into_iter().chain(other.most).min(),
        }
    }

    #[inline]
    pub fn admits(self, steps: &Number) -> bool {
        match steps.value() {
            Some(steps) => steps >= self.least && self.most.is_none_or(|most| steps <= most),
            None => self.most.is_none(),
        }
    }

    /// Why a count is refused.
    pub fn reason(self) -> &'static str {
        match (self.least > 0, self.most.is_some()) {
            (true, true) => "the question needs at least one step, and fewer than 2^64",
            (true, false) => "the question needs at least one step",
            (false, _) => "the question needs fewer than 2^64 steps",
        }
    }
}
