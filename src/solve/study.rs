//! A case to look at: its graph, and each walk with its answer.

use std::ops::Range;

use super::{Answers, graph_of};
use crate::engine::{City, Graph};
use crate::format::{Case, Problem};
use crate::question::{Subject, Walks};

pub struct Study<'a> {
    pub problem: &'a Problem,
    pub subject: Subject,
    pub walks: Walks,
}

impl<'a> Study<'a> {
    pub fn new(problem: &'a Problem, case: Case) -> Self {
        let graph = graph_of(problem, case.successors);
        let subject = Subject::new(
            graph,
            case.weights,
            problem.origin,
            &problem.layout.questions,
            &case.walks,
        );
        Self {
            problem,
            subject,
            walks: case.walks,
        }
    }

    pub fn graph(&self) -> &Graph {
        self.subject.graph()
    }

    /// Replaces `answers` by those about some walks.
    pub fn answer(&self, walks: Range<usize>, answers: &mut Answers) {
        answers.find(
            &self.subject,
            &self.problem.layout.questions,
            &self.walks.batch(walks),
        );
    }

    /// Where some walks end, or the root that they stop at.
    pub fn ends(&self, walks: Range<usize>) -> Vec<City> {
        let mut ends = vec![0; walks.len()];
        self.subject.find_ends(&self.walks.batch(walks), &mut ends);
        ends
    }
}
