//! The weights of generated cities.

use super::random::Random;
use crate::format::{Choice, Limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WeightChoice {
    Uniform,
    Small,
    Extremes,
    Largest,
    Least,
    Negative,
    Zero,
}

impl Choice for WeightChoice {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Uniform, "uniform", "Anything within the limits"),
        (
            Self::Small,
            "small",
            "The few nearest to 0, so that many are equal",
        ),
        (Self::Extremes, "extremes", "At or next to either limit"),
        (Self::Largest, "largest", "The upper limit itself"),
        (Self::Least, "least", "The lower limit itself"),
        (
            Self::Negative,
            "negative",
            "Anything below 0, if the limits allow that",
        ),
        (Self::Zero, "zero", "0, or the nearest that is allowed"),
    ];
}

impl WeightChoice {
    pub(super) fn draw(self, limits: &Limits, cities: u32, random: &mut Random) -> Vec<i64> {
        (0..cities)
            .map(|_| {
                self.draw_one(limits.least_weight, limits.weight, random)
                    .clamp(limits.least_weight, limits.weight)
            })
            .collect()
    }

    #[inline]
    fn draw_one(self, least: i64, most: i64, random: &mut Random) -> i64 {
        let nearest_zero = 0.clamp(least, most);
        match self {
            Self::Negative if least < 0 => between(least, most.min(-1), random),
            Self::Uniform | Self::Negative => between(least, most, random),
            Self::Small => between(
                nearest_zero.saturating_sub(3).max(least),
                nearest_zero.saturating_add(4).min(most),
                random,
            ),
            Self::Extremes => {
                random.pick(&[least, least.saturating_add(1), most.saturating_sub(1), most])
            }
            Self::Largest => most,
            Self::Least => least,
            Self::Zero => nearest_zero,
        }
    }
}

fn between(least: i64, most: i64, random: &mut Random) -> i64 {
    least.wrapping_add_unsigned(random.between(0, most.abs_diff(least)))
}
