//! The step counts that a case may have, and how a drawn one is brought among them.

use super::random::Random;
use crate::engine::Power;
use crate::format::{Name, Problem};
use crate::number::{Natural, Number};
use crate::question::{Role, StepRule};

/// Under a limit beyond 64 bits, a drawn count from here on stands for a long one.
const NEAR_64_BITS: u64 = 1 << 56;
/// The long counts of one case have about this many digits in all. The others get a few dozen at
/// most.
const DIGITS_PER_CASE: usize = 4_000_000;
const FEW_DIGITS: usize = 40;

/// A plain t is a base, with 1 as its exponent.
pub struct StepRange {
    pub least: Power,
    /// Up to `u64::MAX`.
    pub most: Power,
    rule: StepRule,
    /// The digits of the limits on the base and on the exponent, where those do not fit 64 bits.
    long_limits: [Option<String>; 2],
    spare_digits: usize,
}

impl StepRange {
    pub fn of(problem: &Problem, cities: u32) -> Self {
        let rule = problem.step_rule();
        let limits =
            Role::OF_STEPS.map(|role| problem.limits.on_steps(role).most_for(cities as usize));
        let [most_base, most_exponent] = limits
            .each_ref()
            .map(|limit| limit.small().unwrap_or(u64::MAX));
        let [least_base, least_exponent] = Role::OF_STEPS.map(|role| problem.least_generated(role));
        let has_power = problem.layout.has(Name::Base);
        let spare_digits = DIGITS_PER_CASE
            / (problem.limits.most_total_cities() / cities).clamp(1, problem.most_cases()) as usize;
        Self {
            least: Power {
                base: least_base,
                exponent: if has_power { least_exponent } else { 1 },
            },
            most: Power {
                base: most_base,
                exponent: if has_power { most_exponent } else { 1 },
            },
            rule,
            long_limits: limits.map(|limit| {
                (limit.small().is_none() && rule.most.is_none()).then(|| limit.digits())
            }),
            spare_digits,
        }
    }

    pub fn clamp(&self, power: Power) -> Power {
        Power {
            base: power.base.clamp(self.least.base, self.most.base),
            exponent: power
                .exponent
                .clamp(self.least.exponent, self.most.exponent),
        }
    }

    /// `given` with the parts of `power` that are drawn, lowered until the questions admit it.
    pub fn admitted(
        &mut self,
        given: &Number,
        mut power: Power,
        [new_base, new_exponent]: [bool; 2],
        random: &mut Random,
    ) -> Number {
        loop {
            let steps = Number {
                base: if new_base {
                    self.lengthened(0, power.base, random)
                } else {
                    given.base.clone()
                },
                exponent: if new_exponent {
                    self.lengthened(1, power.exponent, random)
                } else {
                    given.exponent.clone()
                },
            };
            if self.rule.admits(&steps) {
                return steps;
            } else if new_exponent && power.exponent > self.least.exponent {
                power.exponent = power.exponent.min(u64::BITS.into()) - 1;
            } else if new_base && power.base > self.least.base {
                power.base /= 2;
            } else {
                return steps;
            }
        }
    }

    /// Under a long limit, `u64::MAX` becomes that limit, and a value near it a number of any
    /// length below that.
    #[inline]
    fn lengthened(&mut self, part: usize, value: u64, random: &mut Random) -> Natural {
        let Some(limit) = self.long_limits[part]
            .as_ref()
            .filter(|_| value >= NEAR_64_BITS)
        else {
            return Natural::Small(value);
        };
        let most_digits = limit.len().min(self.spare_digits.max(FEW_DIGITS));
        let digits: String = match random.below(4) {
            _ if value == u64::MAX && most_digits == limit.len() => limit.clone(),
            0 => return Natural::Small(value),
            1 => (u128::from(u64::MAX) + 1).to_string(),
            kind => {
                let length = if kind == 2 {
                    most_digits - 1
                } else {
                    random.between(19, most_digits as u64 - 1) as usize
                };
                (0..length)
                    .map(|_| char::from(b'0' + random.below(10) as u8))
                    .collect()
            }
        };
        self.spare_digits = self.spare_digits.saturating_sub(digits.len());
        Natural::from_digits(digits.as_bytes(), 0)
    }
}
