//! The options of `travel stress`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use crate::cli::Misuse;
use crate::cli::options::{JudgingArgs, SeedArgs, Words, words};
use crate::cli::problem::{PROBLEM_HELP, SubtaskArg, names};
use crate::format::MemoryLimit;
use crate::format::values::{memory, positive_count, seconds};

pub const HELP: &str = "\
The failing input goes to stdout, and the report to stderr. Exits with 0 if every round passes, 1 if one \
fails, and 2 if there is no verdict: the program cannot be started, or the reference or the checker fails.

Examples:
  travel stress abc167d -- ./solution > fail.in
  travel stress cses1688 --input tests -- python3 solution.py
  travel stress 'n / w / a' --reference 'python3 brute.py' -- ./solution";

pub const DEFAULT_STACK: u64 = 512 << 20;

#[derive(clap::Args)]
#[command(override_usage = "travel stress [OPTIONS] <PROBLEM> -- <COMMAND>...")]
pub struct Args {
    #[arg(help = PROBLEM_HELP, value_parser = names(), hide_possible_values = true, required_unless_present = "input")]
    problem: Option<String>,
    /// The program and its arguments, run without a shell
    #[arg(last = true, required = true)]
    pub command: Vec<OsString>,
    /// Take the right output from this command, which is split like shell words and run without a
    /// shell
    #[arg(long, value_name = "COMMAND", value_parser = words)]
    pub reference: Option<Words>,
    /// The CPU time that one run of the reference may take. Answers are not compared where it needs
    /// more
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds, requires = "reference")]
    pub reference_time: Duration,
    /// Judge each output with this command, which gets the paths of the input, the output and the
    /// right answer
    #[arg(long, value_name = "COMMAND", value_parser = words)]
    pub checker: Option<Words>,
    /// How many generated inputs to try, from tiny to full size
    #[arg(long, default_value = "200", value_parser = positive_count)]
    pub rounds: u32,
    /// Try these files, or the `.in` files in these folders, instead of generated inputs
    #[arg(long, value_name = "PATH", num_args = 1.., conflicts_with = "rounds")]
    pub input: Vec<PathBuf>,
    /// The time to spend on shrinking a failure, at most
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = seconds)]
    pub shrink_time: Duration,
    /// The program's stack on Unix, in MiB or with a unit: 8, 256K, 1G, unlimited [default: 512]
    #[arg(long, value_name = "SIZE", value_parser = memory)]
    stack: Option<MemoryLimit>,
    #[command(flatten)]
    pub seed: SeedArgs,
    #[command(flatten)]
    pub subtask: SubtaskArg,
    #[command(flatten)]
    pub keys: JudgingArgs,
}

impl Args {
    /// In `--input FILE PROBLEM`, the option has taken the problem for another file.
    pub fn take_problem(&mut self) -> Result<String, Misuse> {
        let last_input = || {
            (self.input.len() > 1)
                .then(|| self.input.pop()?.into_os_string().into_string().ok())
                .flatten()
        };
        self.problem.take().or_else(last_input).ok_or_else(|| {
            Misuse("a problem must come before `--`; see `travel stress --help`".into())
        })
    }

    /// glibc gives each thread the stack limit, but only 2 MiB if there is none. So "unlimited" is
    /// half the machine's memory, which a thread can still be given.
    pub fn stack_bytes(&self) -> u64 {
        match self.stack {
            None => DEFAULT_STACK,
            Some(MemoryLimit::Bytes(bytes)) => bytes,
            Some(MemoryLimit::Unlimited) => (physical_memory() / 2).max(DEFAULT_STACK),
        }
    }
}

fn physical_memory() -> u64 {
    cfg_select! {
        target_os = "linux" => {
            let system = rustix::system::sysinfo();
            system.totalram as u64 * u64::from(system.mem_unit)
        }
        _ => 8 << 30,
    }
}
