//! Pairs of cities that are far apart or relate in rare ways, drawn a column at a time.

use super::random::Random;
use crate::engine::{City, Count, Graph, MeetingPart, NONE};

/// A query's city is at most this many steps from a far end.
const NEAR_END: u32 = 3;

/// The deepest city; the one that is farthest from its walk; and the nearest to the end of that
/// walk that is not on it.
fn far_ends(graph: &Graph, deepest: City) -> [City; 3] {
    let cities: Vec<City> = (0..graph.cities() as City).collect();
    let mut from_deepest = vec![0; cities.len()];
    let mut from_city = vec![0; cities.len()];
    let columns = &mut [
        (MeetingPart::FirstSteps, &mut from_deepest[..]),
        (MeetingPart::SecondSteps, &mut from_city[..]),
    ];
    graph.relate(&vec![deepest; cities.len()], &cities, columns);
    let off_the_walk =
        || (0..cities.len()).filter(|&city| from_city[city] != NONE && from_city[city] > 0);
    let farthest = off_the_walk().max_by_key(|&city| (from_city[city], from_deepest[city]));
    let last_branch = off_the_walk().max_by_key(|&city| (from_deepest[city], !from_city[city]));
    let end_of_walk = graph.end_of(
        deepest,
        Count::Plain(u64::from(super::walks::route(graph, deepest).visited() - 1)),
    );
    [Some(deepest as usize), farthest, last_branch]
        .map(|city| city.map_or(end_of_walk, |city| city as City))
}

/// Sets a goal for each start. Where `may_move_starts`, many starts move to a far end too.
pub fn draw(
    graph: &Graph,
    deepest: City,
    starts: &mut [City],
    may_move_starts: bool,
    random: &mut Random,
) -> Vec<City> {
    let cities = graph.cities() as u32;
    let ends = far_ends(graph, deepest);
    // Each goal is some steps on from a city.
    let mut goals = Vec::with_capacity(starts.len());
    let mut steps = Vec::with_capacity(starts.len());
    let mut visited = vec![0; starts.len()];
    let mut tails = vec![0; starts.len()];
    graph.map_routes(starts, &mut visited, |route| route.visited());
    graph.map_routes(starts, &mut tails, |route| route.tail);
    for (index, start) in starts.iter_mut().enumerate() {
        let (visited, tail) = (visited[index], tails[index]);
        let (from, count) = match random.below(10) {
            0 => (*start, random.below(visited)),
            // Half way round a cycle, both ways to meet are as short.
            1 => (
                *start,
                random.pick(&[0, 1, tail, visited - 1, tail + (visited - tail) / 2]),
            ),
            2..6 if may_move_starts => {
                let mut pair = [ends[0], random.pick(&ends[1..])];
                pair.rotate_left(random.below(2) as usize);
                *start = if random.below(NEAR_END) == 0 {
                    graph.successor(pair[0]).expect("the city is in range")
                } else {
                    pair[0]
                };
                (pair[1], random.below(NEAR_END).saturating_sub(1))
            }
            2 => (random.pick(&ends), 0),
            3 | 4 => (*start, visited - 1 - random.below(visited.min(NEAR_END))),
            _ => (random.below(cities), 0),
        };
        goals.push(from);
        steps.push(count);
    }
    graph.move_cities(&mut goals, |rows| {
        steps[rows].iter().map(|&steps| Count::Plain(steps.into()))
    });
    goals
}
