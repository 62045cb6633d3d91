//! Making a failing input smaller while it fails in the same way: fewer cases first, then within
//! each case fewer queries and cities, and lower numbers.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::smaller_cases::{visited_by, with_cities};
use crate::format::{Case, Name, Problem};
use crate::kit::check::check;
use crate::kit::generate::{Aim, Recipe, Shape, StepChoice};
use crate::number::Natural;
use crate::question::{Role, Source};

/// A size of chunk is given up after this many removals that lose the failure.
const MISSES_PER_CHUNK_SIZE: usize = 12;
/// No smaller share of the cities or queries is removed. That keeps a failure that depends on size,
/// such as a stack overflow, away from its very edge, where it would come and go.
const SMALLEST_SHARE: usize = 64;
/// Each case is worked on, and each number lowered, only once there are this few of them.
const FEW_CASES: usize = 8;
const FEW_QUERIES: usize = 4;
const FEW_WEIGHTS: usize = 24;
/// Values below this are tried one by one.
const TRIED_IN_TURN: u64 = 5;
/// Fresh graphs are tried up to this many cities, with this many queries.
const FRESH_CITIES: u32 = 5;
const FRESH_QUERIES: u32 = 24;

/// Where an input's first wrong answer is, as far as that is known.
#[derive(Clone, Copy, Debug, Default)]
pub struct Blame {
    pub case: Option<usize>,
    pub walk: Option<usize>,
}

/// An input that fails.
#[derive(Clone)]
pub struct Specimen<Evidence> {
    pub cases: Vec<Case>,
    pub blame: Blame,
    pub evidence: Evidence,
}

/// What came of trying an input.
pub enum Trial<Evidence> {
    Fails {
        blame: Blame,
        evidence: Evidence,
    },
    /// It passes, fails in another way, or cannot be judged.
    DoesNotFail,
    /// No more inputs should be tried.
    Stop,
}

pub struct Shrunk<Evidence> {
    /// `None` if no smaller input fails.
    pub specimen: Option<Specimen<Evidence>>,
    pub ran_out_of_time: bool,
}

/// Finds a failing input with no more cases, cities, queries or bytes than `found`, in about
/// `budget`. If that is valid for its judge, so is every input that `test` is given.
pub fn shrink<Evidence: Clone>(
    problem: &Problem,
    found: Specimen<Evidence>,
    budget: Duration,
    test: &mut dyn FnMut(&[Case]) -> Trial<Evidence>,
) -> Shrunk<Evidence> {
    let text = problem.text(&found.cases);
    let mut shrinker = Shrinker {
        problem,
        test,
        must_be_valid: check(&text[..], problem).is_ok(),
        smallest_size: size_of(problem, &found.cases),
        current: found,
        focus: 0,
        smallest: None,
        found_bytes: text.len(),
        start: Instant::now(),
        budget: budget / 2,
        is_stopped: false,
        successes: 0,
    };
    shrinker.reduce();
    shrinker.budget = budget;
    shrinker.for_each_case(Shrinker::try_fresh_graphs);
    shrinker.reduce();
    let ran_out_of_time = shrinker.start.elapsed() >= budget;
    Shrunk {
        specimen: shrinker
            .smallest
            .filter(|smallest| problem.text(&smallest.cases) != text),
        ran_out_of_time,
    }
}

/// The numbers of cases, cities and queries.
fn size_of(problem: &Problem, cases: &[Case]) -> [usize; 3] {
    [
        cases.len(),
        cases.iter().map(Case::cities).sum(),
        cases.iter().map(|case| problem.queries_in(case)).sum(),
    ]
}

struct Shrinker<'a, Evidence> {
    problem: &'a Problem,
    test: &'a mut dyn FnMut(&[Case]) -> Trial<Evidence>,
    must_be_valid: bool,
    /// What the next attempt starts from. A fresh graph may have more queries than the smallest
    /// input.
    current: Specimen<Evidence>,
    /// The case that is being worked on.
    focus: usize,
    smallest: Option<Specimen<Evidence>>,
    /// The size of that, or of the input that was found.
    smallest_size: [usize; 3],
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

    fn case(&self) -> &Case {
        &self.current.cases[self.focus]
    }

    /// Goes on from this input if it fails in the same way.
    fn attempt(&mut self, cases: Vec<Case>) -> bool {
        if self.is_over() {
            return false;
        }
        let text = self.problem.text(&cases);
        let is_allowed = if self.must_be_valid {
            check(&text[..], self.problem).is_ok()
        } else {
            self.is_readable(&text)
        };
        if !is_allowed {
            return false;
        }
        let trial = (self.test)(&cases);
        self.is_stopped = matches!(trial, Trial::Stop);
        let Trial::Fails { blame, evidence } = trial else {
            return false;
        };
        let size = size_of(self.problem, &cases);
        self.current = Specimen {
            cases,
            blame,
            evidence,
        };
        self.successes += 1;
        if size
            .iter()
            .zip(self.smallest_size)
            .all(|(&count, least)| count <= least)
            && text.len() <= self.found_bytes
        {
            self.smallest = Some(self.current.clone());
            self.smallest_size = size;
        }
        true
    }

    fn is_readable(&self, text: &[u8]) -> bool {
        crate::format::Input::new(text, self.problem, crate::format::Manner::Whole)
            .read_cases()
            .is_ok()
    }

    fn attempt_case(&mut self, case: Case) -> bool {
        let mut cases = self.current.cases.clone();
        cases[self.focus] = case;
        self.attempt(cases)
    }

    fn attempt_change(&mut self, change: impl FnOnce(&mut Case)) -> bool {
        if self.is_over() {
            return false;
        }
        let mut case = self.case().clone();
        change(&mut case);
        self.attempt_case(case)
    }

    fn reduce(&mut self) {
        loop {
            let before = self.successes;
            self.drop_cases();
            self.for_each_case(Self::reduce_case);
            if self.successes == before {
                return;
            }
        }
    }

    fn for_each_case(&mut self, work: fn(&mut Self)) {
        for focus in (0..self.current.cases.len()).rev().take(FEW_CASES) {
            self.focus = focus;
            work(self);
        }
    }

    /// Tries the wrong case alone, then after the one before it, which may have left some state,
    /// and then as the last.
    fn drop_cases(&mut self) {
        if let Some(wrong) = self.current.blame.case {
            let all = 0..self.current.cases.len();
            for kept in [
                wrong..wrong + 1,
                wrong.saturating_sub(1)..wrong + 1,
                0..wrong + 1,
            ] {
                if kept == all || self.attempt(self.current.cases[kept].to_vec()) {
                    break;
                }
            }
        }
        self.remove_chunks(
            |this| this.current.cases.len(),
            |this, chunk| {
                let mut cases = this.current.cases.clone();
                cases.drain(chunk);
                this.attempt(cases)
            },
        );
    }

    fn reduce_case(&mut self) {
        self.keep_only_the_wrong_walk();
        self.remove_chunks(
            |this| this.problem.queries_in(this.case()),
            |this, chunk| {
                this.attempt_change(|case| {
                    case.walks
                        .select((0..chunk.start).chain(chunk.end..case.walks.count))
                })
            },
        );
        self.remove_chunks(
            |this| this.case().cities(),
            |this, chunk| this.attempt_cities(|city| !chunk.contains(&city)),
        );
        self.lower_step_counts();
        self.lower_weights();
    }

    /// Tries the first wrong query alone, and then only the cities that it visits.
    fn keep_only_the_wrong_walk(&mut self) {
        let Blame {
            case,
            walk: Some(wrong),
        } = self.current.blame
        else {
            return;
        };
        if case != Some(self.focus) {
            return;
        }
        let walk = self.case().walks.walk(wrong);
        if self.problem.queries_in(self.case()) > 1
            && !self.attempt_change(|case| case.walks.select(wrong..wrong + 1))
        {
            return;
        }
        let goal = self.problem.layout.has(Name::Goal).then_some(walk.goal);
        let is_visited = visited_by(
            &self.case().successors,
            [walk.start].into_iter().chain(goal),
        );
        self.attempt_cities(|city| is_visited[city]);
    }

    /// Tries to remove halves, then quarters and so on, always leaving something.
    fn remove_chunks(
        &mut self,
        length: fn(&Self) -> usize,
        attempt_without: fn(&mut Self, Range<usize>) -> bool,
    ) {
        let mut size = length(self) / 2;
        while size > length(self) / SMALLEST_SHARE {
            let mut start = 0;
            let mut misses = 0;
            while start.max(size) < length(self)
                && misses < MISSES_PER_CHUNK_SIZE
                && !self.is_over()
            {
                if !attempt_without(self, start..length(self).min(start + size)) {
                    start += size;
                    misses += 1;
                }
            }
            size = size.min(length(self)) / 2;
        }
    }

    fn attempt_cities(&mut self, is_wanted: impl Fn(usize) -> bool) -> bool {
        with_cities(self.problem, self.case(), is_wanted)
            .is_some_and(|case| self.attempt_case(case))
    }

    fn lower_step_counts(&mut self) {
        let layout = &self.problem.layout;
        for role in Role::OF_STEPS
            .into_iter()
            .filter(|&role| layout.name_of(role).is_some())
        {
            let rows = match self.case().walks.count {
                _ if !layout.is_in_queries(role) => 1,
                count @ ..=FEW_QUERIES => count,
                _ => 0,
            };
            for row in 0..rows {
                self.lower_step_count(role, row);
            }
        }
    }

    fn lower_step_count(&mut self, role: Role, row: usize) {
        let failing = self.case().walks.value(role, row);
        self.lower(
            self.problem.least_generated(role),
            failing.capped(),
            |case, value| case.walks.set_value(role, row, value.into()),
        );
        if self.case().walks.value(role, row).value().is_some() || !failing.is_written_out() {
            return;
        }
        // It fails only beyond 64 bits, so keep fewer of its digits.
        let digits = failing.base.digits();
        self.lower(
            u64::MAX.ilog10().into(),
            digits.len() as u64,
            |case, length| {
                let shorter = Natural::from_digits(&digits.as_bytes()[..length as usize], 0);
                case.walks
                    .set_value(role, row, crate::number::Number::plain(shorter));
            },
        );
    }

    /// Moves weights towards the allowed one that is nearest to 0.
    fn lower_weights(&mut self) {
        let weights = self.case().weights.clone();
        let target = 0.clamp(self.problem.limits.least_weight, self.problem.limits.weight);
        if weights.iter().all(|&weight| weight == target)
            || self.attempt_change(|case| case.weights.fill(target))
            || weights.len() > FEW_WEIGHTS
        {
            return;
        }
        for (city, weight) in weights.into_iter().enumerate() {
            self.lower(0, weight.abs_diff(target), |case, distance| {
                case.weights[city] = if weight < target {
                    target.wrapping_sub_unsigned(distance)
                } else {
                    target.wrapping_add_unsigned(distance)
                };
            });
        }
    }

    /// Tries the smallest values, then bisects, although a failure need not grow with the number.
    fn lower(&mut self, least: u64, mut failing: u64, set: impl Fn(&mut Case, u64)) {
        let mut untried = least;
        while untried < failing && !self.is_over() {
            // Growing fourfold finds the size of a failing value sooner than halving the whole
            // range would.
            let middle = untried + (failing - untried) / 2;
            let value = if untried < TRIED_IN_TURN {
                untried
            } else {
                middle.min(untried.saturating_mul(4))
            };
            if self.attempt_change(|case| set(case, value)) {
                failing = value;
            } else {
                untried = value + 1;
            }
        }
    }

    /// Removing cities can get stuck where a smaller cycle would need other step counts.
    fn try_fresh_graphs(&mut self) {
        let known = self.case().clone();
        for cities in self.problem.least_cities()..=FRESH_CITIES.min(known.cities() as u32 - 1) {
            for (seed, shape) in (0..).zip(Shape::all_for(self.problem.limits.promises)) {
                let recipe = Recipe::new(self.problem, shape, cities, FRESH_QUERIES, seed);
                let fresh = Recipe {
                    steps: StepChoice::Thorough,
                    aim: Some(Aim::Drawn),
                    ..recipe
                }
                .cases(self.problem)
                .swap_remove(0);
                if self.attempt_case(self.with_steps_of(&known, fresh.clone()))
                    || self.attempt_case(fresh)
                {
                    return;
                }
            }
        }
    }

    /// The fresh case with the step counts of one that is known to fail.
    fn with_steps_of(&self, known: &Case, mut fresh: Case) -> Case {
        for role in Role::OF_STEPS {
            match known.walks.column(role) {
                Some(column) => {
                    let repeated = (0..column.len())
                        .cycle()
                        .take(fresh.walks.count)
                        .map(|row| column.get(row));
                    fresh.walks.set_column(role, repeated.collect());
                }
                None => fresh
                    .walks
                    .set_source(role, Source::Shared(known.walks.value(role, 0))),
            }
        }
        fresh
    }
}
