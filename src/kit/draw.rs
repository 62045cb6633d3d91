//! A graph as a Graphviz drawing.

use std::io::{self, Write};

use crate::engine::Graph;

const HEADER: &str = r##"digraph travel {
  rankdir=LR;
  node [shape=circle, style=filled, fillcolor="#f2f4f7", color="#667085", fontname="Helvetica"];
  edge [color="#667085", arrowsize=0.7];
"##;

const CYCLE_STYLE: &str = r##"  subgraph cycles {
    node [shape=doublecircle, fillcolor="#ffe0c2", color="#c2410c"];
    edge [color="#c2410c", penwidth=2];
"##;

pub fn write_dot(out: &mut impl Write, graph: &Graph, origin: u32) -> io::Result<()> {
    let successors = graph.jump_all(1);
    // A node keeps the style in force where it first appears, so the cycles come first.
    write!(out, "{HEADER}{CYCLE_STYLE}")?;
    for &city in graph.cycles().flatten() {
        writeln!(out, "    {} -> {};", city + origin, successors[city as usize] + origin)?;
    }
    writeln!(out, "  }}")?;
    for ((city, successor), route) in (origin..).zip(&successors).zip(graph.routes()) {
        if route.tail > 0 {
            writeln!(out, "  {city} -> {};", successor + origin)?;
        }
    }
    writeln!(out, "}}")
}
