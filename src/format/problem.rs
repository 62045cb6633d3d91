//! All that a statement says.

use std::sync::Arc;
use std::time::Duration;

use super::keys::Setting;
use super::{Choice, Layout, Limits, Model, Name, Pairs, Promise};

use crate::question::{Role, Source, StepRule, Walk};

#[derive(Clone, Debug)]
pub struct Problem {
    /// What the command line calls it: a name, a path or a layout.
    pub label: String,
    pub provenance: Provenance,
    pub title: Option<String>,
    pub layout: Arc<Layout>,
    /// It answers in place of the layout's questions.
    pub model: Option<&'static Model>,
    pub nouns: Nouns,

    /// The number of the first city.
    pub origin: u32,
    /// `None` unless a key has set it, which also tells that there may be roots to read.
    pub root_mark: Option<RootMark>,
    /// Whether all answers of a case stand on one line.
    pub is_one_line: bool,

    pub limits: Limits,
    /// These two are `None` where the judge's is not known.
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<MemoryLimit>,
    pub comparison: Comparison,

    pub samples: Arc<[Sample]>,
    pub subtasks: Arc<[Subtask]>,
}

/// Where a problem comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provenance {
    /// One of the three problems that have a subcommand.
    Format,
    Catalogue,
    File,
    /// A layout on the command line.
    Typed,
}

/// What the statement calls things.
#[derive(Clone, Copy, Debug)]
pub struct Nouns {
    pub city: &'static str,
    pub cities: &'static str,
    /// The letter for the number of cities.
    pub count: &'static str,
}

/// The number that stands for a root's successor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RootMark {
    MinusOne = -1,
    Zero = 0,
}

impl Choice for RootMark {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::MinusOne, "-1", "In any numbering"),
        (Self::Zero, "0", "Where cities are numbered from 1"),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemoryLimit {
    Bytes(u64),
    Unlimited,
}

/// How a judge compares an output with the right one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Tokens,
    AnyCase,
    Lines,
}

impl Choice for Comparison {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (
            Self::Tokens,
            "tokens",
            "Word by word, whatever stands between them",
        ),
        (
            Self::AnyCase,
            "any-case",
            "Word by word, in any letter case",
        ),
        (
            Self::Lines,
            "lines",
            "Line by line, ignoring blanks at a line's end and blank lines at the output's end",
        ),
    ];
}

#[derive(Clone, Debug)]
pub struct Sample {
    pub input: String,
    pub output: String,
    /// The form in which its file has written both, which options may change since.
    pub origin: u32,
    pub root_mark: Option<RootMark>,
    pub is_one_line: bool,
}

/// Some of a suite's tests, which keep within tighter limits.
#[derive(Clone, Debug)]
pub struct Subtask {
    pub tests: usize,
    pub settings: Vec<Setting>,
}

/// Why no input can meet a problem's limits.
#[derive(Debug, thiserror::Error)]
#[error("{reason}")]
pub struct Conflict {
    pub reason: String,
    /// The keys that cause it.
    pub keys: &'static [&'static str],
}

impl Nouns {
    pub const USUAL: Self = Self {
        city: "city",
        cities: "cities",
        count: "n",
    };
}

impl Problem {
    /// The problem of a layout alone, with the usual limits and wording.
    pub fn of_layout(layout: Layout) -> Self {
        let mut limits = Limits::USUAL;
        if layout.reads(Name::Parent) {
            limits.promises = limits.promises.with(Promise::Parents);
        }
        Self {
            label: layout.notation.clone(),
            provenance: Provenance::Typed,
            title: None,
            layout: Arc::new(layout),
            model: None,
            nouns: Nouns::USUAL,
            origin: 1,
            root_mark: None,
            is_one_line: false,
            limits,
            time_limit: None,
            memory_limit: None,
            comparison: Comparison::Tokens,
            samples: Arc::new([]),
            subtasks: Arc::new([]),
        }
    }

    pub fn root_mark(&self) -> RootMark {
        self.root_mark.unwrap_or(RootMark::MinusOne)
    }

    /// Whether solving takes roots. A judge's problem has them only if it says so.
    pub fn reads_roots(&self) -> bool {
        let is_users_own = matches!(self.provenance, Provenance::File | Provenance::Typed);
        is_users_own || self.root_mark.is_some() || self.limits.promises.allow_roots()
    }

    /// Whether its model judges an output by a checker, since many are right.
    pub fn has_many_right_outputs(&self) -> bool {
        self.model.is_some_and(|model| model.checker.is_some())
    }

    pub fn step_rule(&self) -> StepRule {
        self.model
            .map_or_else(|| self.layout.step_rule(), |model| model.step_rule)
    }

    /// The fewest cities that a valid case can have.
    pub fn least_cities(&self) -> u32 {
        let Walk { start, goal, .. } = self.fixed_walk();
        let is_goal_read = self.layout.reads(Name::Goal);
        let for_pairs = match self.limits.pairs {
            Pairs::Any => 1,
            Pairs::Ascending if is_goal_read => start + 2,
            Pairs::Distinct | Pairs::Ascending => 2,
        };
        let for_fixed_cities = start.max(goal) + 1;
        self.limits
            .least_cities
            .max(self.limits.promises.least_cities())
            .max(for_pairs)
            .max(for_fixed_cities)
    }

    /// The most cases in a valid input.
    pub fn most_cases(&self) -> u32 {
        if !self.layout.has_cases {
            return 1;
        }
        let for_queries = if self.layout.has_queries() {
            self.limits.queries
        } else {
            u32::MAX
        };
        self.limits
            .cases
            .min(self.limits.most_total_cities() / self.least_cities())
            .min(for_queries)
    }

    /// This problem within one of its subtasks.
    pub fn within(&self, subtask: &Subtask) -> Self {
        let limits = self.limits.and(&self.limits_set_by(subtask));
        Self {
            limits,
            subtasks: Arc::new([]),
            ..self.clone()
        }
    }

    pub(super) fn limits_set_by(&self, subtask: &Subtask) -> Limits {
        let mut changed = self.clone();
        changed.limits.total_cities = Some(self.limits.most_total_cities());
        for setting in &subtask.settings {
            setting
                .apply(&mut changed)
                .expect("a subtask's values have been checked");
        }
        changed.limits
    }

    /// Fails if no input can be written in this form.
    pub fn check_form(&self) -> Result<(), Conflict> {
        if self.origin == 0 && self.root_mark() == RootMark::Zero {
            return conflict(
                "0 cannot mark a root where cities are numbered from 0".into(),
                &["root", "zero-based"],
            );
        }
        self.layout
            .require_cities_from(self.origin)
            .or_else(|error| conflict(error.to_string(), &["layout"]))
    }

    /// Fails if no input can meet the limits.
    pub fn check_limits(&self) -> Result<(), Conflict> {
        let limits = &self.limits;
        if let Some(reason) = limits.promises.contradiction() {
            return conflict(reason.into(), &["graph"]);
        }
        if limits.least_cities > limits.cities {
            return conflict(
                format!(
                    "min-n, {}, is larger than max-n, {}",
                    limits.least_cities, limits.cities
                ),
                &["min-n", "max-n"],
            );
        }
        if limits.least_weight > limits.weight {
            return conflict(
                format!(
                    "min-w, {}, is larger than max-w, {}",
                    limits.least_weight, limits.weight
                ),
                &["min-w", "max-w"],
            );
        }
        self.check_pairs()?;
        let least = self.least_cities();
        if least > limits.most_cities() {
            let key = if least > limits.cities {
                "max-n"
            } else {
                "max-total-n"
            };
            let reason = format!(
                "an input needs at least {least} {}, which is more than {key}",
                self.nouns.cities
            );
            return conflict(
                reason,
                if least > limits.cities {
                    &["max-n"]
                } else {
                    &["max-total-n"]
                },
            );
        }
        if self.layout.has_steps() && !self.step_rule().admits(&self.least_steps()) {
            return conflict(
                "no step count within the limits can be answered, given the layout's fixed one"
                    .into(),
                &["layout"],
            );
        }
        Ok(())
    }

    fn check_pairs(&self) -> Result<(), Conflict> {
        let layout = &self.layout;
        let Walk { start, goal, .. } = self.fixed_walk();
        let has_a_pair = match [Name::Start, Name::Goal].map(|name| layout.reads(name)) {
            _ if self.limits.pairs == Pairs::Any => true,
            _ if !layout.has(Name::Start) || !layout.has(Name::Goal) => {
                return conflict(
                    "a promise about pairs needs a layout with `S` and `E`".into(),
                    &["pairs"],
                );
            }
            [false, false] => self.limits.pairs.admit(start, goal),
            [true, false] => self.limits.pairs == Pairs::Distinct || goal > 0,
            [_, true] => true,
        };
        if has_a_pair {
            Ok(())
        } else {
            conflict(
                "the layout's fixed cities break the promise about pairs".into(),
                &["pairs"],
            )
        }
    }

    /// The least base or exponent that is generated.
    pub fn least_generated(&self, role: Role) -> u64 {
        let least = u64::from(self.limits.zeros != super::Zeros::Generated);
        if role == Role::Base {
            least.max(self.step_rule().least)
        } else {
            least
        }
    }

    /// The layout's fixed parts of a step count, with the least values for the others.
    fn least_steps(&self) -> crate::number::Number {
        let mut walks = self.empty_case().walks;
        for role in Role::OF_STEPS
            .into_iter()
            .filter(|&role| self.layout.name_of(role).is_some())
        {
            walks.set_source(role, Source::Shared(self.least_generated(role).into()));
        }
        walks.all().steps(0)
    }
}

fn conflict(reason: String, keys: &'static [&'static str]) -> Result<(), Conflict> {
    Err(Conflict { reason, keys })
}
