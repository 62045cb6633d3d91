//! A suite's files, replaced as a whole by one run at a time.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use tempfile::TempDir;

use super::naming::numbered_files;
use super::record::{RECORD_NAME, Record};
use crate::cli::input::display;
use crate::cli::tell;

const SCRATCH_PREFIX: &str = ".travel-";
/// In a scratch folder, the names of the files that are yet to move in start with this.
const NEW_PREFIX: &str = "new-";

/// A new suite that is being written beside the old one. Dropping it leaves the folder as it was.
pub struct Staging {
    folder: PathBuf,
    /// Inside the folder, so that files move by renaming.
    scratch: TempDir,
    /// The files that the suite will have.
    names: Vec<PathBuf>,
    may_replace: bool,
    /// Those that have been written.
    written: Vec<PathBuf>,
    record: Record,
    /// Last, so that the scratch folder goes while the lock is held.
    _lock: File,
}

impl Staging {
    /// Waits until no other run writes into the folder.
    pub fn begin(folder: &Path, names: Vec<PathBuf>, may_replace: bool) -> anyhow::Result<Self> {
        let cannot_write = || format!("cannot write in {}", display(folder));
        fs::create_dir_all(folder).with_context(cannot_write)?;
        let lock = lock(folder).with_context(cannot_write)?;
        clear_abandoned_scratch(folder);
        let staging = Self {
            folder: folder.into(),
            scratch: TempDir::with_prefix_in(SCRATCH_PREFIX, folder).with_context(cannot_write)?,
            names,
            may_replace,
            written: Vec::new(),
            record: Record::default(),
            _lock: lock,
        };
        staging.files_in_the_way()?;
        Ok(staging)
    }

    pub fn add(&mut self, name: &Path, bytes: &[u8]) -> anyhow::Result<()> {
        self.record.add(name, bytes);
        self.write(name, bytes)
    }

    fn write(&mut self, name: &Path, bytes: &[u8]) -> anyhow::Result<()> {
        let cannot_write = || {
            format!(
                "cannot write {}, so nothing was written",
                display(&self.folder.join(name))
            )
        };
        fs::write(self.new_path(self.written.len()), bytes).with_context(cannot_write)?;
        self.written.push(name.into());
        Ok(())
    }

    fn new_path(&self, index: usize) -> PathBuf {
        self.scratch.path().join(format!("{NEW_PREFIX}{index}"))
    }

    /// Fails if they may not be replaced.
    fn files_in_the_way(&self) -> anyhow::Result<Vec<PathBuf>> {
        let mut taken = Vec::new();
        for name in &self.names {
            let path = self.folder.join(name);
            match path.symlink_metadata() {
                Err(_) => {}
                Ok(file) if file.is_dir() => {
                    bail!("{} is a folder, so nothing was written", display(&path))
                }
                Ok(_) if self.may_replace => taken.push(name.clone()),
                Ok(_) => bail!(
                    "{} exists, so nothing was written; pass --force to replace the set",
                    display(&path)
                ),
            }
        }
        Ok(taken)
    }

    /// Moves the new suite in.
    pub fn commit(mut self) -> anyhow::Result<()> {
        let mut leaving = self.files_in_the_way()?;
        let earlier = Record::of_folder(&self.folder);
        let mut others = numbered_files(&self.folder);
        others.retain(|name| !self.names.contains(name));
        let mut record = String::new();
        if self.may_replace {
            leaving.extend(others.extract_if(.., |name| earlier.vouches_for(&self.folder, name)));
        } else {
            // A suite in the other arrangement stays, and so does its record.
            record.extend(earlier.text.lines().map(|line| format!("{line}\n")));
        }
        record.insert_str(0, &self.record.text);
        self.write(Path::new(RECORD_NAME), record.as_bytes())?;
        let note = (self.may_replace && !others.is_empty()).then(|| note_on(&self.folder, &others));
        self.swap(&leaving)?;
        note.iter().for_each(|note| tell(note));
        Ok(())
    }

    /// All old files leave before any new one comes, so that no input ever stands beside another's
    /// answer.
    fn swap(self, leaving: &[PathBuf]) -> anyhow::Result<()> {
        let old_folder = self.scratch.path().join("old");
        let mut moves: Vec<_> = leaving
            .iter()
            .map(|name| (self.folder.join(name), old_folder.join(name)))
            .collect();
        moves.extend(
            self.written
                .iter()
                .enumerate()
                .map(|(index, name)| (self.new_path(index), self.folder.join(name))),
        );
        for (done, (from, to)) in moves.iter().enumerate() {
            let Err(error) = move_file(from, to) else {
                continue;
            };
            let path = display(if done < leaving.len() { from } else { to });
            if moves[..done]
                .iter()
                .rev()
                .try_for_each(|(from, to)| fs::rename(to, from))
                .is_err()
            {
                let kept = display(&self.scratch.keep());
                bail!("cannot write {path}: {error}; some old files are now in {kept}");
            }
            bail!("cannot write {path}, so nothing was written: {error}");
        }
        Ok(())
    }
}

fn note_on(folder: &Path, others: &[PathBuf]) -> String {
    let names: Vec<String> = others.iter().map(|name| display(name)).collect();
    format!(
        "note: these tests stay in {}, since they are your own or have changed: {}",
        display(folder),
        names.join(" ")
    )
}

fn move_file(from: &Path, to: &Path) -> io::Result<()> {
    if let Some(folder) = to.parent() {
        fs::create_dir_all(folder)?;
    }
    fs::rename(from, to)
}

fn lock(folder: &Path) -> io::Result<File> {
    let file = cfg_select! {
        unix => File::open(folder)?,
        _ => File::create(folder.join(".travel.lock"))?,
    };
    match file.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => {
            tell(&format!(
                "note: waiting for another run that writes in {}",
                display(folder)
            ));
            file.lock()?;
        }
        Err(TryLockError::Error(error)) => return Err(error),
    }
    Ok(file)
}

/// Under the lock, a scratch folder can only be that of a run that was killed.
fn clear_abandoned_scratch(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
        if !is_folder || !starts_with(&entry, SCRATCH_PREFIX) {
            continue;
        }
        let Ok(mut files) = fs::read_dir(entry.path()) else {
            continue;
        };
        if files.all(|file| file.is_ok_and(|file| starts_with(&file, NEW_PREFIX))) {
            let _ = fs::remove_dir_all(entry.path());
        } else {
            tell(&format!(
                "note: {} stays, since it may hold the only copy of old tests",
                display(&entry.path())
            ));
        }
    }
}

fn starts_with(entry: &fs::DirEntry, prefix: &str) -> bool {
    entry
        .file_name()
        .as_encoded_bytes()
        .starts_with(prefix.as_bytes())
}
