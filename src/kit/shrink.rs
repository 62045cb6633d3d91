//! Making a failing input smaller while it keeps its verdict.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::generate::Rules;
use super::runner::{RunError, Runner};
use super::shape::Shape;
use super::verdict::{Failure, Judgement, judge};
use crate::engine::{City, Natural, Steps};
use crate::format::{Format, Problem};

/// A size of chunk is given up after this many removals that lose the failure.
const MISSES_PER_CHUNK_SIZE: usize = 12;

/// Step counts are lowered only once there are this few queries.
const FEW_QUERIES: usize = 4;

/// Fresh graphs are tried up to this many cities, with this many queries.
const FRESH_CITIES: u32 = 5;
const FRESH_QUERIES: u32 = 24;

type Query = (City, Steps);

/// Returns the smallest failure found in about `budget`, and whether the time ran out.
pub fn shrink(
    runner: &mut Runner,
    rules: Rules,
    failure: Box<Failure>,
    budget: Duration,
) -> Result<(Box<Failure>, bool), RunError> {
    let mut shrinker =
        Shrinker { runner, rules, failure, start: Instant::now(), budget: budget / 2, successes: 0 };
    shrinker.reduce()?;
    shrinker.budget = budget;
    shrinker.try_fresh_graphs()?;
    shrinker.reduce()?;
    let ran_out = shrinker.is_late();
    Ok((shrinker.failure, ran_out))
}

struct Shrinker<'a> {
    runner: &'a mut Runner,
    rules: Rules,
    failure: Box<Failure>,
    start: Instant,
    budget: Duration,
    successes: usize,
}

impl Shrinker<'_> {
    fn is_late(&self) -> bool {
        self.start.elapsed() >= self.budget
    }

    fn cities(&self) -> usize {
        self.failure.problem.successors.len()
    }

    fn queries(&self) -> Vec<Query> {
        self.failure.problem.queries.iter().collect()
    }

    /// Keeps this input if it fails in the same way.
    fn attempt(&mut self, successors: Vec<City>, queries: Vec<Query>) -> Result<bool, RunError> {
        if self.is_late() {
            return Ok(false);
        }
        match judge(self.runner, Problem::new(self.rules.dialect, successors, queries))? {
            Judgement::Failed(failure) if failure.verdict == self.failure.verdict => {
                (self.failure, self.successes) = (failure, self.successes + 1);
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    fn attempt_queries(&mut self, queries: Vec<Query>) -> Result<bool, RunError> {
        self.attempt(self.failure.problem.successors.clone(), queries)
    }

    fn reduce(&mut self) -> Result<(), RunError> {
        loop {
            let before = self.successes;
            self.keep_only_the_wrong_walk()?;
            self.remove_chunks(
                |this| this.failure.problem.queries.len(),
                |this, chunk| {
                    let mut queries = this.queries();
                    queries.drain(chunk);
                    this.attempt_queries(queries)
                },
            )?;
            self.remove_chunks(Self::cities, |this, chunk| {
                this.attempt_cities(|city| !chunk.contains(&city))
            })?;
            self.lower_step_counts()?;
            if self.successes == before {
                return Ok(());
            }
        }
    }

    /// Tries the first wrong query alone, and then only the cities that it visits.
    fn keep_only_the_wrong_walk(&mut self) -> Result<(), RunError> {
        let wrong = self.failure.difference.as_ref().map(|difference| difference.index);
        let Some(wrong) = wrong.filter(|&index| index < self.failure.answers.len()) else { return Ok(()) };
        let query = self.failure.problem.question(wrong);
        let mut city = query.0 as usize;
        if self.failure.problem.queries.len() > 1 && !self.attempt_queries(vec![query])? {
            return Ok(());
        }
        let mut visited = vec![false; self.cities()];
        while !std::mem::replace(&mut visited[city], true) {
            city = self.failure.problem.successors[city] as usize;
        }
        if visited.contains(&false) {
            self.attempt_cities(|city| visited[city])?;
        }
        Ok(())
    }

    /// Tries to remove halves, then quarters and so on, always leaving something.
    fn remove_chunks(
        &mut self,
        length: impl Fn(&Self) -> usize,
        attempt_without: impl Fn(&mut Self, Range<usize>) -> Result<bool, RunError>,
    ) -> Result<(), RunError> {
        let mut size = length(self) / 2;
        while size > 0 {
            let (mut start, mut misses) = (0, 0);
            while start < length(self)
                && size < length(self)
                && misses < MISSES_PER_CHUNK_SIZE
                && !self.is_late()
            {
                if !attempt_without(self, start..length(self).min(start + size))? {
                    (start, misses) = (start + size, misses + 1);
                }
            }
            size = size.min(length(self)) / 2;
        }
        Ok(())
    }

    /// Keeps some cities, in their order. Whatever led to another leads to the next kept city on its walk.
    fn attempt_cities(&mut self, is_kept: impl Fn(usize) -> bool) -> Result<bool, RunError> {
        let successors = &self.failure.problem.successors;
        let kept: Vec<usize> = (0..self.cities()).filter(|&city| is_kept(city)).collect();
        let heirs = heirs(successors, &kept);
        let successor = |(new, &old): (City, &usize)| heirs[successors[old] as usize].unwrap_or(new);
        let queries = self
            .failure
            .problem
            .queries
            .iter()
            .map(|(start, steps)| (heirs[start as usize].unwrap_or(0), steps));
        self.attempt((0..).zip(&kept).map(successor).collect(), queries.collect())
    }

    fn lower_step_counts(&mut self) -> Result<(), RunError> {
        let (rows, least) = (self.failure.problem.queries.len(), self.rules.step_range().least);
        for row in (0..rows).filter(|_| rows <= FEW_QUERIES) {
            self.lower(row, least.base, |steps| &mut steps.base)?;
            self.lower(row, least.exponent, |steps| &mut steps.exponent)?;
        }
        Ok(())
    }

    /// Tries the smallest values, then bisects, although a failure need not grow with the number.
    fn lower(
        &mut self,
        row: usize,
        least: u64,
        part: fn(&mut Steps) -> &mut Natural,
    ) -> Result<(), RunError> {
        let attempt = |this: &mut Self, value: u64| {
            let mut queries = this.queries();
            *part(&mut queries[row].1) = Natural::Small(value);
            this.attempt_queries(queries)
        };
        let mut failing = part(&mut self.queries()[row].1).small().unwrap_or(u64::MAX);
        let mut untried = least;
        while untried < failing {
            // Doubling finds the size of a failing value sooner than halving the whole range would.
            let middle = untried + (failing - untried) / 2;
            let value = if untried < 5 { untried } else { middle.min(untried.saturating_mul(4)) };
            if attempt(self, value)? { failing = value } else { untried = value + 1 }
        }
        Ok(())
    }

    /// Removing cities can get stuck where a smaller cycle would need other step counts.
    fn try_fresh_graphs(&mut self) -> Result<(), RunError> {
        let (format, known) = (self.rules.dialect.format, self.queries());
        for cities in (1..=FRESH_CITIES).take(self.cities() - 1) {
            for (seed, shape) in (0..).zip(Shape::all_for(format)) {
                let recipe = self.rules.recipe(shape, cities, FRESH_QUERIES, seed);
                let fresh = recipe.problem().map_err(std::io::Error::other)?;
                let reused = known
                    .iter()
                    .take(FEW_QUERIES)
                    .flat_map(|(_, steps)| (0..cities).map(|start| (start, steps.clone())));
                let most = if format == Format::Fixpoint { 0 } else { self.rules.limits.queries as usize };
                let queries = reused.chain(fresh.queries.iter()).take(most).collect();
                if self.attempt(fresh.successors, queries)? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}

/// For each city, the index in `kept` of the first kept city on its walk, if there is one.
fn heirs(successors: &[City], kept: &[usize]) -> Vec<Option<City>> {
    let (mut heirs, mut settled) = (vec![None; successors.len()], vec![false; successors.len()]);
    for (index, &city) in (0..).zip(kept) {
        (heirs[city], settled[city]) = (Some(index), true);
    }
    let mut trail = Vec::new();
    for mut city in 0..successors.len() {
        while !std::mem::replace(&mut settled[city], true) {
            trail.push(city);
            city = successors[city] as usize;
        }
        let heir = heirs[city];
        trail.drain(..).for_each(|city| heirs[city] = heir);
    }
    heirs
}
