//! A fourth format, defined as a value only, goes through every tool.

use std::time::Duration;

use super::check::check;
use super::generate::{rounds, suite};
use super::stress::shrink::{Case, Trial, shrink};
use crate::format::{Format, GraphClass, Limits, Nouns, Problem, Sample};
use crate::solve::output_for;

/// The counts stand apart and in another order, and each query has its exponent first and its start last.
fn islands() -> Format {
    Format {
        nouns: Nouns { city: "island", cities: "islands", count: "K" },
        sample: Some(Sample { input: "2\n3\n2 3 1\n2 2 1\n1 5 3\n", output: "2\n2\n" }),
        graphs: GraphClass::NoSelfLoops,
        limits: Limits { cities: 40, queries: 30, steps: 9, exponent: 3, ..Limits::USUAL },
        ..Format::named("islands", "m / n / a / t2 t1 S")
    }
}

/// Walks step by step, but takes no more than `most_steps`.
fn naive_output(text: &[u8], most_steps: usize) -> Vec<u8> {
    let numbers: Vec<usize> =
        str::from_utf8(text).unwrap().split_whitespace().map(|n| n.parse().unwrap()).collect();
    let (next, queries) = numbers[2..].split_at(numbers[1]);
    let end = |query: &[usize]| {
        let steps = query[1].pow(query[0] as u32).min(most_steps);
        format!("{}\n", (0..steps).fold(query[2], |island, _| next[island - 1]))
    };
    queries.chunks(3).map(end).collect::<String>().into_bytes()
}

#[test]
fn a_fourth_format_is_solved_and_worded_in_its_own_terms() {
    let (format, sample) = (islands(), islands().sample.unwrap());
    assert_eq!(output_for(sample.input.as_bytes(), &format).unwrap(), sample.output.as_bytes());
    let message = |text: &str| check(text.as_bytes(), &format).unwrap_err().to_string();
    assert!(
        message("1\n2\n2 7\n1 1 1\n").starts_with("3:3: expected the successor of island 2 (from 1 to 2)")
    );
    assert!(
        message("1\n2\n2 1\n1 1\n1\n")
            .starts_with("4:4: expected 3 numbers on this line (`t2 t1 S`, query 1 of 1)")
    );
    assert!(message("1\n2\n2 1\n4 1 1\n").contains("t2 of query 1 of 1 (from 1 to 3)"));
    assert_eq!(message("1\n2\n2 2\n1 1 1\n"), "3:3: expected no self-loops, but island 2 leads to itself");
}

#[test]
fn its_generated_inputs_are_valid_and_rightly_answered() {
    let format = islands();
    let tests = suite::scored_tests(&format, 1).into_iter().map(|test| test.recipe.problem(&test.format));
    let rounds = rounds::rounds(&format, 200, 1).map(|recipe| recipe.problem(&format));
    let problems: Vec<Problem> = suite::sample(&format).into_iter().chain(tests).chain(rounds).collect();
    assert_eq!(problems.len(), 221);
    for text in problems.iter().map(Problem::text) {
        check(&text[..], &format).unwrap();
        assert_eq!(output_for(&text, &format).unwrap(), naive_output(&text, usize::MAX));
    }
}

#[test]
fn its_failing_inputs_shrink_to_valid_ones() {
    let format = islands();
    let fails = |text: &[u8]| naive_output(text, 6) != output_for(text, &format).unwrap();
    let problems = rounds::rounds(&format, 200, 1).map(|recipe| recipe.problem(&format));
    let problem = problems.filter(|problem| fails(&problem.text())).last().unwrap();
    assert_eq!((problem.cities(), problem.queries.len()), (40, 30));

    let mut test = |problem: &Problem| {
        check(&problem.text()[..], &format).unwrap();
        if fails(&problem.text()) {
            Trial::Fails { wrong_walk: None, evidence: () }
        } else {
            Trial::DoesNotFail
        }
    };
    let shrunk = shrink(&Case { problem, wrong_walk: None, evidence: () }, Duration::MAX, &mut test);
    let problem = shrunk.case.unwrap().problem;
    assert_eq!((problem.cities(), problem.queries.len()), (2, 1));
    assert!(fails(&problem.text()));
}
