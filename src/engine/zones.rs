//! The trunk's slots, divided into zones.
//!
//! First comes one zone for each chain, each before the chain that it leads into. Then comes one
//! for each cycle length, holding all cycles of that length. There are O(√n) zones, so they stay in
//! the cache.

use std::ops::Range;

use super::anchor::{Anchor, Slot};
use super::steps::{Divisor, PAST_ANY_TAIL, Period, float};

/// What a zone's slots have in common on the way to their cycles.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub struct Course {
    /// In a chain, any slot plus that slot's tail length. 0 among cycles.
    slot_plus_tail: u32,
    /// In a chain, the slot where its walks enter a cycle. 0 among cycles.
    chain_entry: Slot,
    /// The first slot of the zone that holds the cycle.
    pub cycles_start: Slot,
    pub cycle_length: u32,
}

impl Course {
    /// The steps until the walk is on its cycle.
    #[inline(always)]
    pub fn tail(self, anchor: Anchor) -> u32 {
        anchor.distance() + self.slot_plus_tail.saturating_sub(anchor.slot().0)
    }

    /// The slot where it enters its cycle. Chains have lower slots than cycles, so the larger value
    /// is right in both kinds of zone.
    #[inline(always)]
    pub fn entry(self, anchor: Anchor) -> Slot {
        Slot(self.chain_entry.0.max(anchor.slot().0))
    }

    /// The first slot of the cycle that the walk leads to.
    #[inline(always)]
    pub fn cycle_start(self, anchor: Anchor) -> Slot {
        let entry = self.entry(anchor).0;
        Slot(entry - (entry - self.cycles_start.0) % self.cycle_length)
    }

    /// The slot where a walk ends that leaves its tail. For any other, some slot of its cycle.
    ///
    /// ```text
    /// a zone of cycles of 3    | 0 1 2 | 3 4 5 | 6 7 8 |
    /// 4 steps from slot 4 would lead straight on to 8, one cycle further, so 3 is taken off: 5
    /// ```
    #[inline(always)]
    pub fn around_cycle(self, anchor: Anchor, steps: u32) -> Slot {
        let (entry, length) = (self.entry(anchor).0, Divisor::new(self.cycle_length));
        let on_cycle = (steps & !PAST_ANY_TAIL).wrapping_sub(self.tail(anchor));
        let offset = float(entry - self.cycles_start.0);
        let overshoot = length
            .round_down(offset + float(on_cycle))
            .wrapping_sub(length.round_down(offset));
        Slot(entry.wrapping_add(on_cycle).wrapping_sub(overshoot))
    }
}

#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Zone {
    pub course: Course,
    /// See [`Period::order`].
    pub order: u32,
    /// The slot after the zone's last.
    pub end: Slot,
    /// In a chain, the city that follows its last.
    pub exit: Anchor,
}

impl Zone {
    #[inline(always)]
    pub fn period(&self) -> Period {
        Period {
            length: self.course.cycle_length,
            order: self.order,
        }
    }

    #[inline(always)]
    pub fn is_chain(&self) -> bool {
        self.course.slot_plus_tail > 0
    }
}

/// A chain's slots end at `end`, and lead on to `exit`, in a later chain or on a cycle.
pub struct Chain {
    pub end: Slot,
    pub exit: Anchor,
}

/// All cycles of one length.
pub struct Cycles {
    pub length: u32,
    pub slots: Range<Slot>,
}

#[derive(Clone)]
pub struct Zones(Vec<Zone>);

impl Zones {
    pub fn new(chains: &[Chain], cycles: &[Cycles]) -> Self {
        // A chain takes its course from the zone that it leads to, so the list is made from its
        // end.
        let count = chains.len() + cycles.len();
        let mut reversed: Vec<Zone> = Vec::with_capacity(count);
        for &Cycles { length, ref slots } in cycles.iter().rev() {
            let course = Course {
                cycles_start: slots.start,
                cycle_length: length,
                ..Course::default()
            };
            reversed.push(Zone {
                course,
                order: Period::new(length).order,
                end: slots.end,
                exit: Anchor::default(),
            });
        }
        for &Chain { end, exit } in chains.iter().rev() {
            debug_assert!(exit.slot() >= end && exit.distance() == 0);
            let Zone {
                course: onward,
                order,
                ..
            } = reversed[count - 1 - exit.zone()];
            let course = Course {
                slot_plus_tail: end.0 + onward.tail(exit),
                chain_entry: onward.entry(exit),
                ..onward
            };
            reversed.push(Zone {
                course,
                order,
                end,
                exit,
            });
        }
        reversed.reverse();
        Self(reversed)
    }

    #[inline(always)]
    pub fn of(&self, anchor: Anchor) -> &Zone {
        &self.0[anchor.zone()]
    }

    pub fn all(&self) -> &[Zone] {
        &self.0
    }

    /// Each chain with its slots, before the chain that it leads into.
    pub fn chains(&self) -> impl DoubleEndedIterator<Item = (&Zone, Range<usize>)> {
        self.with_slots().filter(|(zone, _)| zone.is_chain())
    }

    /// Combines each chain slot's value with the result for the slot that it leads to. The cycles'
    /// are done.
    pub fn accumulate_along_chains(&self, by_slot: &mut [i64], combine: impl Fn(i64, i64) -> i64) {
        for (zone, slots) in self.chains().rev() {
            let mut onward = by_slot[zone.exit.slot().index()];
            for value in by_slot[slots].iter_mut().rev() {
                onward = combine(*value, onward);
                *value = onward;
            }
        }
    }

    fn with_slots(&self) -> impl DoubleEndedIterator<Item = (&Zone, Range<usize>)> {
        self.0.iter().enumerate().map(|(index, zone)| {
            let start = index
                .checked_sub(1)
                .map_or(0, |before| self.0[before].end.index());
            (zone, start..zone.end.index())
        })
    }

    /// The slots of each cycle, shortest first.
    pub fn cycles(&self) -> impl Iterator<Item = Range<usize>> {
        self.with_slots()
            .filter(|(zone, _)| !zone.is_chain())
            .flat_map(|(zone, slots)| {
                let length = zone.course.cycle_length as usize;
                slots
                    .step_by(length)
                    .map(move |start| start..start + length)
            })
    }

    /// The slot where a walk ends that stays in its tail, or `None` if it ends in a bush.
    /// A walk passes through O(log n) chains.
    #[inline(always)]
    pub fn along_tail(&self, anchor: Anchor, steps: u32) -> Option<Slot> {
        let mut target = anchor.slot().0 + steps.checked_sub(anchor.distance())?;
        let mut zone = self.of(anchor);
        while target >= zone.end.0 {
            debug_assert!(zone.is_chain());
            target = zone.exit.slot().0 + (target - zone.end.0);
            zone = self.of(zone.exit);
        }
        Some(Slot(target))
    }
}
