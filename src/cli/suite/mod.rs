//! `travel gen --suite`: a suite of tests as files.

mod listing;
mod naming;
mod record;
mod staging;

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use anyhow::Context;

use self::listing::Listing;
use self::naming::Naming;
use self::staging::Staging;
use super::options::{Words, words};
use super::problem::require_answers_within_limits;
use super::stress::{DEFAULT_STACK, refuse_source_file, word_error};
use super::terminal::Status;
use super::{Misuse, write_stdout};
use crate::format::values::seconds;
use crate::format::{Comparison, Problem};
use crate::kit::generate::suite::{Test, scored_tests};
use crate::kit::generate::variety::Variety;
use crate::kit::samples::{SampleTest, valid_samples};
use crate::kit::signals::{Interrupted, Signals};
use crate::kit::stress::compare::compare;
use crate::kit::stress::judge::{Exam, JudgeError, helper_memory_limit};
use crate::kit::stress::reference::{Reference, Reply};
use crate::machine::allocator;
use crate::solve::output_for;

#[derive(clap::Args)]
#[group(id = "SuiteArgs", requires = "suite", multiple = true)]
pub struct Args {
    /// Take the suite's answers from this command, which is split like shell words and run without
    /// a shell
    #[arg(long, value_name = "COMMAND", value_parser = words)]
    reference: Option<Words>,
    /// The CPU time that the reference may take for one test [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, requires = "reference")]
    reference_time: Option<Duration>,
    /// Lay the suite out as a Kattis package's data
    #[arg(long)]
    kattis: bool,
    /// Write only the scored tests
    #[arg(long)]
    no_sample: bool,
    /// Let the suite replace an earlier one
    #[arg(long)]
    force: bool,
}

const USUAL_REFERENCE_TIME: Duration = Duration::from_secs(60);

pub fn write(folder: &Path, args: &Args, problem: &Problem, seed: u64) -> anyhow::Result<()> {
    let reference_time = args.reference_time.unwrap_or(USUAL_REFERENCE_TIME);
    let reference = match &args.reference {
        Some(Words(words)) => {
            refuse_source_file(words)?;
            Some(Reference::new(
                words,
                DEFAULT_STACK,
                reference_time,
                helper_memory_limit(problem),
            ))
        }
        None => require_answers_within_limits(problem).map(|()| None)?,
    };
    allocator::hide_later_blocks_from_children();
    let samples = if args.no_sample {
        Vec::new()
    } else {
        valid_samples(problem)
    };
    let tests = scored_tests(problem, seed);
    for (number, test) in (1..).zip(&tests) {
        test.problem.check_limits().map_err(|conflict| {
            Misuse(format!(
                "no input can meet the limits of test {number}'s subtask: {conflict}"
            ))
        })?;
    }
    let naming = Naming {
        is_kattis: args.kattis,
        samples: samples.len(),
        tests: samples.len() + tests.len(),
    };
    let staging = Staging::begin(folder, naming.files(), args.force)?;
    let signals = Signals::catch().context("cannot handle signals")?;
    let writer = SuiteWriter {
        problem,
        reference,
        signals: &signals,
        naming,
        staging,
        variety: Variety::new(tests.len()),
        listing: Listing::new(problem),
    };
    let listing = writer.write(samples, &tests);
    // By now the folder holds one whole suite, so an interruption may take effect.
    signals.check(|_| {}).unwrap_or_else(Interrupted::resume);
    drop(signals);
    let listing = listing
        .map_err(|error| word_error(error, reference_time, "nothing was written", Some(seed)))?;
    write_stdout(|out| out.write_all(listing.as_bytes()))
}

struct SuiteWriter<'a> {
    problem: &'a Problem,
    reference: Option<Reference>,
    signals: &'a Signals,
    naming: Naming,
    staging: Staging,
    variety: Variety,
    listing: Listing<'a>,
}

impl SuiteWriter<'_> {
    /// Returns a listing of the tests.
    fn write(mut self, samples: Vec<SampleTest>, tests: &[Test]) -> anyhow::Result<String> {
        for (index, sample) in samples.into_iter().enumerate() {
            self.add_sample(index, sample)?;
        }
        // The tests at full size come last, and are the ones that should stay as planned.
        for (done, (index, test)) in tests.iter().enumerate().rev().enumerate() {
            let _status = self
                .reference
                .is_some()
                .then(|| Status::show(&format!("answering test {} of {}", done + 1, tests.len())));
            let answer =
                |exam: &Exam| answer(self.problem, self.reference.as_mut(), exam, self.signals);
            let (recipe, exam) = self.variety.choose(test, answer)?;
            let name = self.add(self.naming.samples + index, &exam)?;
            self.listing.add(
                self.naming.samples + index,
                &name,
                &exam.cases,
                Some(recipe),
            );
        }
        if self
            .reference
            .as_ref()
            .is_some_and(|reference| !reference.has_printed)
        {
            return Err(Misuse(format!(
                "the reference printed nothing for any test, so nothing was written\n{}",
                super::stress::SILENCE_HINT
            ))
            .into());
        }
        self.staging.commit()?;
        Ok(self.listing.finish())
    }

    fn add_sample(&mut self, index: usize, sample: SampleTest) -> anyhow::Result<()> {
        let mut exam = Exam::of(self.problem, sample.cases);
        let found = answer(self.problem, self.reference.as_mut(), &exam, self.signals)?;
        let has_one_right_output = !self.problem.has_many_right_outputs();
        if has_one_right_output
            && sample
                .output
                .as_ref()
                .is_some_and(|output| compare(Comparison::AnyCase, output, &found).is_some())
        {
            let hint = "hint: if many outputs are right, --no-sample leaves the samples out";
            return Err(Misuse(format!("the reference does not give the output of sample {}, so nothing was written\n{hint}", sample.number)).into());
        }
        exam.expected = Some(
            sample
                .output
                .filter(|output| output.ends_with(b"\n") && !output.contains(&b'\r'))
                .unwrap_or(found),
        );
        self.variety.note(&exam);
        let name = self.add(index, &exam)?;
        self.listing.add(index, &name, &exam.cases, None);
        Ok(())
    }

    /// Returns the name of the input.
    fn add(&mut self, index: usize, exam: &Exam) -> anyhow::Result<std::path::PathBuf> {
        let [input_name, answer_name] = self.naming.files_of(index);
        self.staging.add(&input_name, &exam.input)?;
        self.staging.add(
            &answer_name,
            exam.expected.as_deref().expect("a test has its answer"),
        )?;
        self.signals.check(|_| {})?;
        Ok(input_name)
    }
}

fn answer(
    problem: &Problem,
    reference: Option<&mut Reference>,
    exam: &Exam,
    signals: &Signals,
) -> Result<Vec<u8>, JudgeError> {
    match reference
        .map(|reference| reference.ask(&exam.input, signals))
        .transpose()?
    {
        None => Ok(output_for(problem, &exam.cases)?),
        Some(Reply::Output(output)) => Ok(output),
        Some(Reply::OverLimit(run)) => Err(JudgeError::ReferenceHangs {
            run,
            input: exam.input.clone(),
        }),
    }
}
