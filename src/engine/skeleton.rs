//! What a build makes of a graph: the tables from which a walk of any length ends by arithmetic.

use super::City;
use super::anchor::{Anchor, Slot};
use super::build::Bushes;
use super::zones::Zones;

#[derive(Clone)]
pub struct Skeleton {
    /// For each city.
    pub anchors: Vec<Anchor>,
    /// The city in each slot.
    pub trunk: Vec<City>,
    pub zones: Zones,
    /// `None` if the list moves one way and nothing was peeled: then all cities off the cycles are
    /// in bushes.
    pub peeled: Option<Bushes>,
    /// The most steps from a city to the trunk.
    pub height: u32,
}

impl Skeleton {
    #[inline(always)]
    pub fn anchor(&self, city: City) -> Anchor {
        self.anchors[city as usize]
    }

    #[inline(always)]
    pub fn city_in(&self, slot: Slot) -> City {
        self.trunk[slot.index()]
    }

    pub fn has_bushes(&self) -> bool {
        self.height > 0
    }
}
