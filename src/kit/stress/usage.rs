//! What a running process group has used so far, from Linux's `/proc`.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::Pid;

use super::process::Sample;

/// Places in a `stat` file, counted from the first field after the program's name.
const STATE: usize = 0;
const GROUP: usize = 2;
/// The user and system time of the process, and then of the children that it has waited for.
const TIMES: std::ops::Range<usize> = 11..15;
const RESIDENT_PAGES: usize = 21;

/// `strangers` are the processes that are known to be in other groups.
pub fn sample(leader: Pid, strangers: &mut HashSet<PathBuf>) -> Sample {
    let (mut sample, group) = (Sample::default(), leader.as_raw_pid().to_string());
    let is_process =
        |folder: &PathBuf| folder.file_name().is_some_and(|name| name.as_encoded_bytes()[0].is_ascii_digit());
    for process in entries(Path::new("/proc")).filter(is_process) {
        if strangers.contains(&process) {
            continue;
        }
        let fields = stat_fields(&process);
        if fields.get(GROUP) != Some(&group) {
            strangers.insert(process);
            continue;
        }
        let number = |place: usize| fields.get(place).and_then(|field| field.parse().ok()).unwrap_or(0u64);
        let ticks: u64 = TIMES.map(number).sum();
        sample.usage.cpu += Duration::from_millis(ticks * 1000 / clock_ticks_per_second());
        sample.usage.memory = sample.usage.memory.max(number(RESIDENT_PAGES) * page_size() as u64);
        let is_runnable = |thread: PathBuf| stat_fields(&thread).get(STATE).is_some_and(|state| state == "R");
        sample.is_runnable = sample.is_runnable || entries(&process.join("task")).any(is_runnable);
    }
    sample
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Empty if the process has gone. Its name may hold any byte, so the fields start after the last `)`.
fn stat_fields(folder: &Path) -> Vec<String> {
    let stat = fs::read(folder.join("stat")).unwrap_or_default();
    let fields = stat.rsplit(|&byte| byte == b')').next().unwrap_or_default();
    String::from_utf8_lossy(fields).split_whitespace().map(String::from).collect()
}
