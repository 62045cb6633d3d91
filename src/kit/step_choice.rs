//! The step counts of generated queries.

use clap::ValueEnum;

use super::random::Random;
use crate::engine::{Power, Route};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum StepChoice {
    /// Each query takes one of the choices below
    Mixed,
    /// Anything up to the limit
    Uniform,
    /// At most 10 steps, or small powers
    Small,
    /// At most n steps, so that many walks end inside a tail
    Near,
    /// On either side of the tail's end, or of a multiple of the cycle's length
    Edges,
    /// On either side of 2^31, 2^32, 2^63 and 2^64, as far as the limit allows
    Overflow,
    /// The limit itself
    Largest,
}

/// The allowed step counts. A plain t is a base, with 1 as the largest exponent.
#[derive(Clone, Copy, Debug)]
pub struct StepRange {
    pub least: Power,
    pub most: Power,
}

impl StepChoice {
    /// `route` is that of the query's start. Only some choices need it.
    pub fn draw(
        self,
        range: StepRange,
        cities: u32,
        route: impl FnOnce() -> Route,
        random: &mut Random,
    ) -> Power {
        let StepRange { least, most } = range;
        let has_powers = most.exponent > 1;
        let (base, exponent) = match self {
            Self::Mixed => {
                return random.pick(&Self::value_variants()[1..]).draw(range, cities, route, random);
            }
            Self::Uniform => {
                (random.between(least.base, most.base), random.between(least.exponent, most.exponent))
            }
            Self::Small if has_powers => (random.between(least.base, 5), random.between(least.exponent, 3)),
            Self::Small => (random.between(least.base, 10), 1),
            Self::Near => (random.between(least.base, most.base.min(cities.into())), 1),
            Self::Edges => edge(route(), most, random),
            Self::Overflow if has_powers => overflowing_power(most.base, random),
            Self::Overflow => {
                let boundary = random.pick(&[1 << 31, 1 << 32, 1 << 63, u64::MAX]).min(most.base);
                (beside(boundary, random), 1)
            }
            Self::Largest => (most.base, most.exponent),
        };
        Power {
            base: base.clamp(least.base, most.base),
            exponent: exponent.clamp(least.exponent, most.exponent),
        }
    }

    pub fn needs_routes(self) -> bool {
        matches!(self, Self::Mixed | Self::Edges)
    }
}

fn beside(number: u64, random: &mut Random) -> u64 {
    number.saturating_add(random.between(0, 2)).saturating_sub(1)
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
    let bases = [2, 3, 10, 1 << random.between(1, 29), random.between(2, most_base.max(2))];
    let base = random.pick(&bases).min(most_base).max(2);
    let first_too_large = ((1u128 << random.pick(&[31, 32, 63, 64])) - 1).ilog(base.into()) + 1;
    (base, beside(first_too_large.into(), random))
}
