//! The limits that no single number shows: promises, pairs, totals, and step limits that are long
//! or depend on n.

use super::layout::Size;
use super::{Case, Name, Pairs, Problem};
use crate::number::Number;
use crate::question::Role;

#[derive(Debug)]
pub struct Violation {
    /// How many numbers of the input stand before the one to blame.
    pub numbers_before: u64,
    pub message: String,
}

/// A name, the index of the city or query whose value is wrong, and what is wrong.
type Finding = (Name, usize, String);

impl Problem {
    /// The first such violation in cases whose every number is within its own range.
    pub fn violation(&self, cases: &[Case]) -> Option<Violation> {
        let mut numbers_before = u64::from(self.layout.has_cases);
        let mut total = Size {
            cities: Some(0),
            queries: 0,
        };
        let least_cities = self.least_cities() as usize;
        for (index, case) in cases.iter().enumerate() {
            let size = Size {
                cities: Some(case.cities()),
                queries: self.queries_in(case),
            };
            total = Size {
                cities: total.cities.map(|cities| cities + case.cities()),
                queries: total.queries + size.queries,
            };
            if let Some((name, row, message)) = self
                .beyond_totals(total)
                .or_else(|| self.in_case(case, least_cities))
            {
                let numbers_before = numbers_before + self.layout.numbers_before(size, name, row);
                return Some(Violation {
                    numbers_before,
                    message: self.naming_case(index, cases.len(), &message),
                });
            }
            numbers_before += self.layout.numbers_in_case(size);
        }
        None
    }

    /// Puts the case before a message about it, if the problem has cases.
    pub fn naming_case(&self, index: usize, cases: usize, message: &str) -> String {
        if self.layout.has_cases {
            format!("case {} of {cases}: {message}", index + 1)
        } else {
            message.into()
        }
    }

    fn beyond_totals(&self, total: Size) -> Option<Finding> {
        let totals = [
            (
                Name::Cities,
                total.cities.unwrap_or(0),
                self.limits.most_total_cities(),
            ),
            (Name::Queries, total.queries, self.limits.queries),
        ];
        let (name, total, most) = totals
            .into_iter()
            .find(|&(name, total, most)| total > most as usize && self.layout.reads(name))?;
        Some((
            name,
            0,
            format!(
                "expected the sum of {} over all cases to be at most {most}, but it is {total} by here",
                name.word()
            ),
        ))
    }

    fn in_case(&self, case: &Case, least_cities: usize) -> Option<Finding> {
        let graph_name = self.layout.graph_name();
        if let Some(breach) = self.limits.promises.breach(&case.successors) {
            return Some((graph_name, breach.city as usize, breach.describe(self)));
        }
        let finding = self.in_pairs(case).or_else(|| {
            Role::OF_STEPS
                .into_iter()
                .find_map(|role| self.in_steps(case, role))
        });
        let too_few = || {
            (
                graph_name,
                0,
                format!(
                    "expected at least {least_cities} {}, but found {}",
                    self.nouns.cities,
                    case.cities()
                ),
            )
        };
        finding.or_else(|| (case.cities() < least_cities).then(too_few))
    }

    fn in_pairs(&self, case: &Case) -> Option<Finding> {
        let pairs = self.limits.pairs;
        let wanted = match pairs {
            Pairs::Any => return None,
            Pairs::Distinct => "to differ from",
            Pairs::Ascending => "to be below",
        };
        let [starts, goals] = Role::OF_CITIES.map(|role| case.walks.all().cities(role));
        let row = starts
            .iter()
            .zip(&*goals)
            .position(|(&start, &goal)| !pairs.admit(start, goal))?;
        let is_start_later =
            self.layout.is_in_queries(Role::Start) && !self.layout.is_in_queries(Role::Goal);
        let name = if is_start_later || !self.layout.reads(Name::Goal) {
            Name::Start
        } else {
            Name::Goal
        };
        let [start, goal] = [starts[row], goals[row]].map(|city| city + self.origin);
        Some((
            name,
            row,
            format!("expected S {wanted} E, but found S = {start} and E = {goal}"),
        ))
    }

    fn in_steps(&self, case: &Case, role: Role) -> Option<Finding> {
        let name = self.layout.name_of(role)?;
        let limit = self.limits.on_steps(role);
        let most = limit.most_for(case.cities());
        if most.small().is_some() && !limit.is_within_cities {
            return None;
        }
        let is_within = |number: &Number| match number.value() {
            Some(value) => most.small().is_none_or(|most| value <= most),
            None => number.is_written_out() && number.base <= most,
        };
        let rows = if case.walks.column(role).is_some() {
            case.walks.count
        } else {
            1
        };
        let row = (0..rows).find(|&row| !is_within(&case.walks.value(role, row)))?;
        let found = case.walks.value(role, row);
        let form = if found.value().is_none() && !found.is_written_out() {
            " in plain digits"
        } else {
            ""
        };
        Some((
            name,
            row,
            format!(
                "expected {} to be at most {}{form}, but found `{found:#}`",
                name.word(),
                most.in_short()
            ),
        ))
    }
}
