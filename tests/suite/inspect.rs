//! `travel inspect` and `--explain`.

use crate::graphs::{Dice, SHAPES};
use crate::oracle::Walk;
use crate::run::{FORMATS, travel};

const RHO: &str = "8 3\n2 3 4 5 6 7 5 8\n1 3\n1 4\n2 10^100\n";

#[test]
fn the_summary_counts_walks_that_end_in_a_tail() {
    let expected = "cities: 8\ncomponents: 2\ncycle lengths: 1, 3\ncities on cycles: 4\nlongest tail: 4 (from city 1)\n\
                    queries: 3\nqueries that end inside a tail: 1\n";
    assert_eq!(travel("inspect plain", RHO).output(), expected);
    let many = travel("gen plain --shape short-cycles --seed 1", "").output();
    assert!(travel("inspect plain", many).output().len() < 300);
}

#[test]
fn the_table_matches_the_oracle() {
    for shape in 0..SHAPES {
        let successors = Dice::new(1).graph(shape, 400);
        let mut expected = String::from("city\ttail\tentry\tcycle_length\n");
        for city in 0..400 {
            let walk = Walk::new(&successors, city);
            expected += &format!(
                "{city}\t{}\t{}\t{}\n",
                walk.tail,
                walk.cities[walk.tail],
                walk.cycle_length()
            );
        }
        assert_eq!(
            travel(
                "inspect fixpoint --cities --zero-based",
                format!("400 {successors:?}")
            )
            .output(),
            expected
        );
    }
}

#[test]
fn the_drawing_has_every_edge_once_and_marks_the_cycles() {
    let dot = travel("inspect plain --dot", RHO).output();
    let (cycles, tails) = dot
        .split_once("subgraph cycles")
        .unwrap()
        .1
        .split_once('}')
        .unwrap();
    let edges = |part: &str| {
        let mut edges: Vec<&str> = part
            .lines()
            .filter(|line| line.contains("->"))
            .map(str::trim)
            .collect();
        edges.sort_unstable();
        edges.join(" ")
    };
    assert_eq!(edges(cycles), "5 -> 6; 6 -> 7; 7 -> 5; 8 -> 8;");
    assert_eq!(edges(tails), "1 -> 2; 2 -> 3; 3 -> 4; 4 -> 5;");
}

#[test]
fn an_explanation_gives_the_tail_the_remainder_and_the_route() {
    let expected = "\
4: 3 steps from 1; tail 4, entry 5, cycle length 3; ends inside the tail, 1 before the entry; route 1 -> 2 -> 3 -> 4
5: 4 steps from 1; tail 4, entry 5, cycle length 3; remainder (4 - 4) mod 3 = 0; route 1 -> 2 -> 3 -> 4 -> [5]
6: 10^100 steps from 2; tail 3, entry 5, cycle length 3; remainder (10^100 - 3) mod 3 = 1; route 2 -> 3 -> 4 -> [5] -> 6
";
    assert_eq!(travel("plain --explain", RHO).output(), expected);

    let rho: Vec<u32> = (2..=100).chain([51]).collect();
    let long = travel(
        "plain --explain",
        format!("100 1 {rho:?} 1 {}", "9".repeat(5000)),
    )
    .output();
    assert!(
        long.ends_with("= 49; route 1 -> 2 -> 3 -> ... -> [51] -> ... -> 99 -> 100\n")
            && long.len() < 250,
        "{long}"
    );
}

#[test]
fn each_explanation_begins_with_its_answer() {
    for format in FORMATS {
        let input = travel(
            &format!("gen {format} --shape deep-tree -n 40000 --seed 2"),
            "",
        )
        .output();
        let explained = travel(&format!("{format} --explain"), &input).output();
        let answers = explained
            .lines()
            .map(|line| line.split_once(':').unwrap().0);
        assert!(answers.eq(travel(format, &input).output().split_whitespace()));
    }
}
