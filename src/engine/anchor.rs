//! Where a city's walk first meets the trunk.

/// A place in the trunk. Within a chain or a cycle, a step leads to the next slot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot(pub u32);

impl Slot {
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// All that a query needs to know about its city, in one load.
///
/// ```text
/// | zone: 17 bits | distance: 15 bits | slot: 32 bits |
/// ```
///
/// Both fit: see [`super::build::most_chains`]. Adding to the bits adds to the slot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Anchor(pub u64);

pub const DISTANCE_BITS: u32 = 15;
const ZONE_SHIFT: u32 = u32::BITS + DISTANCE_BITS;

impl Anchor {
    /// The anchor of the city in this slot.
    #[inline(always)]
    pub fn on_trunk(slot: Slot, zone: usize) -> Self {
        debug_assert!(zone < 1 << (u64::BITS - ZONE_SHIFT));
        Self((zone as u64) << ZONE_SHIFT | u64::from(slot.0))
    }

    /// The anchor of the city this many slots on, in the same zone.
    #[inline(always)]
    pub fn along(self, slots: u32) -> Self {
        Self(self.0 + u64::from(slots))
    }

    /// The anchor of a bush city that leads to this anchor's city.
    #[inline(always)]
    pub fn one_step_before(self) -> Self {
        debug_assert!(self.distance() + 1 < 1 << DISTANCE_BITS);
        Self(self.0 + (1 << u32::BITS))
    }

    #[inline(always)]
    pub fn slot(self) -> Slot {
        Slot(self.0 as u32)
    }

    /// The steps from the city to the slot: 0 for a city of the trunk.
    #[inline(always)]
    pub fn distance(self) -> u32 {
        (self.0 >> u32::BITS) as u32 % (1 << DISTANCE_BITS)
    }

    /// The index of the slot's zone.
    #[inline(always)]
    pub fn zone(self) -> usize {
        (self.0 >> ZONE_SHIFT) as usize
    }
}
