//! Handing over a failing input, and the command that fails on it again.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::Context;

use crate::cli::input::display;
use crate::cli::terminal::shell_word;
use crate::cli::{tell, write_stdout};

/// A longer input is not shown on a terminal, and is not written into a command.
const SHORT_BYTES: usize = 600;
const SHORT_LINES: usize = 30;

/// The options that say where inputs come from.
const SOURCE_OPTIONS: [&str; 3] = ["--input", "--rounds", "--seed"];

pub struct Replay {
    /// The file that holds the input, if there is one.
    file: Option<PathBuf>,
}

fn is_short(input: &[u8]) -> bool {
    input.len() <= SHORT_BYTES && memchr::memchr_iter(b'\n', input).count() <= SHORT_LINES
}

impl Replay {
    /// Writes the input to stdout. On a terminal it gets a label, and a long one goes to a new
    /// file.
    pub fn deliver(input: &[u8]) -> anyhow::Result<Self> {
        if io::stdout().is_terminal() {
            if !is_short(input) {
                let file = save(input).context("cannot save the failing input")?;
                tell(&format!(
                    "input: saved to {} ({} bytes)",
                    display(&file),
                    input.len()
                ));
                return Ok(Self { file: Some(file) });
            }
            tell("input:");
        }
        write_stdout(|out| out.write_all(input))?;
        Ok(Self {
            file: stdout_file(input),
        })
    }

    /// Without an `input` that can be judged alone, the command is the one that was given. `paths`
    /// are those of its `--input`.
    pub fn tell(&self, input: Option<&Vec<u8>>, paths: &[PathBuf], seed: Option<u64>) {
        let mut words: Vec<OsString> = std::env::args_os().collect();
        let program = words.split_off(
            words
                .iter()
                .position(|word| word == "--")
                .unwrap_or(words.len()),
        );
        let mut feed = String::new();
        match (input, &self.file, seed) {
            (Some(_), Some(file), _) => {
                words = with_option(
                    &words,
                    &SOURCE_OPTIONS,
                    paths,
                    ["--input".as_ref(), file.as_os_str()],
                )
            }
            // An input holds nothing that `printf` would take for a directive.
            (Some(input), None, _) if is_short(input) => {
                feed = format!(
                    "printf '%b' '{}' | ",
                    String::from_utf8_lossy(input).replace('\n', "\\n")
                );
                words = with_option(
                    &words,
                    &SOURCE_OPTIONS,
                    paths,
                    ["--input", "-"].map(OsStr::new),
                );
            }
            (_, _, Some(seed)) => {
                words = with_option(
                    &words,
                    &["--seed"],
                    paths,
                    ["--seed", &seed.to_string()].map(OsStr::new),
                )
            }
            (_, _, None) => {}
        }
        let words: Vec<String> = words
            .iter()
            .chain(&program)
            .map(|word| shell_word(word))
            .collect();
        tell(&format!("replay: {feed}{}", words.join(" ")));
    }
}

/// Never replaces a file, and leaves none behind that is cut short.
fn save(input: &[u8]) -> io::Result<PathBuf> {
    for number in 1.. {
        let path = PathBuf::from(format!("fail-{number}.in"));
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            file => {
                return file?
                    .write_all(input)
                    .inspect_err(|_| _ = fs::remove_file(&path))
                    .map(|()| path);
            }
        }
    }
    unreachable!("some name is free")
}

/// The file that stdout leads to, if it holds just the input and the report will not go there too.
fn stdout_file(input: &[u8]) -> Option<PathBuf> {
    let [path, report] = [1, 2].map(|stream| fs::read_link(format!("/proc/self/fd/{stream}")).ok());
    let holds_input = |path: &PathBuf| {
        fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() == input.len() as u64)
    };
    let path = path.filter(|path| holds_input(path) && Some(path) != report.as_ref())?;
    let relative = std::env::current_dir()
        .ok()
        .and_then(|folder| path.strip_prefix(folder).ok().map(PathBuf::from));
    Some(
        relative
            .filter(|relative| !relative.to_string_lossy().starts_with('-'))
            .unwrap_or(path),
    )
}

/// The words without the `dropped` options and their values, which may be several `paths`, and with
/// another.
fn with_option(
    words: &[OsString],
    dropped: &[&str],
    paths: &[PathBuf],
    added: [&OsStr; 2],
) -> Vec<OsString> {
    let mut kept = Vec::new();
    let mut words = words.iter().peekable();
    while let Some(word) = words.next() {
        let text = word.to_string_lossy();
        match text.split_once('=') {
            _ if dropped.contains(&&*text) => {
                words.next();
                while text == "--input"
                    && words
                        .next_if(|next| paths.iter().any(|path| path == *next))
                        .is_some()
                {}
            }
            Some((name, _)) if dropped.contains(&name) => {}
            _ => kept.push(word.clone()),
        }
    }
    kept.extend(added.map(OsString::from));
    kept
}
