//! The parts of the help that follow from the formats.

use std::fmt::Write;

use clap::Command;

use crate::format::{Format, NAMED, Name, Question, Source};

pub fn complete(mut command: Command) -> Command {
    for format in NAMED.map(|format| format()) {
        command = command
            .mut_subcommand(format.label(), |own| own.about(format.about).after_help(about_input(&format)));
    }
    command.mut_subcommand("solve", |solve| solve.after_help(about_layouts())).after_help(overview())
}

fn overview() -> String {
    let formats = NAMED.map(|format| format());
    let mut help = String::from(
        "Formats (a slash stands for a new line; cities are numbered 1..n, and city i leads to a_i):",
    );
    for format in &formats {
        let _ = write!(help, "\n  {:10}{}", format.label(), format.layout.describe_lines().join(" / "));
    }
    help + &format!(
        "\n\nExamples:\n  travel {} < in.txt\n  travel solve 'n m / a / S E -> distance' < in.txt",
        formats[0].label()
    )
}

/// The lines of an input beside the sample and its output, and what is printed.
fn about_input(format: &Format) -> String {
    let (layout, nouns) = (&format.layout, format.nouns);
    let lines = layout.describe_lines();
    let [input, output] = format.sample.map_or(["", ""], |sample| [sample.input, sample.output]);
    let mut help = format!("{:24}{:16}Output:", "Input:", "Example:");
    for row in 0..lines.len().max(input.lines().count()) {
        let line = lines.get(row).map_or("", String::as_str);
        let [input, output] = [input, output].map(|text| text.lines().nth(row).unwrap_or(""));
        help += format!("\n  {line:24}{input:16}{output}").trim_end();
    }

    let steps = match layout.fixed.iter().find(|fixed| fixed.name == Name::Steps) {
        Some(fixed) => fixed.value.to_string(),
        None if layout.has(Name::Base) => "t1^t2".into(),
        None => "t".into(),
    };
    let start = if layout.source(Name::Start) == Source::Absent {
        format!("each {}", nouns.city)
    } else {
        "S".into()
    };
    let lines = if format.answer_separator == b'\n' { "one a line" } else { "on one line" };
    let zeros = if layout.has(Name::Base) { " 0^0 is 1." } else { "" };
    help + &format!("\n\nPrints the {} after {steps} steps from {start}, {lines}.{zeros}", nouns.city)
}

fn about_layouts() -> String {
    let mut help = String::from(
        "\
A layout names the numbers of an input, with `/` for a new line, and then asks after `->`:
  n, m        the number of cities, and of queries; with m, the last line is one query
  a           the n successors, with -1 for a root; alone, a list with no count
  p           in place of a: the parents of all cities but the first
  w           n weights; without w, a city's weight is its number
  S, E        a start and a second city; without S, every city is asked in turn
  t, t1 t2    a step count, or t1^t2 steps
  1, S=1      a number that the input holds, or a value that it does not

Questions (the default is `end`; -1 means that there is no such thing):",
    );
    for (word, meaning) in Question::ALL.map(Question::word_and_meaning) {
        let _ = write!(help, "\n  {word:12}{meaning}");
    }
    help + "

Examples:
  travel solve 'n m / a / S E -> distance' < in.txt
  travel solve 'a -> entry tail' --zero-based parents.txt"
}
