//! The record of the files that a suite has written, by which a later run tells them from the
//! user's own.
//!
//! Each line has a file's checksum, its length and its name. Later releases must be able to read
//! it.

use std::fs;
use std::path::Path;

pub const RECORD_NAME: &str = ".travel-suite";

#[derive(Default)]
pub struct Record {
    pub text: String,
}

impl Record {
    /// A record that cannot be read vouches for no file.
    pub fn of_folder(folder: &Path) -> Self {
        Self {
            text: fs::read_to_string(folder.join(RECORD_NAME)).unwrap_or_default(),
        }
    }

    pub fn add(&mut self, name: &Path, bytes: &[u8]) {
        self.text += &line_for(name, bytes);
        self.text.push('\n');
    }

    /// Whether a suite wrote this file, and it has not changed since.
    pub fn vouches_for(&self, folder: &Path, name: &Path) -> bool {
        let path = folder.join(name);
        let Ok(file) = path.symlink_metadata() else {
            return false;
        };
        let ending = ending_for(name, file.len());
        let Some(line) = self.text.lines().find(|line| line.ends_with(&ending)) else {
            return false;
        };
        file.is_file() && fs::read(path).is_ok_and(|bytes| line == line_for(name, &bytes))
    }
}

fn line_for(name: &Path, bytes: &[u8]) -> String {
    format!(
        "{:016x}{}",
        checksum(bytes),
        ending_for(name, bytes.len() as u64)
    )
}

fn ending_for(name: &Path, length: u64) -> String {
    format!(" {length} {}", name.to_string_lossy().replace('\\', "/"))
}

/// FNV-1a. The standard library's hashes may change between its releases.
fn checksum(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}
