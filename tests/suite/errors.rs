//! Bad input gets a position, a cause and no output.

use crate::run::{FORMATS, sample, travel};

#[test]
fn a_fault_is_named_with_its_position() {
    let cases: &[(&str, &str, &[&str])] = &[
        ("plain", "", &["<stdin>:1:1", "empty"]),
        ("fixpoint", "0\n", &[":1:1:", "the number of cells", "`0`"]),
        ("fixpoint", "99999999999\n1\n", &[":1:1:", "2147483647"]),
        (
            "plain",
            "3 1\n2 9 1\n1 1\n",
            &[":2:3:", "the successor of city 2", "from 1 to 3", "`9`"],
        ),
        ("plain", "3 1\r2\u{3000}9 1\r1 1\r", &[":2:3:"]),
        (
            "fixpoint",
            "3\n1 2 0\n",
            &[":2:5:", "--zero-based", "itself"],
        ),
        ("fixpoint", "3\n1 2 -1\n", &[":2:5:", "negative", "itself"]),
        (
            "fixpoint --zero-based",
            "3\n1 2 3\n",
            &[":2:5:", "cell 2", "leave out --zero-based"],
        ),
        (
            "p5557",
            "3\n2 3 1\n2\n1 1 1\n8 1 1\n",
            &[":5:1:", "the start of query 2 of 2"],
        ),
        (
            "plain",
            "3 1\n2 3 1\n4294967297 1\n",
            &[":3:1:", "`4294967297`"],
        ),
        ("plain", "3 1\n2 3 1\n18446744073709551617 1\n", &[":3:1:"]),
        ("fixpoint", "3\n2 3x 3\n", &[":2:3:", "`3x`"]),
        ("fixpoint", "3\n2 ３ 3\n", &[":2:3:", "ASCII digits"]),
        ("fixpoint", "3\n2 1e1 3\n", &[":2:3:", "every digit"]),
        ("fixpoint", "3\n2 3\x1a3\n", &[":2:4:", "\\u{1a}"]),
        (
            "p5557",
            "1\n1\n1\n1 2^3 1\n",
            &[":4:3:", "the base t1", "plain t only"],
        ),
        (
            "plain",
            "3 3\n2 3 1\n1 1\n2 2",
            &[":4:4:", "the start of query 3 of 3", "ends"],
        ),
        ("plain", "3 1\n2 3 1\n1 1\n2\n", &[":4:1:", "output"]),
        ("plain", "3 1\n2 3 1\n1 1,000\n", &[":3:5:", "thousands"]),
        (
            "plain",
            "2000000000 2000000000\n1 1 1\n",
            &["the successor of city 4", "ends"],
        ),
        (
            "fixpoint --zero-based",
            "[4, 1, 1, 2, 3]\n",
            &[":1:1:", "header"],
        ),
        ("plain", "3\n[2, 3, 1]\n1 1 1\n", &[":2:1:", "header"]),
        ("plain", "3\0 \x001\0\n\0", &[":1:1:", "UTF-16"]),
    ];
    for (arguments, input, parts) in cases {
        travel(arguments, input).refuses(1, parts);
    }
}

#[test]
fn a_misspelt_step_count_names_its_cause() {
    let too_long = "7".repeat(1_000_001);
    let cases = [
        ("-4", "negative"),
        ("2^-1", "negative"),
        ("2.5", "decimal point"),
        ("1.000", "decimal point"),
        ("1.0e9", "decimal point"),
        ("1.23457E+17", "decimal point"),
        ("1e1001", "1000"),
        ("1e-1", "1000"),
        ("1e", "whole number"),
        ("2^", "whole number"),
        ("2^3^4", "whole number"),
        ("++1", "whole number"),
        ("10**9", "A^B"),
        (&too_long, "1000000 digits"),
    ];
    for (steps, cause) in cases {
        travel("plain", format!("3 1\n2 3 1\n1 {steps}\n")).refuses(1, &["<stdin>:3:3:", cause]);
    }
}

#[test]
fn a_damaged_header_is_never_taken_for_a_title() {
    travel("fixpoint", "Input: 3\n2 1 1\n").refuses(1, &[":2:3:", "title"]);
    travel("fixpoint", "N=3\n2\n1\n1\n").refuses(1, &[":3:2:", "title"]);
    travel("plain", "n=2 m=2\n2 1\n1 2\n2 2\n").refuses(1, &[":1:1:", "title"]);
    travel("plain", "n=2\nm=2\n2 1\n1 2\n2 2\n").refuses(1, &[":2:1:", "title"]);
    travel("fixpoint", "a\nb\nc\nd\n1\n1\n").refuses(1, &[":4:1:", "title"]);
}

#[test]
fn a_file_of_another_format_names_its_subcommand() {
    for written in FORMATS {
        let large = travel(&format!("gen {written} -n 50000 -m 6000 --seed 1"), "").output();
        for read_as in FORMATS.into_iter().filter(|&format| format != written) {
            for text in [&sample(written).0, &large] {
                travel(read_as, text).refuses(1, &[&format!("use `{written}`")]);
            }
        }
    }
    // In these, the counts fit both formats.
    travel("plain", "3\n3 1 2\n2\n1 2 2\n2 3 1\n").refuses(1, &["use `p5557`"]);
    travel("p5557", "3 3\n1 1 2\n1 1\n1 1\n1 1\n").refuses(1, &["use `plain`"]);
}

#[test]
fn a_fault_in_the_last_query_of_a_large_input_leaves_no_output() {
    let text = travel("gen plain -n 50000 --seed 1", "").output().replacen(
        "50000 50000",
        "50000 50001",
        1,
    );
    travel("plain", format!("{text}50001 1\n")).refuses(1, &[":50003:1:", "query 50001 of 50001"]);
}

#[test]
fn users_text_is_escaped_and_cut_short() {
    travel("plain", b"PK\x03\x04\x14\x00\x1b[2J").refuses(1, &[]);
    travel("plain", format!("1 1\n1\x1b\u{202e}{}", "x".repeat(5000)))
        .refuses(1, &["`1\\u{1b}\\u{202e}xx", "x...`"]);
    travel("plain", b"1 1\n\xff").refuses(1, &["UTF-8"]);
    travel("plain no\x1b[2Jfile", "").refuses(1, &["cannot open no\\u{1b}[2Jfile"]);
    travel("plain --\x07", "").refuses(2, &[]);
}

#[test]
fn usage_errors_exit_with_2() {
    for arguments in [
        "",
        "solve",
        "answer",
        "plain a b",
        "fixpoint --steps -1",
        "fixpoint --steps 1.5",
        "gen plain -n 0",
        "stress plain",
    ] {
        let ran = travel(arguments, "");
        assert_eq!(
            (ran.code, ran.stdout.as_str()),
            (Some(2), ""),
            "{arguments}"
        );
    }
}
