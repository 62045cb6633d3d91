//! What each place of a layout may hold.

use super::layout::Item;
use super::{Format, List, Name, Zeros};
use crate::engine::MAX_CITIES;
use crate::text::{Field, Spelling};

pub struct Fields<'a> {
    pub format: &'a Format,
    /// Whether the judge's limits apply.
    pub is_strict: bool,
    /// `None` until the number of cities is known.
    pub cities: Option<usize>,
}

impl Fields<'_> {
    pub fn of_item(&self, item: Item) -> Field {
        let limits = &self.format.limits;
        match item {
            Item::Literal(number) => Field::between(number, number),
            Item::Name(Name::Cities) if self.is_strict => Field::between(limits.least_cities, limits.cities),
            Item::Name(Name::Cities) => Field::between(1, MAX_CITIES as u64),
            Item::Name(Name::Queries) if self.is_strict => Field::between(1, limits.queries),
            Item::Name(Name::Queries) => Field::between(0, MAX_CITIES as u64),
            Item::Name(Name::Start | Name::Goal) => self.city(),
            Item::Name(Name::Base) => self.steps(Spelling::Scaled, limits.steps),
            Item::Name(Name::Exponent) => self.steps(Spelling::Scaled, limits.exponent),
            Item::Name(Name::Steps) => {
                let (field, layout) = (self.steps(Spelling::Power, limits.steps), &self.format.layout);
                Field {
                    least: field.least.max(layout.refuses_zero_steps().into()),
                    most: field.most.or(layout.refuses_large_steps().then_some(u64::MAX.into())),
                    ..field
                }
            }
        }
    }

    pub fn of_list(&self, list: List) -> Field {
        let limits = &self.format.limits;
        match list {
            List::Successors | List::Parents => {
                Field { allows_root: self.format.has_roots && !self.is_strict, ..self.city() }
            }
            List::Weights if self.is_strict => Field::between(limits.least_weight, limits.weight),
            List::Weights => Field::between(i64::MIN, i64::MAX),
        }
    }

    pub fn city(&self) -> Field {
        let origin = self.format.origin;
        let last = u64::from(origin) + self.cities.unwrap_or(MAX_CITIES) as u64 - 1;
        Field { origin, ..Field::between(origin, last) }
    }

    fn steps(&self, spelling: Spelling, limit: u64) -> Field {
        let least = self.is_strict && self.format.zeros == Zeros::Refused;
        Field { spelling, most: self.is_strict.then_some(limit.into()), ..Field::between(least, limit) }
    }
}
