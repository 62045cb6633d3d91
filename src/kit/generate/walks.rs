//! The starts, goals and step counts of a generated case.

use super::family::{Family, swap_cities, swapped};
use super::random::Random;
use super::step_range::StepRange;
use super::{Aim, Recipe, StepChoice, far_ends, pairs};
use crate::engine::{City, Graph, Power, Route};
use crate::format::{Case, Choice, Name, Problem};
use crate::number::{Natural, Number};
use crate::question::{Role, Source, Walk};
use crate::text::Column;

/// To the generator, a root is a cycle of one city.
pub fn route(graph: &Graph, start: City) -> Route {
    let route = graph.route(start).expect("the city is in range");
    Route {
        cycle_length: route.cycle_length.max(1),
        ..route
    }
}

/// Gives a case that has its graph the values of its walks.
pub fn draw(recipe: &Recipe, problem: &Problem, case: &mut Case, random: Random) {
    let layout = &problem.layout;
    case.walks.count = match (layout.has_queries(), layout.has(Name::Start)) {
        (true, _) => recipe.queries as usize,
        (false, true) => 1,
        (false, false) => case.cities(),
    };
    let in_input = Role::ALL.map(|role| layout.name_of(role).is_some());
    let in_queries = Role::ALL.map(|role| layout.is_in_queries(role));
    if in_input == [false; 4] && case.walks.count > 1 {
        return;
    }
    let mut drawer = Drawer::new(recipe, problem, case, random);
    if let Some(aim) = recipe.aim {
        drawer.place_fixed_cities(&mut case.successors, in_input);
        drawer.aim_shared(aim, in_input);
    } else if in_input != in_queries {
        drawer.shared = drawer.draw(0, in_input);
    }
    for role in Role::ALL
        .into_iter()
        .filter(|&role| in_input[role as usize] && !in_queries[role as usize])
    {
        case.walks
            .set_source(role, Source::Shared(value_of(&drawer.shared, role)));
    }
    if layout.has_queries() {
        let columns = match recipe.aim.is_some() || recipe.shape.has_far_ends() {
            true => drawer.aimed_queries(in_queries),
            false => drawer.queries(in_queries),
        };
        for (role, column) in Role::ALL
            .into_iter()
            .zip(columns)
            .filter(|&(role, _)| in_queries[role as usize])
        {
            case.walks.set_column(role, column);
        }
    }
}

fn value_of(walk: &Walk, role: Role) -> Number {
    match role {
        Role::Start => u64::from(walk.start).into(),
        Role::Goal => u64::from(walk.goal).into(),
        Role::Base => Number::plain(walk.steps.base.clone()),
        Role::Exponent => Number::plain(walk.steps.exponent.clone()),
    }
}

/// For each role, whether it gets a new value.
type Drawn = [bool; 4];

struct Drawer<'a> {
    recipe: &'a Recipe,
    problem: &'a Problem,
    /// It builds nothing until some choice looks at it.
    graph: Graph,
    /// A city with the longest tail, or of those the most cities on its walk, if some choice needs
    /// one.
    deepest: City,
    range: StepRange,
    random: Random,
    /// The values that all walks share.
    shared: Walk,
    has_start: bool,
}

impl<'a> Drawer<'a> {
    fn new(recipe: &'a Recipe, problem: &'a Problem, case: &Case, random: Random) -> Self {
        let graph = Graph::of_checked(case.successors.clone(), true);
        let cities = (0..).take(graph.cities());
        let deepest = match (recipe.aim, recipe.steps) {
            (Some(_), _) => cities
                .zip(graph.routes())
                .max_by_key(|(_, route)| route.tail + route.visited()),
            (None, steps) if steps == StepChoice::Thorough || recipe.shape.has_far_ends() => cities
                .zip(graph.routes())
                .max_by_key(|(_, route)| route.tail),
            (None, _) => None,
        };
        Self {
            recipe,
            problem,
            deepest: deepest.map_or(0, |(city, _)| city),
            graph,
            range: StepRange::of(problem, recipe.cities),
            random,
            shared: problem.fixed_walk(),
            has_start: problem.layout.has(Name::Start),
        }
    }

    /// One query after another, each with all its draws.
    fn queries(&mut self, drawn: Drawn) -> [Column; 4] {
        let mut columns: [Column; 4] = Default::default();
        for index in 0..self.recipe.queries {
            let walk = self.draw(index, drawn);
            for role in Role::ALL.into_iter().filter(|&role| drawn[role as usize]) {
                columns[role as usize].push_number(value_of(&walk, role));
            }
        }
        columns
    }

    fn draw(&mut self, index: u32, drawn: Drawn) -> Walk {
        let [draws_start, draws_goal, draws_base, draws_exponent] = drawn;
        let mut walk = self.shared.clone();
        // Where every city is asked about, the other values are made to suit one of them.
        if draws_start || !self.has_start {
            walk.start = self.start(index);
        }
        if draws_goal {
            walk.goal = pairs::goal(&self.graph, walk.start, &mut self.random);
        }
        [walk.start, walk.goal] = self.keeping_pairs([walk.start, walk.goal], drawn);
        if draws_base || draws_exponent {
            walk.steps = self.steps(walk.start, Aim::Drawn, drawn);
        }
        walk
    }

    fn start(&mut self, index: u32) -> City {
        let last = self.recipe.cities - 1;
        if self.recipe.steps != StepChoice::Thorough {
            return self.random.below(self.recipe.cities);
        }
        match (index, self.random.below(8)) {
            (0, _) if self.recipe.queries > 1 => last,
            (1, _) => 0,
            (_, 0) | (0, 1..4) => self.deepest,
            (0, 4) => last,
            _ => self.random.below(self.recipe.cities),
        }
    }

    #[inline]
    fn keeping_pairs(
        &mut self,
        pair: [City; 2],
        [draws_start, draws_goal, ..]: Drawn,
    ) -> [City; 2] {
        pairs::keeping(
            self.problem.limits.pairs,
            pair,
            [draws_start, draws_goal],
            self.recipe.cities,
            &mut self.random,
        )
    }

    fn steps(&mut self, start: City, aim: Aim, [.., draws_base, draws_exponent]: Drawn) -> Number {
        let route = || route(&self.graph, start);
        let most = self.range.most;
        let aimed = (aim != Aim::Drawn)
            .then(|| aim.steps(route(), most.base))
            .flatten();
        let power = match aimed {
            None if self.recipe.aim.is_some() && !draws_base => {
                StepChoice::Bits.draw(&self.range, self.recipe.cities, route, &mut self.random)
            }
            None => {
                self.recipe
                    .steps
                    .draw(&self.range, self.recipe.cities, route, &mut self.random)
            }
            Some(_) if aim == Aim::Limit => most,
            Some(_) if aim == Aim::Least => self.range.least,
            Some(steps) if draws_base => Power {
                base: steps,
                exponent: 1,
            },
            Some(steps) => Power {
                base: 1,
                exponent: exponent_beside(steps, &self.shared.steps.base, aim),
            },
        };
        let power = self.range.clamp(power);
        self.range.admitted(
            &self.shared.steps,
            power,
            [draws_base, draws_exponent],
            &mut self.random,
        )
    }

    /// Renumbers the graph, if the promises allow it, so that a fixed start is far out, and a fixed
    /// goal is mostly on its walk.
    fn place_fixed_cities(&mut self, successors: &mut [City], in_input: Drawn) {
        let layout = &self.problem.layout;
        if !layout.has(Name::Start)
            || in_input[Role::Start as usize]
            || !Family::has_free_numbers(self.problem.limits.promises)
        {
            return;
        }
        let start = self.deepest;
        let first_swap = [start, self.shared.start];
        swap_cities(successors, first_swap);
        if layout.has(Name::Goal)
            && !in_input[Role::Goal as usize]
            && self.shared.goal != self.shared.start
        {
            let goal = swapped(self.lone_goal(start), first_swap);
            if goal != self.shared.start {
                swap_cities(successors, [goal, self.shared.goal]);
            }
        }
        self.graph = Graph::of_checked(successors.into(), true);
        self.deepest = self.shared.start;
    }

    fn lone_goal(&mut self, start: City) -> City {
        let route = route(&self.graph, start);
        let steps = match self.random.below(8) {
            0 | 1 => return self.random.below(self.recipe.cities),
            2 => route.tail,
            3 | 4 => route.visited() - 1,
            _ => self.random.below(route.visited()),
        };
        self.graph
            .jump(start, u64::from(steps))
            .expect("the city is in range")
    }

    /// Draws the values of the head.
    fn aim_shared(&mut self, aim: Aim, drawn: Drawn) {
        let [draws_start, draws_goal, draws_base, draws_exponent] = drawn;
        if draws_start || !self.has_start {
            let is_anywhere = aim == Aim::Drawn && self.has_start;
            self.shared.start = if is_anywhere {
                self.start(0)
            } else {
                self.deepest
            };
        }
        if draws_goal {
            self.shared.goal = self.lone_goal(self.shared.start);
        }
        [self.shared.start, self.shared.goal] =
            self.keeping_pairs([self.shared.start, self.shared.goal], drawn);
        if draws_base || draws_exponent {
            self.shared.steps = self.steps(self.shared.start, aim, drawn);
        }
    }

    /// A column at a time. After the first and the last city, the deepest takes each aim in turn.
    fn aimed_queries(&mut self, drawn: Drawn) -> [Column; 4] {
        let [draws_start, draws_goal, draws_base, draws_exponent] = drawn;
        let aims: Vec<Aim> = [Aim::Drawn; 2].into_iter().chain(Aim::all()).collect();
        let has_room = self.recipe.queries as usize >= 2 * aims.len();
        let aim_of = |index: usize| {
            aims.get(index)
                .copied()
                .filter(|_| has_room)
                .unwrap_or(Aim::Drawn)
        };
        let mut starts = Vec::with_capacity(self.recipe.queries as usize);
        for index in 0..self.recipe.queries {
            starts.push(match aim_of(index as usize) {
                _ if !draws_start => self.shared.start,
                Aim::Drawn if !self.recipe.shape.has_far_ends() || self.random.below(2) == 0 => {
                    self.start(index)
                }
                _ => self.deepest,
            });
        }
        let mut goals = match draws_goal {
            true => far_ends::draw(
                &self.graph,
                self.deepest,
                &mut starts,
                draws_start,
                &mut self.random,
            ),
            false => vec![self.shared.goal; starts.len()],
        };
        for (start, goal) in starts.iter_mut().zip(&mut goals) {
            [*start, *goal] = self.keeping_pairs([*start, *goal], drawn);
        }
        let [mut bases, mut exponents] = [Column::default(), Column::default()];
        for (index, &start) in starts
            .iter()
            .enumerate()
            .filter(|_| draws_base || draws_exponent)
        {
            let Number { base, exponent } = self.steps(start, aim_of(index), drawn);
            bases.push_number(Number::plain(base));
            exponents.push_number(Number::plain(exponent));
        }
        [starts.into(), goals.into(), bases, exponents]
    }
}

/// For a base that is given, the last exponent whose power is within `steps`, or for an aim past
/// the tail the next.
fn exponent_beside(steps: u64, base: &Natural, aim: Aim) -> u64 {
    let within = steps.max(1).ilog(base.small().unwrap_or(u64::MAX).max(2));
    u64::from(within)
        + u64::from(!matches!(
            aim,
            Aim::InsideTail | Aim::BeforeEntry | Aim::AtEntry
        ))
}
