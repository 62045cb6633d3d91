//! What `travel stress` tells when nothing failed: what was tried, and what was not.

use super::report::{describe, mebibytes, seconds};
use super::stderr;
use crate::format::{Format, Name, Zeros};
use crate::kit::Choice;
use crate::kit::generate::Shape;
use crate::kit::stress::judge::{Attempt, Judge};
use crate::kit::stress::search::Pass;

pub fn own_input(place: &str, attempt: &Attempt, is_flaky: bool) -> String {
    let usage = attempt.run.usage;
    let (time, memory) = (seconds(usage.cpu), mebibytes(usage.memory));
    let mut lines =
        vec![format!("passed {place}, written in the judge's layout, in {time} of CPU time and {memory}")];
    lines.extend(is_flaky.then(|| "note: an earlier run went over a limit, but that did not repeat".into()));
    lines.extend(
        attempt
            .first_stderr_line()
            .map(|line| format!("note: it wrote to stderr: {}", stderr::shorten(&line))),
    );
    lines.push("not tried: any other input; leave out --input for generated ones".into());
    lines.join("\n")
}

/// `reached` has the limits that the reference could manage.
pub fn rounds(passes: &[Pass], format: &Format, reached: &Format, seed: u64, judge: &Judge) -> String {
    let mut lines = vec![format!("passed {} rounds with --seed {seed}", passes.len())];
    if let Some(Pass { usage, recipe, .. }) = passes.iter().max_by_key(|pass| pass.usage.cpu) {
        let (time, limit) = (seconds(usage.cpu), judge.time_limit.as_secs_f64());
        lines.push(format!(
            "slowest: {time} of CPU time, with a limit of {limit} s ({})",
            describe(format, recipe)
        ));
    }
    if let Some(Pass { usage, recipe, .. }) =
        passes.iter().filter(|pass| pass.usage.memory > 0).max_by_key(|pass| pass.usage.memory)
    {
        let limit =
            judge.memory_limit.map_or("no limit".into(), |limit| format!("a limit of {}", mebibytes(limit)));
        lines.push(format!(
            "largest: {} of memory, with {limit} ({})",
            mebibytes(usage.memory),
            describe(format, recipe)
        ));
    }

    let flaky = passes.iter().filter(|pass| pass.is_flaky).count();
    if flaky > 0 {
        lines
            .push(format!("note: in {flaky} of the rounds a run went over a limit, but that did not repeat"));
    }
    let noisy: Vec<_> =
        (1..).zip(passes).filter_map(|(round, pass)| Some((round, pass.stderr.as_ref()?))).collect();
    if let Some((round, line)) = noisy.first() {
        let line = stderr::shorten(line);
        lines.push(format!(
            "note: {} of the rounds wrote to stderr, first round {round}: {line}",
            noisy.len()
        ));
    }

    let names = |is_listed: &dyn Fn(&Shape) -> bool| {
        Shape::all_for(format.graphs)
            .into_iter()
            .filter(is_listed)
            .map(Shape::name)
            .collect::<Vec<_>>()
            .join(", ")
    };
    let was_tried = |shape: &Shape| passes.iter().any(|pass| pass.recipe.shape == *shape);
    let was_full_size = |shape: &Shape| {
        passes.iter().any(|pass| pass.recipe.shape == *shape && pass.recipe.cities >= reached.limits.cities)
    };
    lines.push(format!("tried: {}; the shapes {}", sizes(passes, reached), names(&was_tried)));

    let (missed, only_small) =
        (names(&|shape| !was_tried(shape)), names(&|shape| was_tried(shape) && !was_full_size(shape)));
    let reads_steps = format.layout.reads_steps();
    let gaps = [
        (
            reached.limits != format.limits,
            "larger inputs, for which the reference is too slow (--reference-time)".into(),
        ),
        (!missed.is_empty(), format!("the shapes {missed}")),
        (!only_small.is_empty(), format!("{only_small} at full size")),
        (reads_steps && format.zeros != Zeros::Generated, "step numbers of 0 (--zeros)".into()),
        (true, "inputs beyond the limits".into()),
    ];
    let gaps: Vec<String> = gaps.into_iter().filter_map(|(applies, gap)| applies.then_some(gap)).collect();
    lines.push(format!("not tried: {}", gaps.join("; ")));
    lines.join("\n")
}

fn sizes(passes: &[Pass], reached: &Format) -> String {
    let most = |size: fn(&Pass) -> u32| passes.iter().map(size).max().unwrap_or(0);
    let (layout, limits) = (&reached.layout, reached.limits);
    let mut sizes = vec![format!("{} up to {}", reached.nouns.count, most(|pass| pass.recipe.cities))];
    sizes.extend(layout.has_queries().then(|| format!("m up to {}", most(|pass| pass.recipe.queries))));
    for name in Name::OF_STEPS.into_iter().filter(|&name| layout.reads(name)) {
        sizes.push(format!(
            "{} up to {}",
            name.word(),
            if name == Name::Exponent { limits.exponent } else { limits.steps }
        ));
    }
    sizes.join(", ")
}
