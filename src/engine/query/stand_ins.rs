//! Small numbers in place of a huge base or exponent that many walks share, so that it is reduced
//! only once.

use crate::engine::steps::{Count, Period};
use crate::engine::{Graph, Power};
use crate::number::Natural;

/// For each zone, a base and an exponent of 64 bits that end any walk where the real ones would.
pub struct StandIns(Vec<Power>);

impl StandIns {
    pub fn new(graph: &Graph, count: Count) -> Self {
        let zones = graph.skeleton().zones.all();
        let number = count.to_number();
        let periods: Vec<Period> = zones
            .iter()
            .filter(|zone| !zone.is_chain())
            .map(|zone| zone.period())
            .collect();
        let bases = stand_ins_for(
            &number.base,
            periods.iter().map(|period| period.length).collect(),
        );
        let exponents = stand_ins_for(
            &number.exponent,
            periods.iter().map(|period| period.order).collect(),
        );
        let by_zone = zones.iter().map(|zone| {
            let index = periods.partition_point(|period| period.length < zone.course.cycle_length);
            Power {
                base: bases[index],
                exponent: exponents[index],
            }
        });
        Self(by_zone.collect())
    }

    #[cfg(feature = "cli")]
    #[inline]
    pub fn for_start(&self, graph: &Graph, start: crate::engine::City) -> Power {
        self.0[graph.skeleton().anchor(start).zone()]
    }

    /// Each zone's count in 32 bits.
    pub(super) fn shortened(&self, graph: &Graph) -> Vec<u32> {
        let zones = graph.skeleton().zones.all();
        self.0
            .iter()
            .zip(zones)
            .map(|(&power, zone)| Count::Power(power).shorten(zone.period()))
            .collect()
    }
}

/// Each has the number's remainder, and is itself too large for any tail or any short exponent.
fn stand_ins_for(number: &Natural, moduli: Vec<u32>) -> Vec<u64> {
    if let Some(small) = number.small() {
        return vec![small; moduli.len()];
    }
    let remainders = number.remainders(&moduli).into_iter().zip(moduli);
    remainders
        .map(|(rest, modulus)| (u64::from(modulus) << u32::BITS) + u64::from(rest))
        .collect()
}
