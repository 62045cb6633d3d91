//! The names of a suite's files.

use std::fs;
use std::path::{Path, PathBuf};

/// Where a Kattis package keeps its samples, and its other tests.
const KATTIS_FOLDERS: [&str; 2] = ["sample", "secret"];

#[derive(Clone, Copy)]
pub struct Naming {
    pub is_kattis: bool,
    pub samples: usize,
    /// All tests, samples included.
    pub tests: usize,
}

impl Naming {
    /// The input and the answer of the test with this index, within the folder.
    pub fn files_of(self, index: usize) -> [PathBuf; 2] {
        let number = index + 1;
        let [samples, secrets] = KATTIS_FOLDERS;
        // Kattis runs tests in the order of their names.
        let digits = self.tests.to_string().len();
        let (stem, answer) = match (self.is_kattis, index < self.samples) {
            (false, _) => (number.to_string(), "out"),
            (true, true) => (format!("{samples}/{number}"), "ans"),
            (true, false) => (format!("{secrets}/{number:0digits$}"), "ans"),
        };
        ["in", answer].map(|extension| format!("{stem}.{extension}").into())
    }

    pub fn files(self) -> Vec<PathBuf> {
        (0..self.tests)
            .flat_map(|index| self.files_of(index))
            .collect()
    }
}

/// The files in a folder that are named like a suite's, in either arrangement.
pub fn numbered_files(folder: &Path) -> Vec<PathBuf> {
    let mut names = Vec::new();
    for inner in [""].into_iter().chain(KATTIS_FOLDERS) {
        let entries = fs::read_dir(folder.join(inner))
            .into_iter()
            .flatten()
            .flatten();
        names.extend(entries.map(|entry| Path::new(inner).join(entry.file_name())));
    }
    names.retain(|name| is_numbered(name));
    names.sort_by_key(|name| (name.as_os_str().len(), name.clone()));
    names
}

fn is_numbered(name: &Path) -> bool {
    let is_test = name
        .extension()
        .is_some_and(|kind| kind == "in" || kind == "out" || kind == "ans");
    is_test
        && name
            .file_stem()
            .is_some_and(|stem| stem.as_encoded_bytes().iter().all(u8::is_ascii_digit))
}
