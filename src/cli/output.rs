//! Standard output.
//!
//! Under a cap on memory, the process may have to end at any allocation. There the whole output is
//! held back until it is complete, so that it is whole or empty. No other code needs to know of
//! that promise.

use std::fs::File;
use std::io::{self, IoSlice, Write};

use crate::machine::allocator;

/// Writes that start and end on multiples of this let the kernel use large pages of its file cache,
/// which makes them a third faster.
const BLOCK: usize = 64 << 10;

/// A buffered writer that passes on whole blocks only, until it is flushed.
pub struct Output {
    file: File,
    pending: Vec<u8>,
    /// All that has been written, if it is held back.
    held_back: Option<Vec<Vec<u8>>>,
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(blocks) = &mut self.held_back {
            return Ok(hold_back(blocks, bytes));
        }
        let total = self.pending.len() + bytes.len();
        let (now, later) =
            bytes.split_at((total - total % BLOCK).saturating_sub(self.pending.len()));
        if !now.is_empty() {
            let mut parts = &mut [IoSlice::new(&self.pending), IoSlice::new(now)][..];
            while !parts.is_empty() {
                match self.file.write_vectored(parts) {
                    Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
                    Ok(written) => IoSlice::advance_slices(&mut parts, written),
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    Err(error) => return Err(error),
                }
            }
            self.pending.clear();
        }
        self.pending.extend_from_slice(later);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        for block in self.held_back.iter_mut().flat_map(std::mem::take) {
            self.file.write_all(&block)?;
        }
        self.file.write_all(&self.pending)?;
        self.pending.clear();
        Ok(())
    }
}

/// Returns how many of the bytes it took. One growing list would need its memory twice while it
/// moves.
fn hold_back(blocks: &mut Vec<Vec<u8>>, bytes: &[u8]) -> usize {
    let block = match blocks.last_mut() {
        Some(block) if block.len() < BLOCK => block,
        _ => blocks.push_mut(Vec::with_capacity(BLOCK)),
    };
    let taken = bytes.len().min(BLOCK - block.len());
    block.extend_from_slice(&bytes[..taken]);
    taken
}

/// A reader that closes the pipe has all that it wants, so that is no error.
pub fn write_stdout(write: impl FnOnce(&mut Output) -> io::Result<()>) -> anyhow::Result<()> {
    let held_back = allocator::is_capped().then(Vec::new);
    let output = stdout_as_file().map(|file| Output {
        file,
        pending: Vec::with_capacity(BLOCK),
        held_back,
    });
    match output.and_then(|mut output| write(&mut output).and_then(|()| output.flush())) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            anyhow::bail!("cannot write the output: {error}")
        }
        _ => Ok(()),
    }
}

/// `io::Stdout` would search all output for line ends, and hide a failure to write to a read-only
/// file.
fn stdout_as_file() -> io::Result<File> {
    let stdout = io::stdout();
    let handle = cfg_select! {
        windows => std::os::windows::io::AsHandle::as_handle(&stdout),
        _ => std::os::fd::AsFd::as_fd(&stdout),
    };
    handle.try_clone_to_owned().map(File::from)
}
