//! An input is read by its lines, so that a damaged one is not taken for another.

use crate::run::{FORMATS, LEVELS, command, run, sample, travel};

#[test]
fn a_line_that_leaves_the_layout_is_named_with_what_it_should_hold() {
    let cases: &[(&str, &str, &[&str])] = &[
        (
            "p5557",
            "3 1\n2 3 1\n1 1 1\n",
            &[
                ":1:3:",
                "expected 1 number on this line (`n`), but found 2: `3 1`",
            ],
        ),
        (
            "p5557",
            "3 9\n2 3 1\n1 1 1\n",
            &[":1:3:", "(`n`), but found 2"],
        ),
        (
            "plain",
            "2\n1 2\n1\n1 3\n",
            &[
                ":1:2:",
                "expected 2 numbers on this line (`n m`), but found 1",
            ],
        ),
        ("plain", "1\n2 1\n1 2\n1 2\n", &[":1:2:", "`n m`"]),
        (
            "p5557",
            "3\n3 3 2\n3 3 2\n2\n1 2 3\n3 1 2\n",
            &[":3:3:", "(`m`), but found 3"],
        ),
        (
            "p5557",
            "3\n2 3 1\n2\n1 5\n2 1 2 3\n",
            &[":4:4:", "(`S t1 t2`, query 1 of 2), but found 2: `1 5`"],
        ),
        (
            "plain",
            "3 3\n2 3 1\n1 2 2\n2 1 3\n",
            &[":3:5:", "query 1 of 3), but found 3"],
        ),
        (
            "plain",
            "3 3\n2 3 1\n1 1\n2 2\n2\n1\n",
            &[":5:2:", "query 3 of 3), but found 1"],
        ),
        (
            "plain",
            "4 2\n2 3 1\n1 1\n2 2 1\n",
            &[":3:3:", "to end with successor 4 of 4", "1 number more"],
        ),
        (
            "plain",
            "3 1\n2 3 1\n1 1 7 7\n",
            &[":3:5:", "to end after query 1 of 1", "2 numbers more"],
        ),
        (
            "plain",
            "2\n2\n2\n1\n1 5\n2\n5\n",
            &[":5:3:", "as on every line above, but found 2"],
        ),
        (
            "p5557",
            "3\n2 3 1\n1\n1 1,000\n",
            &[":4:5:", "ambiguous", "thousands"],
        ),
        ("p5557", "3\n2 3 1\n1\n1\t1,000\n", &[":4:5:", "ambiguous"]),
    ];
    for (format, input, parts) in cases {
        travel(format, input).refuses(1, parts);
    }
}

#[test]
fn only_a_list_may_be_wrapped() {
    assert_eq!(
        travel("plain", "5 2\n2 3\n4 5\n1\n1 1\n2 3\n").output(),
        "2\n5\n"
    );
    assert_eq!(travel("p5557", "3\n2\n3\n1\n1\n1 2 2\n").output(), "2\n");
    assert_eq!(travel("plain", "3 1\n2,3,1\n1 100\n").output(), "2\n");
    travel("plain", "3 2\n2 3 1\n1 1 2\n2\n").refuses(1, &[":3:5:"]);
}

#[test]
fn the_last_of_a_million_queries_is_held_to_its_line() {
    let rows = "2 123456789\n".repeat(999_998);
    for level in LEVELS.iter() {
        for (ending, place) in [
            ("1 2 1\n2\n", ":1000001:5:"),
            ("1 2\n1\n2\n", ":1000002:2:"),
            ("1 1,1 1\n", ":1000001:5:"),
        ] {
            let mut command = command("plain");
            command.env("TRAVEL_SIMD", level);
            run(command, format!("2 1000000\n2 1\n{rows}{ending}")).refuses(1, &[place]);
        }
    }
}

#[test]
fn another_format_is_suggested_only_if_it_accepts_the_input() {
    for (format, input) in [
        ("plain", "3\n2 9 1\n"),
        ("plain", "3\n2 3 1\n1\n1 1\n"),
        ("p5557", "3 3\n2 3 1\n1 1\n"),
    ] {
        let ran = travel(format, input);
        ran.refuses(1, &[]);
        assert!(!ran.stderr.contains("in place of"), "{ran:?}");
    }
}

#[test]
fn a_sample_in_a_code_fence_reads_like_a_clean_one() {
    for format in FORMATS {
        let (input, output) = sample(format);
        for text in [
            format!("```\n{input}```\n"),
            format!("## Input 1\n\n~~~text\n{}~~~", input.replace(' ', "\n")),
        ] {
            assert_eq!(travel(format, text).output(), output);
        }
        travel(format, format!("```\n{input}```\n```\n{output}```\n")).refuses(1, &["output"]);
    }
}

#[test]
fn a_message_says_when_a_title_was_skipped() {
    travel("fixpoint", "# 7\n2\n4\n7\n5\n5\n6\n7\n").refuses(1, &["`# 7` was skipped as a title"]);
    travel("plain", "Sample\n2 1\n2 1\n3 1\n")
        .refuses(1, &[":4:1:", "`Sample` was skipped as a title"]);
}

#[test]
fn a_list_whose_first_number_counts_the_rest_is_a_board() {
    assert_eq!(
        travel("fixpoint --zero-based", "4 0 1 2 3").output(),
        "0 1 2 3\n"
    );
}
