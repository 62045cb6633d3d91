//! The library against the oracle.

use travel::{Error, Graph, Meeting, ParseStepsError, Power, Route, Steps, Weighted, jump_all};

use super::graphs::{Dice, SHAPES};
use super::oracle::Walk;

fn expected_route(walk: &Walk) -> Route {
    Route {
        tail: walk.tail as u32,
        entry: walk.cities[walk.tail],
        cycle_length: walk.cycle_length() as u32,
    }
}

fn assert_cycles(graph: &Graph, successors: &[u32]) {
    let mut listed = vec![false; successors.len()];
    for cycle in graph.cycles() {
        assert_eq!(Walk::new(successors, cycle[0]).cities, cycle);
        cycle
            .iter()
            .for_each(|&city| assert!(!std::mem::replace(&mut listed[city as usize], true)));
    }
    assert!(graph.routes().map(|route| route.tail == 0).eq(listed));
    assert!(graph.cycles().is_sorted_by_key(<[u32]>::len));
}

#[test]
fn every_graph_of_up_to_five_cities_matches_walking_step_by_step() {
    for cities in 0..=5u32 {
        for code in 0..cities.pow(cities) {
            let successors: Vec<u32> = (0..cities)
                .map(|city| code / cities.pow(city) % cities)
                .collect();
            let graph = Graph::new(successors.clone()).unwrap();
            let weighted = Weighted::new(
                &graph,
                [3, i64::MIN, -7, i64::MAX, 0][..cities as usize].into(),
            )
            .unwrap();
            let mut ends: Vec<u32> = (0..cities).collect();
            for steps in 0..=12u64 {
                assert_eq!(
                    graph
                        .jump_batch((0..cities).map(|start| (start, steps)))
                        .unwrap(),
                    ends
                );
                assert_eq!(jump_all(successors.clone(), steps).unwrap(), ends);
                for (start, end) in (0..).zip(&mut ends) {
                    assert_eq!(graph.jump(start, steps), Ok(*end));
                    *end = successors[*end as usize];
                }
            }
            for start in 0..cities {
                let walk = Walk::new(&successors, start);
                assert_eq!(graph.route(start), Ok(expected_route(&walk)));
                assert_eq!(
                    graph.component(start).ok(),
                    walk.cities[walk.tail..].iter().copied().min()
                );
                let reaches = |&other: &u32| {
                    other != start && Walk::new(&successors, other).cities.contains(&start)
                };
                assert_eq!(
                    graph.upstream(start),
                    Ok((0..cities).filter(reaches).count() as u32)
                );
                for count in 0..12 {
                    let visited =
                        std::iter::successors(Some(start), |&city| Some(successors[city as usize]));
                    let met = visited
                        .take(count as usize)
                        .map(|city| weighted.weights()[city as usize]);
                    assert_eq!(
                        weighted.sum(start, count),
                        Ok(met.clone().map(i128::from).sum())
                    );
                    assert_eq!(weighted.least(start, count), Ok(met.clone().min()));
                    assert_eq!(weighted.greatest(start, count), Ok(met.max()));
                }
                for to in 0..cities {
                    let fewest = walk
                        .cities
                        .iter()
                        .position(|&city| city == to)
                        .map(|steps| steps as u32);
                    assert_eq!(graph.steps_between(start, to), Ok(fewest));
                    let other = Walk::new(&successors, to).cities;
                    let steps_to = |(x, &city)| {
                        Some(Meeting {
                            city,
                            steps: [x, other.iter().position(|&it| it == city)? as u32],
                        })
                    };
                    let rank =
                        |&Meeting { steps: [x, y], .. }: &Meeting| (x.max(y), x.min(y), x < y);
                    assert_eq!(
                        graph.meeting(start, to),
                        Ok((0..)
                            .zip(&walk.cities)
                            .filter_map(steps_to)
                            .min_by_key(rank))
                    );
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
        let walks: Vec<Walk> = (0..40)
            .map(|_| Walk::new(&successors, dice.below(cities)))
            .collect();
        assert_cycles(&graph, &successors);

        let (mut plain, mut powers, mut large) = (Vec::new(), Vec::new(), Vec::new());
        for walk in walks.iter().cycle().take(600) {
            let (start, base, exponent) = (walk.cities[0], dice.steps(cities), dice.steps(cities));
            let in_tail = dice.below(walk.tail as u32 + 2).into();
            plain.extend(
                [base, in_tail].map(|steps| ((start, steps), walk.after(&steps.to_string(), "1"))),
            );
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
        let large: Vec<_> = large
            .iter()
            .map(|(start, steps, end)| ((*start, steps), *end))
            .collect();
        assert_jumps(&graph, &plain, seed);
        assert_jumps(&graph, &powers, seed);
        assert_jumps(&graph, &large, seed);

        for (walk, other) in walks.iter().zip(walks.iter().rev()) {
            assert_eq!(
                graph.route(walk.cities[0]),
                Ok(expected_route(walk)),
                "seed {seed}"
            );
            let to = other.cities[dice.below(other.cities.len() as u32) as usize];
            let fewest = walk
                .cities
                .iter()
                .position(|&city| city == to)
                .map(|steps| steps as u32);
            assert_eq!(
                graph.steps_between(walk.cities[0], to),
                Ok(fewest),
                "seed {seed}"
            );
        }

        let mut ends: Vec<u32> = (0..cities).collect();
        for steps in 0..80u64 {
            assert_eq!(graph.jump_all(steps), ends, "seed {seed}, {steps} steps");
            ends.iter_mut()
                .for_each(|end| *end = successors[*end as usize]);
        }
        let ends = jump_all(
            successors,
            Power {
                base: 10,
                exponent: 100,
            },
        )
        .unwrap();
        walks.iter().for_each(|walk| {
            assert_eq!(
                ends[walk.cities[0] as usize],
                walk.after("10", "100"),
                "seed {seed}"
            )
        });
    }
}

fn assert_jumps<T: travel::StepCount>(graph: &Graph, cases: &[((u32, T), u32)], seed: u32) {
    let (queries, ends): (Vec<(u32, T)>, Vec<u32>) = cases.iter().copied().unzip();
    assert_eq!(
        graph.jump_batch(queries.iter().copied()).unwrap(),
        ends,
        "seed {seed}"
    );
    assert_eq!(graph.jump_slice(&queries).unwrap(), ends, "seed {seed}");
    assert!(
        queries
            .into_iter()
            .map(|(start, steps)| graph.jump(start, steps).unwrap())
            .eq(ends),
        "seed {seed}"
    );
}

#[test]
fn a_chain_of_a_million_cities_needs_no_deep_stack() {
    let work = || {
        let graph = Graph::new(
            (0..1_000_000u32)
                .map(|city| city.saturating_sub(1))
                .collect(),
        )
        .unwrap();
        assert_eq!(graph.jump(999_999, 999_998), Ok(1));
        assert_eq!(
            graph.jump(
                999_999,
                Power {
                    base: 999,
                    exponent: 2
                }
            ),
            Ok(1998)
        );
        assert_eq!(
            graph.route(999_999),
            Ok(Route {
                tail: 999_999,
                entry: 0,
                cycle_length: 1
            })
        );
        assert!(
            graph
                .jump_all(1234)
                .into_iter()
                .eq((0..1_000_000u32).map(|city| city.saturating_sub(1234)))
        );
    };
    std::thread::Builder::new()
        .stack_size(512 << 10)
        .spawn(work)
        .unwrap()
        .join()
        .unwrap();
}

#[test]
fn powers_on_long_cycles_match_the_oracle() {
    let dice = &mut Dice::new(7);
    for cities in [400_000, 415_999, 416_003, 1 << 20] {
        let successors: Vec<u32> = (0..cities).map(|city| (city + 1) % cities).collect();
        let walk = Walk::new(&successors, 5);
        let case = |_| {
            let (base, exponent) = (dice.steps(cities), dice.steps(cities));
            (
                (5, Power { base, exponent }),
                walk.after(&base.to_string(), &exponent.to_string()),
            )
        };
        assert_jumps(
            &Graph::new(successors).unwrap(),
            &(0..2000).map(case).collect::<Vec<_>>(),
            cities,
        );
    }
}

/// Counts of predecessors move to a second table in portions of 127, both in bushes and in the
/// trunk.
#[test]
fn cities_with_hundreds_of_predecessors_match_the_oracle() {
    for (fan, spokes) in [
        (126, 1),
        (127, 3),
        (128, 1),
        (128, 90),
        (129, 2),
        (254, 1),
        (255, 70),
        (256, 1),
        (700, 3),
    ] {
        for padding in [0, 200_000] {
            // Each hub has `fan` spokes, and leads to the next. Many self-loops keep the spokes in
            // the trunk.
            let hubs = [1, 2, 1];
            let spoke = |index: u32| {
                if index.is_multiple_of(spokes) {
                    index / (fan * spokes)
                } else {
                    2 + index
                }
            };
            let cities = 3 + 3 * fan * spokes;
            let successors: Vec<u32> = hubs
                .into_iter()
                .chain((0..cities - 3).map(spoke))
                .chain(cities..cities + padding)
                .collect();
            let graph = Graph::new(successors.clone()).unwrap();
            for start in (0..cities).step_by(7) {
                let walk = Walk::new(&successors, start);
                assert_eq!(
                    graph.route(start),
                    Ok(expected_route(&walk)),
                    "{fan}, {spokes}"
                );
                assert_eq!(
                    graph.jump(start, 50),
                    Ok(walk.after("50", "1")),
                    "{fan}, {spokes}"
                );
            }
        }
    }
}

#[test]
fn long_walks_in_wide_bushes_match_the_oracle_before_and_after_the_index() {
    let dice = &mut Dice::new(3);
    let successors: Vec<u32> = (0..40_000u32)
        .map(|city| city.saturating_sub(500 + u32::from(dice.below(40) == 0)))
        .collect();
    let graph = Graph::new(successors.clone()).unwrap();
    let walks: Vec<Walk> = (0..500)
        .map(|_| Walk::new(&successors, dice.below(40_000)))
        .collect();
    let case = |walk: &Walk| {
        let steps = dice.below(walk.cities.len() as u32);
        (
            (walk.cities[0], u64::from(steps)),
            walk.cities[steps as usize],
        )
    };
    assert_jumps(
        &graph,
        &walks
            .iter()
            .cycle()
            .take(30_000)
            .map(case)
            .collect::<Vec<_>>(),
        0,
    );
    let ends = graph.clone().jump_all(33);
    assert!(
        walks
            .iter()
            .all(|walk| ends[walk.cities[0] as usize] == walk.after("33", "1"))
    );
}

#[test]
fn a_graph_is_built_from_any_kind_of_list_and_knows_its_successors() {
    for shape in 0..SHAPES {
        let successors = Dice::new(1).graph(shape, 900);
        let indexes: Vec<usize> = successors.iter().map(|&city| city as usize).collect();
        for graph in [
            Graph::try_from(&successors[..]),
            Graph::try_from(&indexes[..]),
            successors.clone().try_into(),
        ] {
            let graph = graph.unwrap().clone();
            assert!(
                (0..900)
                    .map(|city| graph.successor(city).unwrap())
                    .eq(successors.iter().copied())
            );
        }
    }
    assert!(matches!(
        Graph::from_usizes([0, usize::MAX]),
        Err(Error::SuccessorOutOfRange { city: 1, .. })
    ));
}

#[test]
fn step_counts_are_equal_whatever_their_spelling() {
    let steps = |text: &str| text.parse::<Steps>().unwrap();
    let written_out = format!("12{}", "0".repeat(40));
    for (left, right) in [
        ("1e3", "10^3"),
        ("0^0", "1^1e30"),
        ("120e39", &written_out),
        ("1e20^2", "10e19^2.0"),
    ] {
        assert_eq!(steps(left), steps(right));
    }
    for (left, right) in [
        ("1e3", "1001"),
        ("12e39", &written_out),
        ("2^64", "2^65"),
        ("1e20", "0"),
    ] {
        assert_ne!(steps(left), steps(right));
    }
}

#[test]
fn errors_are_typed() {
    let stray = Error::SuccessorOutOfRange {
        city: 1,
        successor: u32::MAX,
        cities: 2,
    };
    assert_eq!(Graph::new(vec![0, u32::MAX]).unwrap_err(), stray);
    assert_eq!(jump_all(vec![0, u32::MAX], 9), Err(stray));

    let (graph, missing) = (
        Graph::new(vec![0]).unwrap(),
        Error::NoSuchCity { city: 1, cities: 1 },
    );
    assert_eq!(graph.jump(1, 0), Err(missing));
    assert_eq!(graph.jump_batch([(0, 0), (1, 0)]), Err(missing));
    assert_eq!(graph.route(1), Err(missing));
    assert_eq!(graph.steps_between(0, 1), Err(missing));
    assert_eq!(graph.meeting_slice(&[(0, 1)]), Err(missing));
    assert_eq!(graph.steps_between_slice(&[(1, 0)]), Err(missing));
    assert_eq!(
        (graph.component(1), graph.upstream(1), graph.successor(1)),
        (Err(missing), Err(missing), Err(missing))
    );
    assert_eq!(
        Weighted::new(&graph, vec![]).unwrap_err(),
        Error::WeightCount {
            weights: 0,
            cities: 1
        }
    );
    let weighted = Weighted::new(graph, vec![5]).unwrap();
    assert_eq!(
        (
            weighted.sum_slice(&[(1, 1)]),
            weighted.least_slice(&[(1, 1)])
        ),
        (Err(missing), Err(missing))
    );
    assert_eq!(
        "-1".parse::<Steps>().unwrap_err(),
        ParseStepsError::Negative
    );
}
