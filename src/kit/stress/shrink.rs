//! Making a failing input smaller while it fails in the same way.

use std::ops::Range;
use std::time::{Duration, Instant};

use crate::engine::City;
use crate::format::{Head, List, Name, Problem, Query, Source};
use crate::kit::check::check;
use crate::kit::generate::{Recipe, Shape, StepChoice, least_cities, least_steps};
use crate::text::ROOT;

/// A size of chunk is given up after this many removals that lose the failure.
const MISSES_PER_CHUNK_SIZE: usize = 12;

/// No smaller share of the cities or queries is removed. That keeps a failure that depends on size, such as
/// a stack overflow, away from its very edge, where it would come and go.
const SMALLEST_SHARE: usize = 64;

/// Numbers are lowered one by one only once there are this few queries or weights.
const FEW_QUERIES: usize = 4;
const FEW_WEIGHTS: usize = 24;

/// Fresh graphs are tried up to this many cities, with this many queries.
const FRESH_CITIES: u32 = 5;
const FRESH_QUERIES: u32 = 24;

/// An input that fails.
#[derive(Clone)]
pub struct Case<Evidence> {
    pub problem: Problem,
    /// The first walk whose answer is wrong, if that is known.
    pub wrong_walk: Option<usize>,
    pub evidence: Evidence,
}

/// What came of trying an input.
pub enum Trial<Evidence> {
    Fails {
        wrong_walk: Option<usize>,
        evidence: Evidence,
    },
    /// It passes, fails in another way, or cannot be judged.
    DoesNotFail,
    /// No more inputs should be tried.
    Stop,
}

pub struct Shrunk<Evidence> {
    /// `None` if no smaller input fails.
    pub case: Option<Case<Evidence>>,
    pub ran_out_of_time: bool,
}

/// Finds a failing input with no more cities, queries or bytes than `found`, in about `budget`.
/// If that is valid for its judge, so is every input that `test` is given.
pub fn shrink<Evidence: Clone>(
    found: &Case<Evidence>,
    budget: Duration,
    test: &mut dyn FnMut(&Problem) -> Trial<Evidence>,
) -> Shrunk<Evidence> {
    let text = found.problem.text();
    let mut shrinker = Shrinker {
        test,
        must_be_valid: check(&text[..], &found.problem.format).is_ok(),
        current: found.clone(),
        smallest: None,
        smallest_size: (found.problem.cities(), found.problem.queries.len()),
        found_bytes: text.len(),
        start: Instant::now(),
        budget: budget / 2,
        is_stopped: false,
        successes: 0,
    };
    shrinker.reduce();
    shrinker.budget = budget;
    shrinker.try_fresh_graphs();
    shrinker.reduce();
    let ran_out_of_time = shrinker.start.elapsed() >= budget;
    Shrunk { case: shrinker.smallest.filter(|case| case.problem.text() != text), ran_out_of_time }
}

struct Shrinker<'a, Evidence> {
    test: &'a mut dyn FnMut(&Problem) -> Trial<Evidence>,
    must_be_valid: bool,
    /// What the next attempt starts from. A fresh graph may have more queries than the smallest case.
    current: Case<Evidence>,
    smallest: Option<Case<Evidence>>,
    /// The cities and queries of the smallest case, or of the one found.
    smallest_size: (usize, usize),
    found_bytes: usize,
    start: Instant,
    budget: Duration,
    is_stopped: bool,
    successes: usize,
}

impl<Evidence: Clone> Shrinker<'_, Evidence> {
    fn is_over(&self) -> bool {
        self.is_stopped || self.start.elapsed() >= self.budget
    }

    fn problem(&self) -> &Problem {
        &self.current.problem
    }

    /// Goes on from this input if it fails in the same way.
    fn attempt(&mut self, problem: Problem) -> bool {
        if self.is_over() {
            return false;
        }
        let text = problem.text();
        if self.must_be_valid && check(&text[..], &problem.format).is_err() {
            return false;
        }
        let trial = (self.test)(&problem);
        self.is_stopped = matches!(trial, Trial::Stop);
        let Trial::Fails { wrong_walk, evidence } = trial else { return false };
        let (cities, queries) = (problem.cities(), problem.queries.len());
        self.current = Case { problem, wrong_walk, evidence };
        self.successes += 1;
        if cities <= self.smallest_size.0 && queries <= self.smallest_size.1 && text.len() <= self.found_bytes
        {
            self.smallest = Some(self.current.clone());
            self.smallest_size = (cities, queries);
        }
        true
    }

    fn attempt_change(&mut self, change: impl FnOnce(&mut Problem)) -> bool {
        if self.is_over() {
            return false;
        }
        let mut problem = self.problem().clone();
        change(&mut problem);
        self.attempt(problem)
    }

    fn reduce(&mut self) {
        loop {
            let before = self.successes;
            self.keep_only_the_wrong_walk();
            self.remove_chunks(
                |problem| problem.queries.len(),
                |this, chunk| this.attempt_change(|problem| drop(problem.queries.drain(chunk))),
            );
            self.remove_chunks(Problem::cities, |this, chunk| {
                this.attempt_cities(|city| !chunk.contains(&city))
            });
            self.lower_step_counts();
            self.lower_weights();
            if self.successes == before {
                return;
            }
        }
    }

    /// Tries the first wrong query alone, and then only the cities that it visits.
    fn keep_only_the_wrong_walk(&mut self) {
        let Some(wrong) = self.current.wrong_walk else { return };
        let walk = self.problem().walk(wrong);
        let keep_one_query = |problem: &mut Problem| problem.queries = vec![walk.clone()];
        if self.problem().queries.len() > 1 && !self.attempt_change(keep_one_query) {
            return;
        }
        let Problem { format, head, .. } = self.problem();
        let mut is_visited = vec![false; head.successors.len()];
        for mut city in [walk.start, if format.layout.has(Name::Goal) { walk.goal } else { walk.start }] {
            while city != ROOT && !is_visited[city as usize] {
                is_visited[city as usize] = true;
                city = head.successors[city as usize];
            }
        }
        self.attempt_cities(|city| is_visited[city]);
    }

    /// Tries to remove halves, then quarters and so on, always leaving something.
    fn remove_chunks(
        &mut self,
        length: fn(&Problem) -> usize,
        attempt_without: fn(&mut Self, Range<usize>) -> bool,
    ) {
        let mut size = length(self.problem()) / 2;
        while size > length(self.problem()) / SMALLEST_SHARE {
            let (mut start, mut misses) = (0, 0);
            while start.max(size) < length(self.problem())
                && misses < MISSES_PER_CHUNK_SIZE
                && !self.is_over()
            {
                if !attempt_without(self, start..length(self.problem()).min(start + size)) {
                    start += size;
                    misses += 1;
                }
            }
            size = size.min(length(self.problem())) / 2;
        }
    }

    /// Keeps some cities, in their order. Whatever led to another leads to the next kept city on its walk.
    fn attempt_cities(&mut self, is_wanted: impl Fn(usize) -> bool) -> bool {
        let Problem { format, head, queries } = self.problem();
        let layout = &format.layout;
        let is_kept = |&city: &usize| is_wanted(city) || city == 0 && layout.has_list(List::Parents);
        let kept: Vec<usize> = (0..head.successors.len()).filter(is_kept).collect();
        if kept.len() == head.successors.len() || kept.is_empty() {
            return false;
        }
        let heirs = heirs(&head.successors, &kept);
        let successor = |(new, &old): (City, &usize)| match head.successors[old] {
            ROOT => ROOT,
            successor => heirs[successor as usize].unwrap_or(new),
        };
        let renumber = |query: &Query| {
            let heir = |name, city: City| match heirs[city as usize] {
                _ if !layout.reads(name) => city,
                heir => heir.filter(|&heir| heir != ROOT).unwrap_or(0),
            };
            Query {
                start: heir(Name::Start, query.start),
                goal: heir(Name::Goal, query.goal),
                ..query.clone()
            }
        };
        let head = Head {
            successors: (0..).zip(&kept).map(successor).collect(),
            weights: kept.iter().filter_map(|&city| head.weights.get(city).copied()).collect(),
            shared: renumber(&head.shared),
        };
        // A fixed city keeps its number, which must still exist.
        if head.shared.start.max(head.shared.goal) as usize >= kept.len() {
            return false;
        }
        let problem =
            Problem { format: format.clone(), head, queries: queries.iter().map(renumber).collect() };
        self.attempt(problem)
    }

    fn lower_step_counts(&mut self) {
        let format = self.problem().format.clone();
        let (least, rows) = (least_steps(&format), self.problem().queries.len());
        for name in Name::OF_STEPS {
            let places = match format.layout.source(name) {
                Source::Head => vec![None],
                Source::Query { .. } if rows <= FEW_QUERIES => (0..rows).map(Some).collect(),
                Source::Query { .. } | Source::Fixed | Source::Absent => Vec::new(),
            };
            for row in places {
                let problem = self.problem();
                let failing = row.map_or(&problem.head.shared, |row| &problem.queries[row]).get(name).value();
                let least = if name == Name::Exponent { least.exponent } else { least.base };
                self.lower(least, failing.unwrap_or(u64::MAX), |problem, value| {
                    row.map_or(&mut problem.head.shared, |row| &mut problem.queries[row])
                        .set(name, value.into());
                });
            }
        }
    }

    /// Moves weights towards the allowed one that is nearest to 0.
    fn lower_weights(&mut self) {
        let (limits, weights) = (self.problem().format.limits, self.problem().head.weights.clone());
        let target = 0.clamp(limits.least_weight, limits.weight);
        if weights.iter().all(|&weight| weight == target)
            || self.attempt_change(|problem| problem.head.weights.fill(target))
        {
            return;
        }
        for (city, &weight) in weights.iter().enumerate().filter(|_| weights.len() <= FEW_WEIGHTS) {
            self.lower(0, weight.abs_diff(target), |problem, distance| {
                problem.head.weights[city] = match weight < target {
                    true => target.wrapping_sub_unsigned(distance),
                    false => target.wrapping_add_unsigned(distance),
                };
            });
        }
    }

    /// Tries the smallest values, then bisects, although a failure need not grow with the number.
    fn lower(&mut self, least: u64, mut failing: u64, set: impl Fn(&mut Problem, u64)) {
        const TRIED_IN_TURN: u64 = 5;
        let mut untried = least;
        while untried < failing && !self.is_over() {
            // Growing fourfold finds the size of a failing value sooner than halving the whole range would.
            let middle = untried + (failing - untried) / 2;
            let value = if untried < TRIED_IN_TURN { untried } else { middle.min(untried.saturating_mul(4)) };
            if self.attempt_change(|problem| set(problem, value)) {
                failing = value;
            } else {
                untried = value + 1;
            }
        }
    }

    /// Removing cities can get stuck where a smaller cycle would need other step counts.
    fn try_fresh_graphs(&mut self) {
        let known = self.problem().clone();
        let format = &known.format;
        for cities in least_cities(format)..=FRESH_CITIES.min(known.cities() as u32 - 1) {
            for (seed, shape) in (0..).zip(Shape::all_for(format.graphs)) {
                let recipe = Recipe::new(format, shape, cities, FRESH_QUERIES, seed);
                let mut fresh = Recipe { steps: StepChoice::Thorough, ..recipe }.problem(format);
                fresh.head.shared.steps = known.head.shared.steps.clone();
                let from_every_city = |query: &Query| {
                    let steps = query.steps.clone();
                    (0..cities).map(move |start| Query { start, goal: cities - 1, steps: steps.clone() })
                };
                fresh.queries.splice(0..0, known.queries.iter().take(FEW_QUERIES).flat_map(from_every_city));
                fresh.queries.truncate(format.limits.queries as usize);
                if self.attempt(fresh) {
                    return;
                }
            }
        }
    }
}

/// For each city, the index in `kept` of the first kept city on its walk, or [`ROOT`] if the walk ends first.
/// `None` if it goes round a cycle that has none.
fn heirs(successors: &[City], kept: &[usize]) -> Vec<Option<City>> {
    let (mut heirs, mut is_settled) = (vec![None; successors.len()], vec![false; successors.len()]);
    for (index, &city) in (0..).zip(kept) {
        heirs[city] = Some(index);
        is_settled[city] = true;
    }
    let mut trail = Vec::new();
    for mut city in 0..successors.len() as City {
        while city != ROOT && !is_settled[city as usize] {
            is_settled[city as usize] = true;
            trail.push(city as usize);
            city = successors[city as usize];
        }
        let heir = if city == ROOT { Some(ROOT) } else { heirs[city as usize] };
        trail.drain(..).for_each(|city| heirs[city] = heir);
    }
    heirs
}
