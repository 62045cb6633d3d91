//! Judging one run of a user's program against the right answers.

use std::process::ExitStatus;
use std::time::Duration;

use super::runner::{Ending, RunError, Runner};
use crate::format::Problem;
use crate::solve::output_for;
use crate::text::quote;

/// Output beyond this much, and as much an answer, is a flood.
const SPARE_OUTPUT: u64 = 1 << 20;
const OUTPUT_PER_ANSWER: u64 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    WrongAnswer,
    Crash(ExitStatus),
    TimeOut,
}

/// The first token in which the output differs.
#[derive(Clone, Debug)]
pub struct Difference {
    /// The number of answers, if the output goes on past them.
    pub index: usize,
    /// Safe to print. `None` if the output ends too soon.
    pub got: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub walks: usize,
    pub verdict: Verdict,
    pub difference: Option<Difference>,
    pub flooded: bool,
    pub stderr: Vec<u8>,
}

pub enum Judgement {
    Passed(Duration),
    Failed(Box<Failure>),
}

pub fn judge(runner: &mut Runner, problem: &Problem) -> Result<Judgement, RunError> {
    let (input, walks) =
        (problem.text(), problem.format.layout.walks(problem.cities(), problem.queries.len()));
    let expected = output_for(&input, &problem.format).expect("the input is valid");
    let run = runner.run(&input, SPARE_OUTPUT + OUTPUT_PER_ANSWER * walks as u64)?;
    let difference = first_difference(&expected, &run.stdout);
    let verdict = match run.ending {
        Ending::TimedOut => Verdict::TimeOut,
        Ending::Exited(status) if !status.success() => Verdict::Crash(status),
        Ending::Exited(_) if difference.is_none() => return Ok(Judgement::Passed(run.elapsed)),
        Ending::Exited(_) | Ending::Flooded => Verdict::WrongAnswer,
    };
    let flooded = run.ending == Ending::Flooded;
    Ok(Judgement::Failed(Box::new(Failure { walks, verdict, difference, flooded, stderr: run.stderr })))
}

fn first_difference(expected: &[u8], output: &[u8]) -> Option<Difference> {
    let tokens =
        |text| <[u8]>::split(text, u8::is_ascii_whitespace).filter(|token: &&[u8]| !token.is_empty());
    let (mut expected, mut output) = (tokens(expected), tokens(output));
    let pairs =
        std::iter::from_fn(|| Some((expected.next(), output.next())).filter(|&pair| pair != (None, None)));
    let (index, (_, got)) = pairs.enumerate().find(|(_, (expected, got))| expected != got)?;
    Some(Difference { index, got: got.map(quote) })
}
