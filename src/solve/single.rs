//! An input of one case, from its bytes to its answers.
//!
//! ```text
//! this thread     read the graph | build it         | build the indexes | answer and print, piece by piece
//! the others      read the graph | read the weights | read the queries  | answer and print, piece by piece
//! ```
//!
//! That keeps every query until the end. Where they are too many for that, or no thread is free to
//! read them early, the indexes come first, and each piece of queries is answered as soon as it has
//! been read.

use std::io::{self, Write};

use super::output::write_pieces;
use super::{Answers, graph_of};
use crate::engine::{self, Count, Graph};
use crate::format::{Case, Input, InputError, Name, Problem};
use crate::machine::{threads, threshold};
use crate::question::{DEFAULT_QUESTION, Subject, Walks};
use crate::text::print::Text;
use crate::text::{Column, Sink};

/// The numbers in one write: enough to pay for the call, and few enough to stay in the L2 cache.
const PIECE_NUMBERS: usize = threshold(16_384, 50);
/// No more queries than this are kept.
const MOST_KEPT: usize = threshold(1 << 19, 200);

pub struct Solved<'a> {
    problem: &'a Problem,
    work: Work,
}

enum Work {
    /// Each piece is answered as it is printed, which gives one thread work while another writes.
    Deferred(Box<Subject>, Walks),
    Done(Answers),
}

pub fn solve(mut input: Input<'_>) -> Result<Solved<'_>, InputError> {
    let problem = input.problem();
    let mut case = problem.empty_case();
    input.read_graph(&mut case)?;
    let graph = read_head(&mut input, &mut case)?;
    let work = match problem.layout.has_queries() {
        true => answer_queries(&mut input, graph, case)?,
        false => answer_head(problem, graph, case),
    };
    Ok(Solved { problem, work })
}

/// Reads up to the queries, or to the end if there are none, and takes the graph out of the case.
fn read_head(input: &mut Input, case: &mut Case) -> Result<Graph, InputError> {
    let problem = input.problem();
    let mut early_graph = None;
    if input.has_list_to_come() && is_built_beside_reading(case.cities()) {
        let graph = early_graph.insert(graph_of(problem, std::mem::take(&mut case.successors)));
        let walks = case.walks.clone();
        let build = || Subject::prepare_graph(graph, &problem.layout.questions, &walks);
        threads::join(build, || input.read_rest_of_head(case)).1?;
    } else {
        input.read_rest_of_head(case)?;
    }
    if !problem.layout.has_queries() {
        input.finish(Some(case))?;
    }
    Ok(early_graph.unwrap_or_else(|| graph_of(problem, std::mem::take(&mut case.successors))))
}

/// A large graph is built by all threads.
fn is_built_beside_reading(cities: usize) -> bool {
    threads::count() > 1 && engine::shares_for(cities) == 1
}

fn answer_head(problem: &Problem, graph: Graph, case: Case) -> Work {
    let layout = &problem.layout;
    let only_moves_every_city =
        layout.questions == [DEFAULT_QUESTION] && !layout.has(Name::Start) && !graph.has_roots();
    if only_moves_every_city {
        return Work::Done(Answers::of_cities(
            graph.into_ends(Count::Number(&case.walks.all().steps(0))),
        ));
    }
    let subject = Subject::new(
        graph,
        case.weights,
        problem.origin,
        &layout.questions,
        &case.walks,
    );
    Work::Deferred(Box::new(subject), case.walks)
}

fn answer_queries(input: &mut Input, graph: Graph, case: Case) -> Result<Work, InputError> {
    let problem = input.problem();
    let questions = &problem.layout.questions[..];
    let Case { weights, walks, .. } = case;
    let is_kept = walks.count <= MOST_KEPT && is_built_beside_reading(graph.cities());
    let build = || Subject::new(graph, weights, problem.origin, questions, &walks);
    let work = if is_kept {
        let mut kept = walks.clone();
        let (subject, outcome) = threads::join(build, || input.keep_queries(&mut kept));
        outcome?;
        Work::Deferred(Box::new(subject), kept)
    } else {
        let subject = build();
        let mut all = Answers::default();
        let digest = &|columns: &[Column], answers: &mut Answers| {
            answers.find(&subject, questions, &walks.piece(columns))
        };
        let keep =
            &mut |_: &[Column], answers: &mut Answers| all.append(questions, answers, walks.count);
        input.read_queries(&walks, Sink { digest, keep })?;
        Work::Done(all)
    };
    input.finish(None)?;
    Ok(work)
}

impl Solved<'_> {
    pub fn write(&self, out: &mut (impl Write + Send)) -> io::Result<()> {
        let problem = self.problem;
        let size = (PIECE_NUMBERS / problem.layout.values().max(1)).max(1);
        let walks = match &self.work {
            Work::Deferred(_, walks) => walks.count,
            Work::Done(answers) => answers.len(),
        };
        write_pieces(
            out,
            walks.div_ceil(size),
            |number, text: &mut Text, own: &mut Answers| {
                let rows = number * size..walks.min((number + 1) * size);
                let last_row = (rows.end == walks).then_some(rows.len() - 1);
                match &self.work {
                    Work::Deferred(subject, walks) => {
                        own.find(subject, &problem.layout.questions, &walks.batch(rows));
                        own.print(problem, 0..own.len(), last_row.as_slice(), text);
                    }
                    Work::Done(answers) => answers.print(problem, rows, last_row.as_slice(), text),
                }
            },
        )
    }
}
