//! What `travel stress` tells when nothing failed: what was tried, and what was not.

use super::report::{close_call, mebibytes, memory_limit_of, seconds, time_limit_of, usual_limits};
use super::stderr;
use crate::format::{Choice, Name, Problem, Provenance, Zeros};
use crate::kit::generate::{Aim, Mix, Order, Recipe, Shape, WeightChoice};
use crate::kit::stress::judge::Judge;
use crate::kit::stress::search::Pass;
use crate::question::Role;

pub struct Passed {
    pub pass: Pass,
    /// Such as `in round 3 (path, n = 4)`.
    pub place: String,
    /// `None` for a sample or a file.
    pub recipe: Option<Recipe>,
}

pub fn of_files(passes: &[Passed], judge: &Judge) -> String {
    let mut lines = vec![match passes {
        [only] => format!("passed {}, written in the judge's layout", only.place),
        _ => format!(
            "passed {} files, each written in the judge's layout",
            passes.len()
        ),
    }];
    lines.extend(measurements(passes, judge));
    lines.push("not tried: any other input; leave out --input for generated ones".into());
    lines.extend(usual_limits(&judge.problem));
    lines.join("\n")
}

/// The slowest and the largest run, and what else the runs showed.
fn measurements(passes: &[Passed], judge: &Judge) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(Passed { pass, place, .. }) =
        passes.iter().max_by_key(|passed| passed.pass.usage.cpu)
    {
        lines.push(format!(
            "slowest: {} of CPU time {place}, with {}",
            seconds(pass.usage.cpu),
            time_limit_of(judge)
        ));
        lines.extend(close_call(pass.usage.cpu, judge));
    }
    if let Some(Passed { pass, place, .. }) = passes
        .iter()
        .max_by_key(|passed| passed.pass.usage.memory)
        .filter(|passed| passed.pass.usage.memory > 0)
    {
        lines.push(format!(
            "largest: {} of memory {place}, with {}",
            mebibytes(pass.usage.memory),
            memory_limit_of(judge)
        ));
    }
    let flaky = passes.iter().filter(|passed| passed.pass.is_flaky).count();
    if flaky > 0 {
        lines.push(format!(
            "note: on {flaky} of the inputs a run went over a limit, but that did not repeat"
        ));
    }
    let noisy: Vec<_> = passes
        .iter()
        .filter_map(|passed| Some((&passed.place, passed.pass.stderr.as_ref()?)))
        .collect();
    if let Some((place, line)) = noisy.first() {
        lines.push(format!(
            "note: {} of the runs wrote to stderr, first {place}: {}",
            noisy.len(),
            stderr::shorten(line)
        ));
    }
    lines
}

pub struct Coverage<'a> {
    pub passes: &'a [Passed],
    pub judge: &'a Judge,
    /// With the limits that the reference could manage.
    pub reached: &'a Problem,
    pub skipped_samples: usize,
}

impl Coverage<'_> {
    pub fn report(&self, rounds: u32, seed: u64) -> String {
        let problem = self.problem();
        let samples = match self
            .passes
            .iter()
            .filter(|passed| passed.recipe.is_none())
            .count()
        {
            0 => String::new(),
            1 => " and the sample".into(),
            count => format!(" and {count} samples"),
        };
        let compared: Vec<Recipe> = self
            .passes
            .iter()
            .filter(|passed| passed.pass.is_compared)
            .filter_map(|passed| passed.recipe)
            .collect();
        let plural = if rounds == 1 { "" } else { "s" };
        let mut lines = vec![format!(
            "passed {rounds} round{plural}{samples} with --seed {seed}; answers compared for {}",
            sizes(&compared, self.reached)
        )];
        lines.extend(measurements(self.passes, self.judge));
        let shapes = names(Shape::all_for(problem.limits.promises), |shape| {
            self.any(|recipe| recipe.shape == shape)
        });
        lines.push(format!(
            "tried: {}; the shapes {shapes}",
            sizes(&self.recipes().collect::<Vec<_>>(), problem)
        ));
        lines.push(format!("not tried: {}", self.gaps().join("; ")));
        lines.extend(usual_limits(problem));
        lines.join("\n")
    }

    fn problem(&self) -> &Problem {
        &self.judge.problem
    }

    fn recipes(&self) -> impl Iterator<Item = Recipe> {
        self.passes.iter().filter_map(|passed| passed.recipe)
    }

    fn any(&self, holds: impl Fn(Recipe) -> bool) -> bool {
        self.recipes().any(holds)
    }

    /// Every kind of valid input that was left out.
    fn gaps(&self) -> Vec<String> {
        let problem = self.problem();
        let layout = &problem.layout;
        let limits = &problem.limits;
        let mut gaps = Vec::new();
        if self.passes.iter().any(|passed| !passed.pass.is_compared) {
            gaps.push("the answers to larger inputs, for which the reference is too slow (--reference-time)".into());
        }
        gaps.extend(
            self.missed_choices()
                .into_iter()
                .filter(|(_, names)| !names.is_empty())
                .map(|(kind, names)| kind.replace("{}", &names)),
        );
        let is_typed = problem.provenance == Provenance::Typed;
        let others = [
            (
                self.skipped_samples > 0,
                "the samples that are beyond the limits",
            ),
            (
                layout.reads_steps()
                    && limits.zeros != Zeros::Generated
                    && (is_typed || limits.zeros == Zeros::Allowed),
                "step counts of 0 (--zeros)",
            ),
            (
                is_typed && !limits.promises.allow_roots() && !limits.promises.forbid_cycles(),
                "roots (--graph roots)",
            ),
            (
                is_typed && layout.reads(Name::Weight) && limits.least_weight > 0,
                "weights below 1 (--min-w)",
            ),
            (true, "inputs beyond the limits"),
        ];
        gaps.extend(
            others
                .into_iter()
                .filter(|&(applies, _)| applies)
                .map(|(_, gap)| gap.into()),
        );
        gaps
    }

    /// For each way in which inputs differ, a phrase with a place for the choices that no round
    /// made, and those.
    fn missed_choices(&self) -> Vec<(&'static str, String)> {
        let problem = self.problem();
        let layout = &problem.layout;
        let promises = problem.limits.promises;
        let shapes = || Shape::all_for(promises);
        let was_tried = |shape| self.any(|recipe| recipe.shape == shape);
        let was_full_size = |shape| {
            self.any(|recipe| {
                recipe.shape == shape
                    && recipe.cities == problem.limits.most_cities()
                    && recipe.mix != Mix::Most
            })
        };
        let orders = Order::ALL.into_iter().filter(|&order| {
            order.within(promises) == order && !self.any(|recipe| recipe.order == order)
        });
        let has_one_step_count = layout.reads_steps()
            && !Role::OF_STEPS
                .into_iter()
                .any(|role| layout.is_in_queries(role));
        vec![
            ("the shapes {}", names(shapes(), |shape| !was_tried(shape))),
            (
                "{} at full size",
                names(shapes(), |shape| was_tried(shape) && !was_full_size(shape)),
            ),
            (
                "cities numbered in {} order",
                orders.map(Order::name).collect::<Vec<_>>().join(" or "),
            ),
            (
                "the weights {}",
                names(WeightChoice::all(), |choice| {
                    layout.reads(Name::Weight) && !self.any(|recipe| recipe.weights == choice)
                }),
            ),
            (
                "a step count that is {}",
                names(Aim::all(), |aim| {
                    has_one_step_count && !self.any(|recipe| recipe.aim == Some(aim))
                }),
            ),
            (
                "files with {}",
                names(Mix::all(), |mix| {
                    layout.has_cases && !self.any(|recipe| recipe.mix == mix)
                }),
            ),
        ]
    }
}

fn names<C: Choice>(choices: impl IntoIterator<Item = C>, is_listed: impl Fn(C) -> bool) -> String {
    let listed: Vec<&str> = choices
        .into_iter()
        .filter(|&choice| is_listed(choice))
        .map(C::name)
        .collect();
    listed.join(", ")
}

/// Such as `n up to 5, m up to 3, t up to 100`. No size is above the problem's limits.
fn sizes(recipes: &[Recipe], problem: &Problem) -> String {
    let recipes = || recipes.iter().map(|recipe| recipe.within(problem));
    let layout = &problem.layout;
    let mut sizes = vec![format!(
        "{} up to {}",
        problem.nouns.count,
        recipes().map(|recipe| recipe.cities).max().unwrap_or(0)
    )];
    if layout.has_queries() {
        sizes.push(format!(
            "m up to {}",
            recipes().map(|recipe| recipe.queries).max().unwrap_or(0)
        ));
    }
    for role in Role::OF_STEPS {
        sizes.extend(
            layout
                .name_of(role)
                .map(|name| format!("{} up to {}", name.word(), problem.limits.on_steps(role))),
        );
    }
    sizes.join(", ")
}
