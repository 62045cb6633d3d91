//! The solving subcommands.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use super::input::Source;
use super::options::{FormatArgs, Numbering, chosen_walk};
use super::write_stdout;
use crate::engine::Steps;
use crate::format::Format;
use crate::kit::explain::write_explanations;
use crate::solve::{Answers, Purpose, solve};

#[derive(clap::Args)]
pub struct InputArgs {
    /// The input; `-` is stdin
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Print one line on how each answer comes about, in its place
    #[arg(long)]
    explain: bool,
    /// Answer only query K, or only for city K if there are no queries
    #[arg(long, value_name = "K")]
    query: Option<u32>,
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    input: InputArgs,
}

// For a subcommand that is a format's name. A doc comment here would show in its help.
#[derive(clap::Args)]
pub struct NamedArgs {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    numbering: Numbering,
}

// For one whose layout fixes t.
#[derive(clap::Args)]
pub struct FixedStepsArgs {
    #[command(flatten)]
    named: NamedArgs,
    /// Take T steps instead, such as 12, 1e9 or 2^64
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    steps: Option<Steps>,
}

impl Args {
    pub fn run(&self) -> anyhow::Result<()> {
        self.input.run(&self.format.format()?)
    }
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
        let purpose = if self.explain || self.query.is_some() { Purpose::Study } else { Purpose::Answers };
        let solution = Source::open(&self.file)?.read(format, |input| solve(input, purpose))?;
        let chosen = self.query.map(|number| chosen_walk(&solution, number)).transpose()?;
        write_stdout(|out| match chosen {
            Some(walk) if self.explain => write_explanations(out, &solution, walk..walk + 1),
            Some(walk) => {
                let (mut answers, mut line) = (Answers::for_questions(format), Vec::new());
                solution.answer(walk..walk + 1, &mut answers);
                answers.push_row(&mut line, 0, b'\n');
                out.write_all(&line)
            }
            None if self.explain => write_explanations(out, &solution, 0..solution.walks()),
            None => solution.write(out),
        })
    }
}
