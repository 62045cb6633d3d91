//! The verdict on a program for one input.

use std::process::ExitStatus;
use std::time::Duration;

use super::checker::{Checker, check_by_model};
use super::compare::{Mismatch, compare};
use super::reference::{Reference, Reply};
use super::runner::{Ending, Run, RunError, RunLimits, Runner};
use crate::format::{Case, InputError, MemoryLimit, Problem};
use crate::kit::signals::Signals;
use crate::solve::output_for;

/// The limits where the judge's are not known. The one on memory also caps a reference and a
/// checker.
pub const USUAL_TIME: Duration = Duration::from_secs(2);
pub const USUAL_MEMORY: u64 = 2 << 30;

/// A run that times out is repeated for up to this many times the limit, to see how slow it is.
pub const PATIENCE: u32 = 3;
/// A program may sleep or be blocked for this many times the limit, and for a second in any case.
const IDLE_LIMITS: u32 = 4;
/// Output beyond this much, and this many times the right output's length, is a flood.
const SPARE_OUTPUT: u64 = 1 << 20;
const OUTPUT_FACTOR: u64 = 32;
/// The same for an output whose right length is not known, by the length of its input.
const SPARE_UNKNOWN_OUTPUT: u64 = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    WrongAnswer,
    Crash(ExitStatus),
    TimeOut,
    OverMemory,
}

impl Verdict {
    /// Whether it rests on a measurement, which the machine can disturb and a smaller input would
    /// blur.
    pub fn is_measured(self) -> bool {
        matches!(self, Self::TimeOut | Self::OverMemory)
    }
}

/// An input and its right output.
#[derive(Clone)]
pub struct Exam {
    pub cases: Vec<Case>,
    pub input: Vec<u8>,
    /// Without one, only the program's time, memory and exit are judged.
    pub expected: Option<Vec<u8>>,
}

/// One run of the program, judged.
#[derive(Clone, Debug)]
pub struct Attempt {
    /// `None` if it passed.
    pub verdict: Option<Verdict>,
    pub run: Run,
    pub mismatch: Option<Mismatch>,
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
    /// It went over a limit on an input that nothing is too slow for.
    #[error("the reference hangs")]
    ReferenceHangs { run: Box<Run>, input: Vec<u8> },
    #[error("the checker failed")]
    CheckerFailed { run: Box<Run>, input: Vec<u8> },
    #[error("the input cannot be answered: {0}")]
    Unanswerable(#[from] InputError),
}

pub struct Judge {
    pub problem: Problem,
    pub program: Runner,
    pub reference: Option<Reference>,
    /// Whether the problem's own answers count where there is no reference.
    pub has_own_answers: bool,
    pub checker: Option<Checker>,
    pub signals: Signals,
}

pub fn time_limit(problem: &Problem) -> Duration {
    problem.time_limit.unwrap_or(USUAL_TIME)
}

pub fn memory_limit(problem: &Problem) -> Option<u64> {
    match problem.memory_limit {
        None => Some(USUAL_MEMORY),
        Some(MemoryLimit::Bytes(bytes)) => Some(bytes),
        Some(MemoryLimit::Unlimited) => None,
    }
}

/// The cap on a reference and on a checker.
pub fn helper_memory_limit(problem: &Problem) -> Option<u64> {
    memory_limit(problem).map(|limit| limit.max(USUAL_MEMORY))
}

pub fn idle_limit(time_limit: Duration) -> Duration {
    time_limit
        .saturating_mul(IDLE_LIMITS)
        .max(Duration::from_secs(1))
}

pub fn flood_for_unknown_output(input: &[u8]) -> u64 {
    SPARE_UNKNOWN_OUTPUT + OUTPUT_FACTOR * input.len() as u64
}

impl Exam {
    /// With no right output yet.
    pub fn of(problem: &Problem, cases: Vec<Case>) -> Self {
        Self {
            input: problem.text(&cases),
            cases,
            expected: None,
        }
    }
}

impl Judge {
    pub fn time_limit(&self) -> Duration {
        time_limit(&self.problem)
    }

    /// Gives the exam its right output, if there is a source for one. Returns the run of a
    /// reference that went over its limits instead.
    pub fn answer(&mut self, exam: &mut Exam) -> Result<Option<Box<Run>>, JudgeError> {
        exam.expected = match &mut self.reference {
            Some(reference) => match reference.ask(&exam.input, &self.signals)? {
                Reply::Output(output) => Some(output),
                Reply::OverLimit(run) => return Ok(Some(run)),
            },
            None if self.has_own_answers => Some(output_for(&self.problem, &exam.cases)?),
            None => None,
        };
        Ok(None)
    }

    /// Why an output is wrong, if it is and the exam has a right one.
    pub fn mismatch(&mut self, exam: &Exam, output: &[u8]) -> Result<Option<Mismatch>, JudgeError> {
        let Some(expected) = &exam.expected else {
            return Ok(None);
        };
        if let Some(checker) = &mut self.checker {
            return Ok(checker
                .check([&exam.input, output, expected], &self.signals)?
                .map(Mismatch::Rejected));
        }
        Ok(
            match self.problem.model.filter(|model| model.checker.is_some()) {
                Some(model) => check_by_model(&self.problem, model, &exam.cases[0], output)
                    .err()
                    .map(Mismatch::Rejected),
                None => compare(self.problem.comparison, expected, output),
            },
        )
    }

    pub fn has_many_right_outputs(&self) -> bool {
        self.checker.is_some() || self.problem.has_many_right_outputs()
    }

    /// Runs the program once, for up to `patience` times its time limit.
    pub fn attempt(&mut self, exam: &Exam, patience: u32) -> Result<Attempt, JudgeError> {
        let time_limit = self.time_limit();
        let memory = memory_limit(&self.problem);
        let output_bytes = match exam
            .expected
            .as_ref()
            .filter(|_| !self.has_many_right_outputs())
        {
            Some(expected) => SPARE_OUTPUT + OUTPUT_FACTOR * expected.len() as u64,
            None => flood_for_unknown_output(&exam.input),
        };
        let limits = RunLimits {
            cpu: time_limit.saturating_mul(patience),
            idle: idle_limit(time_limit),
            memory,
            output_bytes,
        };
        let run = self.program.run(&exam.input, limits, &self.signals)?;
        let verdict = match run.ending {
            Ending::OutOfMemory => Some(Verdict::OverMemory),
            _ if memory.is_some_and(|most| run.usage.memory > most) => Some(Verdict::OverMemory),
            Ending::OutOfTime | Ending::Idle => Some(Verdict::TimeOut),
            _ if run.usage.cpu > time_limit => Some(Verdict::TimeOut),
            Ending::Exited(status) if !status.success() => Some(Verdict::Crash(status)),
            Ending::Flooded => Some(Verdict::WrongAnswer),
            Ending::Exited(_) => None,
        };
        // What a program has printed when it is stopped says nothing about its answers, and a
        // checker is asked only about a finished output.
        let is_compared =
            verdict.is_none_or(|verdict| !verdict.is_measured() && !self.has_many_right_outputs());
        let mismatch = if is_compared {
            self.mismatch(exam, &run.stdout)?
        } else {
            None
        };
        Ok(Attempt {
            verdict: verdict.or(mismatch.is_some().then_some(Verdict::WrongAnswer)),
            run,
            mismatch,
        })
    }

    /// Runs the program, and again if it fails. A measured failure that does not repeat is none.
    pub fn judge(&mut self, exam: &Exam) -> Result<Judgement, JudgeError> {
        let first = self.attempt(exam, 1)?;
        let Some(verdict) = first.verdict else {
            return Ok(Judgement {
                attempt: first,
                is_flaky: false,
            });
        };
        let mut again = self.attempt(
            exam,
            if verdict == Verdict::TimeOut {
                PATIENCE
            } else {
                1
            },
        )?;
        if !verdict.is_measured() {
            return Ok(Judgement {
                is_flaky: again.verdict != first.verdict,
                attempt: first,
            });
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
        Ok(Judgement {
            attempt: again,
            is_flaky,
        })
    }

    /// Whether a replay of this run will take twice the limit, even on a good day.
    pub fn is_clearly_slow(&self, attempt: &Attempt) -> bool {
        attempt.run.ending == Ending::Idle || attempt.run.usage.cpu / 5 >= self.time_limit() / 2
    }
}
