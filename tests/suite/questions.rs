//! Every question of `travel solve` against the oracle.

use std::fmt::Write;

use crate::graphs::{Dice, SHAPES};
use crate::oracle_questions;
use crate::run::with_layout;

const EVERY_QUESTION: &str = "n m / a / w / S E t -> end end-weight sum min max distance meet meet-steps tail entry cycle \
                              visited component upstream";

#[track_caller]
fn assert_solved(layout: &str, input: &str) {
    let (output, expected) = (
        with_layout("solve", layout, "--zero-based", input).output(),
        oracle_questions::solve(layout, 0, input),
    );
    let difference = output.lines().zip(expected.lines()).enumerate().find(|(_, (got, right))| got != right);
    assert!(output == expected, "{layout}: {difference:?}");
}

fn join(numbers: impl IntoIterator<Item = impl ToString>) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(" ")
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
                successors.extend(own.map(|successor| if successor < 0 { -1 } else { first + successor }));
                for (start, goal) in (0..size * size).map(|pair| (pair / size, pair % size)) {
                    let steps = 1 + goal + size * i64::from(dice.below(4) / 2);
                    queries.push(format!("{} {} {steps}\n", first + start, first + goal));
                }
            }
            let (cities, weights) = (successors.len(), weights(successors.len(), dice));
            assert_solved(
                EVERY_QUESTION,
                &format!("{cities} {}\n{}\n{weights}\n{}", queries.len(), join(successors), queries.concat()),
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
        let has_roots = seed >= 2 * SHAPES;
        let successors = join(
            graph.iter().map(|&city| if has_roots && dice.below(cities) < 3 { -1 } else { i64::from(city) }),
        );
        let mut input = format!("{cities} 300\n{successors}\n{}\n", weights(cities as usize, dice));
        for _ in 0..300 {
            writeln!(input, "{} {} {}", dice.below(cities), dice.below(cities), dice.steps(cities).max(1))
                .unwrap();
        }
        assert_solved(EVERY_QUESTION, &input);
    }
}

/// So many long walks stay in the bushes that every index is built on the way.
#[test]
fn deep_and_wide_bushes_match_the_oracle() {
    let dice = &mut Dice::new(2);
    let successors = (0..12_000u32).map(|city| city.saturating_sub(290 + 10 * u32::from(dice.below(9) == 0)));
    let mut input = format!("12000 20000\n{}\n{}\n", join(successors), weights(12_000, dice));
    for _ in 0..20_000 {
        let start = dice.below(12_000);
        writeln!(input, "{start} {} {}", (start + 10 * dice.below(40)) % 12_000, 1 + dice.below(45)).unwrap();
    }
    assert_solved(&EVERY_QUESTION.replace(" upstream", ""), &input);
}

#[test]
fn a_value_counts_the_same_wherever_the_layout_has_it() {
    let dice = &mut Dice::new(3);
    let list = join(dice.graph(0, 200));
    let long = "7".repeat(60);
    let rows =
        |dice: &mut Dice, row: fn(&mut Dice) -> String| (0..99).map(|_| row(dice) + "\n").collect::<String>();
    let (starts, counted) = (
        rows(dice, |dice| dice.below(200).to_string()),
        rows(dice, |dice| format!("{} {}", dice.below(200), dice.below(4))),
    );
    let cases = [
        ("n m t / a / S -> end min", format!("200 99 {long}\n{list}\n{starts}")),
        ("n m t1 / a / S t2", format!("200 99 {long}\n{list}\n{counted}")),
        ("n m / a / t2 / S t1 -> end end-weight", format!("200 99\n{list}\n{long}\n{counted}")),
        ("n m / a / S t2 t1=7 -> sum", format!("200 99\n{list}\n{counted}")),
        ("S n m / a / E -> meet-steps distance", format!("17 200 99\n{list}\n{starts}")),
        ("n / a / E -> distance meet", format!("200\n{list}\n5\n")),
        ("n t / a -> end sum max", format!("200 13\n{list}\n")),
        ("a / S=4 t=3^50", list.clone()),
    ];
    cases.iter().for_each(|(layout, input)| assert_solved(layout, input));
}

#[test]
fn a_sum_is_exact_up_to_its_limit_and_refused_beyond() {
    let (most, layout) = (u64::MAX, "n t / a / w -> sum max");
    for weight in [i64::MIN, i64::MAX] {
        let expected = format!("{} {weight}\n", i128::from(weight) * i128::from(most)).repeat(2);
        assert_eq!(
            with_layout("solve", layout, "", format!("2 {most}\n2 2\n{weight} {weight}\n")).output(),
            expected
        );
    }
    let cases = [
        (layout, "1 2^64\n1\n1\n", ":1:3:"),
        (layout, "1 0\n1\n1\n", ":1:3:"),
        ("n t1 t2 / a -> sum", "1 2 64\n1\n", ":1:5:"),
        ("n m / a / S t2 t1=2 -> sum", "1 2\n1\n1 63\n1 64\n", ":4:3:"),
        ("n m / a / S t1 t2 -> min", "1 2\n1\n1 0 0\n1 0 1\n", ":4:5:"),
    ];
    for (layout, input, position) in cases {
        with_layout("solve", layout, "", input).refuses(1, &[position, "2^64"]);
    }
    with_layout("solve", layout, "", format!("1 1\n1\n{}\n", 1u64 << 63))
        .refuses(1, &[":3:1:", "weight of city 1"]);
}
