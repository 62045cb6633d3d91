//! The second city of a query. Two cities drawn on their own would mostly relate in the same way.

use super::random::Random;
use super::walks::route;
use crate::engine::{City, Count, Graph, Route};
use crate::format::Pairs;

/// How many cities are tried for one that relates to the start as wanted. Then any is taken.
const TRIES: usize = 6;

pub fn goal(graph: &Graph, start: City, random: &mut Random) -> City {
    let Route {
        tail,
        entry,
        cycle_length,
    } = route(graph, start);
    let jump = |steps: u64| graph.end_of(start, Count::Plain(steps));
    let shares_cycle = |city| graph.component(city) == graph.component(start);
    match random.below(8) {
        // The start reaches these: in its tail, anywhere, and at either end of its walk.
        0 => jump(random.between(0, tail.into())),
        1 => jump(random.below(tail + cycle_length).into()),
        2 => jump(random.pick(&[0, 1, tail, tail + cycle_length - 1]).into()),
        // The walks meet in a tail.
        3 | 4 => search(
            graph,
            random,
            |city| matches!(route(graph, city), other if other.entry == entry && other.tail > 0),
        ),
        // They enter one cycle at different cities, at times just opposite, where both ways are as
        // short.
        5 => search(graph, random, |city| {
            route(graph, city).entry != entry && shares_cycle(city)
        }),
        6 if cycle_length % 2 == 0 && tail == 0 => jump((cycle_length / 2).into()),
        // They never meet.
        _ => search(graph, random, |city| !shares_cycle(city)),
    }
}

fn search(graph: &Graph, random: &mut Random, is_wanted: impl Fn(City) -> bool) -> City {
    let cities = graph.cities() as u32;
    let found = (0..TRIES)
        .map(|_| random.below(cities))
        .find(|&city| is_wanted(city));
    found.unwrap_or_else(|| random.below(cities))
}

/// Makes a pair keep its promise, and changes only the cities that are free. A city that is not
/// free must have left the other some choice.
pub fn keeping(
    pairs: Pairs,
    [start, goal]: [City; 2],
    are_free: [bool; 2],
    cities: u32,
    random: &mut Random,
) -> [City; 2] {
    if pairs.admit(start, goal) {
        return [start, goal];
    }
    let other_than =
        |city: City, random: &mut Random| (city + 1 + random.below(cities - 1)) % cities;
    match (pairs, are_free) {
        (Pairs::Ascending, [true, true]) => {
            let goal = if goal == start {
                other_than(start, random)
            } else {
                goal
            };
            [start.min(goal), start.max(goal)]
        }
        (Pairs::Ascending, [false, _]) => [start, start + 1 + random.below(cities - 1 - start)],
        (Pairs::Ascending, [true, false]) => [random.below(goal), goal],
        (_, [_, true]) => [start, other_than(start, random)],
        (_, [_, false]) => [other_than(goal, random), goal],
    }
}
