//! Judging an output where many are right.

use std::ffi::OsString;
use std::fs;
use std::time::Duration;

use tempfile::TempDir;

use super::compare::tokens;
use super::judge::JudgeError;
use super::runner::{Ending, RunError, RunLimits, Runner};
use crate::engine::City;
use crate::format::{Case, Instance, Model, Problem};
use crate::kit::signals::Signals;
use crate::solve::graph_of;
use crate::text::quote;

/// A checker that computes or waits for longer than this hangs.
pub const CHECKER_TIME: Duration = Duration::from_secs(10);
const MOST_OUTPUT_BYTES: u64 = 16 << 20;
/// The files that it is given, in the order of its arguments.
const FILES: [&str; 3] = ["input", "output", "answer"];

/// A program that is called as testlib's checkers are.
pub struct Checker {
    runner: Runner,
    folder: TempDir,
    memory: Option<u64>,
}

impl Checker {
    pub fn new(words: &[OsString], stack: u64, memory: Option<u64>) -> Result<Self, RunError> {
        let folder = tempfile::tempdir()?;
        let paths = FILES.map(|name| folder.path().join(name).into_os_string());
        Ok(Self {
            runner: Runner::new(&[words, &paths].concat(), stack, CHECKER_TIME),
            folder,
            memory,
        })
    }

    /// Given the input, the program's output and the right answer, returns the message of a
    /// rejection.
    pub fn check(
        &mut self,
        texts: [&[u8]; 3],
        signals: &Signals,
    ) -> Result<Option<String>, JudgeError> {
        for (name, text) in FILES.into_iter().zip(texts) {
            fs::write(self.folder.path().join(name), text).map_err(RunError::from)?;
        }
        let limits = RunLimits {
            cpu: CHECKER_TIME,
            idle: CHECKER_TIME,
            memory: self.memory,
            output_bytes: MOST_OUTPUT_BYTES,
        };
        let run = self.runner.run(b"", limits, signals)?;
        match run.ending {
            Ending::Exited(status) if status.success() => Ok(None),
            Ending::Exited(status) if matches!(status.code(), Some(1 | 2)) => Ok(Some(
                String::from_utf8_lossy(&[run.stderr, run.stdout].concat()).into_owned(),
            )),
            _ => Err(JudgeError::CheckerFailed {
                run: Box::new(run),
                input: texts[0].into(),
            }),
        }
    }
}

/// A model's own checker, on an input of one case.
pub fn check_by_model(
    problem: &Problem,
    model: &Model,
    case: &Case,
    output: &[u8],
) -> Result<(), String> {
    let number_of = |token: &[u8]| {
        let number = str::from_utf8(token)
            .ok()
            .and_then(|text| text.parse().ok());
        number.ok_or_else(|| format!("`{}` is no number", quote(token)))
    };
    let numbers: Vec<i64> = tokens(output).map(number_of).collect::<Result<_, _>>()?;
    let instance = Instance {
        graph: &graph_of(problem, case.successors.clone()),
        cities: 0..case.cities() as City,
        weights: &case.weights,
        steps: case.walks.all().steps(0).capped(),
        origin: problem.origin,
    };
    model.checker.expect("the model has a checker")(&instance, &numbers)
}
