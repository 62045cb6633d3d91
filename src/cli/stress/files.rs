//! The user's own inputs, and the answers that stand beside them.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Context;
use encoding_rs_io::DecodeReaderBytes;

use crate::cli::Misuse;
use crate::cli::input::display;

/// Each file, and in place of each folder the `.in` files below it, in the order of their numbers.
pub fn list(paths: &[PathBuf]) -> anyhow::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let before = files.len();
        add_inputs(path, &mut files)?;
        if files.len() == before {
            return Err(Misuse(format!(
                "{} has no `.in` file, so there is nothing to try",
                display(path)
            ))
            .into());
        }
    }
    Ok(files)
}

fn add_inputs(folder: &Path, files: &mut Vec<PathBuf>) -> anyhow::Result<()> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect);
    let mut entries: Vec<fs::DirEntry> =
        entries.with_context(|| format!("cannot list {}", display(folder)))?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(|entry| (entry.file_name().len(), entry.file_name()));
    for entry in entries {
        let path = entry.path();
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            add_inputs(&path, files)?;
        } else if path.extension().is_some_and(|extension| extension == "in") {
            files.push(path);
        }
    }
    Ok(())
}

/// The path and the text of the `.out` or `.ans` file beside an input, if there is one.
pub fn answer_beside(input: &Path) -> anyhow::Result<Option<(PathBuf, Vec<u8>)>> {
    let mut candidates = ["out", "ans"]
        .map(|extension| input.with_extension(extension))
        .into_iter();
    let Some(path) =
        candidates.find(|path| input != Path::new("-") && path != input && path.is_file())
    else {
        return Ok(None);
    };
    let mut text = Vec::new();
    let read =
        fs::File::open(&path).and_then(|file| DecodeReaderBytes::new(file).read_to_end(&mut text));
    read.with_context(|| format!("cannot read {}", display(&path)))?;
    Ok(Some((path, text)))
}
