//! Generated inputs: one at a time, as the rounds of a stress run, or as a test set.
//!
//! A recipe's bytes are promised for all later releases. So add choices, and change neither what an
//! existing one draws nor the order of the draws.

mod pairs;
mod random;
pub mod rounds;
mod shape;
mod steps;
pub mod suite;
mod weights;

use std::io::{self, Write};

use random::Random;
pub use shape::{Order, Shape};
pub use steps::StepChoice;
use steps::StepRange;
pub use weights::WeightChoice;

use crate::engine::{City, Graph, Power};
use crate::format::{Format, GraphClass, Head, List, Name, Problem, Query, Source};
use crate::solve::output::require_working_memory;
use crate::text::ROOT;

/// With a format, everything that decides an input's bytes.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub shape: Shape,
    pub order: Order,
    pub cities: u32,
    /// Ignored if the layout has no queries.
    pub queries: u32,
    pub steps: StepChoice,
    pub weights: WeightChoice,
    pub seed: u64,
}

/// The fewest cities that a valid input can have.
pub fn least_cities(format: &Format) -> u32 {
    let fixed = Query::fixed_by(&format.layout, format.origin);
    let for_graphs = if format.graphs == GraphClass::NoSelfLoops { 2 } else { 1 };
    format.limits.least_cities.max(for_graphs).max(fixed.start + 1).max(fixed.goal + 1)
}

/// The least t or t1, and the least t2, that are generated.
pub fn least_steps(format: &Format) -> Power {
    StepRange::of(format).least
}

/// Whether step counts can be found that are within the limits, and that all questions admit.
pub fn has_step_counts(format: &Format) -> bool {
    format.layout.admits(&StepRange::of(format).least_steps(&format.layout))
}

impl Recipe {
    /// A recipe with the usual choices, brought within the limits.
    pub fn new(format: &Format, shape: Shape, cities: u32, queries: u32, seed: u64) -> Self {
        Self {
            shape,
            order: Order::Shuffled,
            cities: cities.min(format.limits.cities).max(least_cities(format)),
            queries: if format.layout.has_queries() { queries.clamp(1, format.limits.queries) } else { 0 },
            steps: StepChoice::Mixed,
            weights: WeightChoice::Uniform,
            seed,
        }
    }

    pub fn problem(&self, format: &Format) -> Problem {
        let (head, queries) = self.draw(format);
        Problem { format: format.clone(), head, queries: queries.collect() }
    }

    /// Holds the graph in memory, but not the queries.
    pub fn write(&self, format: &Format, out: &mut impl Write) -> io::Result<()> {
        let (head, queries) = self.draw(format);
        require_working_memory();
        format.write(out, &head, queries)
    }

    fn draw<'a>(&'a self, format: &'a Format) -> (Head, impl ExactSizeIterator<Item = Query> + 'a) {
        let layout = &format.layout;
        let mut random = Random::new(self.seed);
        let mut successors = self.shape.graph(format.graphs, self.order, self.cities, &mut random);
        let weights = match layout.has_list(List::Weights) {
            true => self.weights.draw(&format.limits, self.cities, &mut random),
            false => Vec::new(),
        };

        let needs_graph = layout.reads(Name::Goal)
            || self.steps.needs_routes() && (layout.reads(Name::Start) || layout.reads_steps());
        let graph =
            needs_graph.then(|| Graph::new(successors.clone()).expect("a shape's cities are in range"));
        if let Some(graph) = graph.as_ref().filter(|_| layout.reads(Name::Goal)) {
            // Otherwise a jump could build it, and run out of memory, in the middle of the output.
            graph.build_bush_indexes(false);
        }
        let mut drawer = QueryDrawer::new(self, format, graph, random);
        if Name::OF_CITIES.iter().chain(&Name::OF_STEPS).any(|&name| layout.source(name) == Source::Head) {
            drawer.shared = drawer.draw(0, |_| true);
        }
        if layout.has_list(List::Parents) {
            successors[0] = ROOT;
        }
        let head = Head { successors, weights, shared: drawer.shared.clone() };
        let count = if layout.has_queries() { self.queries } else { 0 };
        (head, (0..count).map(move |index| drawer.draw(index, |source| source != Source::Head)))
    }
}

struct QueryDrawer<'a> {
    recipe: &'a Recipe,
    format: &'a Format,
    /// `None` if no choice looks at it.
    graph: Option<Graph>,
    /// A city with the longest tail.
    deepest: City,
    range: StepRange,
    random: Random,
    shared: Query,
    /// Each name that the input holds, with its source.
    names: Vec<(Name, Source)>,
}

impl<'a> QueryDrawer<'a> {
    fn new(recipe: &'a Recipe, format: &'a Format, graph: Option<Graph>, random: Random) -> Self {
        let layout = &format.layout;
        let names = Name::OF_CITIES.into_iter().chain(Name::OF_STEPS).filter(|&name| layout.reads(name));
        let routes = graph.iter().filter(|_| recipe.steps == StepChoice::Thorough).flat_map(Graph::routes);
        let deepest = (0..).zip(routes).max_by_key(|(_, route)| route.tail).map_or(0, |(city, _)| city);
        Self {
            recipe,
            format,
            graph,
            deepest,
            range: StepRange::of(format),
            random,
            shared: Query::fixed_by(layout, format.origin),
            names: names.map(|name| (name, layout.source(name))).collect(),
        }
    }

    /// Query number `index`, with new values for the names whose source `is_drawn`.
    fn draw(&mut self, index: u32, is_drawn: impl Fn(Source) -> bool + Copy) -> Query {
        let draws =
            |wanted: Name| self.names.iter().any(|&(name, source)| name == wanted && is_drawn(source));
        let [draws_start, draws_goal] = Name::OF_CITIES.map(draws);
        let [draws_steps, draws_base, draws_exponent] = Name::OF_STEPS.map(draws);
        let mut query = self.shared.clone();
        // Where every city is asked about, the other values are made to suit one of them.
        if draws_start || !self.format.layout.has(Name::Start) {
            query.start = self.start(index);
        }
        let graph = || self.graph.as_ref().expect("a choice that needs the graph says so");
        if draws_goal {
            query.goal = pairs::goal(graph(), query.start, &mut self.random);
        }
        if draws_steps || draws_base || draws_exponent {
            let route = || graph().route(query.start).expect("the start is in range");
            let power = self.recipe.steps.draw(self.range, self.recipe.cities, route, &mut self.random);
            let drawn = [draws_steps || draws_base, draws_exponent];
            query.steps = self.range.admitted(&self.format.layout, &query.steps, power, drawn);
        }
        query
    }

    fn start(&mut self, index: u32) -> City {
        let (last, is_one_of_many) = (self.recipe.cities - 1, self.format.layout.has_queries());
        if self.recipe.steps != StepChoice::Thorough {
            return self.random.below(self.recipe.cities);
        }
        match (index, self.random.below(8)) {
            (0, _) if is_one_of_many && self.recipe.queries > 1 => last,
            (1, _) => 0,
            (_, 0) | (0, 1..4) => self.deepest,
            (0, 4) => last,
            _ => self.random.below(self.recipe.cities),
        }
    }
}
