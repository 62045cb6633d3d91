//! `travel problems`.

use std::io::{self, Write};

use super::problem::{entry_named, names};
use super::write_stdout;
use crate::catalogue::{ENTRIES, Entry};

pub const HELP: &str = "\
Examples:
  travel problems
  travel problems cses1687 > mine.toml";

#[derive(clap::Args)]
pub struct Args {
    /// Print this problem's file, to read or to edit
    #[arg(value_parser = names(), hide_possible_values = true)]
    name: Option<String>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    match args.name.as_deref().map(entry_named).transpose()? {
        Some(entry) => write_stdout(|out| write_file(out, entry)),
        None => write_stdout(write_list),
    }
}

fn write_list(out: &mut impl Write) -> io::Result<()> {
    for entry in ENTRIES {
        let problem = entry.problem();
        let aliases: String = entry
            .aliases
            .iter()
            .map(|alias| format!(" (also {alias})"))
            .collect();
        let title = problem.title.unwrap_or_default() + &aliases;
        writeln!(
            out,
            "{:22}{title:52}{}",
            entry.name, problem.layout.notation
        )?;
    }
    Ok(())
}

fn write_file(out: &mut impl Write, entry: &Entry) -> io::Result<()> {
    if let Some(model) = entry.model {
        writeln!(out, "# The answer is {}.", model.asks)?;
        writeln!(
            out,
            "# travel works that out for as long as the title and the layout stay. Otherwise, pass --reference."
        )?;
    }
    out.write_all(entry.file.as_bytes())
}
