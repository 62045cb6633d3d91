//! A problem as a value, and the reading, writing and messages that follow from it.
//!
//! A [`Problem`] is a [`Layout`], [`Limits`] and a question. It comes from a [`mod@file`] or from
//! the [`notation`], and [`keys`] change it. An input is one or more [`Case`]s.

mod case;
mod fields;
pub mod file;
pub mod keys;
mod layout;
mod limits;
mod message;
mod model;
mod notation;
mod problem;
mod promise;
mod read;
mod recording;
#[cfg(test)]
mod tests;
pub mod values;
mod violation;
mod write;

pub use case::Case;
pub use layout::{Item, Layout, Name, Repeat};
pub use limits::{Limits, Pairs, StepLimit, Zeros};
pub use message::InputError;
pub use model::{Instance, Model};

pub use problem::{
    Comparison, Conflict, MemoryLimit, Nouns, Problem, Provenance, RootMark, Sample, Subtask,
};
pub use promise::{Promise, Promises};
pub use read::{Input, Manner};
pub use recording::Recording;

/// One of a fixed set of options, which the command line and problem files know by name.
pub trait Choice: Copy + PartialEq + Send + Sync + 'static {
    /// Each option, with its name and one line for the help.
    const ALL: &'static [(Self, &'static str, &'static str)];

    fn all() -> impl Iterator<Item = Self> {
        Self::ALL.iter().map(|&(choice, ..)| choice)
    }

    fn name(self) -> &'static str {
        Self::ALL
            .iter()
            .find(|&&(choice, ..)| choice == self)
            .expect("every option is listed")
            .1
    }

    fn named(name: &str) -> Result<Self, String> {
        Self::all()
            .find(|choice| choice.name() == name)
            .ok_or_else(|| {
                let names: Vec<&str> = Self::all().map(Self::name).collect();
                format!("it must be one of: {}", names.join(", "))
            })
    }
}
