//! The verdicts of `travel stress`: comparisons, references, checkers, files and runaways.

use crate::run::numbers;
use crate::stress::script;

const FEW: &str = "--seed 1 --rounds 30 --max-n 30 --max-m 30 --time-limit 60";

#[test]
fn each_comparison_accepts_what_its_judges_do() {
    let on_one_line = "sh -c 'travel p5557 | xargs'";
    let padded = "sh -c 'travel p5557 | sed \"s/$/ /\"; echo'";
    let in_lower_case = "sh -c 'travel solve cf1867d | tr A-Z a-z'";
    let cases = [
        ("p5557", on_one_line, 1),
        ("p5557", padded, 0),
        ("p5557 --compare tokens", on_one_line, 0),
        ("cf1867d", in_lower_case, 0),
        ("cf1867d --compare tokens", in_lower_case, 1),
    ];
    for (problem, program, code) in cases {
        let ran = script(&format!("travel stress {problem} {FEW} -- {program}"));
        assert_eq!(ran.code, Some(code), "{problem}, {program}: {ran:?}");
    }
}

#[test]
fn a_reference_that_hangs_on_a_tiny_input_gives_no_verdict() {
    let reference = "sh -c \"[ $(wc -w) -lt 4 ] && exec echo 1; while :; do :; done\"";
    script(&format!(
        "travel stress 'n / a' --reference '{}' --reference-time 0.2 -- echo 1",
        reference.replace('$', "\\$")
    ))
    .refuses(2, &["hangs", "input: ", "--graph permutation"]);
}

#[test]
fn the_program_runs_at_full_size_beyond_the_references_reach() {
    let ran = script(
        "echo 'read n; [ $n -lt 50 ] && exec echo 1; while :; do :; done' > reference
        echo 'read n; echo 1; [ $n -lt 5000 ]' > solution
        stress() { travel stress 'n / a' --seed 1 --rounds 20 --reference 'sh reference' --reference-time 0.1 -- $@; }
        stress sh solution 2>&1 > /dev/null | head -1; stress echo 1 2>&1 | head -1",
    );
    let (failure, pass) = ran.stdout.split_once('\n').unwrap();
    assert!(failure.starts_with("crash"), "{failure}");
    let reach = numbers(pass.split_once("answers compared for n up to").unwrap().1);
    assert!((4..50).contains(&reach[0]), "{pass}");
}

#[test]
fn an_empty_output_can_be_right_but_not_always() {
    let for_long_lists = "awk 'NR == 1 && $1 > 5 { print 1 }'";
    let stress = format!(
        "travel stress 'n / a' {FEW} --reference \"{}\" --",
        for_long_lists.replace('$', "\\$")
    );
    script(&format!("{stress} {for_long_lists}")).refuses(0, &["passed"]);
    assert_eq!(script(&format!("{stress} true")).code, Some(1));
    script(&format!(
        "travel stress 'n / a' {FEW} --reference true -- true"
    ))
    .refuses(2, &["printed nothing"]);
}

#[test]
fn a_checkers_exit_code_is_the_verdict() {
    let with_checker = |checker: &str| {
        script(&format!(
            "echo '{checker}' > checker; travel stress abc167d {FEW} --checker 'sh checker' -- echo mine"
        ))
    };
    with_checker("travel solve abc167d $1 | cmp - $3 && grep -q mine $2").refuses(0, &["passed"]);
    for code in [1, 2] {
        let ran = with_checker(&format!("echo too short >&2; exit {code}"));
        assert_eq!(ran.code, Some(1));
        ran.mentions(&["wrong answer", "checker: too short"]);
    }
    with_checker("exit 3").refuses(2, &["the checker failed", "no verdict"]);
    with_checker("kill -SEGV $$").refuses(2, &["no verdict"]);
}

#[test]
fn files_bring_their_answers_where_the_problem_has_none() {
    let files = "mkdir s; printf '1\\n1\\n' > s/2.in; echo 2 > s/2.out; printf '2\\n1 1\\n' > s/10.in; echo 3 > s/10.ans";
    let stress = |inputs: &str, program: &str| {
        script(&format!(
            "{files}; cp s/2.in bare.in; travel stress 'n / a' --input {inputs} -- {program}"
        ))
    };
    stress("s", "wc -w").refuses(0, &["passed 2 files"]);
    stress("s/2.in s/10.in", "echo 2").mentions(&["wrong answer on s/10.in"]);
    stress("s bare.in", "wc -w").refuses(2, &["no answer for bare.in"]);
}

#[test]
fn shrinking_keeps_two_cases_only_if_the_fault_needs_them() {
    let stress = |problem: &str, filter: &str| {
        script(&format!(
            "travel stress {problem} {FEW} -- sh -c 'travel solve cf1249b2 | sed {filter}'"
        ))
    };
    let stale = stress("cf1249b2", "2s/1/7/");
    assert_eq!(numbers(&stale.stdout), [2, 1, 1, 1, 1]);
    stale.mentions(&["case 2 of 2"]);
    assert_eq!(numbers(&stress("cf1249b2", "s/2/7/").stdout), [1, 2, 2, 1]);
    stress("'t / n / a'", "s/1/7/").mentions(&["`T`", "usual"]);
}

#[test]
fn the_shrinker_goes_below_a_start_that_the_input_does_not_hold() {
    let ran = script(
        "echo 'cat > in; read n t < in; [ $n -lt 130 ] && travel solve abc367e in' > solution
        travel stress abc367e --seed 1 --time-limit 60 -- sh solution",
    );
    assert_eq!(numbers(&ran.stdout)[0], 130);
}

#[test]
fn the_wrong_query_is_blamed_where_an_answer_has_several_values() {
    let ran = script(
        "printf '3 3\\n2 3 1\\n1 1\\n1 2\\n1 3\\n' > in
        travel stress poi2012-rendezvous --input in --shrink-time 1e-9 -- echo 0 0 1 0 0 7",
    );
    ran.mentions(&["query 3: expected 1, got `7`"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_program_is_stopped_soon_after_it_passes_the_memory_limit() {
    let ran = script("travel stress plain --memory-limit 50 --time-limit 60 -- tail /dev/zero");
    ran.mentions(&["memory limit exceeded", "at least"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_descendant_that_leaves_the_process_group_is_counted_and_ended() {
    for wrapper in ["timeout 600", "setsid -w"] {
        let ran = script(&format!(
            "echo 'echo $$ >> pids; while :; do :; done' > spin
            travel stress plain --time-limit 0.2 -- sh -c '{wrapper} sh spin; true' > /dev/null
            for pid in $(cat pids); do [ -e /proc/$pid ] && kill $pid && echo survived; done"
        ));
        assert_eq!(ran.stdout, "");
        ran.mentions(&["time-out", "of CPU time"]);
    }
}

/// The changelog's upgrade steps that no other test takes.
#[test]
fn the_upgrade_steps_restore_the_earlier_behaviour() {
    let steps = [
        "printf '2\\n1 1\\n' | travel check 'n / a' --graph permutation --graph any --graph forward --graph any",
        "printf '3 2\\n2,3,\\n1 1\\n1 2 \\n2' | tr ',;\\r\\n' '    ' | travel plain",
        "printf '3 1\\n2, 3 1\\n1 1\\n' | travel plain",
        "printf -- '-1\\n1\\n' | travel solve 'a -> tail'",
        "travel stress plain --rounds 1 --time-limit 2 --memory-limit unlimited -- travel plain 2>&1 | grep 'no limit'",
        "travel gen 'n / p -> tail' --max-n 99 --graph parents-first --suite s --seed 1 && travel check cses1674 s/*.in",
    ];
    for step in steps {
        let ran = script(step);
        assert_eq!(ran.code, Some(0), "{step}: {ran:?}");
    }
}
