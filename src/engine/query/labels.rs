//! The index of the trees around the cycles, from which two walks' meeting follows in O(1) time with no branch.
//!
//! The method is Schieber and Vishkin's, of 1988. Each city of a cycle is the top of a tree, and the leaves of all
//! trees are numbered from 1 in preorder. A city's *lane* is the number with the most trailing zeros among its own
//! leaves. The cities of one lane form a stretch of one walk, and the lanes along a walk have ever more zeros.
//!
//! ```text
//! a → c → e      leaves   a: 1   b: 2   d: 3
//! b ↗   ↗        lanes    a: 1   b, c, e: 2   d: 3
//!     d          exits    lane 1 leads to c, and lane 3 to e
//! ```

use std::hint::select_unpredictable;

use crate::engine::{City, Graph};

/// In place of a lane, for a city that is in the shared lane itself.
pub const NO_LANE: u32 = 0;

#[derive(Clone, Copy, Default)]
pub struct Label {
    pub lane: u32,
    /// The lowest bit of every lane from here to the top of the tree.
    pub above: u32,
}

#[derive(Clone)]
pub struct Labels {
    /// For each city.
    pub labels: Vec<Label>,
    /// For each lane, the city after its last.
    pub exits: Vec<City>,
}

/// The highest set bit, or 1 for 0.
#[inline(always)]
fn top_bit(bits: u32) -> u32 {
    1 << 31 >> (bits | 1).leading_zeros()
}

impl Label {
    /// The label of a city that leads to this one, and has the `leaves` that follow the first `leaves_before`.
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
        // For a city with no label yet, its leaves, or 0 if it is one. Then, the leaves before its next predecessor.
        let mut leaves = vec![0; graph.cities()];
        graph.upward(
            &mut leaves,
            |leaves: &mut [u32], city: usize, successor: usize| {
                leaves[successor] += leaves[city].max(1)
            },
        );

        let mut labels = vec![[0u32; 2]; graph.cities()]
            .into_iter()
            .map(|[lane, above]| Label { lane, above })
            .collect::<Vec<_>>();
        let mut all_leaves = 0;
        graph.for_each_cycle(|cycle| {
            for &top in cycle {
                let own = std::mem::replace(&mut leaves[top as usize], all_leaves).max(1);
                labels[top as usize] = Label::default().of_predecessor(all_leaves, own);
                all_leaves += own;
            }
        });

        let mut exits = vec![0; all_leaves as usize + 1];
        let (leaves, exit_of) = (&mut leaves[..], &mut exits[..]);
        graph.downward(
            &mut labels,
            |labels: &mut [Label], city: usize, successor: usize| {
                let leaves_before = leaves[successor];
                let own = leaves[city].max(1);
                leaves[city] = leaves_before;
                leaves[successor] = leaves_before + own;
                let onward = labels[successor];
                let label = onward.of_predecessor(leaves_before, own);
                labels[city] = label;
                // A store that does no harm is cheaper than a branch around it.
                exit_of[select_unpredictable(label.lane == onward.lane, NO_LANE, label.lane)
                    as usize] = successor as City;
            },
        );
        Self { labels, exits }
    }
}
