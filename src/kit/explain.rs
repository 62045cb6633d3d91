//! One line on how an answer comes about.

use std::fmt::Write;

use crate::engine::{self, City, Graph, Steps};

/// A route of more steps than this is shortened.
const FULL_ROUTE: u32 = 8;

/// A step count of more characters than this is shortened.
const FULL_STEPS: usize = 45;

/// A step count as an explanation shows it.
#[derive(Clone)]
pub struct ShownSteps(String);

impl ShownSteps {
    pub fn new(steps: &Steps) -> Self {
        let shorten = |part: &str| match part.len() {
            ..=FULL_STEPS => part.into(),
            length => format!("{}...{}", &part[..12], &part[length - 12..]),
        };
        let text = steps.to_string();
        Self(if text.len() <= FULL_STEPS {
            text
        } else {
            text.split('^').map(shorten).collect::<Vec<String>>().join("^")
        })
    }
}

/// Appends the line for the walk of `steps` steps from `start` to `end`, without a line feed.
pub fn explain(
    line: &mut String,
    graph: &Graph,
    origin: u32,
    (start, end): (City, City),
    ShownSteps(steps): &ShownSteps,
) -> Result<(), engine::Error> {
    let engine::Route { tail, entry, cycle_length } = graph.route(start)?;
    let fewest = graph.steps_between(start, end)?.expect("a walk reaches its own end");
    let unit = if steps == "1" { "step" } else { "steps" };
    let [start_name, end_name, entry_name] = [start, end, entry].map(|city| city + origin);

    // Writing to a string cannot fail.
    let _ = write!(
        line,
        "{end_name}: {steps} {unit} from {start_name}; tail {tail}, entry {entry_name}, cycle length {cycle_length}; "
    );
    let _ = match fewest.checked_sub(tail) {
        Some(remainder) => {
            write!(line, "remainder ({steps} - {tail}) mod {cycle_length} = {remainder}; route")
        }
        None => write!(line, "ends inside the tail, {} before the entry; route", tail - fewest),
    };

    let mut stops = match fewest {
        ..=FULL_ROUTE => (0..=fewest).collect(),
        _ => vec![0, 1, 2, tail.min(fewest), fewest - 1, fewest],
    };
    stops.sort_unstable();
    stops.dedup();
    let mut previous = None;
    for stop in stops {
        let city = graph.jump(start, u64::from(stop))? + origin;
        line.push_str(match previous.replace(stop) {
            None => " ",
            Some(previous) if previous + 1 == stop => " -> ",
            Some(_) => " -> ... -> ",
        });
        let _ = if stop == tail { write!(line, "[{city}]") } else { write!(line, "{city}") };
    }
    Ok(())
}
