//! The step counts of generated queries.

use super::random::Random;
use super::step_range::StepRange;
use crate::engine::{Power, Route};
use crate::format::Choice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepChoice {
    Mixed,
    Uniform,
    Small,
    Near,
    Edges,
    Overflow,
    Largest,
    Powers,
    Bits,
    Thorough,
}

impl Choice for StepChoice {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (
            Self::Mixed,
            "mixed",
            "Each query takes one of the next six choices",
        ),
        (Self::Uniform, "uniform", "Anything up to the limit"),
        (Self::Small, "small", "At most 10 steps, or small powers"),
        (
            Self::Near,
            "near",
            "At most n steps, so that many walks end inside a tail",
        ),
        (
            Self::Edges,
            "edges",
            "On either side of the tail's end, or of a multiple of the cycle's length",
        ),
        (
            Self::Overflow,
            "overflow",
            "On either side of 2^31, 2^32, 2^63 and 2^64, as far as the limit allows",
        ),
        (Self::Largest, "largest", "The limit itself"),
        (
            Self::Powers,
            "powers",
            "Powers that end inside the tail or just past it, with every exponent that fits",
        ),
        (Self::Bits, "bits", "Numbers of every bit length"),
        (
            Self::Thorough,
            "thorough",
            "All of these, also from the first, the last and the deepest city",
        ),
    ];
}

impl StepChoice {
    /// `route` is that of the query's start. Only some choices need it.
    pub(super) fn draw(
        self,
        range: &StepRange,
        cities: u32,
        route: impl FnOnce() -> Route,
        random: &mut Random,
    ) -> Power {
        const MIXED: [StepChoice; 6] = {
            use StepChoice::{Edges, Largest, Near, Overflow, Small, Uniform};
            [Uniform, Small, Near, Edges, Overflow, Largest]
        };
        let StepRange { least, most, .. } = *range;
        let has_powers = most.exponent > 1;
        let (base, exponent) = match self {
            Self::Mixed => return random.pick(&MIXED).draw(range, cities, route, random),
            Self::Thorough => {
                let choice = random.pick(&[
                    Self::Mixed,
                    Self::Mixed,
                    Self::Near,
                    Self::Powers,
                    Self::Bits,
                ]);
                return choice.draw(range, cities, route, random);
            }
            Self::Powers => power_beside_tail(route().tail, most.exponent, random),
            Self::Bits => (
                of_any_length(most.base, random),
                of_any_length(most.exponent, random),
            ),
            Self::Uniform => (
                random.between(least.base, most.base),
                random.between(least.exponent, most.exponent),
            ),
            Self::Small if has_powers => (
                random.between(least.base, 5),
                random.between(least.exponent, 3),
            ),
            Self::Small => (random.between(least.base, 10), 1),
            Self::Near => (random.between(least.base, most.base.min(cities.into())), 1),
            Self::Edges => edge(route(), most, random),
            Self::Overflow if has_powers => overflowing_power(most.base, random),
            Self::Overflow => {
                let boundary = random
                    .pick(&[1 << 31, 1 << 32, 1 << 63, u64::MAX])
                    .min(most.base);
                (beside(boundary, random), 1)
            }
            Self::Largest => (most.base, most.exponent),
        };
        range.clamp(Power { base, exponent })
    }
}

fn beside(number: u64, random: &mut Random) -> u64 {
    number
        .saturating_add(random.between(0, 2))
        .saturating_sub(1)
}

fn edge(route: Route, most: Power, random: &mut Random) -> (u64, u64) {
    let (tail, length) = (u64::from(route.tail), u64::from(route.cycle_length));
    let most_laps = most.base.saturating_sub(tail) / length;
    let most_laps = random.pick(&[most_laps.min(3), most_laps]);
    let laps = length * random.between(0, most_laps);
    match random.below(if most.exponent > 1 { 5 } else { 3 }) {
        0 => (beside(tail, random), 1),
        1 => (beside(tail + laps, random), 1),
        2 => (beside(laps, random), 1),
        3 => (beside(tail.isqrt(), random), 2),
        _ => (beside(laps, random), random.between(1, most.exponent)),
    }
}

/// Powers of two are the likeliest to do harm, since they wrap to 0.
fn overflowing_power(most_base: u64, random: &mut Random) -> (u64, u64) {
    let bases = [
        2,
        3,
        10,
        1 << random.between(1, 29),
        random.between(2, most_base.max(2)),
    ];
    let base = random.pick(&bases).min(most_base).max(2);
    let first_too_large = ((1u128 << random.pick(&[31, 32, 63, 64])) - 1).ilog(base.into()) + 1;
    (base, beside(first_too_large.into(), random))
}

fn of_any_length(most: u64, random: &mut Random) -> u64 {
    let lowest = 1 << random.between(0, most.ilog2().into());
    random.between(lowest, most.min(lowest - 1 + lowest))
}

/// A power within the tail, or the first with its exponent that is past it. It is multiplied out if
/// the exponent is above the limit.
fn power_beside_tail(tail: u32, most_exponent: u64, random: &mut Random) -> (u64, u64) {
    let tail = u64::from(tail.max(1));
    let exponent = random.between(1, u64::from(tail.ilog2()) + 1) as u32;
    // The largest base whose power is within the tail, bit by bit.
    let mut root = 0u64;
    for bit in (0..=tail.ilog2() / exponent).rev() {
        let larger = root | 1 << bit;
        if larger
            .checked_pow(exponent)
            .is_some_and(|power| power <= tail)
        {
            root = larger;
        }
    }
    let smaller = random.between(root.min(2), root);
    let base = random.pick(&[root, root + 1, smaller, 2]);
    if u64::from(exponent) <= most_exponent {
        (base, exponent.into())
    } else {
        (base.saturating_pow(exponent), 1)
    }
}
