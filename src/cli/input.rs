//! Opening an input, and the options that say how to read it.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, anyhow};

use crate::format::{Dialect, Format, InputError, Parser, Problem};
use crate::machine::widen_stdin_pipe;
use crate::text::{Reader, escape};

#[derive(clap::Args)]
pub struct Numbering {
    /// Number the cities from 0, in input and output
    #[arg(long)]
    zero_based: bool,
}

impl Numbering {
    pub fn dialect(&self, format: Format) -> Dialect {
        Dialect { format, origin: (!self.zero_based).into() }
    }
}

/// A path that is safe to print.
pub fn display(path: &Path) -> String {
    escape(&path.to_string_lossy())
}

/// What messages call an input.
pub struct Name(String);

impl Name {
    pub fn blame(&self, error: InputError) -> anyhow::Error {
        anyhow!("{}{error}", self.0)
    }
}

pub struct Input {
    pub name: Name,
    pub bytes: Box<dyn Read + Send>,
    pub is_terminal: bool,
}

impl Input {
    /// Opens a file, or stdin for `-`.
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        if path == Path::new("-") {
            widen_stdin_pipe();
            let stdin = io::stdin();
            return Ok(Self {
                name: Name("<stdin>".into()),
                is_terminal: stdin.is_terminal(),
                bytes: Box::new(stdin),
            });
        }
        let name = display(path);
        let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
        Ok(Self { name: Name(name), is_terminal: file.is_terminal(), bytes: Box::new(file) })
    }

    pub fn parser(self, dialect: Dialect) -> (Parser<'static>, Name) {
        (Parser::new(Reader::new(self.bytes, self.is_terminal), dialect, None), self.name)
    }

    pub fn problem(self, dialect: Dialect) -> anyhow::Result<Problem> {
        let (parser, name) = self.parser(dialect);
        parser.problem().map_err(|error| name.blame(error))
    }
}
