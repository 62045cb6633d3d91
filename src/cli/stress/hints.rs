//! The usual mistakes in calling or writing a solution.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::cli::Misuse;
use crate::cli::input::display;
use crate::format::{Item, Name, Problem, Provenance};
use crate::kit::stress::runner::{Ending, Run};

pub const SILENCE_HINT: &str = "hint: the program printed nothing on stdout; it must read stdin and write stdout, not files \
                                (`freopen`), and flush before it ends";

/// What a runtime says when its own stack, which `--stack` does not reach, overflows.
const OVERFLOWS: [(&str, &str); 3] = [
    (
        "StackOverflowError",
        "--stack does not reach Java's stack; run `java -Xss512m ...`",
    ),
    (
        "Maximum call stack size exceeded",
        "--stack does not reach Node's limit; run `node --stack-size=400000 ...`",
    ),
    (
        "RecursionError",
        "--stack does not reach Python's limit; call `sys.setrecursionlimit(10**6)`",
    ),
];

/// How to run a source file, by its extension.
fn way_to_run(file: &Path) -> Option<String> {
    let name = display(file);
    Some(match file.extension()?.to_str()? {
        "py" => format!("put its interpreter first: `python3 {name}`"),
        "js" | "mjs" => format!("put its interpreter first: `node {name}`"),
        "rb" => format!("put its interpreter first: `ruby {name}`"),
        "java" | "class" => "compile it with `javac`, and run its class with `java`".into(),
        "jar" => format!("run it as `java -jar {name}`"),
        "c" | "cc" | "cpp" | "cxx" | "rs" | "go" | "kt" | "cs" | "pas" | "hs" => {
            "compile it first, and give the program that results".into()
        }
        _ => return None,
    })
}

fn first_line(file: &Path) -> Option<Vec<u8>> {
    let mut start = Vec::new();
    File::open(Some(file).filter(|file| file.is_file())?)
        .ok()?
        .take(256)
        .read_to_end(&mut start)
        .ok()?;
    start.split(|&byte| byte == b'\n').next().map(Vec::from)
}

/// The system would hand such a file to the shell if it is executable, and the shell's errors are
/// no verdict.
pub fn refuse_source_file(command: &[OsString]) -> Result<(), Misuse> {
    let file = Path::new(&command[0]);
    let is_source = |line: Vec<u8>| !line.starts_with(b"#!") && !line.starts_with(b"\x7fELF");
    match way_to_run(file).filter(|_| first_line(file).is_some_and(is_source)) {
        Some(way) => Err(Misuse(format!(
            "cannot start {}: it is a source file\nhint: {way}",
            display(file)
        ))),
        None => Ok(()),
    }
}

pub fn cannot_start(command: &[OsString], error: &io::Error) -> Misuse {
    let (file, name) = (Path::new(&command[0]), display(Path::new(&command[0])));
    let hint = match first_line(file) {
        None if command[0].to_string_lossy().contains(' ') => {
            Some(format!("the command is run without a shell, so give its words unquoted: -- {name}"))
        }
        None => None,
        Some(_) if file.components().count() == 1 => Some(format!(
            "put `./` before a program in this folder, or its interpreter before a script: ./{name}"
        )),
        Some(_) if error.kind() == io::ErrorKind::PermissionDenied => {
            Some(format!("make it executable with `chmod +x {name}`, or put its interpreter first"))
        }
        Some(line) if line.starts_with(b"#!") && line.ends_with(b"\r") => Some(
            "its `#!` line ends in CR; save the script with LF line ends, or put its interpreter first"
                .into(),
        ),
        Some(line) if line.starts_with(b"#!") => {
            Some("the interpreter on its `#!` line cannot be run".into())
        }
        Some(_) => None,
    };
    let hint = hint.map_or_default(|hint| format!("\nhint: {hint}"));
    Misuse(format!("cannot start {name}: {error}{hint}"))
}

pub fn for_overflow(run: &Run) -> Option<String> {
    let (_, hint) = OVERFLOWS
        .iter()
        .find(|(words, _)| memchr::memmem::find(&run.stderr, words.as_bytes()).is_some())?;
    Some(format!("hint: {hint}"))
}

pub fn for_run(run: &Run) -> Option<String> {
    let is_silent = matches!(run.ending, Ending::Exited(status) if status.success())
        && run.stdout.trim_ascii().is_empty();
    for_overflow(run).or(is_silent.then(|| SILENCE_HINT.into()))
}

/// A first line that looks like a count of cases is none, unless it is `T`.
pub fn for_layout(problem: &Problem) -> Option<String> {
    let first_line = &problem.layout.lines[0];
    let looks_like_count = matches!(
        first_line.items[..],
        [Item::Literal(2..) | Item::Name(Name::Steps)]
    );
    let is_suspect =
        problem.provenance == Provenance::Typed && !problem.layout.has_cases && looks_like_count;
    is_suspect.then(|| {
        format!(
            "hint: if the first line, `{}`, counts test cases, write `T` in its place",
            first_line.spell()
        )
    })
}
