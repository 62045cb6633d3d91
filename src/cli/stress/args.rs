//! The options of `travel stress`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use crate::cli::options::{FormatArgs, LimitArgs, SeedArgs, positive_count};

pub const HELP: &str = "\
The failing input goes to stdout, and the report to stderr. Exits with 0 if every round passes, 1 if one \
fails, and 2 if the program cannot be started or the reference fails.

Examples:
  travel stress FORMAT -- ./solution > fail.in
  travel stress FORMAT --input big.in -- python3 solution.py
  travel stress 'n / w / a' --reference 'python3 brute.py' -- ./solution";

const DEFAULT_STACK: &str = "512M";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub format: FormatArgs,
    /// The program and its arguments, run without a shell
    #[arg(last = true, required = true)]
    pub command: Vec<OsString>,
    /// Take the right output from this command, which is split like shell words and run without a shell
    #[arg(long, value_name = "COMMAND", value_parser = words)]
    pub reference: Option<Words>,
    /// The CPU time that one run of the reference may take. Inputs stop growing where it needs more
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds, requires = "reference")]
    pub reference_time: Duration,
    /// How many generated inputs to try, from tiny to full size
    #[arg(long, default_value = "200", value_parser = positive_count)]
    pub rounds: u32,
    /// Start from this failing input, instead of generated ones
    #[arg(long, value_name = "FILE", conflicts_with = "rounds")]
    pub input: Option<PathBuf>,
    /// The CPU time that one run may take [default: the judge's]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// The peak memory that one run may take, in MiB or with a unit: 256, 1G, unlimited [default: the judge's]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    pub memory_limit: Option<Size>,
    /// The time to spend on shrinking a failure, at most
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = seconds)]
    pub shrink_time: Duration,
    /// The program's stack on Unix, in MiB or with a unit: 8, 256K, 1G, unlimited
    #[arg(long, value_name = "SIZE", default_value = DEFAULT_STACK, value_parser = size)]
    stack: Size,
    #[command(flatten)]
    pub seed: SeedArgs,
    #[command(flatten)]
    pub limits: LimitArgs,
}

#[derive(Clone)]
pub struct Words(pub Vec<OsString>);

/// In bytes, or `None` for no limit.
#[derive(Clone, Copy)]
pub struct Size(pub Option<u64>);

impl Args {
    /// glibc gives each thread the stack limit, but only 2 MiB if there is none. So "unlimited" is half the
    /// machine's memory, which a thread can still be given.
    pub fn stack_bytes(&self) -> u64 {
        let default = size(DEFAULT_STACK).ok().and_then(|size| size.0).unwrap_or(0);
        self.stack.0.unwrap_or_else(|| (physical_memory() / 2).max(default))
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

fn words(text: &str) -> Result<Words, &'static str> {
    let words = shlex::split(text).ok_or("a quote is not closed")?;
    if words.is_empty() {
        Err("it must name a program")
    } else {
        Ok(Words(words.into_iter().map(Into::into).collect()))
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("it must be a positive number of seconds")
}

fn size(text: &str) -> Result<Size, &'static str> {
    let (number, unit) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let unit: Option<u64> = match unit.to_ascii_lowercase().as_str() {
        "unlimited" if number.is_empty() => return Ok(Size(None)),
        "k" | "kb" | "kib" => Some(1 << 10),
        "" | "m" | "mb" | "mib" => Some(1 << 20),
        "g" | "gb" | "gib" => Some(1 << 30),
        _ => None,
    };
    let bytes = unit.and_then(|unit| unit.checked_mul(number.parse().ok()?)).filter(|&bytes| bytes > 0);
    bytes.map(|bytes| Size(Some(bytes))).ok_or("it must be a size such as 8, 256K, 1G or unlimited")
}
