//! The weights of generated cities.

use super::random::Random;
use crate::format::Limits;
use crate::kit::Choice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WeightChoice {
    Uniform,
    Small,
    Extremes,
    Largest,
}

impl Choice for WeightChoice {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Uniform, "uniform", "Anything within the limits"),
        (Self::Small, "small", "The few nearest to 0, so that many are equal"),
        (Self::Extremes, "extremes", "At or next to either limit"),
        (Self::Largest, "largest", "The upper limit itself"),
    ];
}

impl WeightChoice {
    pub(super) fn draw(self, limits: &Limits, cities: u32, random: &mut Random) -> Vec<i64> {
        let (least, most) = (limits.least_weight, limits.weight);
        let mut one = || match self {
            Self::Uniform => least.wrapping_add_unsigned(random.between(0, most.abs_diff(least))),
            Self::Small => {
                let nearest_zero = 0.clamp(least, most);
                let (low, high) =
                    (nearest_zero.saturating_sub(3).max(least), nearest_zero.saturating_add(4).min(most));
                low.wrapping_add_unsigned(random.between(0, high.abs_diff(low)))
            }
            Self::Extremes => random.pick(&[least, least.saturating_add(1), most.saturating_sub(1), most]),
            Self::Largest => most,
        };
        (0..cities).map(|_| one().clamp(least, most)).collect()
    }
}
