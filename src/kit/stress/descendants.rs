//! Every process that a program has started, from Linux's `/proc`.
//!
//! This process is a subreaper and runs one program at a time. So whatever that program starts
//! stays a descendant of this process, even if it leaves its group or session, or its parent ends.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{Pid, getpgrp, getpid};

use super::usage::Glance;

/// Places in a `stat` file, counted from the first field after the program's name.
const STATE: usize = 0;
const PARENT: usize = 1;
const GROUP: usize = 2;
/// The user and system time of the process, and then of the children that it has waited for.
const TIMES: std::ops::Range<usize> = 11..15;
const RESIDENT_PAGES: usize = 21;

/// The groups of this process and of the children that it was born with, such as a shell's
/// `<(...)`. No process in them is a program's.
static OWN_GROUPS: LazyLock<HashSet<u64>> = LazyLock::new(|| {
    let inherited = Descendants::default().scan(&HashSet::new());
    inherited
        .iter()
        .map(|process| process.field(GROUP))
        .chain([getpgrp().as_raw_pid() as u64])
        .collect()
});

/// Must be called before the first program starts.
pub fn adopt_orphans() {
    LazyLock::force(&OWN_GROUPS);
    let _ = rustix::process::set_child_subreaper(Some(getpid()));
}

pub struct Process {
    pub id: Pid,
    fields: Vec<String>,
}

impl Process {
    fn field(&self, place: usize) -> u64 {
        self.fields
            .get(place)
            .and_then(|field| field.parse().ok())
            .unwrap_or(0)
    }

    fn folder(&self) -> PathBuf {
        format!("/proc/{}", self.id.as_raw_pid()).into()
    }

    fn resident_bytes(&self) -> u64 {
        self.field(RESIDENT_PAGES) * page_size() as u64
    }

    /// Its resident memory, with each page that it shares counted in part.
    fn proportional_bytes(&self) -> u64 {
        let summary = fs::read_to_string(self.folder().join("smaps_rollup")).unwrap_or_default();
        let size = summary.lines().find_map(|line| {
            line.strip_prefix("Pss:")?
                .trim()
                .strip_suffix(" kB")?
                .parse::<u64>()
                .ok()
        });
        size.unwrap_or(0) << 10
    }

    fn is_runnable(&self) -> bool {
        entries(&self.folder().join("task")).any(|thread| {
            stat_fields(&thread)
                .get(STATE)
                .is_some_and(|state| state == "R")
        })
    }
}

#[derive(Default)]
pub struct Descendants {
    /// The processes that are known to be none.
    strangers: HashSet<u64>,
}

impl Descendants {
    /// Each comes after its parent.
    pub fn list(&mut self) -> Vec<Process> {
        self.scan(&OWN_GROUPS)
    }

    pub fn glance(&mut self, memory_limit: Option<u64>) -> Glance {
        let processes = self.list();
        let ticks: u64 = processes
            .iter()
            .flat_map(|process| TIMES.map(|place| process.field(place)))
            .sum();
        let mut glance = Glance {
            is_runnable: processes.iter().any(Process::is_runnable),
            ..Glance::default()
        };
        glance.usage.cpu = Duration::from_millis(ticks * 1000 / clock_ticks_per_second());
        glance.usage.memory = processes
            .iter()
            .map(Process::resident_bytes)
            .max()
            .unwrap_or(0);
        // A plain sum would count shared pages again. The exact one is slow, so it waits until it
        // matters.
        let sum: u64 = processes.iter().map(Process::resident_bytes).sum();
        if memory_limit.is_some_and(|most| glance.usage.memory <= most && sum > most) {
            glance.usage.memory = glance
                .usage
                .memory
                .max(processes.iter().map(Process::proportional_bytes).sum());
        }
        glance
    }

    fn scan(&mut self, foreign_groups: &HashSet<u64>) -> Vec<Process> {
        let mut children: HashMap<u64, Vec<Process>> = HashMap::new();
        let mut parents = HashMap::new();
        for folder in entries(Path::new("/proc")) {
            let id = folder
                .file_name()
                .and_then(|name| name.to_str()?.parse::<u64>().ok());
            let Some(id) = id.filter(|id| !self.strangers.contains(id)) else {
                continue;
            };
            let Some(pid) = Pid::from_raw(id as i32) else {
                continue;
            };
            let process = Process {
                id: pid,
                fields: stat_fields(&folder),
            };
            if !process.fields.is_empty() {
                parents.insert(id, process.field(PARENT));
                children
                    .entry(process.field(PARENT))
                    .or_default()
                    .push(process);
            }
        }
        let own_id = getpid().as_raw_pid() as u64;
        let mut found = children.remove(&own_id).unwrap_or_default();
        found.retain(|process| !foreign_groups.contains(&process.field(GROUP)));
        let mut done = 0;
        while let Some(parent) = found.get(done) {
            found.extend(
                children
                    .remove(&(parent.id.as_raw_pid() as u64))
                    .unwrap_or_default(),
            );
            done += 1;
        }
        // A process whose parent ended during the scan may yet be a descendant, so only a
        // stranger's child is one.
        let mut by_age: Vec<(u64, u64)> = parents.into_iter().collect();
        by_age.sort_unstable();
        for (id, parent) in by_age {
            if id != own_id && (parent == 0 || self.strangers.contains(&parent)) {
                self.strangers.insert(id);
            }
        }
        found
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
}

/// Empty if the process has gone. Its name may hold any byte, so the fields start after the last
/// `)`.
fn stat_fields(folder: &Path) -> Vec<String> {
    let stat = fs::read(folder.join("stat")).unwrap_or_default();
    let fields = stat.rsplit(|&byte| byte == b')').next().unwrap_or_default();
    String::from_utf8_lossy(fields)
        .split_whitespace()
        .map(String::from)
        .collect()
}
