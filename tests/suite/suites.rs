//! `travel gen --suite`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::generate::{queries, successors};
use crate::oracle::{self, Walk};
use crate::run::{read, sample, travel, travel_in};

/// Every file below the folder, hidden ones too.
fn files(folder: &Path) -> BTreeMap<PathBuf, String> {
    let mut all = BTreeMap::new();
    for path in std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        let name = PathBuf::from(path.file_name().unwrap());
        if path.is_dir() {
            all.extend(
                files(&path)
                    .into_iter()
                    .map(|(inner, text)| (name.join(inner), text)),
            );
        } else {
            all.insert(name, read(path));
        }
    }
    all
}

#[test]
fn a_suite_has_the_sample_the_tiers_right_answers_and_true_labels() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: String| read(folder.path().join(name));
    let table = travel_in(folder.path(), "gen p5557 --suite . --seed 1").output();
    assert_eq!(table.lines().count(), 22);
    assert_eq!((file("1.in".into()), file("1.out".into())), sample("p5557"));

    let (mut in_tier, mut with_tail_and_cycle) = ([0; 4], [0; 4]);
    for (number, label) in (2..=21).zip(table.lines().skip(2)) {
        let (input, output) = (file(format!("{number}.in")), file(format!("{number}.out")));
        assert_eq!(travel("check p5557", &input).output(), "");
        let (successors, queries) = (successors(&input), queries("p5557", &input));
        let [base, exponent] =
            [1, 2].map(|column| queries.iter().map(|query| query[column]).max().unwrap());
        let size = (successors.len(), queries.len());
        let is_small = size.0.max(size.1) <= 3000;
        assert!(
            output
                == if is_small {
                    oracle::solve("p5557", &input)
                } else {
                    travel("p5557", &input).output()
                }
        );
        let words: Vec<&str> = label
            .split([' ', ','])
            .filter(|word| word.parse::<u64>().is_ok())
            .collect();
        assert_eq!(
            words.join(" "),
            format!("{} {} {base} {exponent}", size.0, size.1)
        );

        let tiers = [
            size.0 <= 100 && size.1 <= 300 && base <= 100 && exponent == 1,
            is_small && base <= 3000 && exponent == 1,
            is_small,
            size == (400_000, 300_000),
        ];
        let tier = tiers.iter().position(|&fits| fits).unwrap();
        let mut walks = queries
            .iter()
            .take(9)
            .map(|query| Walk::new(&successors, query[0] as u32 - 1));
        in_tier[tier] += 1;
        with_tail_and_cycle[tier] +=
            usize::from(walks.any(|walk| walk.tail > 2 && walk.cycle_length() > 2));
    }
    assert_eq!(in_tier, [2, 8, 4, 6]);
    assert!(!with_tail_and_cycle.contains(&0), "{with_tail_and_cycle:?}");
}

#[test]
fn force_replaces_an_earlier_set_and_touches_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let suite = |options: &str| {
        travel_in(
            folder.path(),
            &format!("gen fixpoint --suite . --max-n 50 --seed 1 {options}"),
        )
    };
    let names = || {
        files(folder.path())
            .into_keys()
            .map(|name| name.display().to_string())
            .collect::<Vec<_>>()
    };
    std::fs::write(folder.path().join("92.in"), "mine").unwrap();
    suite("").output();
    let first = files(folder.path());
    suite("--no-sample").refuses(1, &["1.in", "--force"]);
    assert_eq!(files(folder.path()), first);
    suite("--no-sample --force").mentions(&["your own or have changed: 92.in\n"]);
    assert_eq!(
        (names().len(), names().contains(&"21.in".into())),
        (42, false)
    );
    std::fs::write(folder.path().join("7.out"), "changed").unwrap();
    suite("--kattis --force").mentions(&["7.out 92.in\n"]);
    assert_eq!(
        names()[..5],
        [
            ".travel-suite",
            "7.out",
            "92.in",
            "sample/1.ans",
            "sample/1.in"
        ]
    );
    assert_eq!(
        read(folder.path().join("sample/1.ans")),
        sample("fixpoint").1
    );
    suite("--kattis --no-sample --force");
    assert_eq!((names().len(), names()[3].as_str()), (43, "secret/01.ans"));
}

#[test]
fn force_keeps_a_users_own_numbered_tests() {
    let folder = tempfile::tempdir().unwrap();
    for name in (1..=25).flat_map(|number| [format!("{number}.in"), format!("{number}.out")]) {
        std::fs::write(folder.path().join(name), "mine").unwrap();
    }
    let ran = travel_in(
        folder.path(),
        "gen fixpoint --suite . --kattis --force --max-n 50 --seed 1",
    );
    ran.mentions(&["1.in", "25.out"]);
    assert_eq!(
        files(folder.path())
            .values()
            .filter(|text| *text == "mine")
            .count(),
        50
    );
}

#[cfg(unix)]
#[test]
fn two_runs_into_one_folder_take_turns() {
    let both = |options: &str| {
        let suite =
            format!("travel gen plain --suite t --max-n 20000 --max-m 20000 {options} > /dev/null");
        let answers = "for input in t/*.in; do travel plain $input | cmp - ${input%.in}.out; done";
        crate::stress::script(&format!(
            "({suite} --seed 1; echo $?) & ({suite} --seed 2; echo $?); wait; {answers}"
        ))
        .stdout
    };
    assert!(["0\n1\n", "1\n0\n"].contains(&both("").as_str()));
    assert_eq!(both("--force"), "0\n0\n");
}

#[test]
fn a_killed_runs_scratch_folder_goes_unless_it_holds_old_files() {
    let folder = tempfile::tempdir().unwrap();
    for name in [
        ".travel-aaaaaa/new-0",
        ".travel-bbbbbb/new-0",
        ".travel-bbbbbb/old/1.in",
    ]
    .map(|name| folder.path().join(name))
    {
        std::fs::create_dir_all(name.parent().unwrap()).unwrap();
        std::fs::write(name, "text").unwrap();
    }
    travel_in(folder.path(), "gen fixpoint --suite . --max-n 50 --seed 1")
        .mentions(&[".travel-bbbbbb stays"]);
    assert!(!folder.path().join(".travel-aaaaaa").exists());
    assert_eq!(read(folder.path().join(".travel-bbbbbb/old/1.in")), "text");
}

#[cfg(unix)]
#[test]
fn a_failed_write_or_an_interruption_leaves_one_whole_set() {
    let folder = tempfile::tempdir().unwrap();
    travel_in(
        folder.path(),
        "gen plain --suite . --max-n 9 --max-m 9 --seed 1",
    )
    .output();
    let old = files(folder.path());
    let suite = format!(
        "travel gen plain --suite {} --force --seed 2",
        folder.path().display()
    );

    crate::stress::script(&format!("ulimit -f 1000; {suite}"))
        .refuses(1, &["cannot write", "nothing was written"]);
    assert!(files(folder.path()) == old);

    let begun = format!(
        "ls {}/.travel-*/new-0 &> /dev/null || ! kill -0 $!",
        folder.path().display()
    );
    let ran = crate::stress::script(&format!(
        "{suite} & until {begun}; do :; done; kill $!; wait"
    ));
    let now = files(folder.path());
    if now != old {
        crate::stress::script(&suite);
        assert!(now == files(folder.path()), "{ran:?}");
    }
}

#[test]
fn a_folder_in_a_tests_place_is_never_removed() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("7.out")).unwrap();
    travel_in(folder.path(), "gen fixpoint --suite . --force --seed 1")
        .refuses(1, &["7.out is a folder"]);
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
}
