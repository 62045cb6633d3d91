//! Opening an input.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, anyhow};

use crate::catalogue;
use crate::format::{Input, InputError, Manner, Problem};
use crate::text::escape;

/// A path that is safe to print.
pub fn display(path: &Path) -> String {
    escape(&path.to_string_lossy())
}

pub struct InputFile {
    /// What messages call it.
    pub name: String,
    pub bytes: Box<dyn Read + Send>,
    is_terminal: bool,
}

impl InputFile {
    /// Opens a file, or stdin for `-`.
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        if path == Path::new("-") {
            widen_stdin_pipe();
            let stdin = io::stdin();
            return Ok(Self {
                name: "<stdin>".into(),
                is_terminal: stdin.is_terminal(),
                bytes: Box::new(stdin),
            });
        }
        let name = display(path);
        let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
        Ok(Self {
            name,
            is_terminal: file.is_terminal(),
            bytes: Box::new(file),
        })
    }

    /// Reads it as an input of this problem, and puts its name before any message.
    pub fn read<'a, T>(
        self,
        problem: &'a Problem,
        read: impl FnOnce(Input<'a>) -> Result<T, InputError>,
    ) -> anyhow::Result<T> {
        let manner = if self.is_terminal {
            Manner::Interactive
        } else {
            Manner::Whole
        };
        read(Input::new(self.bytes, problem, manner))
            .map_err(|error| blame(&self.name, with_other_format(error, problem)))
    }
}

/// Adds the name of another format that accepts the input, if there is one.
pub fn with_other_format(mut error: InputError, problem: &Problem) -> InputError {
    if let InputError::Invalid(invalid) = &mut error {
        invalid.other_format = invalid
            .whole_text
            .take()
            .and_then(|text| catalogue::other_format(problem, &text))
            .map(String::from);
    }
    error
}

/// Lets the writer of a pipe on stdin get far ahead, so that the two ends wake each other less
/// often. Does nothing to any other kind of input.
fn widen_stdin_pipe() {
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(io::stdin(), 1 << 20);
}

/// A message that starts with a position joins the name as `name:line:column`.
pub fn blame(name: &str, error: impl Display) -> anyhow::Error {
    let message = error.to_string();
    let space = if message.starts_with(|first: char| first.is_ascii_digit()) {
        ""
    } else {
        " "
    };
    anyhow!("{name}:{space}{message}")
}
