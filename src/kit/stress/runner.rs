//! Running a user's program once, within limits.
//!
//! Its three streams are unnamed temporary files, as on many judges. Unlike pipes, they cannot
//! block.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use super::process::{self, Processes};
use super::usage::Usage;
use crate::kit::signals::{Interrupted, Signals};

/// The pause between looks at a running program.
const PAUSE: Duration = Duration::from_millis(10);

/// A longer gap between looks means that this process was stopped, so it does not count against the
/// program.
const LONGEST_GAP: Duration = Duration::from_millis(100);

/// This much of the start of stderr is kept, and as much of its end.
const STDERR_KEPT: usize = 128 << 10;

#[derive(Clone, Copy, Debug)]
pub struct RunLimits {
    pub cpu: Duration,
    /// The time in which the program sleeps or is blocked. Waiting for a core does not count.
    pub idle: Duration,
    pub memory: Option<u64>,
    pub output_bytes: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    OutOfTime,
    Idle,
    OutOfMemory,
    Flooded,
}

#[derive(Clone, Debug)]
pub struct Run {
    pub ending: Ending,
    pub usage: Usage,
    pub stdout: Vec<u8>,
    /// Without its middle, if it is long.
    pub stderr: Vec<u8>,
}

#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error("cannot start {}: {error}", .command[0].display())]
    CannotStart {
        command: Vec<OsString>,
        error: io::Error,
    },
    #[error("cannot keep the program's input and output in temporary files: {0}")]
    Files(#[from] io::Error),
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
}

pub struct Runner {
    words: Vec<OsString>,
    command: Command,
}

impl Runner {
    /// No run will be given more CPU time than `longest`.
    pub fn new(words: &[OsString], stack: u64, longest: Duration) -> Self {
        let mut command = Command::new(&words[0]);
        process::prepare(command.args(&words[1..]), stack, longest);
        Self {
            words: words.into(),
            command,
        }
    }

    pub fn run(
        &mut self,
        input: &[u8],
        limits: RunLimits,
        signals: &Signals,
    ) -> Result<Run, RunError> {
        signals.check(|_| {})?;
        let (mut stdin, mut stdout) = (tempfile::tempfile()?, tempfile::tempfile()?);
        // Appending lets the file be emptied while the program writes to it.
        let mut stderr = Stderr {
            file: tempfile::Builder::new()
                .append(true)
                .tempfile()?
                .into_file(),
            kept: Vec::new(),
        };
        stdin.write_all(input)?;
        stdin.rewind()?;
        self.command
            .stdin(stdin)
            .stdout(stdout.try_clone()?)
            .stderr(stderr.file.try_clone()?);

        let cannot_start = |error| RunError::CannotStart {
            command: self.words.clone(),
            error,
        };
        let mut processes = Processes::spawn(&mut self.command).map_err(cannot_start)?;
        let mut peak_memory = 0;
        let ending = watch(
            &mut processes,
            limits,
            signals,
            &stdout,
            &mut stderr,
            &mut peak_memory,
        );
        let mut usage = processes.end();
        usage.memory = usage.memory.max(peak_memory);
        let ending = ending?;

        stderr.drain()?;
        let mut output = Vec::new();
        stdout.rewind()?;
        stdout.take(limits.output_bytes).read_to_end(&mut output)?;
        Ok(Run {
            ending,
            usage,
            stdout: output,
            stderr: stderr.kept,
        })
    }
}

fn watch(
    processes: &mut Processes,
    limits: RunLimits,
    signals: &Signals,
    stdout: &File,
    stderr: &mut Stderr,
    peak_memory: &mut u64,
) -> Result<Ending, RunError> {
    let (mut idle, mut last_look) = (Duration::ZERO, Instant::now());
    loop {
        signals.wait_for_child(PAUSE);
        signals.check(|is_paused| processes.pause(is_paused))?;
        let status = processes.status();
        if stdout.metadata()?.len() > limits.output_bytes {
            return Ok(Ending::Flooded);
        }
        if let Some(status) = status {
            return Ok(Ending::Exited(status));
        }
        if last_look.elapsed() < PAUSE {
            continue;
        }
        let glance = processes.glance(limits.memory);
        if !glance.is_runnable {
            idle += last_look.elapsed().min(LONGEST_GAP);
        }
        last_look = Instant::now();
        *peak_memory = glance.usage.memory.max(*peak_memory);
        if limits.memory.is_some_and(|most| glance.usage.memory > most) {
            return Ok(Ending::OutOfMemory);
        } else if glance.usage.cpu > limits.cpu {
            return Ok(Ending::OutOfTime);
        } else if idle > limits.idle {
            return Ok(Ending::Idle);
        }
        if stderr.file.metadata()?.len() > 8 * STDERR_KEPT as u64 {
            stderr.drain()?;
        }
    }
}

struct Stderr {
    file: File,
    kept: Vec<u8>,
}

impl Stderr {
    /// Empties the file, so that endless debugging output cannot fill the disk.
    fn drain(&mut self) -> io::Result<()> {
        let length = self.file.metadata()?.len();
        let kept = STDERR_KEPT as u64;
        for part in [
            0..length.min(kept),
            length.saturating_sub(kept).max(kept)..length,
        ] {
            // Appending moves the position that this process shares with the program.
            let mut bytes = vec![0; part.end.saturating_sub(part.start) as usize];
            read_at(&self.file, &mut bytes, part.start)?;
            self.kept.extend(bytes);
        }
        if self.kept.len() > 2 * STDERR_KEPT {
            self.kept.drain(STDERR_KEPT..self.kept.len() - STDERR_KEPT);
        }
        // Where a file that is open for appending cannot be emptied, it only grows.
        let _ = self.file.set_len(0);
        Ok(())
    }
}

fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<usize> {
    cfg_select! {
        windows => std::os::windows::fs::FileExt::seek_read(file, bytes, offset),
        _ => std::os::unix::fs::FileExt::read_at(file, bytes, offset),
    }
}
