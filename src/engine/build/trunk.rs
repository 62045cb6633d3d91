//! The third stage of a build: join the segments into chains and cycles, and give each its slots.
//!
//! Where chains join, the one with the most leaves behind it goes on, and the others end. A walk
//! that leaves a chain thus at least doubles the leaves behind it, and passes through O(log n)
//! chains.

use std::collections::BTreeMap;

use super::peel::Head;
use super::walkers::Segment;
use crate::engine::anchor::{Anchor, Slot};
use crate::engine::zones::{Chain, Cycles, Zones};

/// Cycles shorter than this can be very many, so their lengths index a table. Longer ones use a
/// map.
const SHORT_CYCLE: usize = 256;

pub struct Placement {
    /// The anchor of each segment's first city.
    pub segment_starts: Vec<Anchor>,
    pub zones: Zones,
}

/// What is known at a head about the chains that have arrived there.
#[derive(Clone, Copy, Default)]
struct Junction {
    /// The predecessors that are still to come. One on a cycle never does.
    waiting: u32,
    leaves: u32,
    /// The chain that goes on, by its leaf, and the leaves that it has brought.
    main_chain: u32,
    main_leaves: u32,
}

/// Something for each cycle length.
struct ByLength<T> {
    short: [T; SHORT_CYCLE],
    long: BTreeMap<u32, T>,
}

impl<T: Copy + Default> ByLength<T> {
    fn new() -> Self {
        Self {
            short: [T::default(); SHORT_CYCLE],
            long: BTreeMap::new(),
        }
    }

    #[inline(always)]
    fn at(&mut self, length: u32) -> &mut T {
        self.short
            .get_mut(length as usize)
            .unwrap_or_else(|| self.long.entry(length).or_default())
    }

    fn in_order(&self) -> impl Iterator<Item = (u32, T)> {
        (0..)
            .zip(self.short)
            .chain(self.long.iter().map(|(&length, &value)| (length, value)))
    }
}

struct Trunk {
    segments: Vec<Segment>,
    starts: Vec<Anchor>,
    /// Whether a segment has been found to be in a chain, or in a cycle of several segments.
    is_known: Vec<bool>,
}

pub fn lay_out(segments: Vec<Segment>, heads: &[Head]) -> Placement {
    let count = segments.len();
    let mut trunk = Trunk {
        segments,
        starts: vec![Anchor::default(); count],
        is_known: vec![false; count],
    };
    let (leaves, junctions) = trunk.weigh_chains(heads);

    let mut chain_ends = Vec::with_capacity(leaves.len());
    let mut free_slot = Slot(0);
    for (zone, &leaf) in leaves.iter().enumerate() {
        let goes_on = |segment: u32| {
            junctions
                .get(segment as usize)
                .is_none_or(|junction| junction.waiting == 0 && junction.main_chain == leaf)
        };
        let (end, following) = trunk.place(leaf, Anchor::on_trunk(free_slot, zone), goes_on);
        chain_ends.push((end.slot(), following));
        free_slot = end.slot();
    }
    let cycles = trunk.place_cycles(free_slot, leaves.len());

    let chain = |(end, following): (Slot, u32)| Chain {
        end,
        exit: trunk.starts[following as usize],
    };
    let chains: Vec<Chain> = chain_ends.into_iter().map(chain).collect();
    Placement {
        segment_starts: trunk.starts,
        zones: Zones::new(&chains, &cycles),
    }
}

impl Trunk {
    /// Follows every chain from its leaf, and goes on from a junction once all its chains have
    /// arrived. Returns the leaves' segments, each before that of the chain it leads into, and each
    /// head's junction.
    fn weigh_chains(&mut self, heads: &[Head]) -> (Vec<u32>, Vec<Junction>) {
        let new_junction = |head: &Head| Junction {
            waiting: head.predecessors,
            ..Junction::default()
        };
        let mut junctions: Vec<Junction> = heads.iter().map(new_junction).collect();
        let mut leaves: Vec<u32> = (0..)
            .zip(heads)
            .filter(|(_, head)| head.predecessors == 0)
            .map(|(leaf, _)| leaf)
            .collect();
        // For each chain, the leaves behind its last city.
        let mut weights = vec![1; heads.len()];

        for &leaf in &leaves {
            let (mut segment, mut chain) = (leaf, leaf);
            loop {
                self.is_known[segment as usize] = true;
                segment = self.segments[segment as usize].next;
                let Some(junction) = junctions.get_mut(segment as usize) else {
                    continue;
                };
                let weight = weights[chain as usize];
                junction.leaves += weight;
                if weight > junction.main_leaves {
                    junction.main_chain = chain;
                    junction.main_leaves = weight;
                }
                junction.waiting -= 1;
                if junction.waiting > 0 {
                    break;
                }
                chain = junction.main_chain;
                weights[chain as usize] = junction.leaves;
            }
        }
        leaves.sort_by_key(|&leaf| weights[leaf as usize]);
        (leaves, junctions)
    }

    /// Gives slots from `start` on to a segment, and to those that follow while `goes_on` holds for
    /// them. Returns the slot after the last, and the segment where that ended.
    #[inline(always)]
    fn place(
        &mut self,
        first: u32,
        mut start: Anchor,
        goes_on: impl Fn(u32) -> bool,
    ) -> (Anchor, u32) {
        let mut segment = first;
        loop {
            let Segment { length, next } = self.segments[segment as usize];
            self.starts[segment as usize] = start;
            start = start.along(length);
            segment = next;
            if !goes_on(segment) {
                return (start, segment);
            }
        }
    }

    /// Places every segment that is in no chain, by the length of its cycle.
    fn place_cycles(&mut self, mut free_slot: Slot, first_zone: usize) -> Vec<Cycles> {
        let mut slots_needed = ByLength::<u32>::new();
        let mut in_pieces = Vec::new();
        for first in 0..self.segments.len() as u32 {
            let Segment { mut length, next } = self.segments[first as usize];
            if length == 0 || self.is_known[first as usize] {
                continue;
            }
            if next != first {
                length = self.measure_cycle(first);
                in_pieces.push((first, length));
            }
            *slots_needed.at(length) += length;
        }

        let (mut cycles, mut free_slots) = (Vec::new(), ByLength::<Anchor>::new());
        for (length, slots) in slots_needed.in_order().filter(|&(_, slots)| slots > 0) {
            *free_slots.at(length) = Anchor::on_trunk(free_slot, first_zone + cycles.len());
            let end = Slot(free_slot.0 + slots);
            cycles.push(Cycles {
                length,
                slots: free_slot..end,
            });
            free_slot = end;
        }

        for (first, length) in in_pieces {
            let start = free_slots.at(length);
            (*start, _) = self.place(first, *start, |segment| segment != first);
        }
        for (number, (segment, start)) in (0..).zip(self.segments.iter().zip(&mut self.starts)) {
            if segment.next == number {
                let free = free_slots.at(segment.length);
                *start = *free;
                *free = free.along(segment.length);
            }
        }
        cycles
    }

    fn measure_cycle(&mut self, mut segment: u32) -> u32 {
        let mut length = 0;
        while !self.is_known[segment as usize] {
            self.is_known[segment as usize] = true;
            length += self.segments[segment as usize].length;
            segment = self.segments[segment as usize].next;
        }
        length
    }
}
