//! The step counts that a test must not leave to chance.

use crate::engine::Route;
use crate::format::Choice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Limit,
    BeforeEntry,
    ManyLaps,
    Least,
    AtEntry,
    CycleLength,
    AfterEntry,
    EndOfLap,
    InsideTail,
    OneLap,
    CycleMultiple,
    /// Whatever the recipe's choice of steps gives.
    Drawn,
}

impl Choice for Aim {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Limit, "the limit", ""),
        (Self::BeforeEntry, "one before the entry", ""),
        (Self::ManyLaps, "the most whole laps", ""),
        (Self::Least, "the least", ""),
        (Self::AtEntry, "at the entry", ""),
        (Self::CycleLength, "the cycle's length", ""),
        (Self::AfterEntry, "one after the entry", ""),
        (Self::EndOfLap, "one before a whole lap", ""),
        (Self::InsideTail, "inside the tail", ""),
        (Self::OneLap, "one whole lap", ""),
        (Self::CycleMultiple, "a multiple of the cycle's length", ""),
        (Self::Drawn, "at random", ""),
    ];
}

impl Aim {
    /// The count for a walk of this shape, which may still have to be brought within the limits.
    pub(super) fn steps(self, route: Route, most: u64) -> Option<u64> {
        let tail = u64::from(route.tail);
        let length = u64::from(route.cycle_length.max(1));
        Some(match self {
            Self::Limit => most,
            Self::Least => 0,
            Self::InsideTail => tail - tail.div_ceil(4),
            Self::BeforeEntry => tail.saturating_sub(1),
            Self::AtEntry => tail,
            Self::AfterEntry => tail + 1,
            Self::EndOfLap => tail + length - 1,
            Self::OneLap => tail + length,
            Self::ManyLaps => tail + most.saturating_sub(tail) / length * length,
            Self::CycleLength => length,
            Self::CycleMultiple => most / length * length,
            Self::Drawn => return None,
        })
    }
}
