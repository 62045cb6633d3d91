//! Running a user's program once, within limits.
//!
//! Its three streams are unnamed temporary files, as on many judges. Unlike pipes, they cannot block.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use super::process_group::{self, Leash};

/// The longest pause between looks at a running program.
const LONGEST_PAUSE: Duration = Duration::from_millis(2);

/// Debugging output is dropped whenever it passes this size.
const STDERR_LIMIT: u64 = 1 << 20;

/// How much of the end of stderr is kept for the report.
const STDERR_KEPT: u64 = 600;

pub struct Runner {
    command: Command,
    pub time_limit: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

pub struct Run {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub elapsed: Duration,
}

#[derive(Debug)]
pub enum RunError {
    CannotStart(io::Error),
    Io(io::Error),
}

impl From<io::Error> for RunError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl Runner {
    pub fn new(program: &OsString, arguments: &[OsString], time_limit: Duration, stack: u64) -> Self {
        let mut command = Command::new(program);
        process_group::prepare(command.args(arguments), stack);
        Self { command, time_limit }
    }

    /// Ends the program if it writes more than `output_limit` bytes.
    pub fn run(&mut self, input: &[u8], output_limit: u64) -> Result<Run, RunError> {
        let (mut stdin, stdout, stderr) =
            (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
        stdin.write_all(input)?;
        stdin.rewind()?;
        self.command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);

        let start = Instant::now();
        let (mut child, ending) = {
            let (mut child, _leash) = Leash::spawn(&mut self.command).map_err(RunError::CannotStart)?;
            let ending = self.watch(&mut child, start, (&stdout, output_limit), &stderr);
            (child, ending)
        };
        let elapsed = start.elapsed();
        // The program may have left its group, or ended already.
        let _ = child.kill();
        child.wait()?;

        let stderr_start = stderr.metadata()?.len().saturating_sub(STDERR_KEPT);
        let (stdout, stderr) = (read(&stdout, 0, output_limit)?, read(&stderr, stderr_start, STDERR_KEPT)?);
        Ok(Run { ending: ending?, stdout, stderr, elapsed })
    }

    fn watch(
        &self,
        child: &mut Child,
        start: Instant,
        (stdout, limit): (&File, u64),
        mut stderr: &File,
    ) -> io::Result<Ending> {
        loop {
            let (status, elapsed) = (child.try_wait()?, start.elapsed());
            if stdout.metadata()?.len() > limit {
                return Ok(Ending::Flooded);
            }
            match status {
                Some(status) => return Ok(Ending::Exited(status)),
                None if elapsed > self.time_limit => return Ok(Ending::TimedOut),
                None => std::thread::sleep(LONGEST_PAUSE.min(elapsed / 16)),
            }
            if stderr.metadata()?.len() > STDERR_LIMIT {
                stderr.rewind()?;
                stderr.set_len(0)?;
            }
        }
    }
}

fn read(mut file: &File, start: u64, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
