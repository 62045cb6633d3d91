//! Every question of `travel solve` against the oracle.

use std::fmt::Write;

use super::graphs::{Dice, SHAPES};
use super::oracle_questions;
use super::solve_zero_based;

const EVERY_QUESTION: &str = "n m / a / w / S E t -> end end-weight sum min max distance meet meet-steps tail entry cycle \
                              visited component upstream";

#[track_caller]
fn assert_solved(layout: &str, input: &str) {
    let output = solve_zero_based(layout, input);
    let expected = oracle_questions::solve(layout, 0, input);
    let difference = output
        .lines()
        .zip(expected.lines())
        .enumerate()
        .find(|(_, (got, right))| got != right);
    assert!(output == expected, "{layout}: {difference:?}");
}

fn join(numbers: impl IntoIterator<Item = impl ToString>) -> String {
    numbers
        .into_iter()
        .map(|number| number.to_string())
        .collect::<Vec<_>>()
        .join(" ")
}

fn weights(cities: usize, dice: &mut Dice) -> String {
    join((0..cities).map(|_| (dice.steps(9) >> 8).cast_signed() * [1, -1][dice.below(2) as usize]))
}

/// A process for each would be slow, so the graphs of one size stand side by side in one input.
#[test]
fn every_graph_of_up_to_five_cities_with_and_without_roots_matches_the_oracle() {
    let dice = &mut Dice::new(1);
    for size in 1..=5i64 {
        for lowest in [0, -1] {
            let choices = size - lowest;
            let (mut successors, mut queries) = (Vec::new(), Vec::new());
            for code in 0..choices.pow(size as u32) {
                let first = successors.len() as i64;
                let own = (0..size).map(|city| code / choices.pow(city as u32) % choices + lowest);
                successors.extend(
                    own.map(|successor| if successor < 0 { -1 } else { first + successor }),
                );
                for (start, goal) in (0..size * size).map(|pair| (pair / size, pair % size)) {
                    let steps = 1 + goal + size * i64::from(dice.below(4) / 2);
                    queries.push(format!("{} {} {steps}\n", first + start, first + goal));
                }
            }
            let (cities, weights) = (successors.len(), weights(successors.len(), dice));
            assert_solved(
                EVERY_QUESTION,
                &format!(
                    "{cities} {}\n{}\n{weights}\n{}",
                    queries.len(),
                    join(successors),
                    queries.concat()
                ),
            );
        }
    }
}

#[test]
fn larger_graphs_of_many_shapes_match_the_oracle() {
    for seed in 0..4 * SHAPES {
        let dice = &mut Dice::new(seed.into());
        let cities = 1 + dice.below([60, 900][(seed / SHAPES % 2) as usize]);
        let graph = dice.graph(seed % SHAPES, cities);
        let successors = with_roots(&graph, if seed >= 2 * SHAPES { 3 } else { 0 }, dice);
        let weights = weights(cities as usize, dice);
        let input = format!(
            "{cities} 300\n{successors}\n{weights}\n{}",
            queries(cities, 300, dice)
        );
        assert_solved(EVERY_QUESTION, &input);
    }
}

/// So many long walks stay in the bushes that every index is built on the way.
#[test]
fn deep_and_wide_bushes_match_the_oracle() {
    let dice = &mut Dice::new(2);
    let successors =
        (0..12_000u32).map(|city| city.saturating_sub(290 + 10 * u32::from(dice.below(9) == 0)));
    let mut input = format!(
        "12000 20000\n{}\n{}\n",
        join(successors),
        weights(12_000, dice)
    );
    for _ in 0..20_000 {
        let start = dice.below(12_000);
        writeln!(
            input,
            "{start} {} {}",
            (start + 10 * dice.below(40)) % 12_000,
            1 + dice.below(45)
        )
        .unwrap();
    }
    assert_solved(&EVERY_QUESTION.replace(" upstream", ""), &input);
}

#[test]
fn a_value_counts_the_same_wherever_the_layout_has_it() {
    let dice = &mut Dice::new(3);
    let list = join(dice.graph(0, 200));
    let long = "7".repeat(60);
    let rows = |dice: &mut Dice, row: fn(&mut Dice) -> String| {
        (0..99).map(|_| row(dice) + "\n").collect::<String>()
    };
    let (starts, counted) = (
        rows(dice, |dice| dice.below(200).to_string()),
        rows(dice, |dice| {
            format!("{} {}", dice.below(200), dice.below(4))
        }),
    );
    let cases = [
        (
            "n m t / a / S -> end min",
            format!("200 99 {long}\n{list}\n{starts}"),
        ),
        (
            "n m t1 / a / S t2",
            format!("200 99 {long}\n{list}\n{counted}"),
        ),
        (
            "n m / a / t2 / S t1 -> end end-weight",
            format!("200 99\n{list}\n{long}\n{counted}"),
        ),
        (
            "n m / a / S t2 t1=7 -> sum",
            format!("200 99\n{list}\n{counted}"),
        ),
        (
            "S n m / a / E -> meet-steps distance",
            format!("17 200 99\n{list}\n{starts}"),
        ),
        ("n / a / E -> distance meet", format!("200\n{list}\n5\n")),
        ("n t / a -> end sum max", format!("200 13\n{list}\n")),
        ("a / S=4 t=3^50", list.clone()),
    ];
    cases
        .iter()
        .for_each(|(layout, input)| assert_solved(layout, input));
}

/// Each question alone takes its own path, which the others would hide by the indexes that they
/// build.
#[test]
fn each_question_alone_matches_the_oracle_on_every_shape() {
    let questions = EVERY_QUESTION.split_once(" -> ").unwrap().1;
    for seed in 0..3 * SHAPES {
        let dice = &mut Dice::new(u64::from(seed) + 500);
        let cities = 1 + dice.below([20, 150, 400][(seed / SHAPES) as usize]);
        let graph = dice.graph(seed % SHAPES, cities);
        let lists = format!(
            "{}\n{}\n",
            with_roots(&graph, seed % 5 % 2, dice),
            weights(cities as usize, dice)
        );
        let queries = queries(cities, 1 + dice.below(400), dice);
        let count = queries.lines().count();
        for question in questions.split(' ') {
            let input = format!("{cities} {count}\n{lists}{queries}");
            assert_solved(&format!("n m / a / w / S E t -> {question}"), &input);
            let input = format!(
                "{cities} {} {}\n{lists}",
                dice.below(cities),
                dice.steps(cities).max(1)
            );
            assert_solved(&format!("n E t / a / w -> {question}"), &input);
        }
    }
}

/// Small cases are solved side by side in one graph, and large ones alone.
#[test]
fn several_cases_get_the_answers_that_each_gets_alone() {
    let for_every_city = "n E t / a / w -> end sum min meet-steps component upstream";
    for (seed, layout) in (0..12).zip([EVERY_QUESTION, for_every_city].into_iter().cycle()) {
        let dice = &mut Dice::new(seed);
        let mut cases = Vec::new();
        for _ in 0..1 + dice.below(40) {
            let most = [3, 9, 30][dice.below(3) as usize];
            let cities = 1 + dice.below(most);
            let shape = dice.below(SHAPES);
            let graph = dice.graph(shape, cities);
            let lists = format!(
                "{}\n{}\n",
                with_roots(&graph, dice.below(2), dice),
                weights(graph.len(), dice)
            );
            let count = 1 + dice.below(most);
            cases.push(if layout == EVERY_QUESTION {
                format!("{cities} {count}\n{lists}{}", queries(cities, count, dice))
            } else {
                format!(
                    "{cities} {} {}\n{lists}",
                    dice.below(cities),
                    dice.steps(cities).max(1)
                )
            });
        }
        let expected: String = cases
            .iter()
            .map(|case| oracle_questions::solve(layout, 0, case))
            .collect();
        let input = format!("{}\n{}", cases.len(), cases.concat());
        assert_eq!(
            solve_zero_based(&format!("T / {layout}"), &input),
            expected,
            "seed {seed}"
        );
    }
}

/// The list, with about `roots` of its cities made roots.
fn with_roots(graph: &[u32], roots: u32, dice: &mut Dice) -> String {
    let cities = graph.len() as u32;
    join(graph.iter().map(|&city| {
        if dice.below(cities) < roots {
            -1
        } else {
            i64::from(city)
        }
    }))
}

/// Lines of `S E t`.
fn queries(cities: u32, count: u32, dice: &mut Dice) -> String {
    let mut lines = String::new();
    for _ in 0..count {
        let [start, goal] = [dice.below(cities), dice.below(cities)];
        writeln!(lines, "{start} {goal} {}", dice.steps(cities).max(1)).unwrap();
    }
    lines
}
