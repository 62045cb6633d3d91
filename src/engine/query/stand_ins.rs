//! Small numbers in place of a huge base or exponent that many queries share, so that it is reduced only once.

use std::collections::HashMap;

use crate::engine::zones::Zone;
use crate::engine::{City, Graph, Natural, Steps};

/// For each zone, a base and an exponent of 64 bits that end any walk where the real ones would.
pub struct StandIns(Vec<Steps>);

impl StandIns {
    pub fn new(graph: &Graph, steps: &Steps) -> Self {
        // It has the same remainder, and is itself too large for any tail or any short exponent.
        let stand_in = |number: &Natural, modulus: u32| {
            let large = || (u64::from(modulus) << u32::BITS) + u64::from(number.remainder(modulus));
            Natural::Small(number.small().unwrap_or_else(large))
        };
        let mut by_length = HashMap::new();
        let for_zone = |zone: &Zone| {
            let period = zone.period();
            let reduce = || Steps {
                base: stand_in(&steps.base, period.length),
                exponent: stand_in(&steps.exponent, period.order),
            };
            by_length.entry(period.length).or_insert_with(reduce).clone()
        };
        Self(graph.zones.all().iter().map(for_zone).collect())
    }

    pub fn for_start(&self, graph: &Graph, start: City) -> &Steps {
        &self.0[graph.anchors[start as usize].zone()]
    }
}
