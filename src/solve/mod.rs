//! The one path from an input to its answers. It alone starts threads, and decides what runs beside
//! what.
//!
//! One case goes through [`single`], which overlaps reading with building. Several cases, a case
//! that is already in memory and a model's case go through [`series`].

mod answers;
pub mod output;
mod series;
mod single;
mod study;

use std::io::{self, Write};

pub use answers::Answers;
pub use study::Study;

use self::series::Series;
use self::single::Solved;
use crate::engine::{City, Graph};
use crate::format::{Case, Input, InputError, Name, Problem};
use crate::machine::pool;

/// Why the engine has nothing to refuse.
pub const CHECKED: &str = "every city of an input is in range";

/// An input that has been read and checked, with all that its output needs.
pub enum Solution<'a> {
    Single(Box<Solved<'a>>),
    Printed(Vec<u8>),
}

pub fn solve(input: Input<'_>) -> Result<Solution<'_>, InputError> {
    let mut input = input.telling_counts(pool::start);
    let problem = input.problem();
    let cases = input.begin()?;
    if !problem.layout.has_cases && problem.model.is_none() {
        return Ok(Solution::Single(Box::new(single::solve(input)?)));
    }
    let mut series = Series::new(problem, cases);
    let mut case = problem.empty_case();
    for _ in 0..cases {
        input.read_case(&mut case)?;
        series.add(&case)?;
    }
    input.finish(None)?;
    Ok(Solution::Printed(series.finish()))
}

/// The output for cases in memory.
pub fn output_for(problem: &Problem, cases: &[Case]) -> Result<Vec<u8>, InputError> {
    let mut series = Series::new(problem, cases.len());
    cases.iter().try_for_each(|case| series.add(case))?;
    Ok(series.finish())
}

impl Solution<'_> {
    pub fn write(&self, out: &mut (impl Write + Send)) -> io::Result<()> {
        match self {
            Self::Single(solved) => solved.write(out),
            Self::Printed(text) => out.write_all(text),
        }
    }
}

/// The graph of a case of this problem, with nothing built yet.
pub fn graph_of(problem: &Problem, successors: Vec<City>) -> Graph {
    Graph::of_checked(
        successors,
        problem.reads_roots() || problem.layout.reads(Name::Parent),
    )
}
