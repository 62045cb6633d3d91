//! `travel stress`, on solutions with planted faults.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::run::{FORMATS, Ran, command, numbers, project_file, run, travel};

static PLANTED: LazyLock<PathBuf> = LazyLock::new(|| compile("planted"));

/// Builds one of the programs in this folder, which [`script`] then finds by its name.
pub fn compile(name: &str) -> PathBuf {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR"))
        .join(format!("{name}{}", std::env::consts::EXE_SUFFIX));
    let mut rustc = Command::new("rustc");
    rustc
        .args(["-O", "--edition", "2024", "-o"])
        .arg(&program)
        .arg(project_file(&format!("tests/suite/{name}.rs")));
    assert!(rustc.status().unwrap().success());
    program
}

fn stress_with(format: &str, options: &str, fault: &str, input: &str) -> Ran {
    // A generous limit, which a later one overrides, so that a slow machine causes no time-out.
    let mut command = command(&format!("stress {format} --time-limit 60 {options} --"));
    let folder = tempfile::tempdir().unwrap();
    command
        .current_dir(&folder)
        .arg(&*PLANTED)
        .args([format, fault]);
    run(command, input)
}

/// Runs a script in a new folder, with `travel` and `planted` on the PATH.
#[cfg(unix)]
pub fn script(text: &str) -> Ran {
    let folders = [Path::new(crate::run::TRAVEL), &PLANTED]
        .map(|program| program.parent().unwrap().display());
    let path = format!(
        "{}:{}:{}",
        folders[0],
        folders[1],
        std::env::var("PATH").unwrap()
    );
    let (folder, mut shell) = (tempfile::tempdir().unwrap(), Command::new("bash"));
    shell
        .current_dir(&folder)
        .env("PATH", path)
        .args(["-c", text]);
    run(shell, "")
}

fn stress(format: &str, options: &str, fault: &str) -> Ran {
    stress_with(format, options, fault, "")
}

/// Asserts that a valid input was found, and returns its numbers.
#[track_caller]
fn found(format: &str, ran: &Ran, parts: &[&str]) -> Vec<u64> {
    assert_eq!(ran.code, Some(1), "{ran:?}");
    ran.mentions(parts);
    assert_eq!(travel(&format!("check {format}"), &ran.stdout).output(), "");
    numbers(&ran.stdout)
}

#[test]
fn a_correct_solution_passes_despite_its_spacing() {
    for format in FORMATS {
        let ran = stress(
            format,
            "--seed 1 --rounds 100 --max-n 5000 --max-m 5000",
            "none",
        );
        ran.refuses(
            0,
            &["passed 100 rounds", "slowest: ", "staircase", "not tried"],
        );
    }
    stress("p5557", "--rounds 2", "none").refuses(
        0,
        &["n up to 400000", "not tried: the shapes cycle", "--zeros"],
    );
}

#[test]
fn wrong_answers_come_down_to_one_query_on_a_few_cities() {
    for seed in 0..5 {
        for (format, fault) in [
            ("p5557", "ignores-tails"),
            ("p5557", "overflows"),
            ("plain", "ignores-tails"),
        ] {
            let ran = stress(format, &format!("--seed {seed}"), fault);
            let input = found(
                format,
                &ran,
                &[
                    "wrong answer",
                    "expected",
                    "got",
                    "tail",
                    "m = 1",
                    &format!("--seed {seed}"),
                ],
            );
            assert!(
                input[0] <= 4 && (format == "plain" || !input.contains(&0)),
                "{ran:?}"
            );
            assert_eq!(
                stress(format, &format!("--seed {seed}"), fault).stdout,
                ran.stdout
            );
        }
    }
}

#[test]
fn a_users_own_large_input_shrinks_too() {
    for (shape, fault) in [("rho", "ignores-tails"), ("permutation", "overflows")] {
        let input = travel(&format!("gen p5557 --shape {shape} -n 50000 --seed 1"), "").output();
        let ran = stress_with("p5557", "--input - --shrink-time 200", fault, &input);
        assert!(
            found("p5557", &ran, &["wrong answer", "m = 1"])[0] <= 4,
            "{ran:?}"
        );
        stress_with("p5557", "--input -", "none", &input).refuses(0, &["passed"]);
    }
}

#[cfg(unix)]
#[test]
fn a_deep_recursion_crashes_only_on_a_small_stack() {
    stress("fixpoint", "--seed 1 --rounds 2", "recurses").refuses(0, &["passed"]);
    let ran = stress(
        "fixpoint",
        "--seed 1 --stack 256K --shrink-time 200",
        "recurses",
    );
    assert!(
        (100..3000).contains(&found("fixpoint", &ran, &["crash", "signal", "stderr: "])[0]),
        "{}",
        ran.stderr
    );
}

#[test]
fn programs_that_hang_flood_or_say_nothing_are_caught() {
    let hung = stress("plain", "--seed 1 --time-limit 0.2", "hangs");
    assert_eq!(
        found("plain", &hung, &["time-out on sample 1"])[..2],
        [4, 3]
    );
    assert!(
        !hung.stderr.contains("shrunk") && !hung.stderr.contains("query"),
        "{hung:?}"
    );
    found(
        "plain",
        &stress("plain", "--seed 1", "floods"),
        &["wrong answer", "too much", "\\u{1b}"],
    );
    found(
        "plain",
        &stress("plain", "--seed 1 --time-limit 0.2", "floods-stderr"),
        &["time-out"],
    );
    found(
        "p5557",
        &stress("p5557", "--seed 1 --rounds 1", "exits-3"),
        &["crash", "3"],
    );
    let silent = stress("p5557", "--seed 1 --rounds 1", "never-reads");
    found(
        "p5557",
        &silent,
        &[
            "wrong answer",
            "got nothing",
            "hint: the program printed nothing",
        ],
    );
}

#[cfg(unix)]
#[test]
fn time_is_cpu_time_and_counts_children() {
    stress("fixpoint", "--rounds 2 --max-n 3 --time-limit 0.2", "dozes").refuses(0, &["passed"]);
    let ran = script("travel stress plain --time-limit 0.1 -- sh -c 'planted plain spins & wait'");
    found("plain", &ran, &["time-out", "CPU time"]);
}

#[test]
fn a_time_out_that_does_not_repeat_is_no_failure_but_a_wrong_answer_is() {
    stress(
        "plain",
        "--rounds 3 --max-n 5 --max-m 5 --time-limit 0.3",
        "spins-at-first",
    )
    .refuses(0, &["did not repeat"]);
    found(
        "plain",
        &stress("plain", "", "flaky"),
        &["flaky wrong answer", "got `0`"],
    );
}

#[test]
fn a_time_out_names_the_slow_shape_and_is_not_shrunk() {
    let ran = stress(
        "plain",
        "--seed 1 --max-n 5000 --max-m 9 --time-limit 0.5",
        "spins-on-long-chains",
    );
    assert!(
        found(
            "plain",
            &ran,
            &["time-out", ", descending, n = ", "limit of 0.5 s"]
        )[0] > 1000
    );
    assert!(
        !ran.stderr.contains("shrunk") && !ran.stderr.contains("query"),
        "{}",
        ran.stderr
    );
}

#[cfg(target_os = "linux")]
#[test]
fn memory_is_the_programs_own_peak() {
    found(
        "plain",
        &stress("plain", "--memory-limit 64", "hoards"),
        &["memory limit exceeded", "limit of 64 MiB"],
    );
    stress("plain", "--rounds 2 --max-n 9 --max-m 9", "hoards")
        .refuses(0, &["largest: 8", "a limit of 512 MiB"]);
    // Here `stress` holds over 100 MiB itself.
    script("travel stress fixpoint --max-n 8e6 --rounds 2 --memory-limit 30 --time-limit 60 --reference 'wc -c' -- wc -c")
        .refuses(0, &["passed"]);
}

#[cfg(unix)]
#[test]
fn the_default_limits_are_the_judges() {
    for (format, limits) in [
        ("p5557", ["2 s", "2048 MiB"]),
        ("plain", ["1 s", "512 MiB"]),
        ("fixpoint", ["2 s", "1024 MiB"]),
    ] {
        script(&format!(
            "travel stress {format} --rounds 1 -- travel {format}"
        ))
        .refuses(0, &limits);
    }
}

#[test]
fn an_input_that_cannot_be_made_smaller_is_not_called_shrunk() {
    let ran = stress_with("plain", "--input -", "exits-3", "1 1\n1\n1 0\n");
    assert_eq!(found("plain", &ran, &["no smaller input"]), [1, 1, 1, 1, 0]);
    assert!(!ran.stderr.contains("shrunk"), "{ran:?}");
}

#[test]
fn stderr_is_shown_from_its_start_and_also_after_a_pass() {
    let ran = stress("plain", "--seed 1", "overflows-in-java");
    found(
        "plain",
        &ran,
        &[
            "stderr: Exception in thread",
            "(that line 1023 more times)",
            "java -Xss",
        ],
    );
    let ran = stress("plain", "--rounds 3 --max-n 5 --max-m 5", "warns");
    ran.refuses(
        0,
        &[
            "4 of the runs wrote to stderr",
            "runtime error: shift too large",
        ],
    );
}

#[cfg(unix)]
#[test]
fn a_program_that_cannot_start_exits_with_2_and_a_hint() {
    let cases = [
        ("", "./no-such-program", "cannot start ./no-such-program"),
        ("", "'python3 a.py'", "unquoted: -- python3 a.py"),
        ("echo 'int main() {}' > a.cpp", "a.cpp", "compile it"),
        (
            "echo 'print(1)' > a.py; chmod +x a.py",
            "./a.py",
            "python3 ./a.py",
        ),
        ("echo '#!/bin/sh' > a", "./a", "chmod +x"),
        ("echo '#!/bin/sh' > a; chmod +x a", "a", "`./`"),
        (
            "printf '#!/bin/sh\\r\\n' > a; chmod +x a",
            "./a",
            "LF line ends",
        ),
    ];
    for (setup, program, hint) in cases {
        script(&format!("{setup}\ntravel stress plain -- {program}")).refuses(2, &[hint]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_unlimited_stack_is_a_large_finite_one() {
    let ran = script(
        "travel stress plain --rounds 1 --stack unlimited -- sh -c 'ulimit -Hs >&2; ulimit -s >&2; exit 1'",
    );
    let limits: Vec<&str> = ran
        .stderr
        .lines()
        .filter_map(|line| line.strip_prefix("stderr: "))
        .collect();
    assert!(
        limits[1].parse::<u64>().unwrap() >= limits[0].parse().unwrap_or(u64::MAX).min(512 << 10),
        "{ran:?}"
    );
}

#[cfg(unix)]
#[test]
fn the_report_shows_the_wrong_line_and_ends_with_a_replay() {
    for output in ["> 'my fail.in'", "| cat > /dev/null"] {
        let stress = format!(
            "travel stress fixpoint --seed 1 --rounds 9 -- sh -c 'echo \"it is\t$0\"' 1 2> report {output}"
        );
        let ran = script(&format!(
            "{stress}; tail -1 report | sed 's/^replay: //' > replay; cat report >&2; bash replay"
        ));
        assert_eq!(
            (ran.code, ran.stdout.as_str()),
            (Some(1), "1\n1\n"),
            "{ran:?}"
        );
        ran.mentions(&["line 1 of its output: `it is\\t1`", "wrong answer on "]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_a_label_and_a_long_input_goes_to_a_new_file() {
    let on_terminal = |command: &str| format!("script -qec '{command}' /dev/null < /dev/null");
    assert!(
        script(&on_terminal("travel stress fixpoint -- true"))
            .stdout
            .contains("input:\r\n1\r\n1\r\n")
    );
    let long =
        on_terminal("travel stress plain --input in --memory-limit 64 -- planted plain hoards");
    let ran = script(&format!(
        "travel gen plain -n 999 --seed 1 > in; echo mine > fail-1.in; {long}; cmp in fail-2.in && cat fail-1.in"
    ));
    assert!(
        ran.stdout.contains("--input fail-2.in -- planted") && ran.stdout.ends_with("mine\n"),
        "{ran:?}"
    );
    assert!(ran.stdout.len() < 1000);
}

#[cfg(unix)]
#[test]
fn an_interruption_while_shrinking_gives_the_smallest_failure_so_far() {
    let program = "echo >> runs; [ $(wc -l < runs) = 5 ] && kill -TERM $PPID && sleep 60; exit 3";
    let ran = script(&format!(
        "travel stress plain --input <(travel gen plain -n 64 --seed 1) -- sh -c '{program}'"
    ));
    ran.mentions(&["before the interruption", "replay: "]);
    assert!((1..64).contains(&numbers(&ran.stdout)[1]), "{ran:?}");
    script("travel stress plain --seed 7 -- sh -c 'kill -TERM $PPID; sleep 60'")
        .mentions(&["--seed 7"]);
}

#[cfg(target_os = "linux")]
#[test]
fn stopping_stress_stops_the_program_too() {
    let ran = script(
        "await() { until grep -q \"^State:.$2\" /proc/$1/status; do [ -e /proc/$1 ] || exit; sleep 0.01; done; }
        travel stress plain --time-limit 99 -- sh -c 'echo $$ > pid; exec sleep 999' &
        until [ -s pid ]; do sleep 0.01; done
        kill -TSTP $!; await $! T; await $(cat pid) T; echo stopped
        kill -CONT $!; await $(cat pid) S; echo continued
        kill $!; wait",
    );
    assert_eq!(ran.stdout, "stopped\ncontinued\n");
}

#[cfg(unix)]
#[test]
fn an_ignored_sigchld_does_no_harm() {
    script("trap '' CHLD; exec travel stress plain --rounds 5 --max-n 9 --max-m 9 -- travel plain")
        .refuses(0, &["passed"]);
}

/// The program's child holds a named pipe open, so reading that to its end shows that the child is
/// gone.
#[cfg(unix)]
#[test]
fn children_end_with_the_run_and_with_an_interruption() {
    // A signal that comes at once can arrive before the start is complete, so that case is
    // repeated.
    for ending in ["exit"].into_iter().chain(["kill -TERM $PPID; wait"; 20]) {
        let folder = tempfile::tempdir().unwrap();
        let program = format!("exec 3> pipe; (sleep 30; echo survived >&3) & {ending}");
        let script = "mkfifo pipe; \"$0\" stress fixpoint --max-n 1 --shrink-time 1e-9 -- sh -c \"$1\" > /dev/null 2>&1 & cat pipe; wait";
        let mut shell = Command::new("sh");
        shell
            .current_dir(&folder)
            .args(["-c", script, crate::run::TRAVEL, &program]);
        assert_eq!(run(shell, "").stdout, "");
    }
}

#[cfg(unix)]
#[test]
fn a_program_gets_a_long_list_of_arguments() {
    script(
        "travel stress plain --rounds 2 -- sh -c 'test $# = 39999 && travel plain' $(seq 40000)",
    )
    .refuses(0, &["passed"]);
}
