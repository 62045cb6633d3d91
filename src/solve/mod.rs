//! The one path from an input to its answers. It alone starts threads, and decides what runs beside what.
//!
//! A large graph is built by all threads, and then all read queries. A smaller one is built by one thread
//! while the others read. Queries that are few, or that arrive before the graph is ready, are kept, and answered
//! as the output is written. The others are answered at once, which takes less memory.

mod answers;
pub mod output;
mod solver;
mod walks;

use std::io::{self, Write};
use std::ops::Range;
use std::sync::OnceLock;

pub use answers::Answers;
pub use solver::Solver;
use walks::Walks;

use crate::engine;
use crate::format::{Format, Head, Input, InputError, Manner, Name, Query, Question};
use crate::machine::{pool, threads};
use crate::text::print::Text;
use crate::text::{Column, ROOT, Sink};

/// The numbers in one write: enough to pay for the call, and few enough to stay in the L2 cache.
const PIECE_NUMBERS: usize = 16_384;

/// So many queries are all kept, since answering them gives one thread work while another writes.
const FEW_WALKS: usize = 1 << 19;

/// An input that has been read and checked, with all that its answers need.
pub struct Solution {
    format: Format,
    walks: usize,
    /// `None` if every answer is known without a graph.
    solver: Option<Solver>,
    /// The first walks are answered when they are asked for. These are their query lines, if they have any.
    kept: Vec<Column>,
    kept_walks: usize,
    /// The answers about the others.
    answered: Answers,
}

/// What a solution is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Answers,
    /// Looking at the graph and at each walk, so that both are kept.
    Study,
}

pub fn solve(mut input: Input, purpose: Purpose) -> Result<Solution, InputError> {
    let format = input.format().clone();
    let head = input.head(pool::start)?;
    let cities = head.successors.len();
    pool::start(cities);
    let walks = format.layout.walks(cities, input.promised_queries());
    let answered = Answers::for_questions(&format);
    let mut solution = Solution { format, walks, solver: None, kept: Vec::new(), kept_walks: 0, answered };

    if solution.format.layout.has_queries() {
        solution.read_queries(input, head, purpose)?;
    } else if purpose == Purpose::Answers && only_moves_every_city(&solution.format, &head) {
        let ends = engine::jump_all(head.successors, &head.shared.steps).expect(CHECKED);
        solution.answered = Answers::of_cities(ends, solution.format.origin);
    } else {
        solution.solver = Some(Solver::new(&solution.format, head, walks));
        solution.kept_walks = walks;
    }
    Ok(solution)
}

/// The output for an input in memory.
pub fn output_for(input: &[u8], format: &Format) -> Result<Vec<u8>, InputError> {
    let mut output = Vec::new();
    let solution = solve(Input::new(input, format, Manner::Whole), Purpose::Answers)?;
    solution.write(&mut output).expect("writing to memory cannot fail");
    Ok(output)
}

/// Why the engine has nothing to refuse.
pub const CHECKED: &str = "every city of an input is in range";

/// Then the engine may need no graph, only the reverse-order DP.
fn only_moves_every_city(format: &Format, head: &Head) -> bool {
    format.layout.questions == [Question::End]
        && !format.layout.has(Name::Start)
        && !(format.has_roots && head.successors.contains(&ROOT))
}

impl Solution {
    fn read_queries(&mut self, input: Input, head: Head, purpose: Purpose) -> Result<(), InputError> {
        let Self { format, walks, kept, kept_walks, answered, .. } = self;
        let is_built_by_all = engine::shares_for(head.successors.len()) > 1;
        let answers_early = purpose == Purpose::Answers && (*walks > FEW_WALKS || threads::count() == 1);
        let (shared, built) = (head.shared.clone(), OnceLock::<Solver>::new());
        kept.resize_with(format.layout.query.len(), Column::default);

        let answer_if_built = |columns: &[Column], answers: &mut Option<Answers>| {
            if let Some(solver) = built.get().filter(|_| answers_early) {
                let answers = answers.get_or_insert_with(|| Answers::for_questions(format));
                solver.answer(columns, 0..columns[0].len(), answers);
            }
        };
        let mut keep = |columns: &[Column], answers: &mut Option<Answers>| {
            // Once a piece has been answered, all later ones must be, and the graph is there for that.
            if answers.is_none() && answered.len() > 0 {
                answer_if_built(columns, answers);
            }
            match answers {
                Some(answers) => answered.append(answers, *walks - *kept_walks),
                None => {
                    kept.iter_mut().zip(columns).for_each(|(kept, column)| kept.append(column, *walks));
                    *kept_walks += columns[0].len();
                }
            }
        };
        let build = || _ = built.set(Solver::new(format, head, *walks));
        let read = || input.queries(&shared, Sink { digest: &answer_if_built, keep: &mut keep });
        let ((), outcome) = if is_built_by_all { (build(), read()) } else { threads::join(build, read) };
        self.solver = built.into_inner();
        outcome
    }

    pub fn format(&self) -> &Format {
        &self.format
    }

    /// How many walks the input asks about.
    pub fn walks(&self) -> usize {
        self.walks
    }

    /// The graph and its indexes, in a solution for [`Purpose::Study`].
    pub fn solver(&self) -> &Solver {
        self.solver.as_ref().expect("a solution for study has a graph")
    }

    /// The values of one walk, in a solution for [`Purpose::Study`].
    pub fn walk(&self, index: usize) -> Query {
        self.solver().walks(&self.kept, index..index + 1).query(index)
    }

    /// Replaces `answers` by those about some walks, in a solution for [`Purpose::Study`].
    pub fn answer(&self, walks: Range<usize>, answers: &mut Answers) {
        debug_assert!(walks.end <= self.kept_walks);
        self.solver().answer(&self.kept, walks, answers);
    }

    /// Where some walks end, or the root that they stop at, in a solution for [`Purpose::Study`].
    pub fn ends(&self, walks: Range<usize>) -> Vec<engine::City> {
        let (walks, mut ends) = (self.solver().walks(&self.kept, walks), Vec::new());
        self.solver().push_ends(&walks, &walks.starts(), &mut ends);
        ends
    }

    /// Writes pieces that may use the graph, all or none of them if memory runs out.
    pub fn write_pieces<Piece: Default + AsRef<[u8]>>(
        &self,
        out: &mut (impl Write + Send),
        pieces: usize,
        print: impl Fn(usize, &mut Piece) + Sync,
    ) -> io::Result<()> {
        if let Some(solver) = self.solver.as_ref().filter(|_| pieces > 1 && self.kept_walks > 0) {
            solver.make_sure_of_room(output::working_memory());
        }
        output::write_pieces(out, pieces, print)
    }

    pub fn write(&self, out: &mut (impl Write + Send)) -> io::Result<()> {
        let size = PIECE_NUMBERS / self.format.layout.values().max(1);
        let kept_pieces = self.kept_walks.div_ceil(size);
        let pieces = kept_pieces + self.answered.len().div_ceil(size);
        let separator = self.format.answer_separator;
        self.write_pieces(out, pieces, |number, Piece { text, answers }| {
            let range = |number: usize, all: usize| number * size..all.min((number + 1) * size);
            if let Some(number) = number.checked_sub(kept_pieces) {
                self.answered.print(range(number, self.answered.len()), separator, text);
            } else {
                let answers = answers.get_or_insert_with(|| Answers::for_questions(&self.format));
                self.answer(range(number, self.kept_walks), answers);
                answers.print(0..answers.len(), separator, text);
            }
            if number + 1 == pieces {
                text.end_line();
            }
        })
    }
}

#[derive(Default)]
struct Piece {
    text: Text,
    answers: Option<Answers>,
}

impl AsRef<[u8]> for Piece {
    fn as_ref(&self) -> &[u8] {
        self.text.as_bytes()
    }
}
