//! Typed layouts: the notation, lists as people save them, and the tools.

use std::collections::BTreeSet;

use crate::oracle_questions;
use crate::run::{numbers, read, travel, with_layout};

fn solve(layout: &str, options: &str, input: &str) -> String {
    with_layout("solve", layout, options, input).output()
}

#[test]
fn a_wrong_layout_exits_with_2_and_points_at_the_place() {
    // The place is in brackets.
    let cases = [
        ("n / a / [x]", "no name"),
        ("n / a -> [far]", "no question"),
        ("n / a [->]", "must follow"),
        ("n / [/] a", "missing"),
        ("n / a / [n] t", "twice"),
        ("n / a -> tail [tail]", "twice"),
        ("n t / a / [p]", "together"),
        ("n t / a / [t1] t2", "together"),
        ("n [t1] / a", "`t2`"),
        ("n [m] / a / t", "`S`"),
        ("n [a] / t", "line of its own"),
        ("[a] / n t", "after `n`"),
        ("[p] -> tail", "after `n`"),
        ("n t / w[]", "successors"),
        ("n m S t / [a]", "last line"),
        ("n / a / [S m] -> tail", "last line"),
        ("[n=3] / a", "can be given a value"),
        ("n / a / [t=-1]", "negative"),
        ("n t / a / [S=0]", "--zero-based"),
        ("n / a -> [meet]", "`E`"),
        ("n / a -> tail [sum]", "step count"),
        ("n / a[]", "step count"),
        ("n / a / [t=0] -> min", "at least one step"),
        ("n / a / t1=2 [t2=64] -> sum", "2^64"),
    ];
    for (marked, cause) in cases {
        let (layout, start) = (marked.replace(['[', ']'], ""), marked.find('[').unwrap());
        let marks = "^".repeat((marked.find(']').unwrap() - start - 1).max(1));
        with_layout("solve", &layout, "", "").refuses(
            2,
            &[
                cause,
                &format!("\n  {layout}\n  {}{marks}\n", " ".repeat(start)),
            ],
        );
    }
    with_layout("solve", "n / a\x1b[2J", "", "").refuses(2, &["\\u{1b}"]);
}

#[test]
fn lists_come_as_people_save_them() {
    let forms = [
        "-1 0 1 1",
        "-1\r\n0\r\n1\r\n1\r\n",
        "parent\n-1.0\n0.0\n1.0\n1.0\n",
        "\"x\"\n-1\n0\n1\n1\n",
        "-1.000000000000000000e+00\n0.000000000000000000e+00\n1.000000000000000000e+00\n1e+00\n",
        "[-1, 0, 1, 1]\n",
        "[-1  0\n  1  1]",
        "```\n-1,0,1,1\n```\n",
    ];
    for form in forms {
        assert_eq!(
            solve("a -> tail", "--zero-based", form),
            "0\n1\n2\n2\n",
            "{form}"
        );
    }
    assert_eq!(
        solve(
            "n / a / w / t=1 -> sum",
            "",
            "2.0\n1 2\n-1.50e+01 9.007199254740991e15\n"
        ),
        "-15\n9007199254740991\n"
    );
}

#[test]
fn a_bare_list_that_could_be_something_else_is_refused() {
    let long = "1\n".repeat(99_999);
    let cases = [
        ("0,0\n1,0\n2,1\n", &[":2:1:", "column"][..]),
        (",parent\n0,0\n", &["column"]),
        ("0\n0\n1 1\n", &[":3:3:", "column"]),
        ("[[0, 0], [1, 0]]", &["columns"]),
        ("[0, 0]\n[1, 0]\n", &[":2:1:"]),
        ("[0, 0, 1", &["`]`"]),
        ("nan\n0.0\n", &[":1:1:", "missing value"]),
        ("0\n1.000\n", &[":2:1:", "decimal point"]),
        ("0\n1.23457E+15\n", &[":2:1:", "decimal point"]),
        ("0\n-2\n", &[":2:1:", "-1 for a root"]),
        (
            "0\n0\n3\n",
            &[":3:1:", "from 0 to 2", "leave out --zero-based"],
        ),
        (&format!("{long}100000\n"), &[":100000:1:", "to 99999"]),
        ("[]", &["no numbers"]),
    ];
    for (input, parts) in cases {
        with_layout("solve", "a -> tail", "--zero-based", input).refuses(1, parts);
    }
    with_layout("solve", "n / a / w / t=1", "", "1\n1\n9007199254740992.0\n").refuses(1, &["2^53"]);
}

#[test]
fn nothing_that_could_be_a_cell_of_a_bare_list_is_skipped() {
    let column = "0\n".repeat(70_000);
    let row = "0,".repeat(70_000);
    let cases = [
        ("parent\n\n0\n0\n1\n1\n", ":2:1:", "empty"),
        ("\n0\n0\n", ":1:1:", "empty"),
        ("\r0\r0\r", ":1:1:", "empty"),
        ("```\n\n0\n```\n", ":2:1:", "empty"),
        ("-1\r\n0\r\n \r\n\r\n1\r\n", ":3:1:", "empty"),
        ("0,\n,\n0,\n", ":2:1:", "empty"),
        (",0,0\n", ":1:1:", "empty"),
        ("\t0\t0\n", ":1:1:", "empty"),
        ("1,,2,2\n", ":1:3:", "empty"),
        ("1; ;2;2\n", ":1:4:", "empty"),
        ("1\t\t2\t2\n", ":1:3:", "empty"),
        ("[, 0]", ":1:3:", "empty"),
        ("[0,\n,0]", ":2:1:", "empty"),
        (
            &format!("{column}\n{column}"),
            ":70001:1:",
            "successor of city 70000",
        ),
        (&format!("{row},{row}0"), ":1:140001:", "empty"),
        ("parent\nfirst\n0\n1\n", ":2:1:", "second line of words"),
        ("#REF!\n0\n0\n", ":1:1:", "missing value"),
        ("#DIV/0!\n0\n0\n", ":1:1:", "missing value"),
        ("Err:502\n0\n0\n", ":1:1:", "missing value"),
        ("NULL,0,0\n", ":1:1:", "missing value"),
        ("\"\"\n0\n", ":1:1:", "missing value"),
        ("0\n\\N\n0\n", ":2:1:", "missing value"),
        ("0\n-1.0\n0.0\n", ":1:1:", "header"),
    ];
    for (input, place, cause) in cases {
        with_layout("solve", "a -> tail", "--zero-based", input)
            .refuses(1, &[place, cause, "write -1"]);
    }
    let harmless = [
        "\n\n-1  0  1\n\n",
        "# parent\r\r\n-1\r\r\n0\r\r\n1\r\r\n\r\r\n",
        "-1,,\n0,,\n1,,\n",
        "-1,\t0,\t1,",
        "two\nlines\n\n[\n\t-1,\n\t0,\n\t1\n]\n",
        "two\nlines\n\n```\n-1\n0\n1\n```\n",
    ];
    for input in harmless {
        assert_eq!(
            solve("a -> tail", "--zero-based", input),
            "0\n1\n2\n",
            "{input:?}"
        );
    }
}

#[test]
fn no_format_is_suggested_in_place_of_a_layout() {
    let ran = with_layout(
        "solve",
        "n / a / m / S E -> distance",
        "",
        "3 1\n2 3 1\n1 3\n",
    );
    ran.refuses(1, &[":1:3:"]);
    assert!(!ran.stderr.contains("plain"), "{ran:?}");
}

#[test]
fn values_outside_the_queries_are_checked_too() {
    with_layout("solve", "S n / a -> tail", "", "3 2\n1 1\n")
        .refuses(1, &[":1:1:", "the start (from 1 to 2)"]);
    with_layout("solve", "n / a / S=1 E=2 -> distance", "", "1\n1\n")
        .refuses(1, &["at least 2 cities", "E=2"]);
    with_layout("solve", "1 / n / a -> cycle", "", "2\n1\n1\n1\n1\n")
        .refuses(1, &[":1:1:", "the number 1", "test case"]);
    assert_eq!(solve("n / p -> upstream", "", "1\n\n"), "0\n");
}

/// Each row of the manual's table: inputs are generated, checked, and answered as the oracle
/// answers them.
#[test]
fn every_problem_that_the_oracle_can_read_matches_it() {
    let mut compared = 0;
    for line in travel("problems", "").output().lines() {
        let name = line.split(' ').next().unwrap();
        let layout = line.rsplit("  ").next().unwrap();
        let file = travel(&format!("problems {name}"), "").output();
        let has_a_question =
            layout.contains("->") || layout.contains("S t") || layout.contains('=');
        if !has_a_question || layout.starts_with('T') || name == "abc030d" {
            continue;
        }
        let origin = i128::from(!file.contains("zero-based"));
        for (seed, steps) in ["mixed", "thorough", "small"].iter().enumerate() {
            let input = travel(
                &format!("gen {name} --max-n 40 --max-m 60 --seed {seed} --steps {steps}"),
                "",
            )
            .output();
            let output = travel(&format!("solve {name}"), &input).output();
            let expected = oracle_questions::solve(&layout.replace("_i", ""), origin, &input);
            assert!(
                output.split_whitespace().eq(expected.split_whitespace()),
                "{name}"
            );
        }
        compared += 1;
    }
    assert!(compared >= 18, "only {compared}");
}

#[test]
fn every_promise_is_kept_by_gen_and_enforced_by_check() {
    for (layout, limits) in [
        ("n / a -> cycle", "--graph permutation"),
        ("n / a -> cycle", "--graph no-self-loops"),
        ("a -> cycle", "--graph forward --min-n 7"),
        (
            "n m / p / w / S E t1 t2 -> sum min meet",
            "--min-w -5 --max-w 5 --zeros --graph parents-first",
        ),
    ] {
        let (folder, limits) = (
            tempfile::tempdir().unwrap(),
            format!("{limits} --max-n 90 --max-m 30"),
        );
        with_layout(
            "gen",
            layout,
            &format!("{limits} --suite {} --seed 1", folder.path().display()),
            "",
        )
        .output();
        for number in 1..=20 {
            let [input, output] =
                ["in", "out"].map(|kind| read(folder.path().join(format!("{number}.{kind}"))));
            assert_eq!(with_layout("check", layout, &limits, &input).output(), "");
            assert_eq!(output, oracle_questions::solve(layout, 1, &input));
            if layout.contains(" p ") {
                assert!(
                    (2..)
                        .zip(numbers(input.lines().nth(1).unwrap()))
                        .all(|(child, parent)| parent < child)
                );
            }
        }
    }
    let cases = [
        (
            "n / a",
            "--graph permutation",
            "3\n2 3 2\n",
            ":2:5: expected a permutation",
        ),
        (
            "n / a",
            "--graph no-self-loops",
            "2\n2 2\n",
            ":2:3: expected no self-loops",
        ),
        (
            "n / w / a",
            "--graph forward",
            "2\n1 1\n2 1\n",
            ":3:3: expected the successor of city 2 to be at least 2",
        ),
        ("n / p", "", "3\n3 2\n", ":2:1: expected a tree"),
        ("n / a", "", "2\n-1 1\n", ":2:1:"),
        ("n t / a", "", "1 0\n1\n", "--zeros"),
        ("n / a / w", "--max-w 9", "1\n1\n10\n", "from 1 to 9"),
        ("a", "--min-n 3", "1 1\n", "at least 3"),
    ];
    for (layout, limits, input, cause) in cases {
        with_layout("check", layout, limits, input).refuses(1, &[cause]);
    }
    for (layout, options) in [
        ("n / p", "--graph forward"),
        ("n / a", "--min-n 5 --max-n 4"),
        ("n / a / E=9", "-n 8"),
        ("n / a", "--suite x"),
    ] {
        with_layout("gen", layout, &format!("{options} --seed 1"), "").refuses(2, &[]);
    }
}

#[test]
fn generated_pairs_relate_in_every_way() {
    let layout = "n m / a / S E -> distance meet-steps tail";
    let input = with_layout("gen", layout, "-n 400 --seed 4", "").output();
    let kinds = solve(layout, "", &input)
        .lines()
        .map(|line| {
            match line
                .split(' ')
                .map(|number| number.parse().unwrap())
                .collect::<Vec<i64>>()[..]
            {
                [distance, ..] if distance >= 0 => "reaches",
                [_, -1, ..] => "never meets",
                [_, steps, _, tail] if steps < tail => "meets in a tail",
                _ => "meets on the cycle",
            }
        })
        .collect::<BTreeSet<_>>();
    assert_eq!(kinds.len(), 4, "{kinds:?}");
}

#[test]
fn each_kind_of_question_is_explained() {
    let (rho, tree) = ("2 3 4 2 5", "5 2\n1 1 3 3\n");
    let cases = [
        (
            "n m / p / S t",
            format!("{tree}4 1\n4 3\n"),
            "2",
            "-1: 3 steps from 4; tail 2, root 1; goes past the root; route 4 -> 3 -> [1]",
        ),
        (
            "n m / p / S E -> meet",
            format!("{tree}4 5\n2 5\n"),
            "1",
            "3: from 4 and 5; tail 2, root 1; they join at 3 after 1 and 1 steps; route 4 -> 3; route 5 -> 3",
        ),
        (
            "n / a / E=4 -> distance",
            format!("5\n{rho}\n"),
            "1",
            "3: from 1 to 4; tail 1, entry 2, cycle length 3; route 1 -> [2] -> 3 -> 4",
        ),
        (
            "n / a / E=4 -> distance",
            format!("5\n{rho}\n"),
            "5",
            "-1: from 5 to 4; tail 0, entry 5, cycle length 1; 4 is in another component; route [5]",
        ),
        (
            "n t / a -> sum",
            format!("5 9\n{rho}\n"),
            "1",
            "24: the first 9 of the cities from 1; tail 1, entry 2, cycle length 3; sum 1 in the tail + 2 x 9 in whole laps + 5 in 2 more; route 1 -> [2] -> 3 -> 4",
        ),
    ];
    for (layout, input, query, line) in cases {
        assert_eq!(
            solve(layout, &format!("--explain --query {query}"), &input),
            format!("{line}\n")
        );
        assert_eq!(
            solve(layout, &format!("--query {query}"), &input).trim(),
            line.split(':').next().unwrap()
        );
        with_layout("solve", layout, "--explain --query 6", &input).refuses(2, &["out of range"]);
    }
}

#[test]
fn one_walk_is_drawn_with_its_long_stretches_shortened() {
    let rho: Vec<String> = (2..=5000)
        .chain([2501])
        .map(|city| city.to_string())
        .collect();
    let input = format!("5000 2\n{}\n1 1\n1 1000\n", rho.join(" "));
    let dot = with_layout("inspect", "plain", "--dot --query 2", &input).output();
    for part in [
        "3 -> 999 [style=dashed, label=\"996 steps\"]",
        "5000 -> 2501;",
        "xlabel=\"start\"",
        "1001 [fillcolor",
    ] {
        assert!(
            dot.contains(part) && dot.lines().count() < 40,
            "{part}: {dot}"
        );
    }
    with_layout("inspect", "plain", "--dot", &input).mentions(&["5000 cities", "--query"]);
    let summary = with_layout("inspect", "a", "", "-1 1 4 3").output();
    assert!(
        summary.contains("components: 2\nroots: 1\ncycle lengths: 2\ncities on cycles: 2\n"),
        "{summary}"
    );
}

#[cfg(unix)]
mod with_a_reference {
    use crate::stress::script;

    const SUM: &str = "awk 'NR == 2 { for (i = 1; i <= NF; i++) s += $i; print s }'";

    #[test]
    fn a_wrong_answer_shrinks_to_few_cities_and_low_weights_of_the_promised_class() {
        let wrong = SUM.replace("s += $i", "s += $i % 1000");
        let ran = script(&format!(
            "travel stress 'n / w / a' --graph no-self-loops --seed 1 --reference \"{}\" -- {wrong}",
            SUM.replace('$', "\\$")
        ));
        assert!(
            ["2\n1 1000\n2 1\n", "2\n1000 1\n2 1\n"].contains(&ran.stdout.as_str()),
            "{ran:?}"
        );
        ran.mentions(&[
            "wrong answer",
            "answer 1: expected 1001, got `1`",
            "--reference",
        ]);
    }

    #[test]
    fn a_reference_that_fails_gives_no_verdict() {
        for (reference, cause) in [
            ("false", "failed"),
            ("true", "printed nothing"),
            ("./none", "cannot start"),
            ("sleep 99", "no answer"),
        ] {
            script(&format!(
                "travel stress 'n / a' --reference '{reference}' --reference-time 0.2 -- false"
            ))
            .refuses(2, &[cause]);
        }
        script("travel stress 'n / a' -- true").refuses(2, &["--reference"]);
    }

    #[test]
    fn sizes_stop_growing_where_the_reference_gets_too_slow() {
        let slow = "read n t; [ $n -gt 50 -o $t -gt 5000 ] && while :; do :; done; echo 1";
        let ran = script(&format!(
            "echo '{slow}' > slow; travel stress 'n t / a' --seed 1 --reference 'sh slow' --reference-time 0.2 -- echo 1"
        ));
        ran.refuses(
            0,
            &[
                "passed 200 rounds",
                "t up to 1000\n",
                "the reference is too slow",
            ],
        );
        let reached: u32 = ran
            .stderr
            .split("n up to ")
            .nth(1)
            .unwrap()
            .split(',')
            .next()
            .unwrap()
            .parse()
            .unwrap();
        assert!((10..=50).contains(&reached), "{ran:?}");
    }
}

#[test]
fn a_sum_is_exact_up_to_its_limit_and_refused_beyond() {
    let (most, layout) = (u64::MAX, "n t / a / w -> sum max");
    for weight in [i64::MIN, i64::MAX] {
        let expected = format!("{} {weight}\n", i128::from(weight) * i128::from(most)).repeat(2);
        assert_eq!(
            with_layout(
                "solve",
                layout,
                "",
                format!("2 {most}\n2 2\n{weight} {weight}\n")
            )
            .output(),
            expected
        );
    }
    let cases = [
        (layout, "1 2^64\n1\n1\n", ":1:3:"),
        (layout, "1 0\n1\n1\n", ":1:3:"),
        ("n t1 t2 / a -> sum", "1 2 64\n1\n", ":1:5:"),
        (
            "n m / a / S t2 t1=2 -> sum",
            "1 2\n1\n1 63\n1 64\n",
            ":4:3:",
        ),
        (
            "n m / a / S t1 t2 -> min",
            "1 2\n1\n1 0 0\n1 0 1\n",
            ":4:5:",
        ),
    ];
    for (layout, input, position) in cases {
        let cause = if input.contains("64") {
            "2^64"
        } else {
            "at least"
        };
        with_layout("solve", layout, "", input).refuses(1, &[position, cause]);
    }
    with_layout("solve", layout, "", format!("1 1\n1\n{}\n", 1u64 << 63))
        .refuses(1, &[":3:1:", "weight of city 1"]);
}
