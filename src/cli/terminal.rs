//! Messages and help, in colour where a terminal and `NO_COLOR` allow it.

use std::ffi::OsStr;
use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use clap::builder::StyledStr;
use clap::builder::styling::{AnsiColor, Style};

use super::write_stdout;
use crate::text::escape;

const BAD: Style = AnsiColor::Red.on_default().bold();
const GOOD: Style = AnsiColor::Green.on_default().bold();
const ADVICE: Style = AnsiColor::Cyan.on_default().bold();

/// The words that get a colour when they begin a line.
const OPENINGS: [(&str, Style); 11] = [
    ("error:", BAD),
    ("wrong answer", BAD),
    ("crash", BAD),
    ("flaky wrong answer", BAD),
    ("flaky crash", BAD),
    ("time-out", BAD),
    ("memory limit exceeded", BAD),
    ("passed", GOOD),
    ("hint:", ADVICE),
    ("note:", ADVICE),
    ("replay:", ADVICE),
];

/// Writes lines to stderr, with their control characters escaped. There is nowhere to report a
/// failure.
pub fn tell(lines: &str) {
    let mut text = String::new();
    for line in lines.split('\n').map(escape) {
        match OPENINGS.iter().find(|(words, _)| line.starts_with(words)) {
            Some((words, style)) => {
                text += &format!("{style}{words}{style:#}{}\n", &line[words.len()..])
            }
            None => text += &format!("{line}\n"),
        }
    }
    let _ = anstream::stderr().write_all(text.as_bytes());
}

pub fn print_help(help: &StyledStr) -> anyhow::Result<()> {
    write_stdout(|out| match AutoStream::choice(&io::stdout()) {
        ColorChoice::Never => write!(out, "{help}"),
        _ => write!(out, "{}", help.ansi()),
    })
}

/// Quoted so that a shell reads it back, with no control character left to reach the terminal.
pub fn shell_word(word: &OsStr) -> String {
    let printable = word.to_str().filter(|text| escape(text) == *text);
    match printable.and_then(|text| shlex::try_quote(text).ok()) {
        Some(quoted) => quoted.into(),
        None => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}

/// A line of progress, on a terminal only, until it is dropped.
pub struct Status {
    columns: usize,
}

impl Status {
    pub fn show(text: &str) -> Option<Self> {
        io::stderr().is_terminal().then(|| {
            let _ = io::stderr().write_all(text.as_bytes());
            Self {
                columns: text.len(),
            }
        })
    }
}

impl Drop for Status {
    fn drop(&mut self) {
        let _ = io::stderr().write_all(format!("\r{}\r", " ".repeat(self.columns)).as_bytes());
    }
}
