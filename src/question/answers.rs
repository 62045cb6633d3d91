//! Each question as calls to the engine.

use super::walks::{StepPart, power_in};
use super::{Batch, Numbers, Role, Subject};
use crate::engine::{City, Count, Extreme, MeetingPart, NONE, Power, Route};
use crate::number::{Natural, Number};
use crate::text::Cells;

pub fn end(subject: &Subject, batch: &Batch, columns: &mut [Numbers]) {
    find_ends_or_none(subject, batch, columns[0].more_small(batch.len()));
}

pub fn end_weight(subject: &Subject, batch: &Batch, columns: &mut [Numbers]) {
    let mut ends = vec![0; batch.len()];
    find_ends_or_none(subject, batch, &mut ends);
    let weights = subject.weighted().weights();
    for (weight, end) in columns[0].more_weights(batch.len()).iter_mut().zip(ends) {
        *weight = weights.get(end as usize).copied().unwrap_or(-1);
    }
}

pub fn sum(subject: &Subject, batch: &Batch, columns: &mut [Numbers]) {
    let starts = batch.cities(Role::Start);
    let sums = columns[0].more_sums(batch.len());
    match subject.short_walks.first() {
        Some(walks) => set_each(sums, &starts, |start| walks.sum(start).into()),
        None => subject
            .weighted()
            .sums_of(&starts, &batch.capped_steps(), sums),
    }
}

pub fn extreme(subject: &Subject, batch: &Batch, columns: &mut [Numbers], extreme: Extreme) {
    let starts = batch.cities(Role::Start);
    let weights = columns[0].more_weights(batch.len());
    match subject
        .short_walks
        .iter()
        .find(|walks| walks.extreme == extreme)
    {
        Some(walks) => set_each(weights, &starts, |start| walks.extreme_weight(start)),
        None => subject
            .weighted()
            .extremes_of(extreme, &starts, &batch.capped_steps(), weights),
    }
}

pub fn relate(subject: &Subject, batch: &Batch, columns: &mut [Numbers], parts: &[MeetingPart]) {
    let rooms = columns
        .iter_mut()
        .map(|column| column.more_small(batch.len()));
    let mut columns: Vec<_> = parts.iter().copied().zip(rooms).collect();
    subject.graph().relate(
        &batch.cities(Role::Start),
        &batch.cities(Role::Goal),
        &mut columns,
    );
}

#[inline(always)]
pub fn of_route(
    subject: &Subject,
    batch: &Batch,
    columns: &mut [Numbers],
    number_of: impl Fn(Route) -> u32,
) {
    subject.graph().map_routes(
        &batch.cities(Role::Start),
        columns[0].more_small(batch.len()),
        number_of,
    );
}

pub fn component(subject: &Subject, batch: &Batch, columns: &mut [Numbers]) {
    subject.graph().components_of(
        &batch.cities(Role::Start),
        columns[0].more_small(batch.len()),
    );
}

pub fn upstream(subject: &Subject, batch: &Batch, columns: &mut [Numbers]) {
    look_up(
        subject.graph().upstream_of_all(),
        &batch.cities(Role::Start),
        columns[0].more_small(batch.len()),
    );
}

#[inline(always)]
fn set_each<Answer>(answers: &mut [Answer], starts: &[City], answer_of: impl Fn(City) -> Answer) {
    for (answer, &start) in answers.iter_mut().zip(starts) {
        *answer = answer_of(start);
    }
}

fn look_up(table: &[u32], starts: &[City], answers: &mut [u32]) {
    set_each(answers, starts, |start| table[start as usize]);
}

/// Sets where each walk ends, or [`NONE`] past a root.
fn find_ends_or_none(subject: &Subject, batch: &Batch, ends: &mut [City]) {
    subject.find_ends(batch, ends);
    let graph = subject.graph();
    if !graph.has_roots() {
        return;
    }
    let mut most_steps = vec![0; batch.len()];
    graph.map_routes(&batch.cities(Role::Start), &mut most_steps, |route| {
        if route.cycle_length == 0 {
            route.tail
        } else {
            NONE
        }
    });
    for ((end, most), steps) in ends.iter_mut().zip(most_steps).zip(batch.capped_steps()) {
        *end = if (most != NONE) & (steps > most.into()) {
            NONE
        } else {
            *end
        };
    }
}

impl Subject {
    /// Sets where each walk ends, if it may stay at a root.
    pub fn find_ends(&self, batch: &Batch, ends: &mut [City]) {
        let starts = batch.cities(Role::Start);
        if let Some(table) = &self.ends_from_all {
            return look_up(table, &starts, ends);
        }
        let graph = self.graph();
        ends.copy_from_slice(&starts);
        // Each kind of column gets a loop of its own.
        match (batch.small_parts(), batch.plain_steps()) {
            (Some([StepPart::Each(Cells::Narrow(steps)), StepPart::Shared(1)]), _) => {
                graph.move_cities(ends, |rows| {
                    steps[rows].iter().map(|&steps| Count::Plain(steps.into()))
                });
            }
            (Some([StepPart::Each(Cells::Wide(steps)), StepPart::Shared(1)]), _) => {
                graph.move_cities(ends, |rows| {
                    steps[rows].iter().map(|&steps| Count::Plain(steps))
                });
            }
            (
                Some(
                    [
                        StepPart::Each(Cells::Narrow(bases)),
                        StepPart::Each(Cells::Narrow(exponents)),
                    ],
                ),
                _,
            ) => {
                graph.move_cities(ends, |rows| {
                    bases[rows.clone()]
                        .iter()
                        .zip(&exponents[rows])
                        .map(narrow_power)
                });
            }
            (Some(parts), _) => graph.move_cities(ends, |rows| {
                rows.map(|row| Count::Power(power_in(parts, row)))
            }),
            (None, Some((column, first))) => {
                let count_in = |row| {
                    column
                        .large(row)
                        .map_or(Count::Plain(column.cell(row)), Count::Number)
                };
                graph.move_cities(ends, |rows| {
                    (first + rows.start..first + rows.end).map(count_in)
                });
            }
            (None, None) => {
                let steps: Vec<Number> = (0..batch.len())
                    .map(|row| self.reduced_steps(batch, row, starts[row]))
                    .collect();
                graph.move_cities(ends, |rows| steps[rows].iter().map(Count::Number));
            }
        }
    }

    /// A row's step count, with a stand-in for a huge part that all rows share.
    fn reduced_steps(&self, batch: &Batch, row: usize, start: City) -> Number {
        let Some(stand_ins) = &self.stand_ins else {
            return batch.steps(row);
        };
        let stand_in = stand_ins.for_start(self.graph(), start);
        let part = |role, shared| {
            if batch.has_column(role) {
                batch.value(role, row).base
            } else {
                Natural::Small(shared)
            }
        };
        Number {
            base: part(Role::Base, stand_in.base),
            exponent: part(Role::Exponent, stand_in.exponent),
        }
    }
}

#[inline(always)]
fn narrow_power((&base, &exponent): (&u32, &u32)) -> Count<'static> {
    Count::Power(Power {
        base: base.into(),
        exponent: exponent.into(),
    })
}
