//! A problem from its TOML file.

use std::ops::Range;

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::keys::{KEYS, Scope, Setting};
use super::values::positive_count;
use super::{Conflict, Input, Layout, Manner, Problem, Provenance, Sample, Subtask};
use crate::text::{Position, quote};

/// A suite has no more tests than this in one subtask.
const MOST_TESTS: u32 = 1000;
/// The keys that are no options.
const OWN_KEYS: [&str; 4] = ["title", "layout", "sample", "subtask"];

/// The message starts with its position, so it follows the name of the file and a colon.
#[derive(Debug, thiserror::Error)]
#[error("{position}: {message}")]
pub struct FileError {
    position: Position,
    message: String,
}

/// A message, and the bytes of the file that it is about.
type FileMistake = (Range<usize>, String);

#[derive(Deserialize)]
struct Statement {
    title: Option<String>,
    layout: Spanned<String>,
    #[serde(default)]
    sample: Vec<SampleEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SampleEntry {
    input: Spanned<String>,
    output: String,
}

pub fn parse(text: &str) -> Result<Problem, FileError> {
    parse_problem(text, true).map_err(|(span, message)| FileError {
        position: Position::default().after(&text.as_bytes()[..span.start]),
        message,
    })
}

/// For a file that a test has checked. Reading its samples would slow every start.
pub fn parse_trusted(text: &str) -> Problem {
    parse_problem(text, false).expect("a built-in problem is valid")
}

fn parse_problem(text: &str, checks_samples: bool) -> Result<Problem, FileMistake> {
    let table = DeTable::parse(text).map_err(mistake_of)?;
    let settings = settings_in(table.get_ref(), &OWN_KEYS, Scope::Form..=Scope::Judging)?;
    let subtasks = table.get_ref().get("subtask").cloned();
    let statement =
        Statement::deserialize(toml::de::Deserializer::from(table)).map_err(mistake_of)?;

    let layout_span = statement.layout.span();
    let layout = Layout::parse(statement.layout.get_ref())
        .map_err(|error| (layout_span.clone(), error.to_string()))?;
    let mut problem = Problem {
        title: statement.title,
        provenance: Provenance::File,
        ..Problem::of_layout(layout)
    };
    apply(&settings, &mut problem)?;
    let blame = |conflict| blame(conflict, &settings, layout_span.clone());
    problem
        .check_form()
        .and_then(|()| problem.check_limits())
        .map_err(blame)?;

    if checks_samples {
        statement
            .sample
            .iter()
            .try_for_each(|entry| check_sample(entry, &problem))?;
    }
    problem.samples = statement
        .sample
        .into_iter()
        .map(|entry| sample_of(entry, &problem))
        .collect();
    if let Some(subtasks) = subtasks {
        let entries = subtasks
            .get_ref()
            .as_array()
            .ok_or((subtasks.span(), "`subtask` must be a list of tables".into()))?;
        problem.subtasks = entries
            .iter()
            .map(|entry| subtask_of(entry, &problem))
            .collect::<Result<_, _>>()?;
    }
    Ok(problem)
}

fn mistake_of(error: toml::de::Error) -> FileMistake {
    (error.span().unwrap_or_default(), error.message().into())
}

/// The table's keys that are options, within these scopes. Any other key must be one of `own_keys`.
fn settings_in(
    table: &DeTable,
    own_keys: &[&str],
    scopes: std::ops::RangeInclusive<Scope>,
) -> Result<Vec<Spanned<Setting>>, FileMistake> {
    let keys = || KEYS.iter().filter(|key| scopes.contains(&key.scope));
    let mut settings = Vec::new();
    for (name, value) in table
        .iter()
        .filter(|(name, _)| !own_keys.contains(&name.get_ref().as_ref()))
    {
        let Some(key) = keys().find(|key| key.name == name.get_ref()) else {
            let known: Vec<&str> = own_keys
                .iter()
                .copied()
                .chain(keys().map(|key| key.name))
                .collect();
            let message = format!(
                "unknown key `{}`; the keys here are {}",
                quote(name.get_ref().as_bytes()),
                known.join(", ")
            );
            return Err((name.span(), message));
        };
        settings.push(Spanned::new(
            value.span(),
            Setting {
                key,
                value: text_of(value, key.name)?,
            },
        ));
    }
    Ok(settings)
}

/// A value as an option would spell it. A list's items get commas between them.
fn text_of(value: &Spanned<DeValue>, key: &str) -> Result<String, FileMistake> {
    match value.get_ref() {
        DeValue::String(text) => Ok(text.to_string()),
        DeValue::Integer(number) if number.radix() == 10 => Ok(number.as_str().into()),
        DeValue::Float(number) => Ok(number.as_str().into()),
        DeValue::Boolean(is_on) => Ok(is_on.to_string()),
        DeValue::Array(items) if key == "graph" => {
            let words: Result<Vec<String>, _> =
                items.iter().map(|item| text_of(item, key)).collect();
            Ok(words?.join(","))
        }
        _ => Err((
            value.span(),
            format!("bad value for `{key}`: it must be a decimal number, a string, true or false"),
        )),
    }
}

fn apply(settings: &[Spanned<Setting>], problem: &mut Problem) -> Result<(), FileMistake> {
    for setting in settings {
        let Setting { key, value } = setting.get_ref();
        let describe = |reason| {
            format!(
                "bad value `{}` for `{}`: {reason}",
                quote(value.as_bytes()),
                key.name
            )
        };
        setting
            .get_ref()
            .apply(problem)
            .map_err(|reason| (setting.span(), describe(reason)))?;
    }
    Ok(())
}

/// Points at the first of the conflict's keys that was set, or else `otherwise`.
fn blame(
    conflict: Conflict,
    settings: &[Spanned<Setting>],
    otherwise: Range<usize>,
) -> FileMistake {
    let mut culprits = conflict.keys.iter().filter_map(|&name| {
        settings
            .iter()
            .find(|setting| setting.get_ref().key.name == name)
    });
    (
        culprits.next().map_or(otherwise, Spanned::span),
        conflict.reason,
    )
}

fn check_sample(entry: &SampleEntry, problem: &Problem) -> Result<(), FileMistake> {
    match Input::new(entry.input.get_ref().as_bytes(), problem, Manner::Whole).read_cases() {
        Ok(_) => Ok(()),
        Err(error) => Err((
            entry.input.span(),
            format!("this sample does not fit the layout, at its own {error}"),
        )),
    }
}

fn sample_of(entry: SampleEntry, problem: &Problem) -> Sample {
    let Problem {
        origin,
        root_mark,
        is_one_line,
        ..
    } = *problem;
    Sample {
        input: entry.input.into_inner(),
        output: entry.output,
        origin,
        root_mark,
        is_one_line,
    }
}

fn subtask_of(entry: &Spanned<DeValue>, problem: &Problem) -> Result<Subtask, FileMistake> {
    let table = entry
        .get_ref()
        .as_table()
        .ok_or((entry.span(), "a subtask must be a table".into()))?;
    let settings = settings_in(table, &["tests"], Scope::Limits..=Scope::Limits)?;
    let count = table
        .get("tests")
        .ok_or((entry.span(), "a subtask needs a number of `tests`".into()))?;
    let tests = positive_count(&text_of(count, "tests")?)
        .ok()
        .filter(|&tests| tests <= MOST_TESTS);
    let tests = tests.ok_or((
        count.span(),
        format!("bad value for `tests`: it must be from 1 to {MOST_TESTS}"),
    ))?;
    apply(&settings, &mut problem.clone())?;
    for setting in &settings {
        let alone = Subtask {
            tests: 1,
            settings: vec![setting.get_ref().clone()],
        };
        if !problem.limits.cover(&problem.limits_set_by(&alone)) {
            return Err((
                setting.span(),
                format!(
                    "a subtask's `{}` cannot be looser than the problem's",
                    setting.get_ref().key.name
                ),
            ));
        }
    }
    let subtask = Subtask {
        tests: tests as usize,
        settings: settings
            .iter()
            .map(|setting| setting.get_ref().clone())
            .collect(),
    };
    problem
        .within(&subtask)
        .check_limits()
        .map_err(|conflict| blame(conflict, &settings, entry.span()))?;
    Ok(subtask)
}
