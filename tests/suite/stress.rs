//! `travel stress`, on solutions with planted faults.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::run::{FORMATS, Ran, command, numbers, project_file, run, travel};

static PLANTED: LazyLock<PathBuf> = LazyLock::new(|| {
    let program =
        Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("planted{}", std::env::consts::EXE_SUFFIX));
    let mut rustc = Command::new("rustc");
    rustc.args(["-O", "--edition", "2024", "-o"]).arg(&program).arg(project_file("tests/suite/planted.rs"));
    assert!(rustc.status().unwrap().success());
    program
});

fn stress_with(format: &str, options: &str, fault: &str, input: &str) -> Ran {
    // A generous default, so that a busy machine causes no time-out.
    let time_limit = if options.contains("--time-limit") { "" } else { "--time-limit 60" };
    let mut command = command(&format!("stress {format} {time_limit} {options} --"));
    command.arg(&*PLANTED).args([format, fault]);
    run(command, input)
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
        let ran = stress(format, "--seed 1 --rounds 100 --max-n 5000 --max-m 5000", "none");
        ran.refuses(0, &["passed 100 rounds", "staircase", "not tried"]);
    }
    stress("p5557", "--rounds 2", "none")
        .refuses(0, &["n up to 400000", "not tried: the shapes cycle", "--zeros"]);
}

#[test]
fn wrong_answers_come_down_to_one_query_on_a_few_cities() {
    for seed in 0..5 {
        for (format, fault) in
            [("p5557", "ignores-tails"), ("p5557", "overflows"), ("plain", "ignores-tails")]
        {
            let ran = stress(format, &format!("--seed {seed}"), fault);
            let input = found(
                format,
                &ran,
                &["wrong answer", "expected", "got", "tail", "m = 1", &format!("--seed {seed}")],
            );
            assert!(input[0] <= 4 && (format == "plain" || !input.contains(&0)), "{ran:?}");
            assert_eq!(stress(format, &format!("--seed {seed}"), fault).stdout, ran.stdout);
        }
    }
}

#[test]
fn a_users_own_large_input_shrinks_too() {
    for (shape, fault) in [("rho", "ignores-tails"), ("permutation", "overflows")] {
        let input = travel(&format!("gen p5557 --shape {shape} -n 50000 --seed 1"), "").output();
        let ran = stress_with("p5557", "--input - --shrink-time 200", fault, &input);
        assert!(found("p5557", &ran, &["wrong answer", "m = 1"])[0] <= 4, "{ran:?}");
        stress_with("p5557", "--input -", "none", &input).refuses(0, &["passed"]);
    }
}

#[cfg(unix)]
#[test]
fn a_deep_recursion_crashes_only_on_a_small_stack() {
    stress("fixpoint", "--seed 1 --rounds 2", "recurses").refuses(0, &["passed"]);
    let ran = stress("fixpoint", "--seed 1 --stack 256K --shrink-time 200", "recurses");
    assert!(
        (100..3000).contains(&found("fixpoint", &ran, &["crash", "signal", "stderr: "])[0]),
        "{}",
        ran.stderr
    );
}

#[test]
fn programs_that_hang_flood_or_say_nothing_are_caught() {
    let hung = stress("plain", "--seed 1 --time-limit 0.2", "hangs");
    assert_eq!(found("plain", &hung, &["time-out"]), [1, 1, 1, 1, 0]);
    found("plain", &stress("plain", "--seed 1", "floods"), &["wrong answer", "too much", "\\u{1b}"]);
    found("plain", &stress("plain", "--seed 1 --time-limit 0.2", "floods-stderr"), &["time-out"]);
    found("p5557", &stress("p5557", "--seed 1 --rounds 1", "exits-3"), &["crash", "3"]);
    found("p5557", &stress("p5557", "--seed 1 --rounds 1", "never-reads"), &["wrong answer", "got nothing"]);
}

#[test]
fn a_program_that_cannot_start_exits_with_2() {
    travel("stress plain -- ./no-such-program", "").refuses(2, &["cannot start ./no-such-program"]);
}

/// The program's child holds a named pipe open, so reading that to its end shows that the child is gone.
#[cfg(unix)]
#[test]
fn children_end_with_the_run_and_with_an_interruption() {
    // A signal that comes at once can arrive before the start is complete, so that case is repeated.
    for ending in ["exit"].into_iter().chain(["kill -TERM $PPID; wait"; 20]) {
        let folder = tempfile::tempdir().unwrap();
        let program = format!("exec 3> pipe; (sleep 30; echo survived >&3) & {ending}");
        let script = "mkfifo pipe; \"$0\" stress fixpoint --max-n 1 --shrink-time 1e-9 -- sh -c \"$1\" > /dev/null 2>&1 & cat pipe; wait";
        let mut shell = Command::new("sh");
        shell.current_dir(&folder).args(["-c", script, crate::run::TRAVEL, &program]);
        assert_eq!(run(shell, "").stdout, "");
    }
}
