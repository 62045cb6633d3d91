//! Every help page against its fixture. `UPDATE_FIXTURES=1 cargo test help` rewrites the fixtures.

use crate::run::{command, project_file, read, run};

fn help(arguments: &str) -> String {
    let mut command = command(&format!("{arguments} --help"));
    command.env("COLUMNS", "100");
    run(command, "").output()
}

#[test]
fn every_help_page_is_its_fixture() {
    let overview = help("");
    let listed = overview
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1);
    let names = listed
        .take_while(|line| !line.is_empty())
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let subcommands: Vec<&str> = names.filter(|name| !["", "help"].contains(name)).collect();
    assert!(subcommands.contains(&"stress"), "{subcommands:?}");
    for subcommand in subcommands.into_iter().chain([""]) {
        let name = if subcommand.is_empty() {
            "travel"
        } else {
            subcommand
        };
        let fixture = project_file(&format!("fixtures/help/{name}.txt"));
        if std::env::var_os("UPDATE_FIXTURES").is_some() {
            std::fs::write(&fixture, help(subcommand)).unwrap();
        }
        assert_eq!(help(subcommand), read(fixture), "{name}");
    }
}
