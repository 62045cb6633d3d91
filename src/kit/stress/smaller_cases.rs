//! A case with fewer cities.

use crate::engine::{City, NONE};
use crate::format::{Case, Name, Problem};
use crate::number::Number;
use crate::question::{Role, Source, Walks};

/// For each city, whether a walk from one of the starts visits it.
pub fn visited_by(successors: &[City], starts: impl Iterator<Item = City>) -> Vec<bool> {
    let mut is_visited = vec![false; successors.len()];
    for mut city in starts {
        while city != NONE && !is_visited[city as usize] {
            is_visited[city as usize] = true;
            city = successors[city as usize];
        }
    }
    is_visited
}

/// Keeps some cities, in their order. Whatever led to another leads to the next kept city on its
/// walk. `None` if that keeps all of them, or none.
pub fn with_cities(
    problem: &Problem,
    case: &Case,
    is_wanted: impl Fn(usize) -> bool,
) -> Option<Case> {
    let layout = &problem.layout;
    // A fixed city keeps its number, so all cities up to it stay. So does the root of a list of
    // parents.
    let fixed = problem.fixed_walk();
    let has_fixed_city = [Name::Start, Name::Goal]
        .into_iter()
        .any(|name| layout.has(name) && !layout.reads(name));
    let staying = if has_fixed_city {
        fixed.start.max(fixed.goal) as usize + 1
    } else {
        usize::from(layout.reads(Name::Parent))
    };
    let kept: Vec<usize> = (0..case.cities())
        .filter(|&city| city < staying || is_wanted(city))
        .collect();
    if kept.len() == case.cities() || kept.is_empty() {
        return None;
    }
    let heirs = heirs(&case.successors, &kept);
    let successor_of = |(new, &old): (City, &usize)| match case.successors[old] {
        NONE => NONE,
        successor => heirs[successor as usize].unwrap_or(new),
    };
    let mut walks = case.walks.clone();
    for role in Role::OF_CITIES
        .into_iter()
        .filter(|&role| layout.name_of(role).is_some())
    {
        map_values(&mut walks, role, |city| {
            u64::from(
                heirs[city.capped() as usize]
                    .filter(|&heir| heir != NONE)
                    .unwrap_or(0),
            )
            .into()
        });
    }
    for role in Role::OF_STEPS.into_iter().filter(|&role| {
        layout.name_of(role).is_some() && problem.limits.on_steps(role).is_within_cities
    }) {
        map_values(&mut walks, role, |steps| {
            steps.capped().min(kept.len() as u64).into()
        });
    }
    if !layout.has(Name::Start) {
        walks.count = kept.len();
    }
    let weights = kept
        .iter()
        .filter_map(|&city| case.weights.get(city).copied())
        .collect();
    Some(Case {
        successors: (0..).zip(&kept).map(successor_of).collect(),
        weights,
        walks,
    })
}

fn map_values(walks: &mut Walks, role: Role, change: impl Fn(Number) -> Number) {
    match walks.column(role) {
        Some(column) => walks.set_column(
            role,
            (0..column.len())
                .map(|row| change(column.get(row)))
                .collect(),
        ),
        None => walks.set_source(role, Source::Shared(change(walks.value(role, 0)))),
    }
}

/// For each city, the index in `kept` of the first kept city on its walk, or [`NONE`] if the walk
/// ends first. `None` if it goes round a cycle that has none.
fn heirs(successors: &[City], kept: &[usize]) -> Vec<Option<City>> {
    let mut heirs = vec![None; successors.len()];
    let mut is_settled = vec![false; successors.len()];
    for (index, &city) in (0..).zip(kept) {
        heirs[city] = Some(index);
        is_settled[city] = true;
    }
    let mut trail = Vec::new();
    for mut city in 0..successors.len() as City {
        while city != NONE && !is_settled[city as usize] {
            is_settled[city as usize] = true;
            trail.push(city as usize);
            city = successors[city as usize];
        }
        let heir = if city == NONE {
            Some(NONE)
        } else {
            heirs[city as usize]
        };
        trail.drain(..).for_each(|city| heirs[city] = heir);
    }
    heirs
}
