//! The solving subcommands against fixtures and the oracle.

use std::fmt::Write;

use crate::graphs::{Dice, SHAPES};
use crate::oracle;
use crate::run::{FORMATS, LEVELS, command, project_file, read, run, travel};

#[test]
fn fixtures_give_their_answers_from_a_file_and_from_a_pipe() {
    for format in FORMATS {
        let files = std::fs::read_dir(project_file(&format!("fixtures/{format}")))
            .unwrap()
            .map(|file| file.unwrap().path());
        let inputs: Vec<_> = files
            .filter(|path| path.extension().is_some_and(|kind| kind == "in"))
            .collect();
        assert!(inputs.len() > 1);
        for path in inputs {
            let (input, expected) = (read(&path), read(path.with_extension("out")));
            let mut with_file = command(format);
            with_file.arg(&path);
            assert_eq!(run(with_file, "").output(), expected, "{path:?}");
            assert_eq!(travel(format, &input).output(), expected, "{path:?}");
            assert_eq!(
                travel(&format!("{format} -"), &input).output(),
                expected,
                "{path:?}"
            );
            assert_eq!(oracle::solve(format, &input), expected, "{path:?}");
        }
    }
}

/// Starts come from a few cities, so that the oracle stays quick.
fn input(format: &str, successors: &[u32], queries: u32, dice: &mut Dice) -> String {
    let cities = successors.len() as u32;
    let list = successors
        .iter()
        .map(|city| (city + 1).to_string())
        .collect::<Vec<_>>()
        .join(" ");
    let mut text = match format {
        "p5557" => format!("{cities}\n{list}\n{queries}\n"),
        "plain" => format!("{cities} {queries}\n{list}\n"),
        _ => return format!("{cities}\n{list}\n"),
    };
    let (starts, widths) = ([(); 8].map(|()| 1 + dice.below(cities)), dice.below(3));
    for _ in 0..queries {
        write!(text, "{}", starts[dice.below(8) as usize]).unwrap();
        for _ in 0..if format == "p5557" { 2 } else { 1 } {
            match widths {
                0 => write!(text, " {}", dice.steps(cities) % 1_000_000_001),
                2 if dice.below(2000) == 0 => write!(text, " {}", dice.digits(60)),
                _ => write!(text, " {}", dice.steps(cities)),
            }
            .unwrap();
        }
        text.push('\n');
    }
    text
}

#[test]
fn every_level_and_thread_count_matches_the_oracle() {
    for shape in 0..SHAPES {
        let dice = &mut Dice::new(shape.into());
        for format in FORMATS {
            // Large enough to start threads. The oracle walks from every cell, so a board has many
            // small parts.
            let successors = match format {
                "fixpoint" => (0..800)
                    .flat_map(|part| {
                        dice.graph(shape, 50)
                            .into_iter()
                            .map(move |cell| part * 50 + cell)
                    })
                    .collect(),
                _ => dice.graph(shape, 40_000),
            };
            let text = input(format, &successors, 35_000, dice);
            let expected = oracle::solve(format, &text);
            let more_threads = [(&LEVELS[0], "3"), (&LEVELS[0], "8")];
            for (level, threads) in LEVELS
                .iter()
                .flat_map(|level| [(level, "1"), (level, "2")])
                .chain(more_threads)
            {
                let mut command = command(format);
                command
                    .env("TRAVEL_SIMD", level)
                    .env("TRAVEL_THREADS", threads);
                assert!(
                    run(command, &text).output() == expected,
                    "{format}, shape {shape}, {level}, {threads}"
                );
            }
        }
    }
}

#[test]
fn a_full_size_board_is_one_line() {
    let board: Vec<u32> = (0..500_000).map(|cell| (cell + 1).min(cell | 7)).collect();
    let ends: Vec<String> = (0..500_000)
        .map(|cell| ((cell | 7) + 1).to_string())
        .collect();
    assert!(
        travel("fixpoint", input("fixpoint", &board, 0, &mut Dice::new(0))).output()
            == ends.join(" ") + "\n"
    );
}

/// From about a million cities on, the threads share the build as well.
#[test]
fn a_build_that_threads_share_matches_the_oracle() {
    for shape in [0, 5, 7, 10] {
        let dice = &mut Dice::new(shape.into());
        let text = input("plain", &dice.graph(shape, 1_600_000), 2000, dice);
        let expected = oracle::solve("plain", &text);
        for threads in ["2", "3", "8"] {
            let mut command = command("plain");
            command.env("TRAVEL_THREADS", threads);
            assert!(
                run(command, &text).output() == expected,
                "shape {shape}, {threads} threads"
            );
        }
    }
}

const RING: &str = "2 3 4 5 6 7 1";

#[test]
fn step_counts_have_many_spellings() {
    let spellings = [
        ("1000000000.0", "1000000000", "1"),
        ("1e9", "1000000000", "1"),
        ("1e+09", "1000000000", "1"),
        ("2E18", "2000000000000000000", "1"),
        ("+0e1000", "0", "1"),
        ("18446744073709551616", "2", "64"),
        ("1e1000", "10", "1000"),
        ("10^100", "10", "100"),
        ("3.0^2e1", "3", "20"),
        ("0^0", "1", "1"),
        ("1e30^0", "1", "1"),
        ("0^1e30", "0", "1"),
        ("1^1e30", "1", "1"),
        ("00000000000000000000000000002^01", "2", "1"),
    ];
    let rho = "2 3 4 5 6 7 8 9 10 4";
    for (spelling, base, exponent) in spellings {
        let expected = oracle::solve("p5557", &format!("10 {rho} 1 1 {base} {exponent}"));
        assert_eq!(
            travel("plain", format!("10 1\n{rho}\n1 {spelling}\n")).output(),
            expected,
            "{spelling}"
        );
        let parts = if spelling.contains('^') {
            spelling.replace('^', " ")
        } else {
            format!("{spelling} 1.0")
        };
        assert_eq!(
            travel("p5557", format!("10\n{rho}\n1\n1 {parts}\n")).output(),
            expected,
            "{spelling}"
        );
        let cells = travel(
            &format!("fixpoint --steps {spelling}"),
            format!("10\n{rho}\n"),
        )
        .output();
        assert_eq!(cells.split(' ').next(), Some(expected.trim()), "{spelling}");
    }
}

#[test]
fn a_step_count_may_have_a_million_digits() {
    let [base, exponent] = ["3141592653", "2718281828"].map(|digits| digits.repeat(100_000));
    let text = format!("7\n{RING}\n2\n1 {base} 1\n2 {base} {exponent}\n");
    let expected = oracle::solve("p5557", &text);
    assert_eq!(travel("p5557", text).output(), expected);
    assert_eq!(
        travel(
            "plain",
            format!("7 2\n{RING}\n1 {base}\n2 {base}^{exponent}")
        )
        .output(),
        expected
    );
}

#[test]
fn cities_can_be_counted_from_zero() {
    assert_eq!(
        travel("plain --zero-based", "3 2\n1 2 0\n0 2\n2 1\n").output(),
        "2\n0\n"
    );
    assert_eq!(
        travel("p5557 --zero-based", "3\n1 2 0\n1\n1 2 3\n").output(),
        "0\n"
    );
    assert_eq!(
        travel("fixpoint --zero-based --steps 1", "3\n0 2 0\n").output(),
        "0 2 0\n"
    );
}

#[test]
fn no_queries_give_no_output() {
    assert_eq!(travel("plain", "2 0\n2 1\n").output(), "");
    assert_eq!(travel("p5557", "2\n2 1\n0\n").output(), "");
}

#[test]
fn the_examples_in_the_help_are_right() {
    for format in FORMATS {
        let help = travel(&format!("{format} --help"), "").output();
        let rows = help
            .lines()
            .skip_while(|line| !line.starts_with("Input:"))
            .skip(1)
            .take_while(|line| !line.is_empty());
        let column = |from, to: usize| -> String {
            let cells = rows
                .clone()
                .filter_map(|row| row.get(from..to.min(row.len())));
            cells
                .filter(|cell| !cell.is_empty())
                .map(|cell| cell.trim().to_string() + "\n")
                .collect()
        };
        assert_eq!(travel(format, column(24, 40)).output(), column(40, 80));
    }
}

#[test]
fn completions_name_the_subcommands() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = travel(&format!("completions {shell}"), "").output();
        assert!(
            script.contains("p5557") && script.contains("zero-based"),
            "{shell}"
        );
    }
}
