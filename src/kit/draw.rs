//! A graph, or one walk in it, as a Graphviz drawing.

use std::collections::BTreeSet;
use std::io::{self, Write};

use crate::engine::{City, Route};
use crate::format::{Name, Question};
use crate::solve::output::require_working_memory;
use crate::solve::{CHECKED, Solution};

const HEADER: &str = r##"digraph travel {
  rankdir=LR;
  node [shape=circle, style=filled, fillcolor="#f2f4f7", color="#667085", fontname="Helvetica"];
  edge [color="#667085", arrowsize=0.7];
"##;

const CYCLE_STYLE: &str = r##"  subgraph cycles {
    node [shape=doublecircle, fillcolor="#ffe0c2", color="#c2410c"];
    edge [color="#c2410c", penwidth=2];
"##;

const START_STYLE: &str = r##"fillcolor="#c7f0d2""##;
const END_STYLE: &str = r##"fillcolor="#c9defc""##;

/// A walk's drawing has this many cities on either side of each that matters.
const CONTEXT: u32 = 2;

/// A root is drawn like a cycle with no edge.
pub fn write_dot(out: &mut impl Write, solution: &Solution) -> io::Result<()> {
    let (origin, solver) = (solution.format().origin, solution.solver());
    let successors = solver.graph().jump_all(1);
    require_working_memory();
    // A node keeps the style in force where it first appears, so the cycles come first.
    write!(out, "{HEADER}{CYCLE_STYLE}")?;
    for &city in solver.graph().cycles().flatten() {
        match solver.is_root(city) {
            true => writeln!(out, "    {};", city + origin)?,
            false => writeln!(out, "    {} -> {};", city + origin, successors[city as usize] + origin)?,
        }
    }
    writeln!(out, "  }}")?;
    for ((city, successor), route) in (origin..).zip(&successors).zip(solver.graph().routes()) {
        if route.tail > 0 {
            writeln!(out, "  {city} -> {};", successor + origin)?;
        }
    }
    writeln!(out, "}}")
}

/// Draws the walk behind one answer, and the one from E if that matters. A long stretch becomes a dashed edge.
pub fn write_walk_dot(out: &mut impl Write, solution: &Solution, index: usize) -> io::Result<()> {
    let (origin, solver) = (solution.format().origin, solution.solver());
    let graph = solver.graph();
    let steps_between = |from, to| graph.steps_between(from, to).expect(CHECKED);
    let (starts, marks) = marked_cities(solution, index);

    let mut cities = BTreeSet::new();
    for &start in &starts {
        let Route { tail, cycle_length, .. } = graph.route(start).expect(CHECKED);
        let last = tail + cycle_length - 1;
        let marked = marks.iter().filter_map(|&(city, _)| steps_between(start, city));
        for centre in marked.chain([tail, last]) {
            let around = centre.saturating_sub(CONTEXT)..=last.min(centre + CONTEXT);
            cities.extend(around.map(|steps| graph.jump(start, u64::from(steps)).expect(CHECKED)));
        }
    }

    let edge = |city: City| {
        let successor = graph.successor(city).expect(CHECKED);
        let onward = cities.iter().filter_map(|&next| Some((1 + steps_between(successor, next)?, next)));
        let (steps, next) = onward.min().expect("every walk's entry is drawn");
        match steps {
            _ if solver.is_root(city) => format!("{};", city + origin),
            1 => format!("{} -> {};", city + origin, next + origin),
            _ => format!("{} -> {} [style=dashed, label=\"{steps} steps\"];", city + origin, next + origin),
        }
    };
    let (on_cycles, in_tails): (Vec<City>, Vec<City>) =
        cities.iter().partition(|&&city| solver.route(city).tail == 0);
    write!(out, "{HEADER}{CYCLE_STYLE}")?;
    on_cycles.into_iter().try_for_each(|city| writeln!(out, "    {}", edge(city)))?;
    writeln!(out, "  }}")?;
    in_tails.into_iter().try_for_each(|city| writeln!(out, "  {}", edge(city)))?;
    for city in marks.iter().map(|&(city, _)| city).collect::<BTreeSet<City>>() {
        let labels: Vec<&str> =
            marks.iter().filter(|&&(marked, _)| marked == city).map(|&(_, label)| label).collect();
        let style = if starts.contains(&city) { START_STYLE } else { END_STYLE };
        writeln!(out, "  {} [{style}, xlabel=\"{}\"];", city + origin, labels.join(", "))?;
    }
    writeln!(out, "}}")
}

/// The starts of the walks to draw, and the cities on them that get a label.
fn marked_cities(solution: &Solution, index: usize) -> (Vec<City>, Vec<(City, &'static str)>) {
    let (layout, solver, walk) = (&solution.format().layout, solution.solver(), solution.walk(index));
    let (mut starts, mut marks) = (vec![walk.start], vec![(walk.start, "start")]);
    if layout.has_steps() {
        let is_past_root = walk.steps.value().unwrap_or(u64::MAX) > solver.route(walk.start).tail.into();
        let end = solution.ends(index..index + 1)[0];
        marks.push((
            end,
            if solver.is_root(end) && is_past_root { "end (goes past the root)" } else { "end" },
        ));
    }
    if layout.has(Name::Goal) {
        let is_on_walk = solver.graph().steps_between(walk.start, walk.goal).expect(CHECKED).is_some();
        if layout.asks(Question::Meet) || layout.asks(Question::MeetSteps) {
            starts.push(walk.goal);
            marks.push((walk.goal, "second start"));
            marks.extend(
                solver
                    .graph()
                    .meeting(walk.start, walk.goal)
                    .expect(CHECKED)
                    .map(|meeting| (meeting.city, "end")),
            );
        } else {
            marks.push((walk.goal, if is_on_walk { "end" } else { "end (never reached)" }));
        }
    }
    if marks.len() == 1 {
        marks.push((solver.route(walk.start).entry, "entry"));
    }
    (starts, marks)
}
