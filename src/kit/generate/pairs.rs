//! The second city of a query. Two cities drawn on their own would mostly relate in the same way.

use super::random::Random;
use crate::engine::{City, Graph, Route};

/// How many cities are tried for one that relates to the start as wanted. The last is taken in any case.
const TRIES: usize = 6;

pub fn goal(graph: &Graph, start: City, random: &mut Random) -> City {
    let route_of = |city| graph.route(city).expect("the city is in range");
    let jump = |city, steps: u64| graph.jump(city, steps).expect("the city is in range");
    let Route { tail, entry, cycle_length } = route_of(start);
    let shares_cycle =
        |city| graph.steps_between(route_of(city).entry, entry).is_ok_and(|steps| steps.is_some());
    let kind = random.below(8);
    let mut search = |is_wanted: &dyn Fn(City) -> bool| {
        let mut tries = (0..TRIES).map(|_| random.below(graph.cities() as u32));
        tries.find(|&city| is_wanted(city)).unwrap_or_else(|| random.below(graph.cities() as u32))
    };
    match kind {
        // The start reaches these: in its tail, anywhere, and at either end of its walk.
        0 => jump(start, random.between(0, tail.into())),
        1 => jump(start, random.below(tail + cycle_length).into()),
        2 => jump(start, random.pick(&[0, 1, tail, tail + cycle_length - 1]).into()),
        // The walks meet in a tail.
        3 | 4 => search(&|city| route_of(city).entry == entry && route_of(city).tail > 0),
        // They enter one cycle at different cities, at times just opposite, where both ways are as short.
        5 => search(&|city| route_of(city).entry != entry && shares_cycle(city)),
        6 if cycle_length % 2 == 0 && tail == 0 => jump(start, (cycle_length / 2).into()),
        // They never meet.
        _ => search(&|city| !shares_cycle(city)),
    }
}
