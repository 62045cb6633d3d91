//! The verdict on a program for one input.

use std::process::ExitStatus;
use std::time::Duration;

use super::compare::{Difference, first_difference};
use super::runner::{Ending, Run, RunError, RunLimits, Runner};
use crate::format::{InputError, Problem};
use crate::kit::signals::Signals;
use crate::solve::output_for;

/// A run that times out is repeated for up to this many times the limit, to see how slow it is.
pub const PATIENCE: u32 = 3;

/// A program may sleep or be blocked for this many times the limit, and for a second in any case.
const IDLE_LIMITS: u32 = 4;

/// Output beyond this much, and this many times the right output's length, is a flood.
const SPARE_OUTPUT: u64 = 1 << 20;
const OUTPUT_FACTOR: u64 = 32;

/// The same for an output that cannot be compared with the right one, by the length of its input.
const SPARE_UNKNOWN_OUTPUT: u64 = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    WrongAnswer,
    Crash(ExitStatus),
    TimeOut,
    OverMemory,
}

impl Verdict {
    /// Whether it rests on a measurement, which the machine can disturb and a smaller input would blur.
    pub fn is_measured(self) -> bool {
        matches!(self, Self::TimeOut | Self::OverMemory)
    }
}

/// An input and its right output.
#[derive(Clone)]
pub struct Exam {
    pub problem: Problem,
    pub input: Vec<u8>,
    /// `None` if the reference is too slow for it. Then only the program's time, memory and exit are judged.
    pub expected: Option<Vec<u8>>,
}

/// One run of the program, judged.
#[derive(Clone, Debug)]
pub struct Attempt {
    /// `None` if it passed.
    pub verdict: Option<Verdict>,
    pub run: Run,
    pub difference: Option<Difference>,
}

/// The outcome of an exam, after a failure has been run again.
pub struct Judgement {
    pub attempt: Attempt,
    /// Whether some run had another verdict.
    pub is_flaky: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum JudgeError {
    #[error(transparent)]
    Run(#[from] RunError),
    #[error("the reference failed")]
    ReferenceFailed { run: Box<Run>, input: Vec<u8> },
    #[error("the input cannot be answered: {0}")]
    Unanswerable(#[from] InputError),
}

/// The user's own slow, right program.
pub struct Reference {
    pub runner: Runner,
    pub time_limit: Duration,
    pub has_printed: bool,
}

pub struct Judge {
    pub program: Runner,
    pub time_limit: Duration,
    pub memory_limit: Option<u64>,
    pub reference: Option<Reference>,
    pub signals: Signals,
}

pub fn idle_limit(time_limit: Duration) -> Duration {
    time_limit.saturating_mul(IDLE_LIMITS).max(Duration::from_secs(1))
}

impl Judge {
    pub fn exam(&mut self, problem: Problem) -> Result<Exam, JudgeError> {
        let input = problem.text();
        let Some(Reference { runner, time_limit, has_printed }) = &mut self.reference else {
            return Ok(Exam { expected: Some(output_for(&input, &problem.format)?), problem, input });
        };
        let output_bytes = SPARE_UNKNOWN_OUTPUT + OUTPUT_FACTOR * input.len() as u64;
        let limits =
            RunLimits { cpu: *time_limit, idle: idle_limit(*time_limit), memory: None, output_bytes };
        let run = runner.run(&input, limits, &self.signals)?;
        // A reference that writes to a file or to stderr would make every answer look wrong.
        *has_printed |= !run.stdout.is_empty();
        let is_silent = !*has_printed && problem.walks() > 0;
        match run.ending {
            Ending::Exited(status) if status.success() && !is_silent => {
                Ok(Exam { problem, input, expected: Some(run.stdout) })
            }
            Ending::OutOfTime | Ending::Idle => Ok(Exam { problem, input, expected: None }),
            _ if run.usage.cpu > *time_limit => Ok(Exam { problem, input, expected: None }),
            _ => Err(JudgeError::ReferenceFailed { run: Box::new(run), input }),
        }
    }

    /// Runs the program once, for up to `patience` times its time limit.
    pub fn attempt(&mut self, exam: &Exam, patience: u32) -> Result<Attempt, RunError> {
        let output_bytes = match &exam.expected {
            Some(expected) => SPARE_OUTPUT + OUTPUT_FACTOR * expected.len() as u64,
            None => SPARE_UNKNOWN_OUTPUT + OUTPUT_FACTOR * exam.input.len() as u64,
        };
        let (cpu, idle) = (self.time_limit.saturating_mul(patience), idle_limit(self.time_limit));
        let limits = RunLimits { cpu, idle, memory: self.memory_limit, output_bytes };
        let run = self.program.run(&exam.input, limits, &self.signals)?;

        let difference = exam.expected.as_ref().and_then(|expected| first_difference(expected, &run.stdout));
        let verdict = match run.ending {
            Ending::OutOfMemory => Some(Verdict::OverMemory),
            _ if self.memory_limit.is_some_and(|most| run.usage.memory > most) => Some(Verdict::OverMemory),
            Ending::OutOfTime | Ending::Idle => Some(Verdict::TimeOut),
            _ if run.usage.cpu > self.time_limit => Some(Verdict::TimeOut),
            Ending::Exited(status) if !status.success() => Some(Verdict::Crash(status)),
            Ending::Exited(_) if difference.is_none() => None,
            Ending::Exited(_) | Ending::Flooded => Some(Verdict::WrongAnswer),
        };
        // What a program has printed when it is stopped says nothing about its answers.
        let difference = difference.filter(|_| !verdict.is_some_and(Verdict::is_measured));
        Ok(Attempt { verdict, run, difference })
    }

    /// Runs the program, and again if it fails. A measured failure that does not repeat is none.
    pub fn judge(&mut self, exam: &Exam) -> Result<Judgement, RunError> {
        let first = self.attempt(exam, 1)?;
        let Some(verdict) = first.verdict else { return Ok(Judgement { attempt: first, is_flaky: false }) };
        let mut again = self.attempt(exam, if verdict == Verdict::TimeOut { PATIENCE } else { 1 })?;
        if !verdict.is_measured() {
            return Ok(Judgement { is_flaky: again.verdict != first.verdict, attempt: first });
        }
        // Close to the limit, a busy neighbour can slow two runs in a row.
        if again.verdict == Some(Verdict::TimeOut) && !self.is_clearly_slow(&again) {
            again = self.attempt(exam, PATIENCE)?;
        }
        let is_flaky = match again.verdict {
            Some(other) if !other.is_measured() => self.attempt(exam, 1)?.verdict != again.verdict,
            Some(_) => false,
            None => true,
        };
        Ok(Judgement { attempt: again, is_flaky })
    }

    /// Whether a replay of this run will take twice the limit, even on a good day.
    pub fn is_clearly_slow(&self, attempt: &Attempt) -> bool {
        attempt.run.ending == Ending::Idle || attempt.run.usage.cpu / 5 >= self.time_limit / 2
    }
}
