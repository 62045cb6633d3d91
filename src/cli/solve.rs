//! The solving subcommands.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use super::input::InputFile;
use super::options::FormArgs;
use super::output::Output;
use super::problem::{ProblemArg, require_answers, resolve};
use super::selection::{CaseArg, Selected};
use super::{Misuse, write_stdout};
use crate::engine::Steps;
use crate::format::{Case, Problem};
use crate::kit::explain::write_explanations;
use crate::machine::pool;
use crate::solve::{Answers, Study, output_for, solve};
use crate::text::print::Text;

// A doc comment on these structs would show in the help.
#[derive(clap::Args)]
pub struct FormatArgs {
    /// The input; `-` is stdin
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Print one line on how each answer comes about, in its place
    #[arg(long)]
    explain: bool,
    /// Answer only query K, or only for city K if there are no queries
    #[arg(long, value_name = "K")]
    query: Option<u32>,
    #[command(flatten)]
    form: FormArgs,
}

#[derive(clap::Args)]
pub struct FixedStepsArgs {
    #[command(flatten)]
    pub format: FormatArgs,
    /// Take T steps instead, such as 12, 1e9 or 2^64
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    pub steps: Option<Steps>,
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArg,
    #[command(flatten)]
    input: FormatArgs,
    #[command(flatten)]
    case: CaseArg,
}

impl Args {
    pub fn run(&self) -> anyhow::Result<()> {
        self.input.answer(
            &resolve(&self.problem.problem, &self.input.form.0)?,
            &self.case,
        )
    }
}

impl FormatArgs {
    /// `steps` replace those that the format's layout fixes.
    pub fn run(&self, name: &str, steps: Option<Steps>) -> anyhow::Result<()> {
        let mut problem = resolve(name, &self.form.0)?;
        if let Some(Steps(steps)) = steps {
            problem.layout = Arc::new(problem.layout.with_fixed_steps(steps));
        }
        self.answer(&problem, &CaseArg::default())
    }

    fn answer(&self, problem: &Problem, chosen: &CaseArg) -> anyhow::Result<()> {
        require_answers(problem)?;
        let is_about_walks = self.explain || self.query.is_some();
        if is_about_walks && problem.model.is_some() {
            let reason = "has one answer for a whole case, so there is no query to pick or explain";
            return Err(Misuse(format!(
                "{} {reason}\nhint: `travel inspect` shows its graph",
                problem.label
            ))
            .into());
        }
        let file = InputFile::open(&self.file)?;
        if !is_about_walks && chosen.case.is_none() {
            let solution = file.read(problem, solve)?;
            return write_stdout(|out| solution.write(out));
        }
        let cases = file.read(problem, |input| {
            input.telling_counts(pool::start).read_cases()
        })?;
        let selection = chosen.select(problem, cases, self.query)?;
        if !is_about_walks {
            let cases: Vec<Case> = selection
                .into_iter()
                .map(|selected| selected.case)
                .collect();
            let output = output_for(problem, &cases)?;
            return write_stdout(|out| out.write_all(&output));
        }
        write_stdout(|out| {
            selection
                .into_iter()
                .try_for_each(|selected| self.write_walks(out, problem, selected))
        })
    }

    fn write_walks(
        &self,
        out: &mut Output,
        problem: &Problem,
        Selected { number, case, walk }: Selected,
    ) -> io::Result<()> {
        if let Some(number) = number {
            writeln!(out, "case {number}")?;
        }
        let study = Study::new(problem, case);
        let walks = walk.map_or(0..study.walks.count, |walk| walk..walk + 1);
        if self.explain {
            return write_explanations(out, &study, walks);
        }
        let mut answers = Answers::default();
        let mut line = Text::default();
        study.answer(walks, &mut answers);
        answers.print(problem, 0..1, &[0], &mut line);
        out.write_all(line.as_bytes())
    }
}
