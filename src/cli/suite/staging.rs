//! A test set's files, replaced as a whole.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use tempfile::TempDir;

use crate::cli::input::display;
use crate::format::{Format, NAMED};
use crate::kit::generate::suite::{SCORED_TESTS, sample};

/// Which files a set has.
#[derive(Clone, Copy)]
pub struct Naming {
    pub kattis: bool,
    pub has_sample: bool,
}

impl Naming {
    /// Each test's input and answer, within the folder.
    pub fn tests(self) -> Vec<[PathBuf; 2]> {
        let names = |number: usize| match (self.kattis, self.has_sample && number == 1) {
            (false, _) => ["in", "out"].map(|kind| format!("{number}.{kind}").into()),
            (true, true) => ["in", "ans"].map(|kind| format!("sample/{number}.{kind}").into()),
            // Kattis runs tests in the order of their names.
            (true, false) => ["in", "ans"].map(|kind| format!("secret/{number:02}.{kind}").into()),
        };
        (1..=SCORED_TESTS + usize::from(self.has_sample)).map(names).collect()
    }

    /// The earlier set in the folder, if there is one. It had a sample if its first input is one. Otherwise a
    /// 21st test is the user's own.
    fn find(folder: &Path, kattis: bool) -> Option<Self> {
        let [with_sample, without] = [true, false].map(|has_sample| Self { kattis, has_sample });
        let is_whole = |naming: Self| naming.tests().iter().flatten().all(|name| exists(&folder.join(name)));
        let has_sample = is_sample(&folder.join(&with_sample.tests()[0][0]));
        [with_sample, without].into_iter().find(|&naming| naming.has_sample == has_sample && is_whole(naming))
    }
}

fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn is_sample(file: &Path) -> bool {
    const LONGER_THAN_ANY_SAMPLE: u64 = 4096;
    let mut text = Vec::new();
    let is_read = file.is_file()
        && File::open(file).and_then(|file| file.take(LONGER_THAN_ANY_SAMPLE).read_to_end(&mut text)).is_ok();
    let mut formats = NAMED.iter().flat_map(|format| [0, 1].map(|origin| Format { origin, ..format() }));
    is_read && formats.any(|format| sample(&format).is_some_and(|sample| sample.text() == text))
}

/// A new set that is being written beside the old one. Dropping it leaves the folder as it was.
pub struct Staging {
    folder: PathBuf,
    /// Inside the folder, so that files move by renaming.
    scratch: TempDir,
    /// The files that are to go.
    old: Vec<PathBuf>,
    new: Vec<PathBuf>,
}

impl Staging {
    pub fn begin(folder: &Path, naming: Naming, force: bool) -> anyhow::Result<Self> {
        // A set in the other arrangement is in no file's way, so only `--force` looks for it.
        let arrangements = [naming.kattis].into_iter().chain(force.then_some(!naming.kattis));
        let earlier = arrangements.filter_map(|kattis| Naming::find(folder, kattis));
        let names = [naming].into_iter().chain(earlier).flat_map(Naming::tests).flatten();
        let mut old: Vec<PathBuf> = names.map(|name| folder.join(name)).filter(|path| exists(path)).collect();
        old.sort();
        old.dedup();
        if let Some(taken) = old.iter().find(|path| path.symlink_metadata().is_ok_and(|file| file.is_dir())) {
            bail!("{} is a folder, so nothing was written", display(taken));
        }
        if let Some(taken) = old.first().filter(|_| !force) {
            bail!("{} exists, so nothing was written; pass --force to replace the set", display(taken));
        }
        let scratch = fs::create_dir_all(folder).and_then(|()| TempDir::with_prefix_in(".travel-", folder));
        let scratch = scratch.with_context(|| format!("cannot write in {}", display(folder)))?;
        Ok(Self { folder: folder.into(), scratch, old, new: Vec::new() })
    }

    pub fn add(&mut self, name: &Path, text: &[u8]) -> anyhow::Result<()> {
        let path = self.folder.join(name);
        let written = fs::write(self.scratch.path().join(format!("new-{}", self.new.len())), text);
        written.with_context(|| format!("cannot write {}, so nothing was written", display(&path)))?;
        self.new.push(path);
        Ok(())
    }

    /// All old files leave before any new one comes, so that no input ever stands beside another's answer.
    pub fn commit(self) -> anyhow::Result<()> {
        let in_scratch = |kind: &str, index: usize| self.scratch.path().join(format!("{kind}-{index}"));
        let leaving =
            self.old.iter().enumerate().map(|(index, path)| (path.clone(), in_scratch("old", index)));
        let coming =
            self.new.iter().enumerate().map(|(index, path)| (in_scratch("new", index), path.clone()));
        let moves: Vec<(PathBuf, PathBuf)> = leaving.chain(coming).collect();
        for (done, (from, to)) in moves.iter().enumerate() {
            let Err(error) =
                to.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::rename(from, to))
            else {
                continue;
            };
            let path = display(if done < self.old.len() { from } else { to });
            let undone: io::Result<()> =
                moves[..done].iter().rev().try_for_each(|(from, to)| fs::rename(to, from));
            if undone.is_err() {
                bail!(
                    "cannot write {path}: {error}; some old files are now in {}",
                    display(&self.scratch.keep())
                );
            }
            bail!("cannot write {path}, so nothing was written: {error}");
        }
        Ok(())
    }
}
