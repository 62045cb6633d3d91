//! How two walks relate.

use super::pairs::MeetingPart;
use crate::engine::{City, Error, Graph, NONE, TILE};

/// Where the walks from two cities join.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Meeting {
    /// The city that both reach.
    pub city: City,
    /// The fewest steps to there from the first city, and from the second.
    pub steps: [u32; 2],
}

const MEETING_PARTS: [MeetingPart; 3] = [
    MeetingPart::City,
    MeetingPart::FirstSteps,
    MeetingPart::SecondSteps,
];

fn meeting_of([city, first_steps, second_steps]: [u32; 3]) -> Option<Meeting> {
    (city != NONE).then_some(Meeting {
        city,
        steps: [first_steps, second_steps],
    })
}

fn distance_of([steps]: [u32; 1]) -> Option<u32> {
    (steps != NONE).then_some(steps)
}

impl Graph {
    /// The fewest steps from `from` to `to`, or `None` if the walk never gets there.
    ///
    /// Takes O(1) time, after an index that the first call builds in O(n).
    ///
    /// # Errors
    /// If either is not a city of the graph.
    ///
    /// ```
    /// let graph = travel::Graph::new(vec![1, 2, 3, 2])?;
    /// assert_eq!(graph.steps_between(0, 3)?, Some(3));
    /// assert_eq!(graph.steps_between(3, 0)?, None);
    /// # Ok::<(), travel::Error>(())
    /// ```
    pub fn steps_between(&self, from: City, to: City) -> Result<Option<u32>, Error> {
        self.check_city(from)?;
        self.check_city(to)?;
        Ok(distance_of(
            self.relate_one([from, to], [MeetingPart::Distance]),
        ))
    }

    /// [`Self::steps_between`] for each `(from, to)`, several times faster.
    ///
    /// # Errors
    /// If some city is not one of the graph.
    pub fn steps_between_slice(&self, pairs: &[(City, City)]) -> Result<Vec<Option<u32>>, Error> {
        self.relate_slice(pairs, [MeetingPart::Distance], distance_of)
    }

    /// Where the walks from two cities join, or `None` if they never do. In a tree, that is their
    /// lowest common ancestor.
    ///
    /// If they enter one cycle at different cities, it is the entry with the least larger number of
    /// steps, then with the least smaller one, and then the one where the first walk is the longer.
    ///
    /// Takes O(1) time, after an index that the first call builds in O(n).
    ///
    /// # Errors
    /// If either is not a city of the graph.
    ///
    /// ```
    /// use travel::{Graph, Meeting};
    ///
    /// let graph = Graph::new(vec![0, 0, 1, 1, 3, 5])?;
    /// assert_eq!(graph.meeting(2, 4)?, Some(Meeting { city: 1, steps: [1, 2] }));
    /// assert_eq!(graph.meeting(2, 5)?, None);
    /// # Ok::<(), travel::Error>(())
    /// ```
    pub fn meeting(&self, first: City, second: City) -> Result<Option<Meeting>, Error> {
        self.check_city(first)?;
        self.check_city(second)?;
        Ok(meeting_of(self.relate_one([first, second], MEETING_PARTS)))
    }

    /// [`Self::meeting`] for each pair of cities, several times faster.
    ///
    /// # Errors
    /// If some city is not one of the graph.
    pub fn meeting_slice(&self, pairs: &[(City, City)]) -> Result<Vec<Option<Meeting>>, Error> {
        self.relate_slice(pairs, MEETING_PARTS, meeting_of)
    }

    fn relate_slice<const PARTS: usize, Answer: Clone + Default + Send>(
        &self,
        pairs: &[(City, City)],
        parts: [MeetingPart; PARTS],
        answer_of: impl Fn([u32; PARTS]) -> Answer + Sync,
    ) -> Result<Vec<Answer>, Error> {
        self.in_tiles(pairs, |firsts, pairs, answers| {
            let seconds = self.column_of(pairs.iter().map(|pair| pair.1))?;
            let mut numbers = [[0; TILE]; PARTS];
            let mut columns: Vec<_> = parts
                .into_iter()
                .zip(numbers.iter_mut().map(|column| &mut column[..]))
                .collect();
            self.relate(firsts, &seconds[..pairs.len()], &mut columns);
            for (i, answer) in answers.iter_mut().enumerate() {
                *answer = answer_of(std::array::from_fn(|part| numbers[part][i]));
            }
            Ok(())
        })
    }
}
