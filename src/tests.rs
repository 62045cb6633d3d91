//! The integration tests against the oracles, once more. Here every `machine::threshold` is low, so
//! that their small graphs reach the indexed and threaded paths.

#[path = "../tests/suite/engine.rs"]
mod engine;
#[path = "../tests/suite/graphs.rs"]
pub mod graphs;
#[expect(dead_code, reason = "only the integration tests run the three formats")]
#[path = "../tests/suite/oracle.rs"]
mod oracle;
#[path = "../tests/suite/oracle_questions.rs"]
mod oracle_questions;
#[path = "../tests/suite/questions.rs"]
mod questions;

use std::sync::LazyLock;

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use self::graphs::{Dice, SHAPES};
use crate::format::{Input, Layout, Manner, Problem};
use crate::{Graph, Weighted};

/// One thread, and several.
pub static POOLS: LazyLock<[ThreadPool; 2]> = LazyLock::new(|| {
    [1, 3].map(|threads| {
        ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
    })
});

/// The output, which must be the same on one thread, on several, and for cases that are already in
/// memory.
fn solve_zero_based(layout: &str, text: &str) -> String {
    let problem = Problem {
        origin: 0,
        ..Problem::of_layout(Layout::parse(layout).unwrap())
    };
    let input = || Input::new(text.as_bytes(), &problem, Manner::Whole);
    let in_memory = crate::solve::output_for(&problem, &input().read_cases().unwrap()).unwrap();
    for pool in &*POOLS {
        let mut output = Vec::new();
        pool.install(|| {
            crate::solve::solve(input())
                .unwrap()
                .write(&mut output)
                .unwrap()
        });
        assert!(
            output == in_memory,
            "{layout} on {} threads",
            pool.current_num_threads()
        );
    }
    String::from_utf8(in_memory).unwrap()
}

#[test]
fn slices_on_several_threads_keep_the_order_of_their_queries() {
    for shape in 0..SHAPES {
        let dice = &mut Dice::new(shape.into());
        let successors = dice.graph(shape, 700);
        let weights: Vec<i64> = (0..700).map(|_| i64::from(dice.below(999)) - 500).collect();
        let walks: Vec<(u32, u64)> = (0..900)
            .map(|_| (dice.below(700), dice.steps(700)))
            .collect();
        let pairs: Vec<(u32, u32)> = (0..900)
            .map(|_| (dice.below(700), dice.below(700)))
            .collect();
        let alone = Graph::new(successors.clone()).unwrap();
        let weighted_alone = Weighted::new(&alone, weights.clone()).unwrap();
        POOLS[1].install(|| {
            let graph = Graph::new(successors).unwrap();
            let weighted = Weighted::new(&graph, weights).unwrap();
            assert_each(&walks, graph.jump_slice(&walks), |start, steps| {
                alone.jump(start, steps)
            });
            assert_each(&pairs, graph.meeting_slice(&pairs), |start, goal| {
                alone.meeting(start, goal)
            });
            assert_each(&pairs, graph.steps_between_slice(&pairs), |start, goal| {
                alone.steps_between(start, goal)
            });
            assert_each(&walks, weighted.sum_slice(&walks), |start, count| {
                weighted_alone.sum(start, count)
            });
            assert_each(&walks, weighted.least_slice(&walks), |start, count| {
                weighted_alone.least(start, count)
            });
            assert_each(&walks, weighted.greatest_slice(&walks), |start, count| {
                weighted_alone.greatest(start, count)
            });
        });
    }
}

#[track_caller]
fn assert_each<Second: Copy, Answer: PartialEq + std::fmt::Debug>(
    queries: &[(u32, Second)],
    answers: Result<Vec<Answer>, crate::Error>,
    answer_one: impl Fn(u32, Second) -> Result<Answer, crate::Error>,
) {
    let expected = queries
        .iter()
        .map(|&(start, second)| answer_one(start, second));
    assert_eq!(answers, expected.collect());
}

/// A prime's power in a cycle's length is reached only by an exponent at least as large.
#[test]
fn powers_on_a_cycle_of_a_high_prime_power_match_the_oracle() {
    for cities in [1 << 17, 3 * 3 * 3 * 3 * 3 * 3 * 3 * 3 * 3 * 3 * 2] {
        let successors: Vec<u32> = (0..cities).map(|city| (city + 1) % cities).collect();
        let walk = oracle::Walk::new(&successors, 0);
        let graph = Graph::new(successors).unwrap();
        for base in [6, 1_000_002, 600_000_000_006] {
            // A multiple of both cycles' orders, so that the remainder alone is a small exponent.
            let whole_orders = 39_366 << 16;
            let exponents = (0..40).flat_map(|rest| [rest, whole_orders + rest]);
            let queries: Vec<_> = exponents
                .map(|exponent| (0, crate::Power { base, exponent }))
                .collect();
            let ends = queries
                .iter()
                .map(|(_, power)| walk.after(&base.to_string(), &power.exponent.to_string()));
            assert_eq!(
                graph.jump_slice(&queries).unwrap(),
                ends.collect::<Vec<_>>()
            );
        }
    }
}
