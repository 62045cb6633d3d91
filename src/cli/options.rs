//! The options that several subcommands share: which format, its numbering and its limits.

use std::ffi::OsStr;
use std::hash::{BuildHasher, RandomState};

use clap::builder::{PossibleValue, PossibleValuesParser, StringValueParser, TypedValueParser};

use super::Misuse;
use crate::engine::{MAX_CITIES, Steps};
use crate::format::{Format, GraphClass, NAMED, Name, Zeros};
use crate::kit::{Choice, generate};
use crate::solve::Solution;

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
    /// A format's name, or a layout such as 'n m / a / S E -> distance' (see `travel solve --help`)
    #[arg(value_parser = FormatText)]
    format: String,
    #[command(flatten)]
    numbering: Numbering,
}

impl FormatArgs {
    pub fn format(&self) -> Result<Format, Misuse> {
        self.numbering.apply(Format::find(&self.format)?)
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
    /// What the statement promises about the graph
    #[arg(long, value_name = "CLASS", value_parser = choice::<GraphClass>())]
    graph: Option<GraphClass>,
    /// The fewest cities
    #[arg(long, value_name = "N", value_parser = positive_count)]
    pub min_n: Option<u32>,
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
    /// The least weight
    #[arg(long, value_name = "W", value_parser = weight, allow_hyphen_values = true)]
    min_w: Option<i64>,
    /// The greatest weight
    #[arg(long, value_name = "W", value_parser = weight, allow_hyphen_values = true)]
    max_w: Option<i64>,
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
        limits.least_cities = self.min_n.unwrap_or(limits.least_cities);
        limits.least_weight = self.min_w.unwrap_or(limits.least_weight);
        limits.weight = self.max_w.unwrap_or(limits.weight);
        if limits.least_cities > limits.cities {
            return Err(Misuse(format!("--min-n is larger than --max-n, which is {}", limits.cities)));
        }
        if limits.least_weight > limits.weight {
            return Err(Misuse(format!(
                "--min-w, {}, is larger than --max-w, {}",
                limits.least_weight, limits.weight
            )));
        }
        format.graphs = match (format.graphs, self.graph) {
            (graphs, None) | (graphs @ GraphClass::Tree, Some(GraphClass::Any | GraphClass::NoSelfLoops)) => {
                graphs
            }
            (GraphClass::Tree, Some(class)) => {
                return Err(Misuse(format!(
                    "with `p` the graph is a tree, so it cannot be --graph {}",
                    class.name()
                )));
            }
            (_, Some(class)) => class,
        };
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

impl Choice for GraphClass {
    const ALL: &'static [(Self, &'static str, &'static str)] = &[
        (Self::Any, "any", "No promise"),
        (Self::Permutation, "permutation", "No two cities have the same successor"),
        (Self::NoSelfLoops, "no-self-loops", "No city leads to itself"),
        (Self::Forward, "forward", "No city leads to a lower-numbered one"),
    ];
}

/// The index of the walk that `--query` names.
pub fn chosen_walk(solution: &Solution, number: u32) -> Result<usize, Misuse> {
    let (format, walks) = (solution.format(), solution.walks());
    let (first, plural) =
        if format.layout.has(Name::Start) { (1, "queries") } else { (format.origin, format.nouns.cities) };
    let index = number.checked_sub(first).map(|index| index as usize).filter(|&index| index < walks);
    index.ok_or_else(|| {
        Misuse(format!("--query {number} is out of range: there are {walks} {plural}, numbered from {first}"))
    })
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

fn weight(text: &str) -> Result<i64, String> {
    let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
    let weight = sign * i128::from(number(digits, 0, u64::MAX)?);
    weight.try_into().map_err(|_| "it must fit 64 bits, with its sign".into())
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
