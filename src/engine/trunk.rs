//! The last stage of a build: join the segments into chains and cycles, and list their cities in order.

use std::ops::Range;

use super::City;
use super::walkers::{Segment, Segments};
use super::zones::{Chain, Zones};

/// A cycle of open segments.
struct Cycle {
    length: u32,
    first_segment: u32,
}

struct Trunk<'a> {
    cities: Vec<City>,
    log: &'a [City],
    segments: Vec<Segment>,
    /// The slot of each open segment's first city, once it has one.
    slots: Vec<u32>,
}

/// Returns the city in each slot, in the memory of `room`, and the slots' zones.
pub fn lay_out(
    Segments { open, mut closed }: Segments,
    leaves: usize,
    log: &[City],
    mut room: Vec<City>,
) -> (Vec<City>, Zones) {
    room.clear();
    let mut trunk = Trunk { cities: room, log, slots: vec![0; open.len()], segments: open };
    let chains: Vec<(u32, u32)> = (0..leaves as u32).map(|leaf| trunk.place_chain(leaf)).collect();

    let mut open = trunk.open_cycles();
    open.sort_unstable_by_key(|cycle| cycle.length);
    closed.sort_unstable_by_key(Range::len);
    let (mut open, mut closed) = (open.into_iter().peekable(), closed.into_iter().peekable());
    let mut cycles = Vec::new();
    while let Some(length) = open
        .peek()
        .map(|cycle| cycle.length)
        .into_iter()
        .chain(closed.peek().map(|log| log.len() as u32))
        .min()
    {
        let start = trunk.next_slot();
        while let Some(cycle) = open.next_if(|cycle| cycle.length == length) {
            trunk.place_cycle(cycle.first_segment);
        }
        while let Some(log) = closed.next_if(|log| log.len() as u32 == length) {
            trunk.copy(log);
        }
        cycles.push((length, start..trunk.next_slot()));
    }

    let chains: Vec<Chain> =
        chains.into_iter().map(|(end, next)| Chain { end, exit: trunk.slots[next as usize] }).collect();
    (trunk.cities, Zones::new(&chains, cycles))
}

impl Trunk<'_> {
    fn next_slot(&self) -> u32 {
        self.cities.len() as u32
    }

    fn copy(&mut self, log: Range<u32>) {
        self.cities.extend_from_slice(&self.log[log.start as usize..log.end as usize]);
    }

    /// Returns the segment that follows.
    fn place(&mut self, segment: u32) -> u32 {
        self.slots[segment as usize] = self.next_slot();
        self.copy(self.segments[segment as usize].log.clone());
        self.segments[segment as usize].next
    }

    /// Places segments from `leaf` on, up to one that has another feeder still to place.
    /// Returns the slot after the chain's last, and that segment.
    fn place_chain(&mut self, leaf: u32) -> (u32, u32) {
        let mut segment = leaf;
        while self.segments[segment as usize].feeders == 0 {
            segment = self.place(segment);
            self.segments[segment as usize].feeders -= 1;
        }
        (self.next_slot(), segment)
    }

    /// Once the chains are placed, only the segments of cycles still have a feeder.
    fn open_cycles(&mut self) -> Vec<Cycle> {
        let mut cycles = Vec::new();
        for first in 0..self.segments.len() as u32 {
            let (mut segment, mut length) = (&mut self.segments[first as usize], 0);
            while std::mem::take(&mut segment.feeders) > 0 {
                length += segment.log.len() as u32;
                let next = segment.next;
                segment = &mut self.segments[next as usize];
            }
            if length > 0 {
                cycles.push(Cycle { length, first_segment: first });
            }
        }
        cycles
    }

    fn place_cycle(&mut self, first: u32) {
        let mut segment = self.place(first);
        while segment != first {
            segment = self.place(segment);
        }
    }
}
