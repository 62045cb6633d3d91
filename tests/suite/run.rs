//! Running the real binary.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;

pub const TRAVEL: &str = env!("CARGO_BIN_EXE_travel");
pub const FORMATS: [&str; 3] = ["p5557", "plain", "fixpoint"];

/// The instruction-set levels that this machine has. `travel` would take any other name for its
/// best.
pub static LEVELS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let levels = [
        ("baseline", true),
        #[cfg(target_arch = "x86_64")]
        ("sse4.2", fearless_simd::Level::new().as_sse4_2().is_some()),
        #[cfg(target_arch = "x86_64")]
        ("avx2", fearless_simd::Level::new().as_avx2().is_some()),
        #[cfg(target_arch = "x86_64")]
        ("avx512", fearless_simd::Level::new().as_avx512().is_some()),
    ];
    for (level, _) in levels.iter().filter(|(_, is_there)| !is_there) {
        // Not `eprintln`, which the test harness would hide.
        let _ = writeln!(
            std::io::stderr(),
            "not tested, since this CPU lacks it: {level}"
        );
    }
    levels
        .into_iter()
        .filter(|&(_, is_there)| is_there)
        .map(|(level, _)| level)
        .collect()
});

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    /// The output of a run that must succeed silently.
    #[track_caller]
    pub fn output(self) -> String {
        assert_eq!((self.code, self.stderr.as_str()), (Some(0), ""));
        self.stdout
    }

    /// Asserts an exit code, no output, and a short, printable message with each of these parts.
    #[track_caller]
    pub fn refuses(&self, code: i32, parts: &[&str]) {
        assert_eq!(
            (self.code, self.stdout.as_str()),
            (Some(code), ""),
            "{}",
            self.stderr
        );
        assert!(
            self.stderr.len() < 1000
                && !self.stderr.contains(|c: char| c.is_control() && c != '\n'),
            "{self:?}"
        );
        self.mentions(parts);
    }

    #[track_caller]
    pub fn mentions(&self, parts: &[&str]) {
        for part in parts {
            assert!(
                self.stderr.contains(part),
                "no {part:?} in: {}",
                self.stderr
            );
        }
    }
}

pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(TRAVEL);
    command.args(arguments.split_whitespace());
    command
}

/// The time limit only turns a hang into a failure.
pub fn run(command: Command, input: impl AsRef<[u8]>) -> Ran {
    let mut command = assert_cmd::Command::from_std(command);
    let output = command
        .write_stdin(input.as_ref())
        .timeout(Duration::from_secs(300))
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        code: output.status.code(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

pub fn travel(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    run(command(arguments), input)
}

/// `rest` follows the layout, which is one argument.
pub fn with_layout(subcommand: &str, layout: &str, rest: &str, input: impl AsRef<[u8]>) -> Ran {
    let mut command = command(subcommand);
    command.arg(layout).args(rest.split_whitespace());
    run(command, input)
}

pub fn travel_in(folder: &Path, arguments: &str) -> Ran {
    let mut command = command(arguments);
    command.current_dir(folder);
    run(command, "")
}

pub fn project_file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(path).unwrap()
}

pub fn sample(format: &str) -> (String, String) {
    ["in", "out"]
        .map(|kind| read(project_file(&format!("fixtures/{format}/sample.{kind}"))))
        .into()
}

pub fn numbers(text: &str) -> Vec<u64> {
    text.split_whitespace()
        .map(|number| number.parse().unwrap())
        .collect()
}
