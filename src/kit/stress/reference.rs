//! The user's own right program, which may be slow.

use std::ffi::OsString;
use std::time::Duration;

use super::judge::{JudgeError, flood_for_unknown_output, idle_limit};
use super::runner::{Ending, Run, RunLimits, Runner};
use crate::kit::signals::Signals;

pub struct Reference {
    runner: Runner,
    time_limit: Duration,
    memory: Option<u64>,
    /// One that writes to a file or to stderr would make every answer look wrong, or every silence
    /// right.
    pub has_printed: bool,
}

pub enum Reply {
    Output(Vec<u8>),
    /// It needed more time or memory than it may have.
    OverLimit(Box<Run>),
}

impl Reference {
    pub fn new(words: &[OsString], stack: u64, time_limit: Duration, memory: Option<u64>) -> Self {
        Self {
            runner: Runner::new(words, stack, time_limit),
            time_limit,
            memory,
            has_printed: false,
        }
    }

    pub fn ask(&mut self, input: &[u8], signals: &Signals) -> Result<Reply, JudgeError> {
        let limits = RunLimits {
            cpu: self.time_limit,
            idle: idle_limit(self.time_limit),
            memory: self.memory,
            output_bytes: flood_for_unknown_output(input),
        };
        let run = self.runner.run(input, limits, signals)?;
        match run.ending {
            Ending::Exited(status) if status.success() => {
                self.has_printed |= !run.stdout.trim_ascii().is_empty();
                Ok(Reply::Output(run.stdout))
            }
            Ending::OutOfTime | Ending::Idle | Ending::OutOfMemory => {
                Ok(Reply::OverLimit(Box::new(run)))
            }
            _ if run.usage.cpu > self.time_limit => Ok(Reply::OverLimit(Box::new(run))),
            _ => Err(JudgeError::ReferenceFailed {
                run: Box::new(run),
                input: input.into(),
            }),
        }
    }
}
