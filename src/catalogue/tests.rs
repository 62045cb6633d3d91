//! Every problem against its samples and its own limits, and every model against a naive twin.

use std::collections::BTreeSet;

use super::{ENTRIES, find};
use crate::format::{Case, Comparison, Input, Instance, Manner, Problem};
use crate::kit::check::check;
use crate::kit::generate::rounds::rounds;
use crate::kit::stress::compare::compare;
use crate::solve::{graph_of, output_for};

fn problem(name: &str) -> Problem {
    find(name).unwrap().problem()
}

fn cases_of(problem: &Problem, input: &str) -> Vec<Case> {
    let input = Input::new(input.as_bytes(), problem, Manner::Whole);
    input.read_cases().unwrap()
}

fn solved(problem: &Problem, cases: &[Case]) -> String {
    String::from_utf8(output_for(problem, cases).unwrap()).unwrap()
}

/// What the problem's checker says to an output.
fn checked(problem: &Problem, case: &Case, output: &str) -> Result<(), String> {
    let instance = Instance {
        graph: &graph_of(problem, case.successors.clone()),
        cities: 0..case.cities() as u32,
        weights: &case.weights,
        steps: 0,
        origin: problem.origin,
    };
    let numbers = output.split_whitespace().map(|word| word.parse().unwrap());
    problem.model.unwrap().checker.unwrap()(&instance, &numbers.collect::<Vec<i64>>())
}

#[test]
fn every_file_is_listed_and_valid() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/problems");
    let files = std::fs::read_dir(folder).unwrap();
    let files: BTreeSet<_> = files.map(|file| file.unwrap().file_name()).collect();
    let listed = ENTRIES
        .iter()
        .map(|entry| format!("{}.toml", entry.name).into());
    assert_eq!(files, listed.collect());
    for entry in ENTRIES {
        let problem = crate::format::file::parse(entry.file).unwrap();
        assert!(problem.title.is_some(), "{}", entry.name);
    }
}

#[test]
fn every_sample_is_valid_and_gets_its_output() {
    let with_samples = ENTRIES
        .iter()
        .filter(|entry| !entry.problem().samples.is_empty());
    assert!(with_samples.count() >= 30);
    for entry in ENTRIES {
        let problem = entry.problem();

        for sample in problem.samples.iter() {
            let cases = check(sample.input.as_bytes(), &problem).unwrap();
            let output = solved(&problem, &cases);
            if entry.model.is_some_and(|model| model.checker.is_some()) {
                assert_eq!(checked(&problem, &cases[0], &sample.output), Ok(()));
                assert_eq!(checked(&problem, &cases[0], &output), Ok(()));
            } else {
                let expected = sample.output.as_bytes();
                let difference = compare(Comparison::Lines, expected, output.as_bytes());
                assert!(difference.is_none(), "{}: {output}", entry.name);
            }
        }
    }
}

#[test]
fn every_round_of_every_problem_is_valid() {
    for (seed, entry) in (0..).zip(ENTRIES) {
        let problem = entry.problem();
        let mut small = problem.clone();
        small.limits.cities = problem.limits.cities.min(300);
        small.limits.total_cities = Some(problem.limits.most_total_cities().min(900));
        small.limits.queries = problem.limits.queries.min(60);
        for (limited, count) in [(&small, 200), (&problem, 4)] {
            for recipe in rounds(limited, count, seed) {
                let text = limited.text(&recipe.cases(limited));
                let error = check(&text[..], &problem).err();
                assert!(error.is_none(), "{}, {recipe:?}: {error:?}", entry.name);
            }
        }
    }
}

/// A case of a few cities, for answers that follow the statements word by word.
struct Tiny {
    /// A root leads to itself.
    next: Vec<usize>,
    weights: Vec<i64>,
    steps: usize,
}

impl Tiny {
    fn new(case: &Case) -> Self {
        let successor =
            |(city, &to): (usize, &u32)| if to == u32::MAX { city } else { to as usize };
        Self {
            next: case.successors.iter().enumerate().map(successor).collect(),
            weights: case.weights.clone(),
            steps: case.walks.all().steps(0).capped() as usize,
        }
    }

    fn cities(&self) -> std::ops::Range<usize> {
        0..self.next.len()
    }

    fn walk(&self, start: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(start), |&city| Some(self.next[city]))
    }

    fn after(&self, start: usize, steps: usize) -> usize {
        self.walk(start).nth(steps).unwrap()
    }

    fn reached(&self, start: usize) -> BTreeSet<usize> {
        self.walk(start).take(self.next.len()).collect()
    }

    /// The steps after which a walk is back at its start, if it ever is.
    fn period(&self, start: usize) -> Option<usize> {
        (1..=self.next.len()).find(|&steps| self.after(start, steps) == start)
    }

    /// The least weight of a set of cities that every walk meets.
    fn cheapest_trap(&self) -> i64 {
        let has = |set: usize, city: usize| set >> city & 1 == 1;
        let meets = |set, start| self.reached(start).iter().any(|&city| has(set, city));
        let weight_of = |set| {
            let members = self.cities().filter(|&city| has(set, city));
            members.map(|city| self.weights[city]).sum()
        };
        let sets = 0..1 << self.next.len();
        let traps = sets.filter(|&set| self.cities().all(|start| meets(set, start)));
        traps.map(weight_of).min().unwrap()
    }

    /// Whether no cycle is left when the roads out of the cities in `turned` point the other way.
    fn is_acyclic(&self, turned: usize) -> bool {
        let road = |city: usize| match turned >> city & 1 {
            0 => (city, self.next[city]),
            _ => (self.next[city], city),
        };
        let mut roads: Vec<_> = self.cities().map(road).collect();
        for _ in self.cities() {
            let targets: Vec<_> = roads.iter().map(|road| road.1).collect();
            roads.retain(|road| targets.contains(&road.0));
        }
        roads.is_empty()
    }

    fn best_walk_from(&self, start: usize) -> i64 {
        let (mut sum, mut best) = (0, i64::MIN);
        for city in self.walk(start).skip(1).take(self.steps) {
            sum += self.weights[city];
            best = best.max(sum);
        }
        best
    }

    /// The least count of steps, up to one that suits every cycle of at most 7 cities, that brings
    /// all back.
    fn first_return(&self, times: usize) -> i64 {
        let is_back = |steps| self.cities().all(|city| self.after(city, steps) == city);
        (1..=420)
            .find(|&steps| is_back(steps * times))
            .map_or(-1, |steps| steps as i64)
    }

    fn answer(&self, name: &str) -> String {
        let periods = || self.cities().filter_map(|city| self.period(city));
        let reach = || self.cities().map(|city| self.reached(city).len());
        match name {
            "abc296e" | "usaco-bovine-shuffle" => periods().count().to_string(),
            "noip2015-message" => periods().min().unwrap().to_string(),
            "abc357e" => reach().sum::<usize>().to_string(),
            "cf115a" => reach().max().unwrap().to_string(),
            "abc256e" | "cf1027d" => self.cheapest_trap().to_string(),
            "usaco-visits" => (self.weights.iter().sum::<i64>() - self.cheapest_trap()).to_string(),
            "cses3398" => self.first_return(1).to_string(),
            "cf742c" => self.first_return(2).to_string(),
            "cf711d" => {
                let ways = (0..1 << self.next.len()).filter(|&turned| self.is_acyclic(turned));
                ways.count().to_string()
            }
            "abc175d" => {
                let scores = self.cities().map(|start| self.best_walk_from(start));
                scores.max().unwrap().to_string()
            }
            "cf1867d" => {
                let has_tails = periods().count() < self.next.len();
                let fits = periods().all(|period| period == self.steps);
                let is_possible = fits && !(self.steps == 1 && has_tails);
                if is_possible { "YES" } else { "NO" }.into()
            }
            _ => panic!("{name} has no naive twin"),
        }
    }
}

/// The cases of the rounds for a problem with at most `cities` cities.
fn tiny_inputs(name: &str, cities: u32) -> (Problem, Vec<Vec<Case>>) {
    let mut problem = problem(name);
    problem.limits.cities = cities;
    problem.limits.cases = problem.limits.cases.min(9);
    if name == "abc175d" {
        let settings = "layout = 'n t / a / w'\nmax-t = 40";
        problem.limits.steps = crate::format::file::parse(settings).unwrap().limits.steps;
    }
    let inputs = rounds(&problem, 400, 1).map(|recipe| recipe.cases(&problem));
    let inputs = inputs.collect();
    (problem, inputs)
}

#[test]
fn every_model_matches_its_naive_twin() {
    let has_one_answer =
        |entry: &&super::Entry| entry.model.is_some_and(|model| model.checker.is_none());
    for entry in ENTRIES.iter().filter(has_one_answer) {
        let (problem, inputs) = tiny_inputs(entry.name, 7);
        for cases in inputs {
            let answers = cases
                .iter()
                .map(|case| Tiny::new(case).answer(entry.name) + "\n");
            let expected: String = answers.collect();
            assert_eq!(
                solved(&problem, &cases),
                expected,
                "{}: {cases:?}",
                entry.name
            );
        }
    }
}

/// Every list of `length` cities.
fn all_lists(cities: usize, length: usize) -> impl Iterator<Item = Vec<usize>> {
    let list = move |code: usize| {
        (0..length as u32)
            .map(|place| code / cities.pow(place) % cities)
            .collect()
    };
    (0..cities.pow(length as u32)).map(list)
}

fn output_of(count: usize, cities: &[usize]) -> String {
    let cities: Vec<String> = cities.iter().map(|city| (city + 1).to_string()).collect();
    format!("{count}\n{}\n", cities.join(" "))
}

#[test]
fn the_checker_for_cycles_accepts_exactly_the_cycles() {
    let (problem, inputs) = tiny_inputs("abc311c", 4);
    for cases in inputs.iter().step_by(5) {
        let tiny = Tiny::new(&cases[0]);
        assert_eq!(
            checked(&problem, &cases[0], &solved(&problem, cases)),
            Ok(())
        );
        for list in (1..=4).flat_map(|length| all_lists(tiny.next.len(), length)) {
            let follows = tiny.walk(list[0]).take(list.len()).eq(list.iter().copied());
            let is_cycle = follows && tiny.period(list[0]) == Some(list.len());
            let verdict = |count| checked(&problem, &cases[0], &output_of(count, &list));
            assert_eq!(verdict(list.len()).is_ok(), is_cycle, "{list:?}");
            assert!(verdict(list.len() + 1).is_err());
        }
    }
    let cases = cases_of(&problem, "2\n2 1\n");
    for output in ["", "0", "2 0 1", "2 2 3"] {
        assert!(checked(&problem, &cases[0], output).is_err(), "{output}");
    }
}

#[test]
fn the_checker_for_trees_accepts_exactly_the_nearest_trees() {
    let (problem, inputs) = tiny_inputs("cf698b", 4);
    for cases in inputs.iter().step_by(5) {
        let given = Tiny::new(&cases[0]).next;
        let cities = given.len();
        let changes = |list: &[usize]| {
            (0..cities)
                .filter(|&city| list[city] != given[city])
                .count()
        };
        let is_tree = |list: &[usize]| {
            let end = |start| (0..cities).fold(start, |city, _| list[city]);
            list[end(0)] == end(0) && (0..cities).all(|city| end(city) == end(0))
        };
        let trees = all_lists(cities, cities).filter(|list| is_tree(list));
        let fewest = trees.map(|list| changes(&list)).min().unwrap();
        assert_eq!(
            checked(&problem, &cases[0], &solved(&problem, cases)),
            Ok(())
        );
        for list in all_lists(cities, cities) {
            let verdict = |count| checked(&problem, &cases[0], &output_of(count, &list));
            let is_right = is_tree(&list) && changes(&list) == fewest;
            assert_eq!(verdict(fewest).is_ok(), is_right, "{given:?}: {list:?}");
            assert!(verdict(fewest + 1).is_err());
        }
    }
}
