//! What a limit on step counts needs of its numbers: comparing them, and spelling them out.

use std::cmp::Ordering;

use super::natural::LIMB_BASE;
use super::{Natural, Number};

impl Number {
    /// Whether the base and the exponent each fit 64 bits.
    pub fn has_small_parts(&self) -> bool {
        self.base.small().is_some() && self.exponent.small().is_some()
    }

    /// Whether reducing it takes more than constant time.
    #[inline]
    pub fn is_long(&self) -> bool {
        matches!(self.base, Natural::Long(_)) || matches!(self.exponent, Natural::Long(_))
    }

    /// Whether it is shown as digits alone.
    pub fn is_written_out(&self) -> bool {
        self.exponent.small() == Some(1) && self.base.limbs_and_zeros().1 == 0
    }
}

impl Natural {
    /// Takes quadratic time. No factor is 0.
    pub fn product(factors: impl Iterator<Item = u64>) -> Self {
        const BASE: u128 = LIMB_BASE as u128;
        // Least significant first.
        let mut limbs = vec![1u64];
        for factor in factors {
            let mut carry = 0;
            for limb in &mut limbs {
                carry += u128::from(*limb) * u128::from(factor);
                *limb = (carry % BASE) as u64;
                carry /= BASE;
            }
            while carry > 0 {
                limbs.push((carry % BASE) as u64);
                carry /= BASE;
            }
        }
        let digits: String = limbs
            .iter()
            .rev()
            .map(|limb| format!("{limb:019}"))
            .collect();
        Self::from_digits(digits.as_bytes(), 0)
    }

    /// Every digit, with no exponent.
    pub fn digits(&self) -> String {
        let (significant, zeros) = self.normal_form();
        significant + &"0".repeat(zeros)
    }

    /// For a message: a large power of ten as such, and any other long number without its middle.
    pub fn in_short(&self) -> String {
        match self.normal_form() {
            (significant, zeros) if significant == "1" && self.small().is_none() => {
                format!("10^{zeros}")
            }
            _ => format!("{self:#}"),
        }
    }
}

impl Ord for Natural {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self.small(), other.small()) {
            (Some(left), Some(right)) => left.cmp(&right),
            (Some(_), None) => Ordering::Less,
            (None, Some(_)) => Ordering::Greater,
            (None, None) => match [self, other].map(Self::limbs_and_zeros) {
                [(left, 0), (right, 0)] => (left.len(), left).cmp(&(right.len(), right)),
                _ => {
                    let [left, right] = [self, other].map(Self::digits);
                    (left.len(), left).cmp(&(right.len(), right))
                }
            },
        }
    }
}

impl PartialOrd for Natural {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
