//! Each question as calls to the engine. The engine knows no roots: there, a root leads to itself.

use std::ops::Range;
use std::sync::Arc;

use super::answers::Numbers;
use super::walks::{Part, Powers};
use super::{Answers, CHECKED, Walks};
use crate::engine::{City, Count, Graph, Meeting, Power, Route, StandIns, Weighted};
use crate::format::{Format, Head, Query, Question};
use crate::machine::allocator;
use crate::text::print::NONE;
use crate::text::{Column, ROOT, Values};

/// The walks that are answered together. Their temporary values stay in the cache, and in the heap's small blocks.
const BATCH: usize = 2048;

pub struct Solver {
    format: Format,
    shared: Query,
    graph: Arc<Graph>,
    /// `None` if no question is about weights.
    weighted: Option<Weighted<Arc<Graph>>>,
    /// For each city. Empty if there is no root.
    is_root: Vec<bool>,
    /// Where all walks have the same step count, the end of each city's.
    ends_from_all: Option<Vec<City>>,
    /// Where they share only a huge base or exponent.
    stand_ins: Option<StandIns>,
}

impl Solver {
    pub(super) fn new(format: &Format, Head { mut successors, weights, shared }: Head, walks: usize) -> Self {
        let layout = &format.layout;
        let mut is_root = Vec::new();
        if format.has_roots && successors.contains(&ROOT) {
            is_root = successors.iter().map(|&successor| successor == ROOT).collect();
            for (city, successor) in (0..).zip(&mut successors) {
                *successor = if *successor == ROOT { city } else { *successor };
            }
        }
        let graph = Arc::new(Graph::new(successors).expect(CHECKED));

        let asks_any = |questions: &[Question]| questions.iter().any(|&question| layout.asks(question));
        let weighted =
            asks_any(&[Question::EndWeight, Question::Sum, Question::Min, Question::Max]).then(|| {
                let numbers = || (format.origin.into()..).take(graph.cities()).collect();
                Weighted::new(Arc::clone(&graph), if weights.is_empty() { numbers() } else { weights })
                    .expect(CHECKED)
            });

        let (mut ends_from_all, mut stand_ins) = (None, None);
        if walks > 1 && asks_any(&[Question::End, Question::EndWeight]) {
            if !layout.has_steps_in_queries() {
                ends_from_all = Some(graph.jump_all(&shared.steps));
            } else if shared.steps.base.small().and(shared.steps.exponent.small()).is_none() {
                stand_ins = Some(StandIns::new(&graph, &shared.steps));
            }
        }
        let solver =
            Self { format: format.clone(), shared, graph, weighted, is_root, ends_from_all, stand_ins };
        solver.build_indexes();
        solver
    }

    /// Asks each question that has an index of its own, so that it is built before any output.
    fn build_indexes(&self) {
        for question in &self.format.layout.questions {
            match question {
                Question::Sum => drop(self.weighted().sum(0, 0)),
                Question::Min => drop(self.weighted().least(0, 0)),
                Question::Max => drop(self.weighted().greatest(0, 0)),
                Question::Component => drop(self.graph.component(0)),
                Question::Upstream => drop(self.graph.upstream(0)),
                Question::End
                | Question::EndWeight
                | Question::Distance
                | Question::Meet
                | Question::MeetSteps
                | Question::Tail
                | Question::Entry
                | Question::Cycle
                | Question::Visited => {}
            }
        }
    }

    /// A walk in a bush may build an index at any time. Unless there is room for that and `more`, this
    /// builds it now.
    pub(super) fn make_sure_of_room(&self, more: usize) {
        let layout = &self.format.layout;
        let has_walks = layout.questions.iter().any(|question| question.needs().is_some());
        if has_walks && !allocator::has_room(self.graph.bush_index_bytes() + more) {
            self.graph.build_bush_indexes(layout.asks(Question::Meet) || layout.asks(Question::MeetSteps));
            self.weighted.iter().for_each(Weighted::build_bush_indexes);
        }
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// Only if some question is about weights.
    pub fn weighted(&self) -> &Weighted<Arc<Graph>> {
        self.weighted.as_ref().expect("the question is about weights")
    }

    #[inline]
    pub fn is_root(&self, city: City) -> bool {
        self.is_root.get(city as usize).is_some_and(|&is_root| is_root)
    }

    /// With a cycle length of 0 if the walk ends at a root.
    #[inline]
    pub fn route(&self, start: City) -> Route {
        let route = self.graph.route(start).expect(CHECKED);
        Route { cycle_length: if self.is_root(route.entry) { 0 } else { route.cycle_length }, ..route }
    }

    /// How many cities the walk has: endlessly many, unless it ends at a root.
    #[inline]
    pub fn length_of_walk(&self, start: City) -> u64 {
        let Route { tail, cycle_length, .. } = self.route(start);
        if cycle_length == 0 { u64::from(tail) + 1 } else { u64::MAX }
    }

    pub(super) fn walks<'a>(&'a self, columns: &'a [Column], rows: Range<usize>) -> Walks<'a> {
        Walks { layout: &self.format.layout, shared: &self.shared, columns, rows }
    }

    /// Replaces `answers` by those about these rows.
    pub(super) fn answer(&self, columns: &[Column], rows: Range<usize>, answers: &mut Answers) {
        answers.clear();
        for first in rows.clone().step_by(BATCH) {
            let walks = self.walks(columns, first..rows.end.min(first + BATCH));
            let mut rest = &mut answers.0[..];
            for &question in &self.format.layout.questions {
                let own = rest.split_off_mut(..question.values()).expect("each value has a column");
                self.push_answers(question, &walks, own);
            }
        }
    }

    fn push_answers(&self, question: Question, walks: &Walks, columns: &mut [Numbers]) {
        let (graph, starts) = (self.graph(), walks.starts());
        let pairs = || starts.iter().copied().zip(walks.goals().iter().copied()).collect::<Vec<_>>();
        let counted = || starts.iter().copied().zip(walks.capped_steps()).collect::<Vec<_>>();
        let weights = |extremes: Vec<Option<i64>>| {
            extremes.into_iter().map(|weight| i128::from(weight.expect("t is not 0")))
        };
        match question {
            Question::End => self.push_ends_or_none(walks, &starts, columns[0].small()),
            Question::EndWeight => {
                let (mut ends, weights) = (Vec::new(), self.weighted().weights());
                self.push_ends_or_none(walks, &starts, &mut ends);
                columns[0].large().extend(
                    ends.iter()
                        .map(|&end| weights.get(end as usize).map_or(-1, |&weight| i128::from(weight))),
                );
            }
            Question::Sum => {
                let mut queries = counted();
                if !self.is_root.is_empty() {
                    queries
                        .iter_mut()
                        .for_each(|(start, count)| *count = self.length_of_walk(*start).min(*count));
                }
                columns[0].large().extend(self.weighted().sum_slice(&queries).expect(CHECKED));
            }
            Question::Min => {
                columns[0].large().extend(weights(self.weighted().least_slice(&counted()).expect(CHECKED)))
            }
            Question::Max => {
                columns[0].large().extend(weights(self.weighted().greatest_slice(&counted()).expect(CHECKED)))
            }
            Question::Distance => {
                let distances = graph.steps_between_slice(&pairs()).expect(CHECKED);
                columns[0].small().extend(distances.iter().map(|steps| steps.unwrap_or(NONE)));
            }
            Question::Meet | Question::MeetSteps => {
                let meetings = graph.meeting_slice(&pairs()).expect(CHECKED);
                for (index, column) in columns.iter_mut().enumerate() {
                    let value = |meeting: Meeting| {
                        if question == Question::Meet { meeting.city } else { meeting.steps[index] }
                    };
                    column.small().extend(meetings.iter().map(|meeting| meeting.map_or(NONE, value)));
                }
            }
            Question::Tail => push_each(columns, &starts, |start| self.route(start).tail),
            Question::Entry => push_each(columns, &starts, |start| self.route(start).entry),
            Question::Cycle => push_each(columns, &starts, |start| self.route(start).cycle_length),
            Question::Visited => push_each(columns, &starts, |start| {
                let route = graph.route(start).expect(CHECKED);
                route.tail + route.cycle_length
            }),
            Question::Component => {
                push_each(columns, &starts, |start| graph.component(start).expect(CHECKED))
            }
            Question::Upstream => push_each(columns, &starts, |start| graph.upstream(start).expect(CHECKED)),
        }
    }

    /// Appends where each walk ends, or [`NONE`] past a root.
    fn push_ends_or_none(&self, walks: &Walks, starts: &[City], ends: &mut Vec<City>) {
        let first = ends.len();
        self.push_ends(walks, starts, ends);
        if !self.is_root.is_empty() {
            for ((end, &start), steps) in ends[first..].iter_mut().zip(starts).zip(walks.capped_steps()) {
                let route = self.route(start);
                *end = if (route.cycle_length == 0) & (steps > route.tail.into()) { NONE } else { *end };
            }
        }
    }

    /// Appends where each walk ends, if it may stay at a root.
    pub(super) fn push_ends(&self, walks: &Walks, starts: &[City], ends: &mut Vec<City>) {
        use Part::{Each, Shared};
        if let Some(from_all) = &self.ends_from_all {
            return ends.extend(starts.iter().map(|&start| from_all[start as usize]));
        }
        let graph = self.graph();
        // Each kind of column gets a loop of its own.
        let outcome = match walks.powers() {
            Some(Powers { bases: Each(Values::Narrow(steps)), exponents: Shared(1) }) => graph.jump_columns(
                starts,
                |rows| steps[rows].iter().map(|&steps| Count::Plain(steps.into())),
                ends,
            ),
            Some(Powers { bases: Each(Values::Wide(steps)), exponents: Shared(1) }) => {
                graph.jump_columns(starts, |rows| steps[rows].iter().map(|&steps| Count::Plain(steps)), ends)
            }
            Some(Powers {
                bases: Each(Values::Narrow(bases)),
                exponents: Each(Values::Narrow(exponents)),
            }) => {
                let power = |(&base, &exponent): (&u32, &u32)| {
                    Count::Power(Power { base: base.into(), exponent: exponent.into() })
                };
                graph.jump_columns(
                    starts,
                    |rows| bases[rows.clone()].iter().zip(&exponents[rows]).map(power),
                    ends,
                )
            }
            Some(powers) => graph.jump_columns(starts, |rows| rows.map(|row| powers.get(row)), ends),
            None => {
                let steps = walks.steps(|index| match &self.stand_ins {
                    Some(stand_ins) => stand_ins.for_start(graph, starts[index]),
                    None => &self.shared.steps,
                });
                graph.jump_columns(starts, |rows| steps[rows].iter().map(Count::Steps), ends)
            }
        };
        outcome.expect(CHECKED);
    }
}

#[inline(always)]
fn push_each(columns: &mut [Numbers], starts: &[City], answer: impl Fn(City) -> u32) {
    columns[0].small().extend(starts.iter().map(|&start| answer(start)));
}
