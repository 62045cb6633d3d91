//! The trunk's slots, in which a step is the next slot, divided into zones.
//!
//! First comes one zone for each chain of tail cities, then one for each cycle length, holding all cycles
//! of that length. There are O(√n) zones, so they stay in the cache.

use std::ops::Range;

use super::modulus::{Divisor, Period, float};
use super::steps::PAST_ANY_TAIL;

/// Where a city's walk first meets the trunk.
#[derive(Clone, Copy, Default)]
pub struct Anchor {
    pub slot: u32,
    /// The steps that it takes to get there: 0 for a city of the trunk.
    pub distance: u32,
}

/// The anchors of all cities. As plain pairs, they can start out as untouched, zeroed memory.
pub type Anchors = Vec<[u32; 2]>;

impl From<[u32; 2]> for Anchor {
    #[inline(always)]
    fn from([slot, distance]: [u32; 2]) -> Self {
        Self { slot, distance }
    }
}

/// What a zone's slots have in common on the way to their cycles.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub struct Course {
    /// In a chain, any slot plus that slot's tail length. 0 among cycles.
    pub tail_origin: u32,
    /// In a chain, the slot where its walks enter a cycle. 0 among cycles.
    pub entry: u32,
    /// The first slot of the zone that holds the cycle.
    pub cycles_start: u32,
    pub cycle_length: u32,
}

impl Course {
    #[inline(always)]
    pub fn tail(self, anchor: Anchor) -> u32 {
        anchor.distance + self.tail_origin.saturating_sub(anchor.slot)
    }

    /// Chains have lower slots than cycles, so the larger value is right in both kinds of zone.
    #[inline(always)]
    pub fn entry(self, anchor: Anchor) -> u32 {
        self.entry.max(anchor.slot)
    }

    /// The first slot of the cycle that the walk leads to.
    pub fn cycle(self, anchor: Anchor) -> u32 {
        self.entry(anchor) - (self.entry(anchor) - self.cycles_start) % self.cycle_length
    }

    /// The slot where a walk ends that leaves its tail. For any other, some slot of its cycle.
    #[inline(always)]
    pub fn around_cycle(self, anchor: Anchor, steps: u32) -> u32 {
        let (entry, length) = (self.entry(anchor), Divisor::new(self.cycle_length));
        let on_cycle = (steps & !PAST_ANY_TAIL).wrapping_sub(self.tail(anchor));
        // Going straight on crosses into other cycles of the zone, which whole lengths make up for.
        let offset = float(entry - self.cycles_start);
        let overshoot = length.round_down(offset + float(on_cycle)).wrapping_sub(length.round_down(offset));
        entry.wrapping_add(on_cycle).wrapping_sub(overshoot)
    }
}

#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Zone {
    pub course: Course,
    pub order: u32,
    start: u32,
    /// The slot after the zone's last.
    end: u32,
    /// In a chain, the slot that follows its last.
    exit: u32,
}

impl Zone {
    #[inline(always)]
    pub fn period(&self) -> Period {
        Period { length: self.course.cycle_length, order: self.order }
    }
}

/// The table of last zones has about this many entries, so that few of its groups hold a zone's end.
const GROUPS: u32 = 4096;

/// A group has at most 2^8 slots, and so a bounded number of zones.
const MAX_GROUP_BITS: u32 = 8;

pub struct Zones {
    zones: Vec<Zone>,
    /// The zone of the last slot in each group of 2^`group_bits`. A search goes down from there, and so
    /// ends at once for the start of a chain, where most bushes hang.
    last_zones: Vec<u32>,
    group_bits: u32,
}

/// A chain's slots end at `end`, and lead on to the slot `exit`, in a later chain or on a cycle.
pub struct Chain {
    pub end: u32,
    pub exit: u32,
}

impl Zones {
    /// `cycles` has each cycle length with the slots of its cycles.
    pub fn new(chains: &[Chain], cycles: Vec<(u32, Range<u32>)>) -> Self {
        let cycles: Vec<Zone> = (cycles.into_iter())
            .map(|(cycle_length, slots)| {
                let course = Course { tail_origin: 0, entry: 0, cycles_start: slots.start, cycle_length };
                Zone {
                    course,
                    order: Period::new(cycle_length).order,
                    start: slots.start,
                    end: slots.end,
                    exit: 0,
                }
            })
            .collect();
        // A chain starts with the course of any cycle, and gets its own before that is read.
        let mut zones: Vec<Zone> = Vec::with_capacity(chains.len() + cycles.len());
        for &Chain { end, exit } in chains {
            let start = zones.last().map_or(0, |before| before.end);
            zones.push(Zone { start, end, exit, ..cycles[0] });
        }
        zones.extend(cycles);

        let slots = zones.last().map_or(0, |zone| zone.end);
        let group_bits = (slots / GROUPS + 1).ilog2().min(MAX_GROUP_BITS);
        let mut last_zones = Vec::with_capacity((slots >> group_bits) as usize + 1);
        for (index, zone) in (0..).zip(&zones) {
            last_zones.resize((zone.end >> group_bits) as usize, index);
        }
        last_zones.push(zones.len().saturating_sub(1) as u32);

        let mut all = Self { zones, last_zones, group_bits };
        for (index, &Chain { end, exit }) in chains.iter().enumerate().rev() {
            let (beyond, anchor) = (*all.of(exit), Anchor { slot: exit, distance: 0 });
            let (tail_origin, entry) = (end + beyond.course.tail(anchor), beyond.course.entry(anchor));
            let zone = &mut all.zones[index];
            (zone.course, zone.order) = (Course { tail_origin, entry, ..beyond.course }, beyond.order);
        }
        all
    }

    #[inline(always)]
    pub fn index_of(&self, slot: u32) -> usize {
        let mut index = self.last_zones[(slot >> self.group_bits) as usize] as usize;
        while slot < self.zones[index].start {
            index -= 1;
        }
        index
    }

    #[inline(always)]
    pub fn of(&self, slot: u32) -> &Zone {
        &self.zones[self.index_of(slot)]
    }

    #[inline(always)]
    pub fn all(&self) -> &[Zone] {
        &self.zones
    }

    /// The slot where a walk ends that stays in its tail, or `None` if it ends in a bush. `zone` is the anchor's.
    #[inline(always)]
    pub fn along_tail(&self, anchor: Anchor, zone: usize, steps: u32) -> Option<u32> {
        let mut target = anchor.slot + steps.checked_sub(anchor.distance)?;
        let mut zone = &self.zones[zone];
        // There are fewer chains than walkers.
        while target >= zone.end {
            (zone, target) = (self.of(zone.exit), zone.exit + (target - zone.end));
        }
        Some(target)
    }

    /// Each cycle length, shortest first, with the slots of all cycles of that length.
    pub fn cycles(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        let cycles = self.zones.iter().filter(|zone| zone.course.tail_origin == 0);
        cycles.map(|zone| {
            (zone.course.cycle_length as usize, zone.course.cycles_start as usize..zone.end as usize)
        })
    }
}
