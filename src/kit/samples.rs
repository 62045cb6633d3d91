//! A statement's samples, as tests.

use super::check::check;
use super::stress::compare::compare;
use crate::format::{Case, Comparison, Input, Manner, Problem, Sample};
use crate::solve::output_for;

pub struct SampleTest {
    /// Its place among the problem's samples, from 1.
    pub number: usize,
    pub cases: Vec<Case>,
    /// `None` if options have changed the form of the output since.
    pub output: Option<Vec<u8>>,
}

/// The samples that are within the limits, in the problem's present form.
pub fn valid_samples(problem: &Problem) -> Vec<SampleTest> {
    let tests = (1..)
        .zip(problem.samples.iter())
        .filter_map(|(number, sample)| {
            let cases = check(
                &problem.text(&read(sample, &as_written(sample, problem))?)[..],
                problem,
            )
            .ok()?;
            let has_same_form =
                (sample.origin, sample.is_one_line) == (problem.origin, problem.is_one_line);
            Some(SampleTest {
                number,
                cases,
                output: has_same_form.then(|| sample.output.clone().into()),
            })
        });
    tests.collect()
}

/// The number of the first sample whose output is not the answer to the layout's question. Such a
/// problem asks something else.
pub fn first_contradicted(problem: &Problem) -> Option<usize> {
    let is_contradicted = |sample: &Sample| {
        let problem = as_written(sample, problem);
        let own = read(sample, &problem).and_then(|cases| output_for(&problem, &cases).ok());
        own.is_some_and(|own| {
            compare(Comparison::AnyCase, sample.output.as_bytes(), &own).is_some()
        })
    };
    let has_one_right_output = !problem.has_many_right_outputs();
    problem
        .samples
        .iter()
        .position(|sample| has_one_right_output && is_contradicted(sample))
        .map(|index| index + 1)
}

fn as_written(sample: &Sample, problem: &Problem) -> Problem {
    Problem {
        origin: sample.origin,
        root_mark: sample.root_mark,
        is_one_line: sample.is_one_line,
        ..problem.clone()
    }
}

fn read(sample: &Sample, problem: &Problem) -> Option<Vec<Case>> {
    Input::new(sample.input.as_bytes(), problem, Manner::Whole)
        .read_cases()
        .ok()
}
