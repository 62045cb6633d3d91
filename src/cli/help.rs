//! The parts of the help that follow from the formats and the questions.

use clap::Command;

use crate::catalogue::formats;
use crate::format::{Name, Problem};
use crate::question::QUESTIONS;

const NOTATION: &str = "\
A layout names the numbers of an input, with `/` for a new line, and then asks after `->`:
  T           alone on the first line: the number of cases, each laid out as the rest
  n, m        the number of cities, and of queries; with m, the last line is one query
  a           the n successors, with -1 for a root; alone, a list with no count
  p           in place of a: the parents of all cities but the first
  w           n weights; without w, a city's weight is its number
  a_i w_i     lists down the page, with one line for each city
  S, E        a start and a second city; without S, every city is asked in turn
  t, t1 t2    a step count, or t1^t2 steps
  1, S=1      a number that the input holds, or a value that it does not

Questions (the default is `end`; -1 means that there is no such thing):";

const SOLVE_EXAMPLES: &str = "\
Examples:
  travel solve cses1160 < in.txt
  travel solve 'n m / a / S E -> distance' < in.txt
  travel solve 'a -> entry tail' --zero-based parents.txt";

const EXAMPLES: &str = "\
Examples:
  travel p5557 < in.txt
  travel stress abc167d -- ./solution
  travel solve 'n m / a / S E -> distance' < in.txt";

pub fn complete(mut command: Command) -> Command {
    let mut overview = String::from(
        "Formats (a slash stands for a new line; cities are numbered 1..n, and city i leads to a_i):",
    );
    for entry in formats() {
        let problem = entry.problem();
        overview += &format!(
            "\n  {:10}{}",
            entry.name,
            problem.layout.describe_lines().join(" / ")
        );
        let after = format!(
            "{}\n\n{}",
            beside_sample(&problem),
            what_is_printed(&problem)
        );
        command =
            command.mut_subcommand(entry.name, |own| own.about(entry.about).after_help(after));
    }
    let questions: String = QUESTIONS
        .iter()
        .map(|question| format!("\n  {:12}{}", question.word, question.meaning))
        .collect();
    command = command.mut_subcommand("solve", |solve| {
        solve.after_help(format!("{NOTATION}{questions}\n\n{SOLVE_EXAMPLES}"))
    });
    command.after_help(format!("{overview}\n\n{EXAMPLES}"))
}

/// The lines of an input, beside the first sample and its output.
fn beside_sample(problem: &Problem) -> String {
    let lines = problem.layout.describe_lines();
    let sample = &problem.samples[0];
    let mut table = format!("{:24}{:16}Output:", "Input:", "Example:");
    for row in 0..lines.len().max(sample.input.lines().count()) {
        let line = lines.get(row).map_or("", String::as_str);
        let [input, output] =
            [&sample.input, &sample.output].map(|text| text.lines().nth(row).unwrap_or(""));
        table += format!("\n  {line:24}{input:16}{output}").trim_end();
    }
    table
}

fn what_is_printed(problem: &Problem) -> String {
    let layout = &problem.layout;
    let city = problem.nouns.city;
    let steps = match layout.fixed.iter().find(|fixed| fixed.name == Name::Steps) {
        Some(fixed) => fixed.value.to_string(),
        None if layout.has(Name::Base) => "t1^t2".into(),
        None => "t".into(),
    };
    let start = if layout.has(Name::Start) {
        "S".into()
    } else {
        format!("each {city}")
    };
    let lines = if problem.is_one_line {
        "on one line"
    } else {
        "one a line"
    };
    let zeros = if layout.has(Name::Base) {
        " 0^0 is 1."
    } else {
        ""
    };
    format!("Prints the {city} after {steps} steps from {start}, {lines}.{zeros}")
}
