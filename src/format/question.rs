//! What a problem asks about each walk.

use super::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    End,
    EndWeight,
    Sum,
    Min,
    Max,
    Distance,
    Meet,
    MeetSteps,
    Tail,
    Entry,
    Cycle,
    Visited,
    Component,
    Upstream,
}

impl Question {
    pub const ALL: [Self; 14] = [
        Self::End,
        Self::EndWeight,
        Self::Sum,
        Self::Min,
        Self::Max,
        Self::Distance,
        Self::Meet,
        Self::MeetSteps,
        Self::Tail,
        Self::Entry,
        Self::Cycle,
        Self::Visited,
        Self::Component,
        Self::Upstream,
    ];

    /// Its name in the notation.
    pub fn word(self) -> &'static str {
        self.word_and_meaning().0
    }

    pub fn word_and_meaning(self) -> (&'static str, &'static str) {
        match self {
            Self::End => ("end", "the city after t steps from S"),
            Self::EndWeight => ("end-weight", "the weight of the city after t steps"),
            Self::Sum => ("sum", "the sum of the weights of the walk's first t cities"),
            Self::Min => ("min", "the least of those weights"),
            Self::Max => ("max", "the greatest of those weights"),
            Self::Distance => ("distance", "the fewest steps from S to E"),
            Self::Meet => ("meet", "the city where the walks from S and E join"),
            Self::MeetSteps => ("meet-steps", "the steps from S and from E to there"),
            Self::Tail => ("tail", "the steps to the cycle or root"),
            Self::Entry => ("entry", "the city where the walk reaches it"),
            Self::Cycle => ("cycle", "the cycle's length, or 0 at a root"),
            Self::Visited => ("visited", "how many different cities the walk visits"),
            Self::Component => ("component", "the lowest-numbered city of the cycle, or the root"),
            Self::Upstream => ("upstream", "how many other cities' walks reach S"),
        }
    }

    /// The name that it needs besides the start. For [`Name::Steps`], t1 and t2 will do.
    pub fn needs(self) -> Option<Name> {
        match self {
            Self::End | Self::EndWeight | Self::Sum | Self::Min | Self::Max => Some(Name::Steps),
            Self::Distance | Self::Meet | Self::MeetSteps => Some(Name::Goal),
            Self::Tail | Self::Entry | Self::Cycle | Self::Visited | Self::Component | Self::Upstream => None,
        }
    }

    /// How many numbers its answer has.
    pub fn values(self) -> usize {
        if self == Self::MeetSteps { 2 } else { 1 }
    }
}
