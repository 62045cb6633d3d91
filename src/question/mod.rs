//! What a problem asks about each walk. Each question is described once, in [`QUESTIONS`].

mod answers;
mod numbers;
mod rule;
mod subject;
mod walks;

pub use numbers::{Kind, Numbers};
pub use rule::StepRule;
pub use subject::Subject;
pub use walks::{Batch, Role, Source, Walk, Walks};

use crate::engine::{Extreme, MeetingPart, Route};

/// What a walk must have besides its start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Nothing,
    Steps,
    /// A step count, and weights on the cities.
    StepsAndWeights,
    Goal,
}

/// The ways to explain an answer. Questions that share one are explained together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    End,
    Sum,
    Extreme,
    Distance,
    Meeting,
    Upstream,
    /// The tail and the cycle, which every explanation has.
    Route,
}

#[derive(Debug)]
pub struct Question {
    /// Its name in the notation.
    pub word: &'static str,
    pub meaning: &'static str,
    /// What other fields call it.
    pub synonyms: &'static [&'static str],
    pub need: Need,
    pub step_rule: StepRule,
    /// What each number of its answer is.
    pub kinds: &'static [Kind],
    /// Appends the answers about a batch to its columns. The first call builds the index that it
    /// needs.
    pub answer: fn(&Subject, &Batch, &mut [Numbers]),
    pub topic: Topic,
    /// The weight that it picks, if it picks one.
    extreme: Option<Extreme>,
}

impl PartialEq for Question {
    fn eq(&self, other: &Self) -> bool {
        self.word == other.word
    }
}

impl Question {
    pub fn needs_steps(&self) -> bool {
        matches!(self.need, Need::Steps | Need::StepsAndWeights)
    }
}

/// What is asked if a layout has a step count and names no question.
pub static DEFAULT_QUESTION: &Question = &QUESTIONS[0];

/// The usual parts of a description.
const USUAL: Question = Question {
    word: "",
    meaning: "",
    synonyms: &[],
    need: Need::Nothing,
    step_rule: StepRule::ANY,
    kinds: &[Kind::Count],
    answer: answers::end,
    topic: Topic::Route,
    extreme: None,
};

pub static QUESTIONS: [Question; 14] = [
    Question {
        word: "end",
        meaning: "the city after t steps from S",
        synonyms: &["ancestor", "jump"],
        need: Need::Steps,
        kinds: &[Kind::City],
        answer: answers::end,
        topic: Topic::End,
        ..USUAL
    },
    Question {
        word: "end-weight",
        meaning: "the weight of the city after t steps",
        need: Need::StepsAndWeights,
        kinds: &[Kind::Weight],
        answer: answers::end_weight,
        topic: Topic::End,
        ..USUAL
    },
    Question {
        word: "sum",
        meaning: "the sum of the weights of the walk's first t cities",
        need: Need::StepsAndWeights,
        step_rule: StepRule::BELOW_2_64,
        kinds: &[Kind::Sum],
        answer: answers::sum,
        topic: Topic::Sum,
        ..USUAL
    },
    Question {
        word: "min",
        meaning: "the least of those weights",
        need: Need::StepsAndWeights,
        step_rule: StepRule::POSITIVE,
        kinds: &[Kind::Weight],
        answer: |subject, batch, columns| answers::extreme(subject, batch, columns, Extreme::Least),
        topic: Topic::Extreme,
        extreme: Some(Extreme::Least),
        ..USUAL
    },
    Question {
        word: "max",
        meaning: "the greatest of those weights",
        need: Need::StepsAndWeights,
        step_rule: StepRule::POSITIVE,
        kinds: &[Kind::Weight],
        answer: |subject, batch, columns| {
            answers::extreme(subject, batch, columns, Extreme::Greatest)
        },
        topic: Topic::Extreme,
        extreme: Some(Extreme::Greatest),
        ..USUAL
    },
    Question {
        word: "distance",
        meaning: "the fewest steps from S to E",
        need: Need::Goal,
        answer: |subject, batch, columns| {
            answers::relate(subject, batch, columns, &[MeetingPart::Distance])
        },
        topic: Topic::Distance,
        ..USUAL
    },
    Question {
        word: "meet",
        meaning: "the city where the walks from S and E join",
        synonyms: &["lca"],
        need: Need::Goal,
        kinds: &[Kind::City],
        answer: |subject, batch, columns| {
            answers::relate(subject, batch, columns, &[MeetingPart::City])
        },
        topic: Topic::Meeting,
        ..USUAL
    },
    Question {
        word: "meet-steps",
        meaning: "the steps from S and from E to there",
        need: Need::Goal,
        kinds: &[Kind::Count, Kind::Count],
        answer: |subject, batch, columns| {
            answers::relate(
                subject,
                batch,
                columns,
                &[MeetingPart::FirstSteps, MeetingPart::SecondSteps],
            )
        },
        topic: Topic::Meeting,
        ..USUAL
    },
    Question {
        word: "tail",
        meaning: "the steps to the cycle or root",
        synonyms: &["depth"],
        answer: |subject, batch, columns| {
            answers::of_route(subject, batch, columns, |route| route.tail)
        },
        ..USUAL
    },
    Question {
        word: "entry",
        meaning: "the city where the walk reaches it",
        synonyms: &["root"],
        kinds: &[Kind::City],
        answer: |subject, batch, columns| {
            answers::of_route(subject, batch, columns, |route| route.entry)
        },
        ..USUAL
    },
    Question {
        word: "cycle",
        meaning: "the cycle's length, or 0 at a root",
        answer: |subject, batch, columns| {
            answers::of_route(subject, batch, columns, |route| route.cycle_length)
        },
        ..USUAL
    },
    Question {
        word: "visited",
        meaning: "how many different cities the walk visits",
        answer: |subject, batch, columns| {
            answers::of_route(subject, batch, columns, Route::visited)
        },
        ..USUAL
    },
    Question {
        word: "component",
        meaning: "the lowest-numbered city of the cycle, or the root",
        kinds: &[Kind::City],
        answer: answers::component,
        ..USUAL
    },
    Question {
        word: "upstream",
        meaning: "how many other cities' walks reach S",
        synonyms: &["descendants", "subtree"],
        answer: answers::upstream,
        topic: Topic::Upstream,
        ..USUAL
    },
];
