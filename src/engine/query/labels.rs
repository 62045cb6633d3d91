//! The index of the trees around the cycles, from which two walks' meeting follows in O(1) time
//! with no branch.
//!
//! The method is Schieber and Vishkin's, of 1988. Each city of a cycle is the top of a tree, and
//! the leaves of all trees are numbered from 1 in preorder. A city's *lane* is the number with the
//! most trailing zeros among its own leaves. The cities of one lane form a stretch of one walk, and
//! the lanes along a walk have ever more zeros.
//!
//! ```text
//! a → c → e      leaves   a: 1   b: 2   d: 3
//! b ↗   ↗        lanes    a: 1   b, c, e: 2   d: 3
//!     d          exits    lane 1 leads to c, and lane 3 to e
//! ```

use std::hint::select_unpredictable;

use crate::engine::{City, Graph};
use crate::machine::prefetch;

/// In place of a lane, for a city that is in the shared lane itself.
pub const NO_LANE: u32 = 0;

#[derive(Clone, Copy, Default)]
pub struct Label {
    pub lane: u32,
    /// The lowest bit of every lane from here to the top of the tree.
    pub above: u32,
}

/// All about one city, in one cache line. Arrays of integers start as zeros without being written.
type CityRecord = [u32; 4];
const LANE: usize = 0;
const ABOVE: usize = 1;
const TAIL: usize = 2;
/// Only for the build. Until the city has its label, these are its leaves, or 0 if it is one. After
/// that, they are the leaves before its next predecessor.
const LEAVES: usize = 3;

#[derive(Clone)]
pub struct Labels {
    /// For each city.
    records: Vec<CityRecord>,
    /// For each lane, the city after its last, and that city's tail.
    pub exits: Vec<[u32; 2]>,
}

/// The highest set bit, or 1 for 0.
#[inline(always)]
fn top_bit(bits: u32) -> u32 {
    1 << 31 >> (bits | 1).leading_zeros()
}

impl Label {
    /// The label of a city that leads to this one, and has the `leaves` that follow the first
    /// `leaves_before`.
    #[inline(always)]
    fn of_predecessor(self, leaves_before: u32, leaves: u32) -> Self {
        let last_leaf = leaves_before + leaves;
        let bit = top_bit(leaves_before ^ last_leaf);
        Self {
            lane: last_leaf & bit.wrapping_neg(),
            above: self.above | bit,
        }
    }

    /// The lowest bit of every lane that both walks have: none if they are in different trees.
    #[inline(always)]
    pub fn shared_with(self, other: Self) -> u32 {
        self.above & other.above & top_bit(self.lane ^ other.lane).wrapping_neg()
    }

    /// The lane from which this walk enters the first shared one, or [`NO_LANE`].
    #[inline(always)]
    pub fn last_own_lane(self, shared: u32) -> u32 {
        let bit = top_bit(self.above ^ shared);
        let lane = self.lane & bit.wrapping_neg() | bit;
        if self.above == shared { NO_LANE } else { lane }
    }
}

impl Graph {
    pub(super) fn labels(&self) -> &Labels {
        self.indexes.labels.get_or_init(|| Labels::new(self))
    }
}

impl Labels {
    fn new(graph: &Graph) -> Self {
        let mut records: Vec<CityRecord> = vec![[0; 4]; graph.cities()];
        graph.upward(
            &mut records,
            |records: &mut [CityRecord], city: usize, successor: usize| {
                records[successor][LEAVES] += records[city][LEAVES].max(1);
            },
        );

        let mut all_leaves = 0;
        graph.for_each_cycle(|cycle| {
            for &top in cycle {
                let own = records[top as usize][LEAVES].max(1);
                let label = Label::default().of_predecessor(all_leaves, own);
                records[top as usize] = [label.lane, label.above, 0, all_leaves];
                all_leaves += own;
            }
        });

        let mut exits = vec![[0; 2]; all_leaves as usize + 1];
        let exit_of = &mut exits[..];
        graph.downward(
            &mut records,
            |records: &mut [CityRecord], city: usize, successor: usize| {
                let [lane, above, tail, leaves_before] = records[successor];
                let own = records[city][LEAVES].max(1);
                let label = Label { lane, above }.of_predecessor(leaves_before, own);
                records[successor][LEAVES] = leaves_before + own;
                records[city] = [label.lane, label.above, tail + 1, leaves_before];
                // A store that does no harm is cheaper than a branch around it.
                let ended_lane = select_unpredictable(label.lane == lane, NO_LANE, label.lane);
                exit_of[ended_lane as usize] = [successor as City, tail];
            },
        );
        Self { records, exits }
    }

    /// Sets the label and the tail of each city.
    #[inline(always)]
    pub fn load(&self, cities: &[City], labels: &mut [Label], tails: &mut [u32]) {
        let records = &self.records[..];
        for ((label, tail), &city) in labels.iter_mut().zip(tails).zip(cities) {
            let record = &records[city as usize];
            *label = Label {
                lane: record[LANE],
                above: record[ABOVE],
            };
            *tail = record[TAIL];
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, city: City) {
        prefetch(&self.records, city);
    }
}
