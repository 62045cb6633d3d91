//! Why there is no verdict.

use std::time::Duration;

use super::{hints, stderr};
use crate::cli::{Misuse, tell};
use crate::kit::signals::Interrupted;
use crate::kit::stress::checker::CHECKER_TIME;
use crate::kit::stress::judge::JudgeError;
use crate::kit::stress::runner::{Ending, Run, RunError};

/// An input is shown if it is no longer than this.
const SHOWN_INPUT_BYTES: usize = 300;

const PROMISES_HINT: &str = "hint: if the reference relies on a promise of the statement, give that too, such as --graph permutation; \
                             if it is only slow, --reference-time gives it longer";

/// The report is complete, and the signal that cut the shrinking short may take effect.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct InterruptedAfterReport(pub Interrupted);

/// Gives the errors of running programs their hints and exit codes. `outcome` is what follows from
/// any of them.
pub fn word_error(
    error: anyhow::Error,
    reference_time: Duration,
    outcome: &str,
    seed: Option<u64>,
) -> anyhow::Error {
    if let Some(InterruptedAfterReport(signal)) = error.downcast_ref() {
        signal.resume();
    }
    let repeat = seed.map_or_default(|seed| format!("; repeat with --seed {seed}"));
    let ending = format!(", so {outcome}{repeat}");
    let lines = match error.downcast() {
        Ok(JudgeError::Run(RunError::CannotStart { command, error })) => {
            return hints::cannot_start(&command, &error).into();
        }
        Ok(JudgeError::Run(RunError::Interrupted(signal))) => {
            tell(&format!("interrupted before any failure{repeat}"));
            signal.resume();
            return signal.into();
        }
        Ok(JudgeError::ReferenceFailed { run, input }) => {
            describe("the reference", &run, reference_time, &ending, &input)
        }
        Ok(JudgeError::ReferenceHangs { run, input }) => {
            describe("the reference", &run, reference_time, &ending, &input) + "\n" + PROMISES_HINT
        }
        Ok(JudgeError::CheckerFailed { run, input }) => {
            describe("the checker", &run, CHECKER_TIME, &ending, &input)
        }
        Ok(error) => return error.into(),
        Err(error) => return error,
    };
    Misuse(lines).into()
}

fn describe(who: &str, run: &Run, time_limit: Duration, ending: &str, input: &[u8]) -> String {
    let what = match run.ending {
        Ending::OutOfMemory => "took more than its cap on memory".into(),
        Ending::Flooded => "printed far too much".into(),
        Ending::Exited(status) if run.usage.cpu <= time_limit => format!("failed ({status})"),
        Ending::Exited(_) | Ending::OutOfTime | Ending::Idle => format!(
            "hangs: it gave no answer within {} s",
            time_limit.as_secs_f64()
        ),
    };
    let mut lines = vec![format!("{who} {what}{ending}")];
    if input.len() <= SHOWN_INPUT_BYTES {
        lines.extend(
            String::from_utf8_lossy(input)
                .lines()
                .map(|line| format!("input: {line}")),
        );
    } else {
        lines.push(format!(
            "input: {} bytes; --max-n and --max-m keep inputs smaller",
            input.len()
        ));
    }
    lines.extend(stderr::excerpt(&run.stderr));
    lines.extend(hints::for_overflow(run));
    lines.join("\n")
}
