//! Pipes, terminals, full disks and limits.

use std::fs::File;
use std::io::Write;
use std::os::fd::{FromRawFd, OwnedFd};
use std::process::{Command, Stdio};
use std::ptr;

use crate::run::{Ran, TRAVEL, command, run, travel};

fn shell(script: &str, input: &str) -> Ran {
    let mut shell = Command::new("bash");
    shell.args(["-c", script, TRAVEL]);
    run(shell, input)
}

fn large_input() -> String {
    travel("gen plain --seed 1", "").output()
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for arguments in [
        "plain",
        "plain --explain",
        "inspect plain --cities",
        "gen plain --seed 1",
    ] {
        let ran = shell(
            &format!("\"$0\" {arguments} | head -1 > /dev/null; exit ${{PIPESTATUS[0]}}"),
            &large_input(),
        );
        assert_eq!(ran.output(), "");
    }
}

#[test]
fn failed_reads_and_writes_say_so() {
    for (arguments, input) in [
        ("plain", "1 1 1 1 1"),
        ("plain", &large_input()),
        ("--help", ""),
        ("completions zsh", ""),
    ] {
        shell(&format!("\"$0\" {arguments} > /dev/full"), input)
            .refuses(1, &["cannot write", "No space"]);
    }
    shell("\"$0\" plain 1< /dev/null", "1 1 1 1 1").refuses(1, &["cannot write"]);
    travel("plain /", "").refuses(1, &["directory"]);
    travel("plain missing.in", "").refuses(1, &["missing.in", "No such file"]);
}

#[test]
fn endless_wrong_input_is_refused_in_little_memory() {
    let sources = [
        "yes",
        "yes 1",
        "yes ''",
        "cat /dev/zero",
        "yes 1 | tr -d '\\n'",
        "yes | tr -d '\\n'",
        "echo 2000000000; yes 0 | tr '\\n' ' '",
    ];
    for source in sources {
        for arguments in ["p5557", "plain", "fixpoint", "check plain"] {
            let ran = shell(
                &format!("({source}) 2> /dev/null | (ulimit -v 150000; \"$0\" {arguments})"),
                "",
            );
            ran.refuses(1, &["<stdin>:"]);
        }
    }
}

#[test]
fn a_header_allocates_little_and_a_lack_of_memory_is_a_message() {
    shell(
        "ulimit -v 60000; \"$0\" plain",
        "2000000000 2000000000\n1 1",
    )
    .refuses(1, &["the input ends"]);
    shell("ulimit -v 60000; \"$0\" plain", "1 2000000000\n1\n1 1").refuses(1, &["the input ends"]);
    shell(
        "(echo 2000000000; yes 1) | (ulimit -v 60000; \"$0\" fixpoint)",
        "",
    )
    .refuses(1, &["out of memory"]);
}

/// Long walks inside many parallel chains need an index, and only the last queries here are such.
#[test]
fn under_any_memory_limit_the_output_is_whole_or_empty() {
    const CITIES: usize = 600_000;
    let list: Vec<String> = (1..=CITIES)
        .map(|city| (city + 2000).min(CITIES).to_string())
        .collect();
    let queries = "1 1\n".repeat(60_000) + &"1 290\n".repeat(20_000);
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("in");
    std::fs::write(
        &file,
        format!("{CITIES} 80000\n{}\n{queries}", list.join(" ")),
    )
    .unwrap();
    for arguments in ["plain", "plain --explain", "inspect plain --dot"] {
        let arguments = format!("{arguments} {}", file.display());
        let whole = travel(&arguments, "").stdout;
        let mut outcomes = [0; 2];
        for mebibytes in (20..100).step_by(3) {
            let ran = shell(
                &format!("ulimit -v {}; \"$0\" {arguments}", mebibytes << 10),
                "",
            );
            match ran.code {
                Some(0) => assert!(ran.stdout == whole, "{arguments}, {mebibytes} MiB"),
                _ => assert!(
                    ran.stdout.is_empty()
                        && ran
                            .stderr
                            .lines()
                            .filter(|line| !line.starts_with("note:"))
                            .eq(["error: out of memory"]),
                    "{mebibytes}: {}",
                    ran.stderr
                ),
            }
            outcomes[usize::from(ran.code == Some(0))] += 1;
        }
        assert!(!outcomes.contains(&0), "{arguments}: {outcomes:?}");
    }
}

#[test]
fn a_thread_that_cannot_start_is_no_failure() {
    let (input, mut starved) = (large_input(), command("plain"));
    starved.env("RUST_MIN_STACK", (1u64 << 60).to_string());
    assert!(run(starved, &input).output() == travel("plain", &input).output());
}

#[test]
fn help_errors_and_verdicts_have_colour_only_on_a_terminal_that_wants_it() {
    for arguments in [
        "--help",
        "plain missing.in",
        "plain --wrong",
        "stress fixpoint -- true",
    ] {
        let has_colour = |setting: &str| {
            let clean = "env -u NO_COLOR -u CLICOLOR -u CLICOLOR_FORCE TERM=xterm";
            shell(
                &format!("{clean} {setting} script -qec \"$0 {arguments}\" /dev/null"),
                "",
            )
            .stdout
            .contains('\x1b')
        };
        assert!(has_colour("") && !has_colour("NO_COLOR=1"), "{arguments}");
    }
    let narrow = shell(
        "script -qec \"stty cols 70 rows 50; NO_COLOR=1 $0 stress --help\" /dev/null",
        "",
    )
    .stdout;
    assert!(
        narrow.lines().count() > 30 && narrow.lines().all(|line| line.trim_end().len() <= 70),
        "{narrow}"
    );
}

/// Types at a terminal that stays open, so that there is never an end of file.
fn type_in(format: &str, keys: &str) -> (Option<i32>, String) {
    let (mut keyboard, mut terminal) = (0, 0);
    // SAFETY: the call fills in two new descriptors, which are then owned here.
    let (mut keyboard, terminal) = unsafe {
        assert_eq!(
            libc::openpty(
                &mut keyboard,
                &mut terminal,
                ptr::null_mut(),
                ptr::null(),
                ptr::null()
            ),
            0
        );
        (File::from_raw_fd(keyboard), OwnedFd::from_raw_fd(terminal))
    };
    keyboard.write_all(keys.as_bytes()).unwrap();
    let output = Command::new("timeout")
        .args(["60", TRAVEL, format])
        .stdin(terminal)
        .stderr(Stdio::null())
        .output()
        .unwrap();
    (
        output.status.code(),
        String::from_utf8(output.stdout).unwrap(),
    )
}

#[test]
fn a_terminal_gets_its_answer_after_the_last_line() {
    assert_eq!(
        type_in("plain", "3 1\n2 3 1\n1 4\n"),
        (Some(0), "2\n".into())
    );
    assert_eq!(type_in("fixpoint", "1\n1\n"), (Some(0), "1\n".into()));
    assert_eq!(
        type_in("p5557", "3\n2 3 1\n1\n1 2 3 4\n"),
        (Some(1), String::new())
    );
    assert_eq!(type_in("p5557", "3\n2 9 1\n"), (Some(1), String::new()));
}
