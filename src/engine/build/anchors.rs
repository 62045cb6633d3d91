//! The last stage of a build: an anchor for every city, in the memory of its note.
//!
//! Threads write to scattered places of one table, so its items are atomics. No two write the same item.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};

use super::Bushes;
use super::walkers::Note;
use crate::engine::anchor::Anchor;
use crate::engine::sieve::Sieve;
use crate::engine::{City, TILE};
use crate::machine::{prefetch, threads};

/// A narrower level is not worth sharing.
const SHARED_LEVEL: usize = if cfg!(test) { 0 } else { 8192 };

/// Returns a table in which the trunk's cities have their anchors' bits, and the city in each slot.
pub fn of_trunk(
    mut notes: Vec<u64>,
    segment_starts: &[Anchor],
    room: Vec<City>,
    shares: usize,
) -> (Vec<u64>, Vec<City>) {
    let trunk: Vec<AtomicU32> = room.into_iter().map(AtomicU32::new).collect();
    let (size, has_bushes) = (notes.len().div_ceil(shares).max(1), trunk.len() < notes.len());
    threads::map(notes.chunks_mut(size).enumerate(), |(share, notes)| {
        let (mut sieve, all): (Sieve, [u32; TILE]) =
            (Sieve::new(), std::array::from_fn(|index| index as u32));
        for (tile, first) in notes.chunks_mut(TILE).zip((share * size..).step_by(TILE)) {
            let flagged =
                tile.iter().enumerate().map(|(index, &note)| (index as u32, Note(note).is_claimed()));
            let in_trunk = if has_bushes { sieve.sift(flagged) } else { &all[..tile.len()] };
            for &index in in_trunk {
                let note = Note(tile[index as usize]);
                let anchor = segment_starts[note.segment() as usize].along(note.offset());
                tile[index as usize] = anchor.0;
                prefetch(&trunk, anchor.slot().0);
            }
            for &index in in_trunk {
                trunk[Anchor(tile[index as usize]).slot().index()]
                    .store(first as City + index, Ordering::Relaxed);
            }
        }
    });
    (notes, trunk.into_iter().map(AtomicU32::into_inner).collect())
}

/// Completes that table, from the highest level down: a city is one step further out than its successor.
pub fn of_bushes(table: Vec<u64>, bushes: &Bushes, bush_successors: &[City], shares: usize) -> Vec<Anchor> {
    let table: Vec<AtomicU64> = table.into_iter().map(AtomicU64::new).collect();
    let set_anchors = |part: super::peel::Part| {
        for (index, (&city, &successor)) in part.cities.iter().zip(part.successors).enumerate() {
            part.prefetch(&table, index);
            let anchor = Anchor(table[successor as usize].load(Ordering::Relaxed)).one_step_before();
            table[city as usize].store(anchor.0, Ordering::Relaxed);
        }
    };
    for parts in bushes.levels_downward(bush_successors) {
        if shares > 1 && parts.iter().map(|part| part.cities.len()).sum::<usize>() > SHARED_LEVEL {
            threads::map(parts, set_anchors);
        } else {
            parts.into_iter().for_each(set_anchors);
        }
    }
    table.into_iter().map(|bits| Anchor(bits.into_inner())).collect()
}
