//! Solutions to some catalogue problems, each with faults of choice: `contestant PROBLEM FAULT`.

use std::io::{read_to_string, stdin};

/// The numbers of the input that are still to be read.
type Numbers = std::vec::IntoIter<i64>;

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let text = read_to_string(stdin()).unwrap();
    let numbers: Vec<i64> = text
        .split_whitespace()
        .map(|word| word.parse().unwrap())
        .collect();
    let solve = match arguments[1].as_str() {
        "abc167d" => teleport,
        "cses1674" => count_subordinates,
        "cses1688" => find_common_bosses,
        "cses3398" => count_rounds,
        "cf1249b2" => exchange_books,
        other => panic!("no solution to {other}"),
    };
    let answers = solve(&mut numbers.into_iter(), &arguments[2]);
    print!(
        "{}",
        answers
            .iter()
            .map(|answer| format!("{answer}\n"))
            .collect::<String>()
    );
}

fn count(numbers: &mut Numbers) -> usize {
    numbers.next().unwrap() as usize
}

/// Numbered from 0.
fn cities(numbers: &mut Numbers, count: usize) -> Vec<usize> {
    numbers.take(count).map(|city| city as usize - 1).collect()
}

/// The first city is its own parent.
fn parents(numbers: &mut Numbers, count: usize) -> Vec<usize> {
    [vec![0], cities(numbers, count - 1)].concat()
}

fn teleport(numbers: &mut Numbers, fault: &str) -> Vec<usize> {
    let (towns, mut steps) = (count(numbers), count(numbers));
    let next = cities(numbers, towns);
    let mut walk = vec![0];
    let mut places = vec![None; towns];
    while places[walk[walk.len() - 1]].is_none() {
        let town = walk[walk.len() - 1];
        places[town] = Some(walk.len() - 1);
        walk.push(next[town]);
    }
    let tail = places[walk[walk.len() - 1]].unwrap();
    let lap = walk.len() - 1 - tail;
    match fault {
        "32-bits" => steps %= 1 << 32,
        "a-double" => steps = steps as f64 as usize,
        "whole-laps" if steps > tail && lap > 1 && (steps - tail) % lap == 0 => steps += 1,
        "short-array" => assert!(walk.len() <= 150_000),
        _ => {}
    }
    let place = if steps < tail {
        steps
    } else {
        tail + (steps - tail) % lap
    };
    vec![walk[place] + 1]
}

fn count_subordinates(numbers: &mut Numbers, fault: &str) -> Vec<usize> {
    let employees = count(numbers);
    let bosses = parents(numbers, employees);
    let mut staff = vec![Vec::new(); employees];
    (1..employees).for_each(|employee| staff[bosses[employee]].push(employee));
    let mut order = vec![0];
    for place in 0..employees {
        order.extend(&staff[order[place]]);
    }
    if fault == "parents-first" {
        order.sort();
    }
    let mut counts = vec![0; employees];
    for &employee in order[1..].iter().rev() {
        counts[bosses[employee]] += counts[employee] + 1;
    }
    counts
}

fn find_common_bosses(numbers: &mut Numbers, fault: &str) -> Vec<usize> {
    let (employees, queries) = (count(numbers), count(numbers));
    let mut jumps = vec![parents(numbers, employees)];
    let mut depths = vec![0usize; employees];
    (1..employees).for_each(|employee| depths[employee] = depths[jumps[0][employee]] + 1);
    for level in 0..17 {
        jumps.push(
            jumps[level]
                .iter()
                .map(|&boss| jumps[level][boss])
                .collect(),
        );
    }
    let joint_levels = if fault == "few-joint-levels" { 16 } else { 18 };
    let common_boss = |_| {
        let mut pair = cities(numbers, 2);
        pair.sort_by_key(|&employee| depths[employee]);
        let gap = depths[pair[1]] - depths[pair[0]];
        for level in (0..18).filter(|level| gap >> level & 1 == 1) {
            pair[1] = jumps[level][pair[1]];
        }
        if pair[0] == pair[1] {
            return pair[0] + 1;
        }
        for jump in jumps[..joint_levels].iter().rev() {
            if jump[pair[0]] != jump[pair[1]] {
                pair = vec![jump[pair[0]], jump[pair[1]]];
            }
        }
        jumps[0][pair[0]] + 1
    };
    (0..queries).map(common_boss).collect()
}

/// Sets the length of each city's cycle, where it is not set already.
fn measure_cycles(next: &[usize], lengths: &mut [usize]) {
    for first in 0..next.len() {
        if lengths[first] == 0 {
            let onward = |&city: &usize| Some(next[city]).filter(|&city| city != first);
            let cycle: Vec<usize> = std::iter::successors(Some(first), onward).collect();
            cycle.iter().for_each(|&city| lengths[city] = cycle.len());
        }
    }
}

fn count_rounds(numbers: &mut Numbers, fault: &str) -> Vec<usize> {
    const MODULUS: u128 = 1_000_000_007;
    let mut lengths = vec![0; count(numbers)];
    measure_cycles(&cities(numbers, lengths.len()), &mut lengths);
    lengths.sort();
    lengths.dedup();
    // Each length keeps only the factors that no earlier one has brought.
    let mut multiple: u128 = 1;
    for index in 0..lengths.len() {
        let factor = lengths[index];
        lengths[index + 1..]
            .iter_mut()
            .for_each(|later| *later /= gcd(*later, factor));
        multiple = multiple.wrapping_mul(factor as u128);
        if fault != "128-bits" {
            multiple %= MODULUS;
        }
    }
    vec![(multiple % MODULUS) as usize]
}

fn gcd(left: usize, right: usize) -> usize {
    if right == 0 {
        left
    } else {
        gcd(right, left % right)
    }
}

fn exchange_books(numbers: &mut Numbers, fault: &str) -> Vec<usize> {
    let cases = count(numbers);
    assert!(fault != "few-cases" || cases <= 500);
    let mut lengths = vec![0; 200_000];
    let mut answers = Vec::new();
    for _ in 0..cases {
        let kids = count(numbers);
        if fault != "stale" {
            lengths[..kids].fill(0);
        }
        measure_cycles(&cities(numbers, kids), &mut lengths);
        answers.extend(&lengths[..kids]);
    }
    answers
}
