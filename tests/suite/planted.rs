//! A solution with a fault of choice, which the stress tests compile: `planted FORMAT FAULT`.

use std::hint::black_box;
use std::io::{Read, Write, stderr, stdin, stdout};
use std::time::Duration;

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let (format, fault) = (arguments[1].as_str(), arguments[2].as_str());
    match fault {
        "never-reads" => return,
        "exits-3" => std::process::exit(3),
        "hangs" => std::thread::sleep(Duration::MAX),
        "dozes" => std::thread::sleep(Duration::from_millis(300)),
        "spins" => spin(),
        "spins-at-first" if is_first_run() => spin(),
        "flaky" if is_first_run() => return println!("0"),
        "hoards" => _ = black_box(vec![1u8; 80 << 20]),
        "floods" => while stdout().write_all(&[0x1b; 4096]).is_ok() {},
        "floods-stderr" => while stderr().write_all(&[b'x'; 4096]).is_ok() {},
        "warns" => eprintln!("runtime error: shift too large\nsecond line"),
        "overflows-in-java" => {
            eprintln!(
                "Exception in thread \"main\" java.lang.StackOverflowError\n{}",
                "\tat Main.dfs\n".repeat(1024)
            );
            std::process::exit(1);
        }
        _ => {}
    }

    let mut text = String::new();
    stdin().read_to_string(&mut text).unwrap();
    let numbers: Vec<u64> = text
        .split_whitespace()
        .map(|number| number.parse().unwrap())
        .collect();
    let (list, rest) =
        numbers[if format == "plain" { 2 } else { 1 }..].split_at(numbers[0] as usize);
    let next: Vec<usize> = list.iter().map(|&city| city as usize - 1).collect();
    if fault == "spins-on-long-chains"
        && next.len() > 1000
        && (1..next.len()).all(|city| next[city] == city - 1)
    {
        spin();
    }
    let ends: Vec<usize> = match format {
        "fixpoint" if fault == "recurses" => {
            let mut known = vec![None; next.len()];
            (0..next.len())
                .map(|cell| stop(&next, &mut known, cell))
                .collect()
        }
        "fixpoint" => doubled(&next).pop().unwrap(),
        _ => {
            let (jumps, rows) = (
                doubled(&next),
                if format == "plain" {
                    rest.chunks(2)
                } else {
                    rest[1..].chunks(3)
                },
            );
            let lengths = cycle_lengths(&next, &jumps[20]);
            let end = |row: &[u64]| {
                let (start, base, exponent) = (
                    row[0] as usize - 1,
                    row[1],
                    row.get(2).map_or(1, |&t2| t2 as u32),
                );
                let length = lengths[jumps[20][start]];
                let steps = match (fault, base.checked_pow(exponent)) {
                    ("ignores-tails", _) => power(base, exponent, length),
                    ("overflows", _) => base.wrapping_pow(exponent),
                    (_, Some(steps)) => steps,
                    (_, None) => power(base, exponent, length) + (length << 20),
                };
                let steps = if steps >> 20 == 0 {
                    steps
                } else {
                    (1 << 20) + (steps - (1 << 20)) % length
                };
                (0..=20)
                    .filter(|bit| steps >> bit & 1 == 1)
                    .fold(start, |city, bit| jumps[bit][city])
            };
            rows.map(end).collect()
        }
    };
    print!(
        "{}",
        ends.iter()
            .map(|end| format!("{}  \r\n", end + 1))
            .collect::<String>()
    );
}

fn spin() -> ! {
    loop {
        black_box(());
    }
}

/// In the current folder.
fn is_first_run() -> bool {
    std::fs::File::create_new("has-run").is_ok()
}

/// The tables for 1, 2, 4 and up to 2^20 steps.
fn doubled(next: &[usize]) -> Vec<Vec<usize>> {
    std::iter::successors(Some(next.to_vec()), |half| {
        Some(half.iter().map(|&city| half[city]).collect())
    })
    .take(21)
    .collect()
}

fn cycle_lengths(next: &[usize], on_cycles: &[usize]) -> Vec<u64> {
    let mut lengths = vec![0; next.len()];
    for &first in on_cycles {
        if lengths[first] == 0 {
            let cycle = std::iter::successors(Some(first), |&city| {
                Some(next[city]).filter(|&city| city != first)
            });
            let length = cycle.clone().count() as u64;
            cycle.for_each(|city| lengths[city] = length);
        }
    }
    lengths
}

fn power(base: u64, exponent: u32, modulus: u64) -> u64 {
    (0..32).rev().fold(1, |result, bit| {
        result * result % modulus * (base % modulus).pow(exponent >> bit & 1) % modulus
    })
}

fn stop(next: &[usize], known: &mut [Option<usize>], cell: usize) -> usize {
    let frame = black_box([0u8; 128]);
    let end = known[cell].unwrap_or_else(|| {
        if next[cell] == cell {
            cell
        } else {
            stop(next, known, next[cell])
        }
    });
    known[cell] = Some(end + usize::from(black_box(&frame)[0]));
    end
}
