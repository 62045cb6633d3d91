//! The last stage of a build: give every city of the trunk a slot, so that a step is the next slot.
//!
//! The slots are divided into zones: first one for each chain of tail cities, then one for each
//! cycle length, holding all cycles of that length. There are O(√n) zones, so they stay in the cache.

use std::ops::Range;

use super::modulus::{Divisor, Period, float};
use super::steps::PAST_ANY_TAIL;
use super::walkers::{Segment, Segments};

/// Where a city's walk first meets the trunk.
#[derive(Clone, Copy, Default)]
pub struct Anchor {
    pub slot: u32,
    /// The steps that it takes to get there: 0 for a city of the trunk.
    pub distance: u32,
}

/// What a zone's slots have in common on the way to their cycles.
#[derive(Clone, Copy, Default)]
pub struct Course {
    /// In a chain, any slot plus that slot's tail length. 0 among cycles.
    tail_origin: u32,
    /// In a chain, the slot where its walks enter a cycle. 0 among cycles.
    entry: u32,
    /// The first slot of the zone that holds the cycle.
    cycles_start: u32,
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
    totient: u32,
    /// The slot after the zone's last.
    end: u32,
    /// In a chain, the slot that follows its last.
    exit: u32,
}

impl Zone {
    #[inline(always)]
    pub fn period(&self) -> Period {
        Period { length: self.course.cycle_length, totient: self.totient }
    }
}

/// 32 slots of the map from a slot to its zone.
#[derive(Clone, Copy, Debug, Default)]
struct SlotGroup {
    first_zone: u32,
    /// One bit for each slot that is the last of its zone.
    last_slots: u32,
}

#[derive(Clone, Copy)]
pub struct ZoneMap<'a>(&'a [SlotGroup]);

impl ZoneMap<'_> {
    #[inline(always)]
    pub fn zone_of(self, slot: u32) -> u32 {
        let group = self.0[slot as usize / 32];
        group.first_zone + (group.last_slots & ((1 << (slot % 32)) - 1)).count_ones()
    }
}

pub struct Zones {
    zones: Vec<Zone>,
    groups: Vec<SlotGroup>,
}

impl Zones {
    /// Joins the segments into chains and cycles, and sets each segment's slot.
    #[inline(never)]
    pub fn lay_out(segments: &mut Segments, leaves: usize) -> Self {
        let mut next_slot = 0;
        let chains: Vec<(u32, u32)> = (0..leaves as u32)
            .map(|leaf| {
                let junction = place_chain(segments, leaf, &mut next_slot);
                (next_slot, junction)
            })
            .collect();
        let cycles = place_cycles(&mut segments.all, &mut next_slot);

        let mut groups = vec![SlotGroup::default(); next_slot.div_ceil(32) as usize];
        for end in chains.iter().map(|&(end, _)| end).chain(cycles.iter().map(|zone| zone.end)) {
            groups[(end - 1) as usize / 32].last_slots |= 1 << ((end - 1) % 32);
        }
        let mut zones_before = 0;
        for group in &mut groups {
            group.first_zone = zones_before;
            zones_before += group.last_slots.count_ones();
        }

        // A chain leads to a later chain or to a cycle, so its stand-in is replaced before it is read.
        let stand_ins = chains.iter().map(|_| cycles[0]);
        let mut map = Self { zones: stand_ins.chain(cycles.iter().copied()).collect(), groups };
        for (index, &(end, junction)) in chains.iter().enumerate().rev() {
            let exit = segments.all[junction as usize].slot;
            let (beyond, anchor) = (*map.of(exit), Anchor { slot: exit, distance: 0 });
            let (tail_origin, entry) = (end + beyond.course.tail(anchor), beyond.course.entry(anchor));
            map.zones[index] =
                Zone { course: Course { tail_origin, entry, ..beyond.course }, end, exit, ..beyond };
        }
        map
    }

    #[inline(always)]
    pub fn map(&self) -> ZoneMap<'_> {
        ZoneMap(&self.groups)
    }

    #[inline(always)]
    pub fn of(&self, slot: u32) -> &Zone {
        &self.zones[self.map().zone_of(slot) as usize]
    }

    #[inline(always)]
    pub fn all(&self) -> &[Zone] {
        &self.zones
    }

    /// The slot where a walk ends that stays in its tail, or `None` if it ends in a bush.
    #[inline(always)]
    pub fn along_tail(&self, anchor: Anchor, steps: u32) -> Option<u32> {
        let mut target = anchor.slot + steps.checked_sub(anchor.distance)?;
        let mut zone = self.of(anchor.slot);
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

impl Segment {
    /// Takes the next free slots, and returns the segment that follows.
    fn place(&mut self, next_slot: &mut u32) -> u32 {
        self.slot = *next_slot;
        *next_slot += self.length;
        self.next
    }
}

/// Places segments from `leaf` up to a junction that another segment has yet to reach, and returns that.
fn place_chain(segments: &mut Segments, leaf: u32, next_slot: &mut u32) -> u32 {
    let mut segment = leaf;
    loop {
        segment = segments.all[segment as usize].place(next_slot);
        if let Some(junction) = segments.junctions.iter_mut().find(|junction| junction.segment == segment) {
            junction.feeders -= 1;
            if junction.feeders > 0 {
                return segment;
            }
        }
    }
}

/// Places the segments that no chain took, which form the cycles, and returns their zones.
fn place_cycles(segments: &mut [Segment], next_slot: &mut u32) -> Vec<Zone> {
    let place_cycle = |segments: &mut [Segment], first: u32, next_slot: &mut u32| {
        let mut segment = segments[first as usize].place(next_slot);
        while segment != first {
            segment = segments[segment as usize].place(next_slot);
        }
    };

    // A trial placement from slot 0 measures each cycle.
    let mut cycles = Vec::new();
    for first in 0..segments.len() as u32 {
        if segments[first as usize].slot == Segment::UNPLACED {
            let mut length = 0;
            place_cycle(segments, first, &mut length);
            cycles.push((length, first));
        }
    }
    cycles.sort_unstable_by_key(|&(length, _)| length);

    let zone = |same_length: &[(u32, u32)]| {
        let cycles_start = *next_slot;
        same_length.iter().for_each(|&(_, first)| place_cycle(segments, first, next_slot));
        let period = Period::new(same_length[0].0);
        let course = Course { tail_origin: 0, entry: 0, cycles_start, cycle_length: period.length };
        Zone { course, totient: period.totient, end: *next_slot, exit: 0 }
    };
    cycles.chunk_by(|a, b| a.0 == b.0).map(zone).collect()
}
