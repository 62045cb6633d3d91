//! The catalogue, problem files and their keys, through the binary.

use crate::run::{read, travel, travel_in, with_layout};
use crate::stress::script;

fn names() -> Vec<String> {
    let list = travel("problems", "").output();
    let first_word = |line: &str| line.split(' ').next().unwrap().to_string();
    list.lines().map(first_word).collect()
}

#[test]
fn every_suite_of_the_catalogue_is_valid_and_varied() {
    assert_eq!(names().len(), 37);
    for name in names() {
        let folder = tempfile::tempdir().unwrap();
        travel_in(
            folder.path(),
            &format!("gen {name} --suite . --no-sample --seed 3"),
        )
        .output();
        let file = |test: usize, kind: &str| read(folder.path().join(format!("{test}.{kind}")));
        let (inputs, outputs): (Vec<_>, Vec<_>) = (1..=20)
            .map(|test| (file(test, "in"), file(test, "out")))
            .unzip();
        let paths: Vec<String> = (1..=20).map(|test| format!("{test}.in")).collect();
        travel_in(folder.path(), &format!("check {name} {}", paths.join(" "))).output();
        let most_alike = |texts: &[String]| {
            texts
                .iter()
                .map(|text| texts.iter().filter(|other| *other == text).count())
                .max()
        };
        assert_eq!(most_alike(&inputs), Some(1), "{name}");
        assert!(most_alike(&outputs) <= Some(12), "{name}");
    }
}

#[test]
fn a_printed_file_is_the_same_problem_however_it_is_saved() {
    for name in names() {
        let ran = script(&format!(
            "set -e; (printf '\\xef\\xbb\\xbf'; travel problems {name} | sed 's/$/\\r/') > mine.toml
            travel gen {name} -n 9 --seed 1 > in; travel gen mine.toml -n 9 --seed 1 | cmp - in
            travel solve mine.toml in | cmp - <(travel solve {name} in)"
        ));
        assert_eq!(ran.output(), "", "{name}");
    }
}

#[test]
fn a_name_is_found_in_any_spelling_or_gets_the_nearest() {
    for name in ["usaco-trick-or-treat", "USACOTrickOrTreat", "CSES-1751"] {
        assert_eq!(
            travel(&format!("solve {name}"), "2 2 2")
                .output()
                .split_whitespace()
                .collect::<String>(),
            "21"
        );
    }
    travel("solve cses1161", "").refuses(2, &["cses1160", "travel problems"]);
    travel("cses1160", "").refuses(2, &["travel solve cses1160"]);
    for (asked, called) in [("lca", "meet"), ("depth", "tail"), ("root", "entry")] {
        with_layout("solve", &format!("n m / p / S E -> {asked}"), "", "").refuses(2, &[called]);
    }
    assert!(
        travel("completions bash", "")
            .output()
            .contains("poi2012-rendezvous")
    );
}

#[test]
fn a_fault_in_a_file_is_named_with_its_place() {
    let faults = [
        ("max_n = 5", "mine.toml:2:1: unknown key `max_n`"),
        ("max-n = \"x\"", "mine.toml:2:9: bad value `x`"),
        ("max-n = ", "mine.toml:2:"),
        ("min-n = 9\nmax-n = 5", "min-n, 9, is larger"),
        (
            "graph = \"permutation,no-self-loops\"\nmax-n = 1",
            "mine.toml:3:9: an input needs at least 2",
        ),
        ("pairs = \"distinct\"", "mine.toml:2:"),
        (
            "subtask = [{ tests = 1, reference = \"rm\" }]",
            "unknown key `reference`",
        ),
    ];
    for (lines, message) in faults {
        script(&format!(
            "echo 'layout = \"n / a -> visited\"\n{lines}' > mine.toml; travel gen mine.toml"
        ))
        .refuses(2, &[message]);
    }
}

/// Each row has a layout, options, an input that keeps the promise and one that breaks it.
const PROMISES: [(&str, &str, &str, &str); 12] = [
    (
        "n / a -> tail",
        "--graph permutation --graph no-self-loops",
        "2\n2 1\n",
        "2\n1 2\n",
    ),
    (
        "n / a -> tail",
        "--graph no-self-loops,permutation",
        "3\n2 3 1\n",
        "3\n2 1 1\n",
    ),
    (
        "n / p -> tail",
        "--graph parents-first",
        "3\n1 2\n",
        "3\n3 1\n",
    ),
    ("n / a -> tail", "--graph forest", "2\n-1 1\n", "2\n2 1\n"),
    (
        "n / a -> tail",
        "--graph roots --root 0",
        "2\n0 2\n",
        "2\n-1 2\n",
    ),
    (
        "n / a_i w_i -> tail",
        "--min-w -3 --max-w 3",
        "2\n2 -3\n1 3\n",
        "2\n2 -4\n1 3\n",
    ),
    ("n / a_i -> tail", "", "2\n2\n1\n", "2\n2 1\n"),
    (
        "n m / a / S E -> meet",
        "--pairs distinct",
        "2 1\n1 1\n2 1\n",
        "2 1\n1 1\n2 2\n",
    ),
    (
        "n m / a / S E -> meet",
        "--pairs ascending",
        "2 1\n1 1\n1 2\n",
        "2 1\n1 1\n2 1\n",
    ),
    (
        "n m / a / S t",
        "--max-t n",
        "2 1\n1 1\n1 2\n",
        "2 1\n1 1\n1 3\n",
    ),
    (
        "n t / a",
        "--max-t 10^20",
        "1 100000000000000000000\n1\n",
        "1 100000000000000000001\n1\n",
    ),
    (
        "T / n / a -> tail",
        "--max-total-n 3",
        "2\n1\n1\n2\n1 1\n",
        "2\n2\n1 1\n2\n1 1\n",
    ),
];

#[test]
fn check_enforces_each_promise() {
    for (layout, options, valid, invalid) in PROMISES {
        assert_eq!(with_layout("check", layout, options, valid).output(), "");
        with_layout("check", layout, options, invalid).refuses(1, &["<stdin>:"]);
    }
}

/// The program here is the validator, and leaves a mark if an input is invalid. Long inputs fail,
/// to start the shrinker.
#[test]
fn rounds_suites_and_the_shrinker_keep_each_promise() {
    for (layout, options, ..) in PROMISES {
        let problem = format!("'{layout}' --max-n 40 --max-m 40 {options}");
        let ran = script(&format!(
            "echo \"cat > in; travel check {problem} in || cp in invalid; [ \\$(wc -w < in) -lt 7 ] && exec cat in\" > validator
            travel stress {problem} --seed 1 --rounds 30 --reference cat -- sh validator > /dev/null 2>&1
            [ $? = 1 -a ! -e invalid ] && travel gen {problem} --suite s --seed 1 > /dev/null && travel check {problem} s/*.in"
        ));
        assert_eq!(ran.code, Some(0), "{problem}: {ran:?}");
    }
}

#[test]
fn a_model_refuses_an_input_that_breaks_what_it_relies_on() {
    travel("solve cses3398", "2\n1 1\n").refuses(1, &["permutation"]);
    travel("solve cf115a", "2\n2\n1\n").refuses(1, &["cycle"]);
}

#[test]
fn a_message_names_its_case_and_no_earlier_case_is_answered() {
    travel("solve cf1249b2", "2\n2\n1 2\n3\n1 2 4\n").refuses(1, &["5:5: case 2 of 2"]);
    travel("check cf1249b2", "2\n1\n1\n2\n1 1\n").refuses(1, &["5:3: case 2 of 2"]);
    travel("solve cf1249b2", "3\n1\n1\n1\n1\n").refuses(1, &["case 3 of 3"]);
    assert_eq!(
        travel("solve cf1249b2", "2\n2\n2 1\n1\n1\n").output(),
        "2 2\n1\n"
    );
}

#[test]
fn a_suite_takes_its_answers_from_a_reference_or_writes_nothing() {
    let ran = script(
        "travel gen 'n / w / a' --max-n 99 --suite s --seed 1 --reference 'wc -w' > /dev/null; cat s/20.out",
    );
    assert_eq!(ran.output(), "199\n");
    let ran =
        script("travel gen 'n / w / a' --suite s --seed 1 --reference false; echo $?; ls -A s");
    assert_eq!(ran.stdout, "2\n");
}

#[test]
fn subtasks_come_first_in_a_suite_and_bind_check() {
    let ran = script(
        "printf 'layout = \"n t / a\"\\nmax-n = 500\\nsubtask = [{ tests = 3, max-n = 9, graph = \"permutation\" }]' > mine.toml
        travel gen mine.toml --suite s --seed 1 > /dev/null
        for test in 1 2 3 20; do travel check mine.toml --subtask 1 s/$test.in 2> /dev/null; echo $?; done",
    );
    assert_eq!(ran.output(), "0\n0\n0\n1\n");
}
