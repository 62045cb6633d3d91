//! What each place of a layout may hold.

use super::{Item, Name, Problem, Zeros};
use crate::engine::MAX_CITIES;
use crate::question::{Role, StepRule};
use crate::text::{Field, Spelling};

#[derive(Clone, Copy)]
pub struct Fields<'a> {
    pub problem: &'a Problem,
    pub step_rule: StepRule,
    /// Whether the judge's limits apply.
    pub is_strict: bool,
    /// `None` until the number of cities is known.
    pub cities: Option<usize>,
}

impl Fields<'_> {
    #[inline(always)]
    pub fn of(self, item: Item) -> Field {
        let limits = &self.problem.limits;
        let name = match item {
            Item::Literal(number) => return Field::between(number, number),
            Item::Name(name) => name,
        };
        match (name, self.is_strict) {
            (Name::Cases, true) => Field::between(1, limits.cases),
            (Name::Cities, true) => Field::between(limits.least_cities, limits.most_cities()),
            (Name::Queries, true) => Field::between(1, limits.queries),
            (Name::Weight, true) => Field::between(limits.least_weight, limits.weight),
            (Name::Cities, false) => Field::between(1, MAX_CITIES as u64),
            (Name::Cases | Name::Queries, false) => Field::between(0, MAX_CITIES as u64),
            (Name::Weight, false) => Field::between(i64::MIN, i64::MAX),
            (Name::Start | Name::Goal, _) => self.city(),
            (Name::Successor | Name::Parent, _) => self.successor(),
            (Name::Base, _) => self.part_of_steps(Role::Base),
            (Name::Exponent, _) => self.part_of_steps(Role::Exponent),
            (Name::Steps, _) => self.plain_steps(),
        }
    }

    #[inline]
    pub fn city(self) -> Field {
        let origin = self.problem.origin;
        let last = u64::from(origin) + self.cities.unwrap_or(MAX_CITIES) as u64 - 1;
        Field {
            origin,
            ..Field::between(origin, last)
        }
    }

    #[inline]
    fn successor(self) -> Field {
        let problem = self.problem;
        let has_roots = if self.is_strict {
            problem.limits.promises.allow_roots()
        } else {
            problem.reads_roots()
        };
        Field {
            root_mark: has_roots.then_some(problem.root_mark() as i8),
            ..self.city()
        }
    }

    /// A limit beyond 64 bits is left to [`Problem::violation`].
    #[inline]
    fn part_of_steps(self, role: Role) -> Field {
        let any = Field {
            spelling: Spelling::Scaled,
            most: None,
            ..Field::between(0, 0)
        };
        if !self.is_strict {
            return any;
        }
        let limits = &self.problem.limits;
        let most = limits
            .on_steps(role)
            .most_for(self.cities.unwrap_or(MAX_CITIES));
        Field {
            least: (limits.zeros == Zeros::Refused).into(),
            most: most.small().map(i128::from),
            ..any
        }
    }

    /// Only here can the questions' rule be a range. A power needs both its parts.
    #[inline]
    fn plain_steps(self) -> Field {
        let field = self.part_of_steps(Role::Base);
        let least = field.least.max(self.step_rule.least.into());
        Field {
            spelling: Spelling::Power,
            least,
            most: field.most.or(self.step_rule.most.map(i128::from)),
            ..field
        }
    }
}
