//! The judges' problems that are built in. Each is a file in `fixtures/problems`, and a row of
//! [`ENTRIES`].

mod models;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use crate::format::{Input, Layout, Manner, Model, Nouns, Problem, Provenance, Zeros, file};

/// So many of the nearest names are offered for an unknown one.
const MOST_OFFERED: usize = 5;

/// A problem's file, and what its keys cannot say.
pub struct Entry {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub file: &'static str,
    pub model: Option<&'static Model>,
    /// One line for the help, if the problem is a format and so has a subcommand.
    pub about: Option<&'static str>,
    nouns: Nouns,
    /// Whether a step count of 0 is valid, although it is not generated.
    tolerates_zeros: bool,
}

macro_rules! entry {
    ($name:literal) => {
        Entry {
            name: $name,
            aliases: &[],
            file: include_str!(concat!("../../fixtures/problems/", $name, ".toml")),
            model: None,
            about: None,
            nouns: Nouns::USUAL,
            tolerates_zeros: false,
        }
    };
    ($name:literal, $model:ident) => {
        Entry {
            model: Some(&models::$model),
            ..entry!($name)
        }
    };
}

/// A test checks that every file is listed.
pub static ENTRIES: &[Entry] = &[
    Entry {
        about: Some("Answer queries of t1^t2 steps (Luogu P5557)"),
        // The statement gives no lower bound, and accepted solutions loop t2 times when t1 is 0.
        tolerates_zeros: true,
        ..entry!("p5557")
    },
    Entry {
        aliases: &["cses1750"],
        about: Some("Answer queries of t steps (the layout of CSES 1750)"),
        ..entry!("plain")
    },
    Entry {
        aliases: &["abc445c"],
        about: Some("Move every cell 10^100 steps (AtCoder ABC445 C)"),
        nouns: Nouns {
            city: "cell",
            cities: "cells",
            count: "N",
        },
        ..entry!("fixpoint")
    },
    entry!("abc030d"),
    entry!("abc065b"),
    entry!("abc167d"),
    entry!("abc175d", BEST_WALK),
    entry!("abc228b"),
    entry!("abc256e", CHEAPEST_OF_CYCLES),
    entry!("abc296e", CITIES_ON_CYCLES),
    entry!("abc311c", ANY_CYCLE),
    entry!("abc357e", REACHABLE_PAIRS),
    entry!("abc367e"),
    entry!("abc377e"),
    entry!("abc438e"),
    entry!("cf115a", LONGEST_WALK),
    entry!("cf698b", FIXED_TREE),
    entry!("cf702e"),
    entry!("cf711d", ACYCLIC_DIRECTIONS),
    entry!("cf742c", ROUND_TRIP),
    entry!("cf1020b"),
    entry!("cf1027d", CHEAPEST_OF_CYCLES),
    entry!("cf1249b2"),
    entry!("cf1867d", EQUAL_CYCLES),
    entry!("cses1160"),
    entry!("cses1674"),
    entry!("cses1687"),
    entry!("cses1688"),
    entry!("cses1751"),
    entry!("cses3398", ORDER_OF_PERMUTATION),
    entry!("library-checker-lca"),
    entry!("noip2015-message", SHORTEST_CYCLE),
    entry!("p7981"),
    entry!("poi2012-rendezvous"),
    entry!("usaco-bovine-shuffle", CITIES_ON_CYCLES),
    entry!("usaco-trick-or-treat"),
    entry!("usaco-visits", ALL_BUT_CHEAPEST),
];

impl Entry {
    pub fn problem(&self) -> Problem {
        let provenance = if self.about.is_some() {
            Provenance::Format
        } else {
            Provenance::Catalogue
        };
        let parsed = file::parse_trusted(self.file);
        self.complete(Problem {
            label: self.name.into(),
            provenance,
            ..parsed
        })
    }

    fn complete(&self, mut problem: Problem) -> Problem {
        if self.tolerates_zeros {
            problem.limits.zeros = problem.limits.zeros.max(Zeros::Allowed);
        }
        if self.model.is_some() {
            Arc::make_mut(&mut problem.layout).questions.clear();
        }
        Problem {
            model: self.model,
            nouns: self.nouns,
            ..problem
        }
    }

    fn names(&self) -> impl Iterator<Item = &'static str> {
        [self.name].into_iter().chain(self.aliases.iter().copied())
    }

    /// From 0 to 1. A part of the name or of the title counts as very near.
    fn nearness(&self, wanted: &str) -> f64 {
        let title = self.problem().title.unwrap_or_default();
        let contains_wanted = |text: &str| simplified(text).contains(wanted);
        let is_part =
            wanted.len() > 2 && (self.names().any(contains_wanted) || contains_wanted(&title));
        let by_spelling = self
            .names()
            .map(|name| strsim::normalized_damerau_levenshtein(wanted, &simplified(name)));
        by_spelling.fold(if is_part { 0.9 } else { 0.0 }, f64::max)
    }
}

/// A name counts in any letter case, with or without its hyphens.
fn simplified(name: &str) -> String {
    name.chars()
        .filter(|character| !"-_ ".contains(*character))
        .flat_map(char::to_lowercase)
        .collect()
}

pub fn find(name: &str) -> Option<&'static Entry> {
    let wanted = simplified(name);
    ENTRIES
        .iter()
        .find(|entry| entry.names().any(|name| simplified(name) == wanted))
}

pub fn all_names() -> impl Iterator<Item = &'static str> {
    ENTRIES.iter().flat_map(Entry::names)
}

/// The three problems that have a subcommand.
pub fn formats() -> impl Iterator<Item = &'static Entry> {
    ENTRIES.iter().filter(|entry| entry.about.is_some())
}

/// Nearest first. Empty if none is near.
pub fn nearest_names(name: &str) -> Vec<&'static str> {
    let wanted: String = simplified(name).chars().take(100).collect();
    let mut scored: Vec<(f64, &str)> = ENTRIES
        .iter()
        .map(|entry| (entry.nearness(&wanted), entry.name))
        .collect();
    scored.retain(|&(nearness, _)| nearness > 0.4);
    scored.sort_by(|left, right| right.0.total_cmp(&left.0));
    scored
        .into_iter()
        .take(MOST_OFFERED)
        .map(|(_, name)| name)
        .collect()
}

/// Gives a copy of a problem's file its model and wording, for as long as it keeps the title and
/// the layout.
pub fn recognise(problem: Problem) -> Problem {
    let is_original = |entry: &&Entry| {
        let original = file::parse_trusted(entry.file);
        original.title == problem.title
            && original.layout.has_inputs_of(&problem.layout)
            && original.layout.questions == problem.layout.questions
    };
    match ENTRIES.iter().find(is_original) {
        Some(entry) => entry.complete(problem),
        None => problem,
    }
}

/// The problems that read the same inputs, and ask the same question if the layout names one.
pub fn with_layout(layout: &Layout) -> Vec<&'static str> {
    let fits = |other: &Layout| {
        other.has_inputs_of(layout)
            && (!layout.is_question_written || other.questions == layout.questions)
    };
    ENTRIES
        .iter()
        .filter(|entry| fits(&entry.problem().layout))
        .map(|entry| entry.name)
        .collect()
}

/// Another format that accepts the whole text.
pub fn other_format(own: &Problem, text: &[u8]) -> Option<&'static str> {
    let accepts = |entry: &&Entry| {
        Input::new(
            text,
            &Problem {
                origin: own.origin,
                ..entry.problem()
            },
            Manner::Whole,
        )
        .reads_by_lines()
    };
    formats()
        .filter(|entry| entry.name != own.label)
        .find(accepts)
        .map(|entry| entry.name)
}
