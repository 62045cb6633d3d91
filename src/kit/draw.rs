//! A graph, or one walk in it, as a Graphviz drawing.

use std::collections::BTreeSet;
use std::io::{self, Write};

use crate::engine::{City, Graph};
use crate::format::Name;
use crate::question::Topic;
use crate::solve::{CHECKED, Study};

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
pub fn write_dot(out: &mut impl Write, study: &Study) -> io::Result<()> {
    let origin = study.problem.origin;
    let graph = study.graph();
    let successors = graph.jump_all(1);
    // A node keeps the style in force where it first appears, so the cycles come first.
    write!(out, "{HEADER}{CYCLE_STYLE}")?;
    for root in graph.roots() {
        writeln!(out, "    {};", root + origin)?;
    }
    for &city in graph.cycles().flatten() {
        writeln!(
            out,
            "    {} -> {};",
            city + origin,
            successors[city as usize] + origin
        )?;
    }
    writeln!(out, "  }}")?;
    for ((city, successor), route) in (origin..).zip(&successors).zip(graph.routes()) {
        if route.tail > 0 {
            writeln!(out, "  {city} -> {};", successor + origin)?;
        }
    }
    writeln!(out, "}}")
}

/// The starts of the walks to draw, and the cities on them that get a label.
struct Marks {
    starts: Vec<City>,
    labels: Vec<(City, &'static str)>,
}

/// Draws the walk behind one answer, and the one from E if that matters. A long stretch becomes a
/// dashed edge.
pub fn write_walk_dot(out: &mut impl Write, study: &Study, index: usize) -> io::Result<()> {
    let origin = study.problem.origin;
    let graph = study.graph();
    let marks = marks_of(study, index);
    let cities = cities_near(graph, &marks);
    let (on_cycles, in_tails): (Vec<City>, Vec<City>) = cities
        .iter()
        .partition(|&&city| graph.route(city).expect(CHECKED).tail == 0);
    write!(out, "{HEADER}{CYCLE_STYLE}")?;
    for city in on_cycles {
        writeln!(out, "    {}", edge(study, city, &cities))?;
    }
    writeln!(out, "  }}")?;
    for city in in_tails {
        writeln!(out, "  {}", edge(study, city, &cities))?;
    }
    for city in marks
        .labels
        .iter()
        .map(|&(city, _)| city)
        .collect::<BTreeSet<City>>()
    {
        let labels: Vec<&str> = marks
            .labels
            .iter()
            .filter(|&&(marked, _)| marked == city)
            .map(|&(_, label)| label)
            .collect();
        let style = if marks.starts.contains(&city) {
            START_STYLE
        } else {
            END_STYLE
        };
        writeln!(
            out,
            "  {} [{style}, xlabel=\"{}\"];",
            city + origin,
            labels.join(", ")
        )?;
    }
    writeln!(out, "}}")
}

/// The cities of each walk that are near a label, its entry or its last city.
fn cities_near(graph: &Graph, marks: &Marks) -> BTreeSet<City> {
    let mut cities = BTreeSet::new();
    for &start in &marks.starts {
        let route = graph.route(start).expect(CHECKED);
        let last = route.visited() - 1;
        let labelled = marks
            .labels
            .iter()
            .filter_map(|&(city, _)| graph.steps_between(start, city).expect(CHECKED));
        for centre in labelled.chain([route.tail, last]) {
            let around = centre.saturating_sub(CONTEXT)..=last.min(centre + CONTEXT);
            cities.extend(around.map(|steps| graph.jump(start, u64::from(steps)).expect(CHECKED)));
        }
    }
    cities
}

/// From a city to the next that is drawn.
fn edge(study: &Study, city: City, drawn: &BTreeSet<City>) -> String {
    let origin = study.problem.origin;
    let graph = study.graph();
    let successor = graph.successor(city).expect(CHECKED);
    let onward = drawn.iter().filter_map(|&next| {
        Some((
            1 + graph.steps_between(successor, next).expect(CHECKED)?,
            next,
        ))
    });
    let (steps, next) = onward.min().expect("every walk's entry is drawn");
    match steps {
        _ if graph.is_root(city) => format!("{};", city + origin),
        1 => format!("{} -> {};", city + origin, next + origin),
        _ => format!(
            "{} -> {} [style=dashed, label=\"{steps} steps\"];",
            city + origin,
            next + origin
        ),
    }
}

fn marks_of(study: &Study, index: usize) -> Marks {
    let layout = &study.problem.layout;
    let graph = study.graph();
    let walk = study.walks.walk(index);
    let route = graph.route(walk.start).expect(CHECKED);
    let mut starts = vec![walk.start];
    let mut labels = vec![(walk.start, "start")];
    if layout.has_steps() && study.problem.model.is_none() {
        let is_past_root = route.cycle_length == 0 && walk.steps.capped() > route.tail.into();
        labels.push((
            study.ends(index..index + 1)[0],
            if is_past_root {
                "end (goes past the root)"
            } else {
                "end"
            },
        ));
    }
    if layout.has_topic(Topic::Meeting) {
        starts.push(walk.goal);
        labels.push((walk.goal, "second start"));
        labels.extend(
            graph
                .meeting(walk.start, walk.goal)
                .expect(CHECKED)
                .map(|meeting| (meeting.city, "end")),
        );
    } else if layout.has(Name::Goal) {
        let is_on_walk = graph
            .steps_between(walk.start, walk.goal)
            .expect(CHECKED)
            .is_some();
        labels.push((
            walk.goal,
            if is_on_walk {
                "end"
            } else {
                "end (never reached)"
            },
        ));
    }
    if labels.len() == 1 {
        labels.push((route.entry, "entry"));
    }
    Marks { starts, labels }
}
