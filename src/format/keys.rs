//! The one vocabulary: each key of a problem file is also the option of that name.

use super::values::{self, positive_count, switch, weight};
use super::{Choice, Comparison, Pairs, Problem, Promise, Promises, Provenance, RootMark, Zeros};

/// What a key is about, and so which subcommands take it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    /// How inputs and outputs are written.
    Form,
    Limits,
    Judging,
}

#[derive(Debug)]
pub struct Key {
    pub name: &'static str,
    /// What the help calls its value. `None` for a switch.
    pub value_name: Option<&'static str>,
    pub help: &'static str,
    pub scope: Scope,
    /// The words that its value is made of, if there is a list.
    pub choices: fn() -> Vec<&'static str>,
    set: fn(&mut Problem, &str) -> Result<(), String>,
}

/// A key with a value, as it was written.
#[derive(Clone, Debug)]
pub struct Setting {
    pub key: &'static Key,
    pub value: String,
}

impl Setting {
    /// The error says what is wrong with the value.
    pub fn apply(&self, problem: &mut Problem) -> Result<(), String> {
        (self.key.set)(problem, self.value.trim())
    }
}

const fn key(
    scope: Scope,
    name: &'static str,
    value_name: &'static str,
    help: &'static str,
    set: fn(&mut Problem, &str) -> Result<(), String>,
) -> Key {
    let value_name = if value_name.is_empty() {
        None
    } else {
        Some(value_name)
    };
    Key {
        name,
        value_name,
        help,
        scope,
        choices: Vec::new,
        set,
    }
}

impl Key {
    const fn with_choices(self, choices: fn() -> Vec<&'static str>) -> Self {
        Self { choices, ..self }
    }
}

fn names<C: Choice>() -> Vec<&'static str> {
    C::all().map(C::name).collect()
}

pub static KEYS: [Key; 18] = [
    key(Scope::Form, "zero-based", "", "Number the cities from 0, in input and output", |problem, text| {
        switch(text).map(|is_on| problem.origin = u32::from(!is_on))
    }),
    key(Scope::Form, "root", "MARK", "What marks a root in the input [default: -1]", |problem, text| {
        RootMark::named(text).map(|mark| problem.root_mark = Some(mark))
    }).with_choices(names::<RootMark>),
    key(Scope::Form, "one-line", "", "Put all answers of a case on one line", |problem, text| {
        switch(text).map(|is_on| problem.is_one_line = is_on)
    }),
    key(Scope::Limits, "graph", "PROMISES", "Promises about the graph, with commas between. They add up, and `any` drops those before it", add_promises)
        .with_choices(|| [vec!["any"], names::<Promise>()].concat()),
    key(Scope::Limits, "pairs", "PROMISE", "How S and E relate: `distinct` is S != E, and `ascending` is S < E", |problem, text| {
        Pairs::named(text).map(|pairs| problem.limits.pairs = pairs)
    }).with_choices(names::<Pairs>),
    key(Scope::Limits, "min-n", "N", "The fewest cities", |problem, text| {
        positive_count(text).map(|count| problem.limits.least_cities = count)
    }),
    key(Scope::Limits, "max-n", "N", "The most cities", |problem, text| {
        positive_count(text).map(|count| problem.limits.cities = count)
    }),
    key(Scope::Limits, "max-m", "M", "The most queries in a file", |problem, text| {
        positive_count(text).map(|count| problem.limits.queries = count)
    }),
    key(Scope::Limits, "max-t", "T", "The largest t, t1 and t2, such as 1e18, 10^100000 or n", |problem, text| {
        values::step_limit(text).map(|limit| problem.limits.steps = limit)
    }),
    key(Scope::Limits, "max-t2", "T", "The largest t2, in place of --max-t", |problem, text| {
        values::step_limit(text).map(|limit| problem.limits.exponent = Some(limit))
    }),
    key(Scope::Limits, "zeros", "", "Let t, t1 and t2 be 0", |problem, text| {
        switch(text).map(|is_on| problem.limits.zeros = if is_on { Zeros::Generated } else { Zeros::Refused })
    }),
    key(Scope::Limits, "min-w", "W", "The least weight", |problem, text| {
        weight(text).map(|weight| problem.limits.least_weight = weight)
    }),
    key(Scope::Limits, "max-w", "W", "The greatest weight", |problem, text| {
        weight(text).map(|weight| problem.limits.weight = weight)
    }),
    key(Scope::Limits, "max-cases", "T", "The most cases in a file", |problem, text| {
        positive_count(text).map(|count| problem.limits.cases = count)
    }),
    key(Scope::Limits, "max-total-n", "N", "The most cities in a file, over all its cases", |problem, text| {
        positive_count(text).map(|count| problem.limits.total_cities = Some(count))
    }),
    key(Scope::Judging, "time-limit", "SECONDS", "The CPU time that one run may take [default: the judge's, or 2]", |problem, text| {
        values::seconds(text).map(|time| problem.time_limit = Some(time))
    }),
    key(Scope::Judging, "memory-limit", "SIZE", "The memory that one run may take, in MiB or with a unit: 256, 1G, unlimited [default: the judge's, or 2G]", |problem, text| {
        values::memory(text).map(|limit| problem.memory_limit = Some(limit))
    }),
    key(Scope::Judging, "compare", "WAY", "How an output is compared with the right one [default: the judge's, or tokens]", |problem, text| {
        Comparison::named(text).map(|comparison| problem.comparison = comparison)
    }).with_choices(names::<Comparison>),
];

fn add_promises(problem: &mut Problem, text: &str) -> Result<(), String> {
    let promises = &mut problem.limits.promises;
    for word in text.split(',').map(str::trim) {
        if word == "any" {
            let has_parents = promises.has(Promise::Parents);
            *promises = if has_parents {
                Promises::NONE.with(Promise::Parents)
            } else {
                Promises::NONE
            };
            continue;
        }
        let promise = Promise::named(word).map_err(|reason| format!("{reason}, any"))?;
        // No board but the trivial one keeps `forward` with either, and stored `gen fixpoint`
        // commands use them.
        let is_board = problem.provenance == Provenance::Format
            && problem.layout.reads(super::Name::Successor)
            && !problem.layout.has_queries();
        if is_board && matches!(promise, Promise::Permutation | Promise::NoSelfLoops) {
            *promises = promises.without(Promise::Forward);
        }
        *promises = promises.with(promise);
    }
    Ok(())
}
