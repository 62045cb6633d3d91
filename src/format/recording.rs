//! A copy of all that is read from a source.

use std::io::{self, Read};
use std::sync::{Arc, Mutex, PoisonError};

#[derive(Clone, Default)]
pub struct Recording(Arc<Mutex<Vec<u8>>>);

struct Recorded<R> {
    source: R,
    recording: Recording,
}

impl Recording {
    /// The source, with all that is read from it added to this recording.
    pub fn of<R: Read + Send>(&self, source: R) -> impl Read + Send + use<R> {
        Recorded {
            source,
            recording: self.clone(),
        }
    }

    pub fn take(&self) -> Vec<u8> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl<R: Read> Read for Recorded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.source.read(buffer)?;
        self.recording
            .0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .extend_from_slice(&buffer[..read]);
        Ok(read)
    }
}
