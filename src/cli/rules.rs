//! The options that `stress`, `gen` and `check` share.

use std::hash::{BuildHasher, RandomState};

use super::input::Numbering;
use crate::engine::{MAX_CITIES, Steps};
use crate::format::{Dialect, Format, Limits};
use crate::kit::generate::Rules;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits, in place of the judge's")]
pub struct LimitArgs {
    /// The most cities
    #[arg(long, value_name = "N", value_parser = positive_count)]
    pub max_n: Option<u32>,
    /// The most queries
    #[arg(long, value_name = "M", value_parser = positive_count)]
    pub max_m: Option<u32>,
    /// The largest t, t1 and t2, such as 1e18
    #[arg(long, value_name = "T", value_parser = |text: &str| number(text, 1, u64::MAX))]
    max_t: Option<u64>,
}

impl LimitArgs {
    pub fn limits(&self, format: Format) -> Limits {
        let judge = format.limits();
        Limits {
            cities: self.max_n.unwrap_or(judge.cities),
            queries: self.max_m.unwrap_or(judge.queries),
            steps: self.max_t.unwrap_or(judge.steps),
        }
    }
}

#[derive(clap::Args)]
pub struct GeneratorArgs {
    /// Repeats an earlier run [default: drawn, and reported]
    #[arg(long)]
    pub seed: Option<u64>,
    /// Let t1 and t2 be 0, which many accepted P5557 solutions cannot take
    #[arg(long)]
    zeros: bool,
    #[command(flatten)]
    numbering: Numbering,
    #[command(flatten)]
    pub limits: LimitArgs,
}

impl GeneratorArgs {
    pub fn rules(&self, format: Format) -> Rules {
        let dialect: Dialect = self.numbering.dialect(format);
        Rules { dialect, limits: self.limits.limits(format), zeros: self.zeros }
    }

    /// The given seed, or a fresh one that is short enough to type.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000)
    }
}

pub fn count(text: &str) -> Result<u32, String> {
    number(text, 0, MAX_CITIES as u64).map(|count| count as u32)
}

pub fn positive_count(text: &str) -> Result<u32, String> {
    number(text, 1, MAX_CITIES as u64).map(|count| count as u32)
}

/// Takes the spellings of a step count, such as `2e5`.
fn number(text: &str, least: u64, most: u64) -> Result<u64, String> {
    let number = text.parse::<Steps>().map_err(|error| error.to_string())?.value();
    number
        .filter(|number| (least..=most).contains(number))
        .ok_or(format!("it must be from {least} to {most}"))
}
