//! How each format usually breaks its first lines, which tells the formats apart when their counts fit.

use super::Format;
use crate::text::Line;

impl Format {
    /// The number of numbers in the header.
    pub(super) fn header_length(self) -> u64 {
        if self == Self::Plain { 2 } else { 1 }
    }

    /// The number of numbers on each of the first lines. A 0 means that the input ends.
    fn usual_lines(self, lines: &[Line]) -> Vec<u64> {
        let cities = lines.first().and_then(|line| line.first).unwrap_or(0);
        match self {
            Self::P5557 if lines.get(2).is_some_and(|line| line.first == Some(0)) => vec![1, cities, 1, 0],
            Self::P5557 => vec![1, cities, 1, 3],
            Self::Plain if lines.len() <= 2 => vec![2, cities],
            Self::Plain => vec![2, cities, 2],
            Self::Fixpoint => vec![1, cities, 0],
        }
    }

    /// Whether these complete lines are laid out as usual.
    pub(super) fn is_usual(self, lines: &[Line]) -> bool {
        let found = lines.iter().map(|line| line.tokens).chain(std::iter::repeat(0));
        lines.len() >= 2
            && self.usual_lines(lines).into_iter().zip(found).all(|(usual, found)| usual == found)
    }

    /// Whether these lines, of which the last may be incomplete, could still turn out to be laid out as usual.
    pub(super) fn may_become_usual(self, lines: &[Line]) -> bool {
        let usual = self.usual_lines(lines);
        let fits = |(index, (line, &usual)): (usize, (&Line, &u64))| {
            line.tokens == usual || line.tokens < usual && index + 1 == lines.len()
        };
        lines.len() <= usual.len() && lines.iter().zip(&usual).enumerate().all(fits)
    }

    /// The other format whose usual layout these lines have, unless they have this one's.
    pub(super) fn likelier(self, lines: &[Line]) -> Option<Self> {
        Self::ALL.into_iter().find(|other| other.is_usual(lines)).filter(|_| !self.is_usual(lines))
    }

    pub(super) fn describe_layout(self) -> &'static str {
        match self {
            Self::P5557 => "`n`, the successors, `m`, then lines of `S t1 t2`",
            Self::Plain => "`n m`, the successors, then lines of `S t`",
            Self::Fixpoint => "`N`, then the successors",
        }
    }
}
