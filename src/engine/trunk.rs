//! The last stage of a build: give every city of the trunk a slot, so that a step is the next slot.
//!
//! The slots are divided into zones: first one for each chain of tail cities, then one for each
//! cycle length, holding all cycles of that length. There are O(√n) zones, so they stay in the cache.

use std::ops::Range;

use super::modulus::Period;
use super::walkers::{Segment, Segments};

#[derive(Clone, Copy, Debug)]
pub struct Zone {
    /// The slot after the zone's last.
    end: u32,
    /// In a chain, the slot that follows its last.
    exit: u32,
    /// In a chain, any slot plus that slot's tail length. 0 among cycles.
    tail_origin: u32,
    /// In a chain, the slot where its walks enter a cycle. 0 among cycles.
    entry: u32,
    /// The first slot of the zone that holds the cycle.
    cycles_start: u32,
    pub period: Period,
}

impl Zone {
    #[inline(always)]
    pub fn tail(&self, slot: u32) -> u32 {
        self.tail_origin.saturating_sub(slot)
    }

    /// Chains have lower slots than cycles, so the larger value is right in both kinds of zone.
    #[inline(always)]
    pub fn entry(&self, slot: u32) -> u32 {
        self.entry.max(slot)
    }

    /// The first slot of the cycle that `slot` leads to, and how far after it the entry is.
    #[inline(always)]
    pub fn cycle_and_phase(&self, slot: u32) -> (u32, u32) {
        let entry = self.entry(slot);
        let phase = self.period.length.reduce((entry - self.cycles_start).into());
        (entry - phase, phase)
    }

    /// The slot that is `steps` past the point where `slot`'s walk enters its cycle.
    #[inline(always)]
    pub fn around_cycle(&self, slot: u32, steps: u64) -> u32 {
        let (cycle, phase) = self.cycle_and_phase(slot);
        cycle + self.period.length.fold(phase + self.period.length.reduce(steps))
    }
}

/// 32 slots of the map from a slot to its zone.
#[derive(Clone, Copy, Debug, Default)]
struct SlotGroup {
    first_zone: u32,
    /// One bit for each slot that is the last of its zone.
    last_slots: u32,
}

#[derive(Debug)]
pub struct Zones {
    zones: Vec<Zone>,
    groups: Vec<SlotGroup>,
}

impl Zones {
    /// Joins the segments into chains and cycles, and sets each segment's slot.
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
            let beyond = *map.of(exit);
            map.zones[index] =
                Zone { end, exit, tail_origin: end + beyond.tail(exit), entry: beyond.entry(exit), ..beyond };
        }
        map
    }

    #[inline(always)]
    pub fn index_of(&self, slot: u32) -> usize {
        let group = self.groups[slot as usize / 32];
        (group.first_zone + (group.last_slots & ((1 << (slot % 32)) - 1)).count_ones()) as usize
    }

    #[inline(always)]
    pub fn of(&self, slot: u32) -> &Zone {
        &self.zones[self.index_of(slot)]
    }

    pub fn all(&self) -> &[Zone] {
        &self.zones
    }

    /// The slot `steps` on from `slot`, for a walk that ends in its tail. There are fewer chains than walkers.
    #[inline(always)]
    pub fn along_tail(&self, slot: u32, steps: u32) -> u32 {
        let (mut zone, mut target) = (self.of(slot), slot + steps);
        while target >= zone.end {
            (zone, target) = (self.of(zone.exit), zone.exit + (target - zone.end));
        }
        target
    }

    /// Each cycle length, shortest first, with the slots of all cycles of that length.
    pub fn cycles(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        let cycles = self.zones.iter().filter(|zone| zone.tail_origin == 0);
        cycles.map(|zone| (zone.period.length.get() as usize, zone.cycles_start as usize..zone.end as usize))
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
        Zone { end: *next_slot, exit: 0, tail_origin: 0, entry: 0, cycles_start, period }
    };
    cycles.chunk_by(|a, b| a.0 == b.0).map(zone).collect()
}
