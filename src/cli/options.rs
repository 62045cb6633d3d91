//! The options that several subcommands share: which format, its numbering and its limits.

use std::ffi::OsStr;
use std::hash::{BuildHasher, RandomState};

use clap::builder::{PossibleValue, PossibleValuesParser, StringValueParser, TypedValueParser};

use super::Misuse;
use crate::engine::{MAX_CITIES, Steps};
use crate::format::{Format, NAMED, Zeros};
use crate::kit::{Choice, generate};

#[derive(clap::Args)]
pub struct Numbering {
    /// Number the cities from 0, in input and output
    #[arg(long)]
    zero_based: bool,
}

impl Numbering {
    pub fn apply(&self, format: Format) -> Result<Format, Misuse> {
        let origin = u32::from(!self.zero_based);
        format.layout.require_cities_from(origin)?;
        Ok(Format { origin, ..format })
    }
}

#[derive(clap::Args)]
pub struct FormatArgs {
    /// A format's name
    #[arg(value_parser = FormatText)]
    format: String,
    #[command(flatten)]
    numbering: Numbering,
}

impl FormatArgs {
    pub fn format(&self) -> Result<Format, Misuse> {
        let format = Format::find(&self.format)?;
        if format.name.is_none() {
            return Err(Misuse("the format must be a name".into()));
        }
        self.numbering.apply(format)
    }
}

/// Takes any text, and offers the formats' names to the shell's completion.
#[derive(Clone)]
struct FormatText;

impl TypedValueParser for FormatText {
    type Value = String;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(NAMED.iter().filter_map(|format| format().name).map(PossibleValue::new)))
    }
}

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
    #[arg(long, value_name = "T", value_parser = step_limit)]
    max_t: Option<u64>,
    /// The largest t2, in place of --max-t
    #[arg(long, value_name = "T", value_parser = step_limit)]
    max_t2: Option<u64>,
    /// Let t, t1 and t2 be 0, which many accepted P5557 solutions cannot take
    #[arg(long)]
    zeros: bool,
}

impl LimitArgs {
    pub fn apply(&self, mut format: Format) -> Result<Format, Misuse> {
        let limits = &mut format.limits;
        limits.cities = self.max_n.unwrap_or(limits.cities);
        limits.queries = self.max_m.unwrap_or(limits.queries);
        limits.steps = self.max_t.unwrap_or(limits.steps);
        limits.exponent = self.max_t2.or(self.max_t).unwrap_or(limits.exponent);
        if self.zeros {
            format.zeros = Zeros::Generated;
        }
        Ok(format)
    }

    /// Also makes sure that some input is within the limits.
    pub fn apply_for_generating(&self, format: Format) -> Result<Format, Misuse> {
        let format = self.apply(format)?;
        let least = generate::least_cities(&format);
        if least > format.limits.cities {
            return Err(Misuse(format!(
                "an input needs at least {least} {}, which is more than --max-n",
                format.nouns.cities
            )));
        }
        if !generate::has_step_counts(&format) {
            return Err(Misuse(
                "no step count within the limits can be answered, given the layout's fixed one".into(),
            ));
        }
        Ok(format)
    }
}

#[derive(clap::Args)]
pub struct SeedArgs {
    /// Repeats an earlier run [default: drawn, and reported]
    #[arg(long)]
    pub seed: Option<u64>,
}

impl SeedArgs {
    /// The given seed, or a fresh one that is short enough to type.
    pub fn given_or_drawn(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000)
    }
}

pub fn choice<C: Choice>() -> impl TypedValueParser<Value = C> {
    let values = C::ALL.iter().map(|&(_, name, help)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(values)
        .map(|name| C::all().find(|choice| choice.name() == name).expect("clap has checked it"))
}

pub fn count(text: &str) -> Result<u32, String> {
    number(text, 0, MAX_CITIES as u64).map(|count| count as u32)
}

pub fn positive_count(text: &str) -> Result<u32, String> {
    number(text, 1, MAX_CITIES as u64).map(|count| count as u32)
}

fn step_limit(text: &str) -> Result<u64, String> {
    number(text, 1, u64::MAX)
}

/// Takes the spellings of a step count, such as `2e5`.
fn number(text: &str, least: u64, most: u64) -> Result<u64, String> {
    let number = text.parse::<Steps>().map_err(|error| error.to_string())?.value();
    number
        .filter(|number| (least..=most).contains(number))
        .ok_or(format!("it must be from {least} to {most}"))
}
