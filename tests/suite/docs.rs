//! Runs every `console` block of the manual, and compares what it prints. A line of `...` skips
//! lines.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::run::{TRAVEL, project_file, read, run};

fn matches(expected: &[&str], printed: &[&str]) -> bool {
    match expected.split_first() {
        None => printed.is_empty(),
        Some((&"...", rest)) => {
            (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..]))
        }
        Some((line, rest)) => printed.first() == Some(line) && matches(rest, &printed[1..]),
    }
}

/// A page's commands share one fresh folder, which has the fixtures. Returns how many there were.
fn run_page(page: &Path) -> usize {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(project_file("fixtures"), folder.path().join("fixtures")).unwrap();
    let path = format!(
        "{}:{}",
        Path::new(TRAVEL).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let text = read(page);
    let blocks = text
        .split("```console")
        .skip(1)
        .map(|rest| rest.split_once("```").unwrap().0);
    let examples: Vec<&str> = blocks
        .flat_map(|block| block.split("\n$ ").skip(1))
        .collect();
    for example in &examples {
        let lines: Vec<&str> = example.lines().collect();
        let mut shell = Command::new("sh");
        shell
            .current_dir(&folder)
            .env("PATH", &path)
            .args(["-c", &format!("exec 2>&1; {}", lines[0])]);
        let printed = run(shell, "").stdout;
        assert!(
            matches(&lines[1..], &printed.lines().collect::<Vec<_>>()),
            "{page:?}: `{}` printed:\n{printed}",
            lines[0]
        );
    }
    examples.len()
}

#[test]
fn the_manuals_examples_print_what_it_says() {
    let pages = std::fs::read_dir(project_file("docs"))
        .unwrap()
        .map(|page| page.unwrap().path());
    let pages: Vec<PathBuf> = pages.chain([project_file("README.md")]).collect();
    let examples: usize = pages
        .iter()
        .filter(|page| page.extension().unwrap() == "md")
        .map(|page| run_page(page))
        .sum();
    assert!(examples >= 15, "only {examples} examples were found");
}
