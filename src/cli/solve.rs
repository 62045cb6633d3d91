//! The solving subcommands.

use std::path::PathBuf;
use std::sync::Arc;

use super::input::Source;
use super::options::Numbering;
use super::write_stdout;
use crate::engine::Steps;
use crate::format::Format;
use crate::kit::explain::write_explanations;
use crate::solve::{Purpose, solve};

#[derive(clap::Args)]
pub struct InputArgs {
    /// The input; `-` is stdin
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Print one line on how each answer comes about, in its place
    #[arg(long)]
    explain: bool,
}

/// For a subcommand that is a format's name.
#[derive(clap::Args)]
pub struct NamedArgs {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    numbering: Numbering,
}

/// For one whose layout fixes t.
#[derive(clap::Args)]
pub struct FixedStepsArgs {
    #[command(flatten)]
    named: NamedArgs,
    /// Take T steps instead, such as 12, 1e9 or 2^64
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    steps: Option<Steps>,
}

impl NamedArgs {
    pub fn run(&self, format: Format) -> anyhow::Result<()> {
        self.input.run(&self.numbering.apply(format)?)
    }
}

impl FixedStepsArgs {
    pub fn run(self, mut format: Format) -> anyhow::Result<()> {
        if let Some(steps) = self.steps {
            format.layout = Arc::new(format.layout.with_fixed_steps(steps));
        }
        self.named.run(format)
    }
}

impl InputArgs {
    fn run(&self, format: &Format) -> anyhow::Result<()> {
        format.layout.require_question().map_err(super::Misuse::from)?;
        let purpose = if self.explain { Purpose::Study } else { Purpose::Answers };
        let solution = Source::open(&self.file)?.read(format, |input| solve(input, purpose))?;
        write_stdout(|out| match self.explain {
            true => write_explanations(out, &solution, 0..solution.walks()),
            false => solution.write(out),
        })
    }
}
