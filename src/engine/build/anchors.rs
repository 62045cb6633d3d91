//! The last stage of a build: an anchor for every city, in the memory of its note.
//!
//! Threads write to scattered places of one table, so its items are atomics. No two write the same
//! item.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};

use super::bushes::Part;
use super::peel::TrunkCities;
use super::walkers::Note;
use super::{Bushes, split};
use crate::engine::anchor::Anchor;
use crate::engine::{City, TILE};
use crate::machine::{prefetch, threads, threshold};

/// A narrower level is not worth sharing.
const SHARED_LEVEL: usize = threshold(8192, 0);

/// Sets the anchors of the trunk's cities, and returns the city in each slot, in the memory of
/// `room`.
pub fn of_trunk(
    table: &[AtomicU64],
    cities: &TrunkCities,
    segment_starts: &[Anchor],
    room: Vec<City>,
    shares: usize,
) -> Vec<City> {
    let trunk: Vec<AtomicU32> = room.into_iter().map(AtomicU32::new).collect();
    let slots = &trunk[..];
    threads::map(split(0..cities.len(), shares), |share| {
        let mut waiting = [(0, 0); TILE];
        for first in share.clone().step_by(TILE) {
            let waiting = &mut waiting[..TILE.min(share.end - first)];
            for (index, waiting) in (first..).zip(&mut *waiting) {
                let city = cities.get(index);
                let note = Note(table[city as usize].load(Ordering::Relaxed));
                let anchor = segment_starts[note.segment() as usize].along(note.offset());
                table[city as usize].store(anchor.0, Ordering::Relaxed);
                prefetch(slots, anchor.slot().0);
                *waiting = (anchor.slot().0, city);
            }
            waiting
                .iter()
                .for_each(|&(slot, city)| slots[slot as usize].store(city, Ordering::Relaxed));
        }
    });
    trunk.into_iter().map(AtomicU32::into_inner).collect()
}

/// Completes the table, from the highest level down: a city is one step further out than its
/// successor.
pub fn of_bushes(table: Vec<AtomicU64>, bushes: &Bushes, shares: usize) -> Vec<Anchor> {
    let anchors = &table[..];
    let set_anchors = move |part: Part| {
        for (index, (&city, &successor)) in part.cities.iter().zip(part.successors).enumerate() {
            part.prefetch(anchors, index);
            let anchor =
                Anchor(anchors[successor as usize].load(Ordering::Relaxed)).one_step_before();
            anchors[city as usize].store(anchor.0, Ordering::Relaxed);
        }
    };
    for level in bushes.levels.iter().rev() {
        let parts = level.iter().map(|range| bushes.part(range));
        if shares > 1 && level.iter().map(Range::len).sum::<usize>() > SHARED_LEVEL {
            threads::map(parts, set_anchors);
        } else {
            parts.for_each(set_anchors);
        }
    }
    table
        .into_iter()
        .map(|bits| Anchor(bits.into_inner()))
        .collect()
}
