//! Timing one process.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use anyhow::{Context, ensure};

pub const TRAVEL: &str = env!("CARGO_BIN_EXE_travel");

#[derive(Clone, Copy)]
pub struct Cost {
    pub ms: f64,
    pub peak_mib: f64,
}

pub fn travel(arguments: &str) -> Vec<String> {
    [TRAVEL]
        .into_iter()
        .chain(arguments.split_whitespace())
        .map(String::from)
        .collect()
}

/// Writes the output of `travel gen`.
pub fn generate(problem: &str, arguments: &str, file: &Path) -> anyhow::Result<()> {
    let status = Command::new(TRAVEL)
        .args(["gen", problem])
        .args(arguments.split_whitespace())
        .stdout(File::create(file)?)
        .status()?;
    ensure!(status.success(), "gen {arguments} failed");
    Ok(())
}

/// Runs a command from `input`, directly or through a pipe, into a new file.
pub fn measure(
    command: &[String],
    input: &Path,
    output: &Path,
    pipe: bool,
) -> anyhow::Result<Cost> {
    let _ = fs::remove_file(output);
    let (input, output) = (File::open(input)?, File::create(output)?);
    let mut process = Command::new(&command[0]);
    // Cargo's long library path would slow the start of every dynamically linked program.
    process
        .args(&command[1..])
        .env_remove("LD_LIBRARY_PATH")
        .stdout(output)
        .stderr(Stdio::null());

    let start = Instant::now();
    let mut feeder = None;
    if pipe {
        let cat = feeder.insert(
            Command::new("cat")
                .stdin(input)
                .stdout(Stdio::piped())
                .spawn()?,
        );
        process.stdin(cat.stdout.take().context("no pipe")?);
    } else {
        process.stdin(input);
    }
    let peak_mib = wait(
        process
            .spawn()
            .with_context(|| format!("cannot start {}", command[0]))?,
    );
    let ms = start.elapsed().as_secs_f64() * 1e3;
    drop(process);
    feeder.map(|mut cat| cat.wait()).transpose()?;
    Ok(Cost {
        ms,
        peak_mib: peak_mib.with_context(|| command.join(" "))?,
    })
}

/// Returns the peak memory in MiB, which is never below this program's own.
#[cfg(unix)]
fn wait(child: Child) -> anyhow::Result<f64> {
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`, and both pointers are to live values.
    let (waited, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (
            libc::wait4(child.id().cast_signed(), &mut status, 0, &mut usage),
            usage,
        )
    };
    ensure!(
        waited > 0 && status == 0,
        "it failed, with wait status {status}"
    );
    Ok(usage.ru_maxrss as f64
        / if cfg!(target_os = "macos") {
            1024.0 * 1024.0
        } else {
            1024.0
        })
}

#[cfg(not(unix))]
fn wait(mut child: Child) -> anyhow::Result<f64> {
    ensure!(child.wait()?.success(), "it failed");
    Ok(f64::NAN)
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
