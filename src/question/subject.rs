//! What the questions are asked about: one graph, its weights, and the tables that all its walks
//! share.

use std::sync::Arc;

use super::{Need, Numbers, Question, Role, Source, Topic, Walks};
use crate::engine::{City, Count, Extreme, Graph, ShortWalks, StandIns, Weighted, is_doubled};
use crate::machine::threads;
use crate::number::Number;

pub struct Subject {
    graph: Arc<Graph>,
    /// `None` if no question needs weights.
    weighted: Option<Weighted<Arc<Graph>>>,
    /// Where many walks have one step count, each city's answer is found once, in these tables.
    pub(super) ends_from_all: Option<Vec<City>>,
    pub(super) short_walks: Vec<ShortWalks>,
    /// Where the walks share only a huge base or exponent.
    pub(super) stand_ins: Option<StandIns>,
}

impl Subject {
    /// Builds the graph's skeleton, unless these questions can do without one. `walks` may lack
    /// their columns.
    pub fn prepare_graph(graph: &mut Graph, questions: &[&Question], walks: &Walks) {
        let steps = common_steps(walks).map(|steps| steps.capped());
        let is_short = steps.is_some_and(is_doubled);
        let is_one_way = graph.moves_one_way();
        let is_settled = is_one_way && steps.is_some_and(|steps| steps >= graph.cities() as u64);
        let needs_skeleton = |question: &&Question| match question.topic {
            Topic::End => !is_short && !is_settled,
            Topic::Sum | Topic::Extreme => !is_short || graph.has_roots(),
            Topic::Distance | Topic::Meeting | Topic::Upstream | Topic::Route => !is_one_way,
        };
        if questions.iter().any(needs_skeleton) {
            graph.build_skeleton();
        }
    }

    /// Builds every index that the questions are sure to need, side by side. Without `weights`, a
    /// city's weight is its number, counted from `origin`.
    pub fn new(
        mut graph: Graph,
        weights: Vec<i64>,
        origin: u32,
        questions: &[&Question],
        walks: &Walks,
    ) -> Self {
        Self::prepare_graph(&mut graph, questions, walks);
        let graph = Arc::new(graph);
        let weighted = questions
            .iter()
            .any(|question| question.need == Need::StepsAndWeights)
            .then(|| {
                let weights = if weights.is_empty() {
                    (origin.into()..).take(graph.cities()).collect()
                } else {
                    weights
                };
                Weighted::new(Arc::clone(&graph), weights).expect("each city has a weight")
            });
        let steps = common_steps(walks);
        let needs_ends = questions
            .iter()
            .any(|question| question.topic == Topic::End);
        let ends_from_all = steps
            .as_ref()
            .filter(|_| needs_ends)
            .map(|steps| graph.ends_from_all(Count::Number(steps)));
        let huge_part = huge_shared_part(walks).filter(|_| needs_ends);
        let short_walks = match (&weighted, &steps) {
            (Some(weighted), Some(steps)) => short_walks(weighted, questions, steps.capped()),
            _ => Vec::new(),
        };
        let subject = Self {
            stand_ins: huge_part.map(|steps| StandIns::new(&graph, Count::Number(&steps))),
            graph,
            weighted,
            ends_from_all,
            short_walks,
        };
        threads::map(questions, |question| subject.build_index(question));
        subject
    }

    /// Asks about one long walk.
    fn build_index(&self, question: &Question) {
        let mut walks = Walks::default();
        walks.set_source(Role::Base, Source::Shared(u64::MAX.into()));
        let mut columns: Vec<Numbers> = question
            .kinds
            .iter()
            .map(|&kind| Numbers::new(kind))
            .collect();
        (question.answer)(self, &walks.batch(0..1), &mut columns);
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// Only if some question needs weights.
    pub fn weighted(&self) -> &Weighted<Arc<Graph>> {
        self.weighted.as_ref().expect("the question needs weights")
    }
}

/// One table for each extreme that is asked for. Any of them also has the sums.
fn short_walks(
    weighted: &Weighted<Arc<Graph>>,
    questions: &[&Question],
    count: u64,
) -> Vec<ShortWalks> {
    let mut extremes = vec![Extreme::Least, Extreme::Greatest];
    extremes.retain(|&extreme| {
        questions
            .iter()
            .any(|question| question.extreme == Some(extreme))
    });
    if extremes.is_empty()
        && questions
            .iter()
            .any(|question| question.topic == Topic::Sum)
    {
        extremes.push(Extreme::Least);
    }
    extremes
        .into_iter()
        .filter_map(|extreme| weighted.short_walks(extreme, count))
        .collect()
}

fn common_steps(walks: &Walks) -> Option<Number> {
    walks.shared_steps().filter(|_| walks.count > 1)
}

/// The shared part of a power whose other part has a column, if it does not fit 64 bits.
fn huge_shared_part(walks: &Walks) -> Option<Number> {
    let steps = match Role::OF_STEPS.map(|role| walks.source(role)) {
        [Source::Shared(base), Source::Column(_)] => base.clone(),
        [Source::Column(_), Source::Shared(exponent)] => Number {
            exponent: exponent.base.clone(),
            ..0.into()
        },
        _ => return None,
    };
    (!steps.has_small_parts()).then_some(steps)
}
