//! Case after case. Small ones are laid side by side in one graph, since building a graph has a
//! fixed cost.

use std::ops::Range;

use super::{Answers, graph_of};
use crate::engine::{City, NONE};
use crate::format::{Case, InputError, Instance, Model, Problem};
use crate::machine::threshold;
use crate::question::{Need, Role, Source, Subject, Walks};
use crate::text::Column;
use crate::text::print::Text;

/// A case with this many cities and walks is answered alone.
const LARGE_CASE: usize = threshold(2048, 12);
/// A group is answered once it has this many, which still stay in the cache.
const FULL_GROUP: usize = threshold(16_384, 40);

pub struct Series<'a> {
    problem: &'a Problem,
    /// How many cases there are, and how many have been added.
    cases: usize,
    added: usize,
    /// The roles that the layout has, and whether its weights are the cities' numbers.
    roles: Vec<Role>,
    numbers_are_weights: bool,
    group: Group,
    output: Text,
}

/// Cases that wait to be answered, as one. Their cities are numbered through.
#[derive(Default)]
struct Group {
    successors: Vec<City>,
    weights: Vec<i64>,
    /// By role.
    columns: [Column; 4],
    /// For each walk, the first city of its case.
    first_cities: Vec<City>,
    /// The last walk of each case that has any.
    last_walks: Vec<usize>,
    /// For a model, each case's cities and step count.
    instances: Vec<(Range<City>, u64)>,
}

impl<'a> Series<'a> {
    pub fn new(problem: &'a Problem, cases: usize) -> Self {
        let layout = &problem.layout;
        let has_role = |role: &Role| match role {
            Role::Start => true,
            Role::Goal => layout.needs(Need::Goal),
            Role::Base => layout.has_steps(),
            Role::Exponent => layout.has(crate::format::Name::Exponent),
        };
        Self {
            problem,
            cases,
            added: 0,
            roles: Role::ALL.into_iter().filter(has_role).collect(),
            numbers_are_weights: layout.needs(Need::StepsAndWeights)
                && !layout.reads(crate::format::Name::Weight),
            group: Group::default(),
            output: Text::default(),
        }
    }

    #[inline]
    pub fn add(&mut self, case: &Case) -> Result<(), InputError> {
        self.added += 1;
        if let Some(model) = self.problem.model {
            self.check_promises(model, case)?;
            self.group.add_instance(case);
        } else if self.stands_alone(case) {
            self.answer_group();
            self.answer_alone(case);
        } else {
            if self.numbers_are_weights {
                self.group
                    .weights
                    .extend((i64::from(self.problem.origin)..).take(case.cities()));
            }
            self.group.add_walks(case, &self.roles);
        }
        if self.group.successors.len() + self.group.first_cities.len() >= FULL_GROUP {
            self.answer_group();
        }
        Ok(())
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.answer_group();
        self.output.into_bytes()
    }

    #[inline]
    fn check_promises(&self, model: &Model, case: &Case) -> Result<(), InputError> {
        let Some(breach) = model.relies_on.breach(&case.successors) else {
            return Ok(());
        };
        Err(InputError::Unanswerable(self.problem.naming_case(
            self.added - 1,
            self.cases,
            &breach.describe(self.problem),
        )))
    }

    /// In a group, a long number that a case's walks share would be reduced again for each of them.
    #[inline]
    fn stands_alone(&self, case: &Case) -> bool {
        let is_long =
            |role| matches!(case.walks.source(role), Source::Shared(number) if number.is_long());
        self.cases == 1
            || case.cities() + case.walks.count >= LARGE_CASE
            || Role::OF_STEPS.into_iter().any(is_long)
    }

    fn answer_alone(&mut self, case: &Case) {
        let answers = self.answers(case.successors.clone(), case.weights.clone(), &case.walks);
        answers.print(
            self.problem,
            0..answers.len(),
            answers.len().checked_sub(1).as_slice(),
            &mut self.output,
        );
    }

    fn answer_group(&mut self) {
        let group = std::mem::take(&mut self.group);
        if group.successors.is_empty() {
            return;
        }
        if let Some(model) = self.problem.model {
            return self.ask_model(model, group);
        }
        let mut walks = Walks::default();
        walks.count = group.first_cities.len();
        for (role, column) in Role::ALL
            .into_iter()
            .zip(group.columns)
            .filter(|(role, _)| self.roles.contains(role))
        {
            walks.set_column(role, column);
        }
        let mut answers = self.answers(group.successors, group.weights, &walks);
        answers.renumber(&group.first_cities);
        answers.print(
            self.problem,
            0..answers.len(),
            &group.last_walks,
            &mut self.output,
        );
    }

    fn answers(&self, successors: Vec<City>, weights: Vec<i64>, walks: &Walks) -> Answers {
        let questions = &self.problem.layout.questions;
        let subject = Subject::new(
            graph_of(self.problem, successors),
            weights,
            self.problem.origin,
            questions,
            walks,
        );
        let mut answers = Answers::default();
        answers.find(&subject, questions, &walks.all());
        answers
    }

    fn ask_model(&mut self, model: &Model, group: Group) {
        let graph = graph_of(self.problem, group.successors);
        let mut text = String::new();
        for (cities, steps) in group.instances {
            (model.answer)(
                &Instance {
                    graph: &graph,
                    cities,
                    weights: &group.weights,
                    steps,
                    origin: self.problem.origin,
                },
                &mut text,
            );
        }
        self.output.push(text.as_bytes());
    }
}

impl Group {
    /// Returns the numbers that the case's cities get.
    #[inline]
    fn add_graph(&mut self, case: &Case) -> Range<City> {
        let first = self.successors.len() as City;
        self.successors.extend(
            case.successors
                .iter()
                .map(|&city| if city == NONE { NONE } else { first + city }),
        );
        if !case.weights.is_empty() {
            self.weights.extend(&case.weights);
        }
        first..self.successors.len() as City
    }

    #[inline]
    fn add_instance(&mut self, case: &Case) {
        let cities = self.add_graph(case);
        self.instances
            .push((cities, case.walks.all().steps(0).capped()));
    }

    #[inline]
    fn add_walks(&mut self, case: &Case, roles: &[Role]) {
        let first = self.add_graph(case).start;
        let count = case.walks.count;
        for &role in roles {
            let column = &mut self.columns[role as usize];
            let offset = if Role::OF_CITIES.contains(&role) {
                u64::from(first)
            } else {
                0
            };
            match case.walks.source(role) {
                Source::EveryCity => column.extend(offset..offset + count as u64, 0),
                Source::Shared(value) => match value.value() {
                    Some(value) => {
                        column.extend(std::iter::repeat_n(value + offset, count), value + offset)
                    }
                    None => (0..count).for_each(|_| column.push_number(value.clone())),
                },
                Source::Column(index) if offset == 0 => (0..count)
                    .for_each(|row| column.push_number(case.walks.columns[*index].get(row))),
                Source::Column(index) => column.extend(
                    (0..count).map(|row| case.walks.columns[*index].cell(row) + offset),
                    0,
                ),
            }
        }
        self.first_cities.extend(std::iter::repeat_n(first, count));
        if count > 0 {
            self.last_walks.push(self.first_cities.len() - 1);
        }
    }
}
