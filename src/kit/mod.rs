//! Tools for testing solutions and preparing tests, on the same parser and engine.

pub mod check;
pub mod draw;
pub mod explain;
pub mod generate;
pub mod inspect;
pub mod signals;
pub mod stress;

#[cfg(test)]
mod tests;

/// One of a fixed set of options, which the command line knows by name.
pub trait Choice: Copy + PartialEq + Send + Sync + 'static {
    /// Each option, with its name and one line for the help.
    const ALL: &'static [(Self, &'static str, &'static str)];

    fn all() -> impl Iterator<Item = Self> {
        Self::ALL.iter().map(|&(choice, ..)| choice)
    }

    fn name(self) -> &'static str {
        Self::ALL.iter().find(|&&(choice, ..)| choice == self).expect("every option is listed").1
    }
}
