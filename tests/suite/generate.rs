//! `travel gen`.

use std::collections::BTreeSet;

use crate::oracle::Walk;
use crate::run::{FORMATS, numbers, travel, with_layout};

const FORWARD: [&str; 8] = [
    "random",
    "path",
    "deep-tree",
    "star",
    "self-loops",
    "binary-tree",
    "broom",
    "staircase",
];
const CYCLIC: [&str; 4] = ["cycle", "rho", "short-cycles", "permutation"];
const STEPS: [&str; 7] = [
    "mixed", "uniform", "small", "near", "edges", "overflow", "largest",
];

/// The choices that the first pinned hashes do not cover.
const MORE_SHAPES: [&str; 5] = ["chains", "tadpoles", "sun", "hub", "swaps"];
const MORE_STEPS: [&str; 3] = ["powers", "bits", "thorough"];

fn generate(arguments: &str) -> String {
    travel(&format!("gen {arguments}"), "").output()
}

fn shapes(format: &str) -> impl Iterator<Item = &'static str> {
    FORWARD
        .into_iter()
        .chain(CYCLIC)
        .take(if format == "fixpoint" {
            FORWARD.len()
        } else {
            usize::MAX
        })
}

fn all_shapes(format: &str) -> impl Iterator<Item = &'static str> {
    shapes(format).chain(MORE_SHAPES.into_iter().take(if format == "fixpoint" {
        1
    } else {
        usize::MAX
    }))
}

pub fn successors(text: &str) -> Vec<u32> {
    numbers(text.lines().nth(1).unwrap())
        .into_iter()
        .map(|city| city as u32 - 1)
        .collect()
}

pub fn queries(format: &str, text: &str) -> Vec<Vec<u64>> {
    text.lines()
        .skip(if format == "p5557" { 3 } else { 2 })
        .map(numbers)
        .collect()
}

#[test]
fn every_output_passes_check() {
    for format in FORMATS {
        for (seed, shape) in all_shapes(format).enumerate() {
            let limits = [
                "--max-n 1",
                "--max-n 2 --max-t 1",
                "--max-n 3 --zero-based",
                "--max-n 70 --max-m 99 --max-t 18446744073709551615",
                "--max-n 999 --max-t 5",
            ];
            for (limits, steps) in limits
                .into_iter()
                .zip(STEPS.iter().chain(&MORE_STEPS).cycle().skip(seed))
            {
                let limits = if limits.contains("max-m") {
                    limits.into()
                } else {
                    format!("{limits} --max-m 50")
                };
                let text = generate(&format!(
                    "{format} --shape {shape} --steps {steps} --seed {seed} {limits}"
                ));
                assert_eq!(
                    travel(&format!("check {format} {limits}"), text).output(),
                    ""
                );
            }
        }
        assert_eq!(
            travel(
                &format!("check {format}"),
                generate(&format!("{format} --seed 1"))
            )
            .output(),
            ""
        );
    }
}

#[test]
fn shapes_are_what_they_claim() {
    const N: usize = 990;
    for format in ["plain", "fixpoint"] {
        for shape in all_shapes(format) {
            let successors = successors(&generate(&format!(
                "{format} --shape {shape} -n {N} --seed 5"
            )));
            let walks: Vec<Walk> = (0..N as u32)
                .map(|city| Walk::new(&successors, city))
                .collect();
            let tail = walks.iter().map(|walk| walk.tail).max().unwrap();
            let cycle = walks.iter().map(Walk::cycle_length).max().unwrap();
            let leaves = N - successors.iter().collect::<BTreeSet<_>>().len();
            let components = walks
                .iter()
                .map(|walk| walk.cities[walk.tail..].iter().min())
                .collect::<BTreeSet<_>>()
                .len();
            let is_tree = (components, cycle) == (1, 1);
            let holds = match shape {
                "random" => leaves > N / 4 && (3..N / 4).contains(&tail),
                "cycle" => cycle == N,
                "path" => tail == N - 1,
                "rho" => (tail, cycle) == (N / 2, N / 2),
                "deep-tree" => is_tree && tail > N / 8 && leaves > N / 5,
                "short-cycles" => tail == 0 && (2..=60).contains(&cycle),
                "permutation" => tail == 0 && cycle > N / 8 && components > 1,
                "star" => is_tree && tail == 1,
                "self-loops" => components == N,
                "binary-tree" => is_tree && (tail, leaves) == (9, N / 2),
                "broom" => is_tree && (tail, leaves) == (N / 2, N / 2),
                "chains" => is_tree && (tail, leaves) == (25, 40),
                "tadpoles" => components > 9 && leaves == components && cycle > 9 && tail > 9,
                "sun" => (components, cycle) == (1, N * 7 / 10) && leaves > N / 20,
                "hub" => (tail, cycle, leaves) == (1, 2, N - 2),
                "swaps" => (components, cycle) == (N / 2, 2),
                _ => is_tree && (tail, leaves) == (43, 44),
            };
            assert!(
                holds,
                "{format} {shape}: tail {tail}, cycle {cycle}, {leaves} leaves, {components} components"
            );
        }
    }
    for shape in CYCLIC {
        travel(&format!("gen fixpoint --shape {shape}"), "").refuses(2, &["forward"]);
    }
}

#[test]
fn step_counts_reach_edges_and_overflow() {
    let text = generate("plain --shape rho -n 100 -m 3000 --steps edges --seed 1");
    let (successors, mut past_entry) = (successors(&text), BTreeSet::new());
    for query in queries("plain", &text) {
        let walk = Walk::new(&successors, query[0] as u32 - 1);
        past_entry.extend((walk.tail > 1).then_some(query[1] as i64 - walk.tail as i64));
    }
    assert!(
        [-1, 0, 1, 49, 50, 51]
            .iter()
            .all(|steps| past_entry.contains(steps))
    );

    let powers = queries(
        "p5557",
        &generate("p5557 -n 3 -m 3000 --steps overflow --seed 1"),
    );
    for exponent in [31, 32, 63, 64] {
        assert!(powers.iter().any(|query| query[1..] == [2, exponent]));
    }
}

#[test]
fn powers_end_on_both_sides_of_the_tails_end_with_every_exponent() {
    let text = generate("p5557 --shape path --descending --steps powers --seed 1");
    assert!(
        successors(&text)
            .into_iter()
            .eq((0..400_000u32).map(|city| city.saturating_sub(1)))
    );
    // In this chain, the tail of city i is i - 1.
    let sides: BTreeSet<(u64, bool)> = queries("p5557", &text)
        .iter()
        .filter(|row| row[1] > 1)
        .map(|row| (row[2], row[1].pow(row[2] as u32) < row[0]))
        .collect();
    assert!((1..=18).all(|exponent| sides.contains(&(exponent, true)) && sides.contains(&(exponent, false))));
}

#[test]
fn a_later_limit_overrides_an_earlier_one_and_t2_has_its_own() {
    let text = generate("p5557 --max-n 9 --max-n 20 --max-t2 1 --max-t 7 --max-m 500 --seed 1");
    let rows = queries("p5557", &text);
    assert!(
        text.starts_with("20\n")
            && rows.iter().all(|row| row[2] == 1)
            && rows.iter().any(|row| row[1] == 7)
    );
    assert_eq!(
        travel("check p5557 --max-t2 9 --max-t2 1", text).output(),
        ""
    );
    travel("check p5557 --max-t2 9 --max-t2 1", "1\n1\n1\n1 5 2\n")
        .refuses(1, &[":4:5:", "t2", "to 1"]);
}

#[test]
fn zeros_appear_in_p5557_only_when_asked_for() {
    for (option, expected) in [("", [false; 2]), ("--zeros", [true; 2])] {
        let queries = queries(
            "p5557",
            &generate(&format!("p5557 -n 5 -m 5000 --seed 1 {option}")),
        );
        assert_eq!(
            [1, 2].map(|column| queries.iter().any(|query| query[column] == 0)),
            expected
        );
    }
}

fn fingerprint(texts: impl Iterator<Item = String>) -> u64 {
    let fnv = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    texts
        .flat_map(String::into_bytes)
        .fold(0xcbf2_9ce4_8422_2325, fnv)
}

/// A change here breaks the promise that a seed gives the same bytes in every release.
#[test]
fn a_seed_always_gives_the_same_bytes() {
    let hashes = FORMATS.map(|format| {
        let options = ["", "--ordered", "--zeros", "--max-t 1e19"].iter().cycle();
        let arguments = shapes(format)
            .flat_map(|shape| STEPS.map(|steps| (shape, steps)))
            .zip(options);
        let texts = arguments.map(|((shape, steps), option)| {
            generate(&format!(
                "{format} --shape {shape} --steps {steps} -n 300 --seed 42 {option}"
            ))
        });
        fingerprint(texts)
    });
    assert_eq!(
        hashes,
        [
            3372727886892011746,
            11889896759362381957,
            5894390327230189895
        ]
    );
}

/// The same promise, for the other choices and for layouts.
#[test]
fn a_seed_always_gives_the_same_bytes_for_any_layout() {
    let layouts = [
        ("p5557", "--descending"),
        (
            "n m / a / w / S E t1 t2 -> sum",
            "--graph no-self-loops --min-w -9 --weights small",
        ),
        ("n m / p / w / S E t", "--weights extremes --zeros"),
        ("n S t2 / a / w / t1=2", "--graph permutation"),
    ];
    let hashes = layouts.map(|(layout, options)| {
        let recipes = ["random"]
            .into_iter()
            .chain(MORE_SHAPES)
            .flat_map(|shape| MORE_STEPS.map(|steps| (shape, steps)));
        // A shape that the class does not allow gives no output.
        fingerprint(recipes.map(|(shape, steps)| {
            with_layout(
                "gen",
                layout,
                &format!("--shape {shape} --steps {steps} -n 300 --seed 42 {options}"),
                "",
            )
            .stdout
        }))
    });
    assert_eq!(
        hashes,
        [
            5315148997322893292,
            1406373725137700832,
            15026842635317840302,
            1727848601121008811
        ]
    );
}

#[test]
fn a_drawn_seed_is_reported_and_repeats_the_output() {
    let ran = travel("gen plain -n 50", "");
    let seed = ran.stderr.split_whitespace().last().unwrap();
    assert_eq!(generate(&format!("plain -n 50 --seed {seed}")), ran.stdout);
}

/// The same promise, for cases, promises and the shapes that came with them.
#[test]
fn a_seed_always_gives_the_same_bytes_under_any_promise() {
    let commands = [
        (
            "n m / a / S E -> meet",
            "--shape two-arms --pairs ascending",
        ),
        (
            "n m / p / S E -> meet",
            "--shape long-arm --shuffled --pairs distinct",
        ),
        (
            "n t / a",
            "--shape primes --graph permutation,no-self-loops --max-t 10^30",
        ),
        ("n m / a / S t", "--shape grid --max-t n"),
        (
            "n / a_i w_i",
            "--shape forest --graph forest --root 0 --min-w -9 --weights negative",
        ),
        (
            "T / n t / a / w",
            "--shape comb --cases 3 --graph roots --weights least",
        ),
        ("cses1687", "--shape deep-tree"),
    ];
    let texts = commands.map(|(problem, options)| {
        with_layout("gen", problem, &format!("{options} -n 300 --seed 42"), "").output()
    });
    assert_eq!(fingerprint(texts.into_iter()), 5357821682319092271);
}
