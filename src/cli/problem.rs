//! The problem that a command line names: one of the catalogue, a file, or a layout.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytes;

use super::Misuse;
use super::input::display;
use super::options::Offering;
use crate::catalogue::{self, Entry};
use crate::format::keys::Setting;
use crate::format::{Layout, Problem, Provenance, file};
use crate::kit::samples::first_contradicted;
use crate::text::quote;

/// A longer file is no problem file.
const MOST_FILE_BYTES: u64 = 16 << 20;

pub const PROBLEM_HELP: &str = "A name from `travel problems`, a problem file, or a layout such as 'n m / a / S E -> distance'";

pub fn names() -> Offering {
    Offering(|| catalogue::all_names().collect())
}

#[derive(clap::Args)]
pub struct ProblemArg {
    #[arg(help = PROBLEM_HELP, value_parser = names(), hide_possible_values = true)]
    pub problem: String,
}

#[derive(clap::Args)]
pub struct SubtaskArg {
    /// Keep within the limits of the problem's Kth subtask
    #[arg(long, value_name = "K")]
    pub subtask: Option<usize>,
}

/// The problem, with the options that change it.
pub fn resolve(text: &str, settings: &[Setting]) -> Result<Problem, Misuse> {
    let mut problem = find(text)?;
    for setting in settings {
        let describe = |reason| {
            format!(
                "invalid value '{}' for '--{}': {reason}",
                quote(setting.value.as_bytes()),
                setting.key.name
            )
        };
        setting
            .apply(&mut problem)
            .map_err(|reason| Misuse(describe(reason)))?;
    }
    problem
        .check_form()
        .map_err(|conflict| Misuse(conflict.reason))?;
    Ok(problem)
}

/// [`resolve`] for the tools that keep to the limits, which some input must be able to meet.
pub fn resolve_with_limits(
    text: &str,
    settings: &[Setting],
    subtask: &SubtaskArg,
) -> Result<Problem, Misuse> {
    let mut problem = resolve(text, settings)?;
    if let Some(number) = subtask.subtask {
        let count = problem.subtasks.len();
        let chosen = number
            .checked_sub(1)
            .and_then(|index| problem.subtasks.get(index));
        problem = problem.within(chosen.ok_or_else(|| {
            Misuse(format!(
                "--subtask {number} is out of range: the problem has {count} subtasks"
            ))
        })?);
    }
    problem
        .check_limits()
        .map_err(|conflict| Misuse(format!("no input can meet these limits: {conflict}")))?;
    Ok(problem)
}

/// Fails unless `travel` can work out the problem's outputs itself.
pub fn require_answers(problem: &Problem) -> Result<(), Misuse> {
    if problem.model.is_none() {
        problem
            .layout
            .require_question()
            .map_err(|error| Misuse(error.to_string()))?;
    }
    match (problem.provenance == Provenance::File)
        .then(|| first_contradicted(problem))
        .flatten()
    {
        None => Ok(()),
        Some(number) => Err(Misuse(format!(
            "the output of sample {number} in {} is not the answer to its layout's question; correct either one",
            problem.label
        ))),
    }
}

/// [`require_answers`] for every input within the limits, with a hint for the tools that take a
/// reference.
pub fn require_answers_within_limits(problem: &Problem) -> Result<(), Misuse> {
    let with_hint = |reason| {
        Misuse(format!(
            "{reason}\nhint: --reference COMMAND takes the answers from a program of yours"
        ))
    };
    require_answers(problem).map_err(|Misuse(reason)| with_hint(reason))?;
    match problem
        .model
        .filter(|model| !problem.limits.promises.imply(model.relies_on))
    {
        None => Ok(()),
        Some(model) if model.relies_on.names().is_empty() => Err(with_hint(format!(
            "{} has no answer for a graph with roots",
            problem.label
        ))),
        Some(model) => Err(with_hint(format!(
            "{} has an answer only under the promise `{}`",
            problem.label,
            model.relies_on.names()
        ))),
    }
}

pub fn entry_named(name: &str) -> Result<&'static Entry, Misuse> {
    catalogue::find(name).ok_or_else(|| {
        let nearest = catalogue::nearest_names(name);
        let offer = if nearest.is_empty() {
            String::new()
        } else {
            format!("did you mean {}? ", nearest.join(", "))
        };
        Misuse(format!(
            "there is no problem or file named `{}`\nhint: {offer}`travel problems` lists them all",
            quote(name.as_bytes())
        ))
    })
}

fn find(text: &str) -> Result<Problem, Misuse> {
    if let Some(entry) = catalogue::find(text) {
        return Ok(entry.problem());
    }
    let error = match Layout::parse(text) {
        Ok(layout) => return Ok(Problem::of_layout(layout)),
        Err(error) => error,
    };
    let path = Path::new(text);
    if path.exists()
        || path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
    {
        return read_file(path);
    }
    let is_name = text.len() > 2
        && !text.contains(['/', '>', '='])
        && !text.split_whitespace().all(|word| word.len() <= 3);
    if is_name {
        entry_named(text).map(Entry::problem)
    } else {
        Err(Misuse(error.to_string()))
    }
}

fn read_file(path: &Path) -> Result<Problem, Misuse> {
    let name = display(path);
    let mut text = String::new();
    let read = File::open(path).and_then(|file| {
        DecodeReaderBytes::new(file)
            .take(MOST_FILE_BYTES + 1)
            .read_to_string(&mut text)
    });
    if read.map_err(|error| Misuse(format!("cannot read the problem file {name}: {error}")))? as u64
        > MOST_FILE_BYTES
    {
        return Err(Misuse(format!(
            "{name} is longer than the {} MiB that a problem file may have",
            MOST_FILE_BYTES >> 20
        )));
    }
    let problem = file::parse(&text).map_err(|error| Misuse(format!("{name}:{error}")))?;
    Ok(catalogue::recognise(Problem {
        label: name,
        ..problem
    }))
}
