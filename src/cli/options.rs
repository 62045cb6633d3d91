//! The options that several subcommands share.

use std::ffi::{OsStr, OsString};
use std::hash::{BuildHasher, RandomState};

use clap::builder::{PossibleValue, PossibleValuesParser, StringValueParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::format::Choice;
use crate::format::keys::{KEYS, Key, Scope, Setting};

/// The options that are a problem's keys, for the scopes up to the one with this number.
pub struct KeyArgs<const SCOPE: u8>(pub Vec<Setting>);

pub type FormArgs = KeyArgs<{ Scope::Form as u8 }>;
pub type LimitArgs = KeyArgs<{ Scope::Limits as u8 }>;
pub type JudgingArgs = KeyArgs<{ Scope::Judging as u8 }>;

impl<const SCOPE: u8> KeyArgs<SCOPE> {
    fn keys() -> impl Iterator<Item = &'static Key> {
        KEYS.iter().filter(|key| key.scope as u8 <= SCOPE)
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|setting| setting.key.name == name)
    }
}

impl<const SCOPE: u8> clap::Args for KeyArgs<SCOPE> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::keys().map(option_for))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const SCOPE: u8> clap::FromArgMatches for KeyArgs<SCOPE> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let settings_of = |key: &'static Key| {
            matches
                .get_many::<String>(key.name)
                .into_iter()
                .flatten()
                .map(move |value| Setting {
                    key,
                    value: value.clone(),
                })
        };
        Ok(Self(Self::keys().flat_map(settings_of).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

fn option_for(key: &'static Key) -> Arg {
    let option = Arg::new(key.name)
        .long(key.name)
        .help(key.help)
        .action(ArgAction::Append)
        .help_heading("The problem's keys, in place of its file's");
    match key.value_name {
        Some(name) => option
            .value_name(name)
            .allow_hyphen_values(true)
            .value_parser(Offering(key.choices)),
        // `--zeros=false` undoes a file's `zeros = true`.
        None => option
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true")
            .value_name("BOOL"),
    }
}

/// Takes any text, and offers some words to the help and to the shell's completion.
#[derive(Clone)]
pub struct Offering(pub fn() -> Vec<&'static str>);

impl TypedValueParser for Offering {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let words = self.0();
        (!words.is_empty()).then(|| Box::new(words.into_iter().map(PossibleValue::new)) as _)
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
        self.seed
            .unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000)
    }
}

pub fn choice<C: Choice>() -> impl TypedValueParser<Value = C> {
    let values = C::ALL
        .iter()
        .map(|&(_, name, help)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(values).map(|name| C::named(&name).expect("clap has checked it"))
}

/// A command, split like shell words.
#[derive(Clone)]
pub struct Words(pub Vec<OsString>);

pub fn words(text: &str) -> Result<Words, &'static str> {
    let words = shlex::split(text).ok_or("a quote is not closed")?;
    if words.is_empty() {
        Err("it must name a program")
    } else {
        Ok(Words(words.into_iter().map(Into::into).collect()))
    }
}
