//! The generator, measured by the wrong solutions that it catches.
//!
//! Each is modelled by the queries or graphs on which it goes wrong or takes quadratic time, so
//! that no test depends on a clock.

use std::collections::BTreeSet;

use crate::generate::{queries, successors};
use crate::run::{read, travel_in};

/// What a solution with one fault fails on.
const FAULTS: [&str; 13] = [
    "one city",
    "one query",
    "the last city",
    "the widest star",
    "the most cycles",
    "a chain numbered upward",
    "a chain numbered downward",
    "a shuffled chain",
    "a doubling table one level short",
    "steps modulo the cycle, without the tail",
    "a 32-bit product of residues",
    "a power above the cube is past the tail",
    "the largest power of two that fits is past the tail",
];

/// Each city's tail and cycle length, by walking to a city that is known.
fn routes(next: &[u32]) -> Vec<(u64, u64)> {
    let (mut routes, mut places) = (vec![None; next.len()], vec![usize::MAX; next.len()]);
    for mut city in 0..next.len() {
        let mut trail = Vec::new();
        while routes[city].is_none() && places[city] == usize::MAX {
            places[city] = trail.len();
            trail.push(city);
            city = next[city] as usize;
        }
        if routes[city].is_none() {
            let cycle = trail.split_off(places[city]);
            cycle
                .iter()
                .for_each(|&member| routes[member] = Some((0, cycle.len() as u64)));
        }
        for &city in trail.iter().rev() {
            routes[city] = routes[next[city] as usize].map(|(tail, length)| (tail + 1, length));
        }
    }
    routes.into_iter().flatten().collect()
}

fn faults_caught(format: &str, text: &str) -> Vec<&'static str> {
    let most = if format == "p5557" {
        400_000usize
    } else {
        200_000
    };
    let (next, queries) = (successors(text), queries(format, text));
    let routes = routes(&next);
    let leads = |offset: i64| {
        (0..)
            .zip(&next)
            .filter(|&(city, &to)| i64::from(to) == city + offset)
            .count()
    };
    let is_chain = routes.iter().any(|route| route.0 as usize >= most / 2);
    let top_bit = 1 << most.ilog2();
    let any = |is_caught: &dyn Fn(u64, u64, u64, u64) -> bool| {
        queries.iter().any(|row| {
            let ((tail, length), exponent) = (
                routes[row[0] as usize - 1],
                row.get(2).copied().unwrap_or(1),
            );
            is_caught(
                row[1].saturating_pow(exponent.min(64) as u32),
                exponent,
                tail,
                length,
            )
        })
    };
    let caught = [
        next.len() == 1,
        queries.len() == 1,
        queries.iter().any(|row| row[0] as usize == most),
        next.iter()
            .take(3)
            .any(|hub| next.iter().filter(|&to| to == hub).count() >= most - 1),
        leads(0) == most,
        is_chain && leads(1) >= most - 1,
        is_chain && leads(-1) >= most - 1,
        is_chain && leads(1) + leads(-1) < 100,
        any(&|steps, _, tail, _| (top_bit..tail).contains(&steps)),
        any(&|steps, _, tail, length| steps >= tail && tail % length != 0),
        format == "plain"
            || any(&|steps, exponent, _, length| {
                steps == u64::MAX && exponent > 99 && length > 1 << 17
            }),
        format == "plain"
            || any(&|steps, exponent, tail, _| exponent > 3 && (2..tail).contains(&steps)),
        format == "plain"
            || any(&|steps, exponent, tail, _| exponent == 18 && (2..tail).contains(&steps)),
    ];
    FAULTS
        .into_iter()
        .zip(caught)
        .filter_map(|(fault, is_caught)| is_caught.then_some(fault))
        .collect()
}

fn assert_all_caught(format: &str, folder: &std::path::Path) {
    let paths = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let inputs = paths.filter(|path| path.extension().is_some_and(|kind| kind == "in"));
    let caught: BTreeSet<&str> = inputs
        .flat_map(|path| faults_caught(format, &read(path)))
        .collect();
    let missed: Vec<_> = FAULTS
        .iter()
        .filter(|fault| !caught.contains(*fault))
        .collect();
    assert!(missed.is_empty(), "{format} misses {missed:?}");
}

#[test]
fn a_suite_catches_every_kind_of_fault() {
    for (format, seed) in [("p5557", 2), ("p5557", 3), ("plain", 4)] {
        let folder = tempfile::tempdir().unwrap();
        travel_in(
            folder.path(),
            &format!("gen {format} --suite . --no-sample --seed {seed}"),
        )
        .output();
        assert_all_caught(format, folder.path());
    }
}

#[cfg(unix)]
#[test]
fn the_default_rounds_catch_every_kind_of_fault() {
    for format in ["p5557", "plain"] {
        let folder = tempfile::tempdir().unwrap();
        let recorder = format!("tee {}/$$.in | travel {format}", folder.path().display());
        let ran = crate::stress::script(&format!(
            "travel stress {format} --seed 5 --time-limit 99 -- sh -c '{recorder}'"
        ));
        ran.refuses(0, &["passed 200 rounds"]);
        assert_all_caught(format, folder.path());
    }
}

/// Real programs, this time: see `contestant.rs`.
#[cfg(unix)]
#[test]
fn rounds_and_suites_pass_right_solutions_and_fail_each_fault() {
    let faults = [
        ("abc167d", "32-bits a-double whole-laps short-array"),
        ("cses1674", "parents-first"),
        ("cses1688", "few-joint-levels"),
        ("cses3398", "128-bits"),
        ("cf1249b2", "stale few-cases"),
    ];
    crate::stress::compile("contestant");
    for (problem, faults) in faults {
        let ran = crate::stress::script(&format!(
            "travel gen {problem} --suite suite --no-sample --seed 6 > /dev/null
            for fault in none {faults}; do for inputs in '--seed 6' '--input suite'; do
                travel stress {problem} $inputs --time-limit 99 --shrink-time 1e-9 -- contestant {problem} $fault &> /dev/null
                printf $?
            done; done"
        ));
        let expected = format!("00{}", "11".repeat(faults.split(' ').count()));
        assert_eq!(ran.output(), expected, "{problem}: {faults}");
    }
}
