//! The library against the oracle.

use travel::{Error, Graph, ParseStepsError, Power, Route, Steps, jump_all};

use crate::graphs::{Dice, SHAPES};
use crate::oracle::Walk;

fn expected_route(walk: &Walk) -> Route {
    Route { tail: walk.tail as u32, entry: walk.cities[walk.tail], cycle_length: walk.cycle_length() as u32 }
}

fn assert_cycles(graph: &Graph, successors: &[u32]) {
    let mut listed = vec![false; successors.len()];
    for cycle in graph.cycles() {
        assert_eq!(Walk::new(successors, cycle[0]).cities, cycle);
        cycle.iter().for_each(|&city| assert!(!std::mem::replace(&mut listed[city as usize], true)));
    }
    assert!(graph.routes().map(|route| route.tail == 0).eq(listed));
    assert!(graph.cycles().is_sorted_by_key(<[u32]>::len));
}

#[test]
fn every_graph_of_up_to_five_cities_matches_walking_step_by_step() {
    for cities in 0..=5u32 {
        for code in 0..cities.pow(cities) {
            let successors: Vec<u32> = (0..cities).map(|city| code / cities.pow(city) % cities).collect();
            let graph = Graph::new(successors.clone()).unwrap();
            let mut ends: Vec<u32> = (0..cities).collect();
            for steps in 0..=12u64 {
                assert_eq!(graph.jump_batch((0..cities).map(|start| (start, steps))).unwrap(), ends);
                assert_eq!(jump_all(successors.clone(), steps).unwrap(), ends);
                for (start, end) in (0..).zip(&mut ends) {
                    assert_eq!(graph.jump(start, steps), Ok(*end));
                    *end = successors[*end as usize];
                }
            }
            for start in 0..cities {
                let walk = Walk::new(&successors, start);
                assert_eq!(graph.route(start), Ok(expected_route(&walk)));
                for to in 0..cities {
                    let fewest = walk.cities.iter().position(|&city| city == to).map(|steps| steps as u32);
                    assert_eq!(graph.steps_between(start, to), Ok(fewest));
                }
            }
            assert_cycles(&graph, &successors);
        }
    }
}

#[test]
fn larger_graphs_of_many_shapes_match_the_oracle() {
    for seed in 0..20 * SHAPES {
        let dice = &mut Dice::new(seed.into());
        let cities = 1 + dice.below([100, 1000, 6000][(seed / SHAPES % 3) as usize]);
        let successors = dice.graph(seed % SHAPES, cities);
        let graph = Graph::new(successors.clone()).unwrap();
        let walks: Vec<Walk> = (0..40).map(|_| Walk::new(&successors, dice.below(cities))).collect();
        assert_cycles(&graph, &successors);

        let (mut plain, mut powers, mut large) = (Vec::new(), Vec::new(), Vec::new());
        for walk in walks.iter().cycle().take(600) {
            let (start, base, exponent) = (walk.cities[0], dice.steps(cities), dice.steps(cities));
            let in_tail = dice.below(walk.tail as u32 + 2).into();
            plain.extend([base, in_tail].map(|steps| ((start, steps), walk.after(&steps.to_string(), "1"))));
            powers.push((
                (start, Power { base, exponent }),
                walk.after(&base.to_string(), &exponent.to_string()),
            ));
            let (base, exponent) = (dice.digits(30), dice.digits(30));
            large.push((
                start,
                format!("{base}^{exponent}").parse::<Steps>().unwrap(),
                walk.after(&base, &exponent),
            ));
        }
        let large: Vec<_> = large.iter().map(|(start, steps, end)| ((*start, steps), *end)).collect();
        assert_jumps(&graph, &plain, seed);
        assert_jumps(&graph, &powers, seed);
        assert_jumps(&graph, &large, seed);

        for (walk, other) in walks.iter().zip(walks.iter().rev()) {
            assert_eq!(graph.route(walk.cities[0]), Ok(expected_route(walk)), "seed {seed}");
            let to = other.cities[dice.below(other.cities.len() as u32) as usize];
            let fewest = walk.cities.iter().position(|&city| city == to).map(|steps| steps as u32);
            assert_eq!(graph.steps_between(walk.cities[0], to), Ok(fewest), "seed {seed}");
        }

        let mut ends: Vec<u32> = (0..cities).collect();
        for steps in 0..80u64 {
            assert_eq!(graph.jump_all(steps), ends, "seed {seed}, {steps} steps");
            ends.iter_mut().for_each(|end| *end = successors[*end as usize]);
        }
        let ends = jump_all(successors, Power { base: 10, exponent: 100 }).unwrap();
        walks.iter().for_each(|walk| {
            assert_eq!(ends[walk.cities[0] as usize], walk.after("10", "100"), "seed {seed}")
        });
    }
}

fn assert_jumps<T: travel::StepCount>(graph: &Graph, cases: &[((u32, T), u32)], seed: u32) {
    let (queries, ends): (Vec<(u32, T)>, Vec<u32>) = cases.iter().copied().unzip();
    assert_eq!(graph.jump_batch(queries.iter().copied()).unwrap(), ends, "seed {seed}");
    assert!(
        queries.into_iter().map(|(start, steps)| graph.jump(start, steps).unwrap()).eq(ends),
        "seed {seed}"
    );
}

#[test]
fn a_chain_of_a_million_cities_needs_no_deep_stack() {
    let work = || {
        let graph = Graph::new((0..1_000_000u32).map(|city| city.saturating_sub(1)).collect()).unwrap();
        assert_eq!(graph.jump(999_999, 999_998), Ok(1));
        assert_eq!(graph.jump(999_999, Power { base: 999, exponent: 2 }), Ok(1998));
        assert_eq!(graph.route(999_999), Ok(Route { tail: 999_999, entry: 0, cycle_length: 1 }));
        assert!(graph.jump_all(1234).into_iter().eq((0..1_000_000u32).map(|city| city.saturating_sub(1234))));
    };
    std::thread::Builder::new().stack_size(512 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn powers_on_long_cycles_match_the_oracle() {
    let dice = &mut Dice::new(7);
    for cities in [400_000, 415_999, 416_003, 1 << 20] {
        let successors: Vec<u32> = (0..cities).map(|city| (city + 1) % cities).collect();
        let walk = Walk::new(&successors, 5);
        let case = |_| {
            let (base, exponent) = (dice.steps(cities), dice.steps(cities));
            ((5, Power { base, exponent }), walk.after(&base.to_string(), &exponent.to_string()))
        };
        assert_jumps(&Graph::new(successors).unwrap(), &(0..2000).map(case).collect::<Vec<_>>(), cities);
    }
}

#[test]
fn errors_are_typed() {
    let stray = Error::SuccessorOutOfRange { city: 1, successor: u32::MAX, cities: 2 };
    assert_eq!(Graph::new(vec![0, u32::MAX]).unwrap_err(), stray);
    assert_eq!(jump_all(vec![0, u32::MAX], 9), Err(stray));

    let (graph, missing) = (Graph::new(vec![0]).unwrap(), Error::NoSuchCity { city: 1, cities: 1 });
    assert_eq!(graph.jump(1, 0), Err(missing));
    assert_eq!(graph.jump_batch([(0, 0), (1, 0)]), Err(missing));
    assert_eq!(graph.route(1), Err(missing));
    assert_eq!(graph.steps_between(0, 1), Err(missing));
    assert_eq!("-1".parse::<Steps>().unwrap_err(), ParseStepsError::Negative);
}
