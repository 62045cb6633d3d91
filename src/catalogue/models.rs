//! The questions that the notation cannot ask. They use the library's public API alone.

use std::collections::{BTreeMap, VecDeque};
use std::fmt::{Display, Write};

use crate::format::{Instance, Model, Promise, Promises};
use crate::question::StepRule;
use crate::{City, Route};

const MODULUS: u64 = 1_000_000_007;
const IN_RANGE: &str = "the city is one of the graph";

const fn model(asks: &'static str, answer: fn(&Instance, &mut String)) -> Model {
    Model {
        asks,
        relies_on: Promises::NONE,
        step_rule: StepRule::ANY,
        answer,
        checker: None,
    }
}

pub static CITIES_ON_CYCLES: Model = model("the number of cities on cycles", |case, out| {
    print_line(out, [case.graph.cycles().map(<[_]>::len).sum::<usize>()]);
});

pub static SHORTEST_CYCLE: Model = model("the length of the shortest cycle", |case, out| {
    print_line(out, case.graph.cycles().map(<[_]>::len).min());
});

pub static REACHABLE_PAIRS: Model = model(
    "how many different cities the walks visit, summed over all starts",
    |case, out| {
        print_line(
            out,
            [case
                .graph
                .routes()
                .map(|route| u64::from(route.visited()))
                .sum::<u64>()],
        );
    },
);

pub static LONGEST_WALK: Model = Model {
    relies_on: Promises::NONE.with(Promise::Forest),
    ..model("the most cities on one walk", |case, out| {
        print_line(out, case.graph.routes().map(Route::visited).max())
    })
};

pub static CHEAPEST_OF_CYCLES: Model =
    model("the sum of each cycle's least weight", |case, out| {
        print_line(out, [cheapest_of_cycles(case)]);
    });

pub static ALL_BUT_CHEAPEST: Model = model(
    "the sum of all weights but each cycle's least",
    |case, out| {
        let all: i128 = case.weights.iter().map(|&weight| i128::from(weight)).sum();
        print_line(out, [all - cheapest_of_cycles(case)]);
    },
);

pub static ORDER_OF_PERMUTATION: Model = Model {
    relies_on: Promises::NONE.with(Promise::Permutation),
    ..model(
        "the rounds until every city is back, modulo 10^9 + 7",
        |case, out| {
            let factors = factors_of_multiple(case.graph.cycles().map(<[_]>::len));
            print_line(
                out,
                [factors.fold(1, |product, factor| product * factor % MODULUS)],
            );
        },
    )
};

pub static ROUND_TRIP: Model = model(
    "the least t for which t steps from x lead to y only if t steps from y lead to x, or -1",
    round_trip,
);

pub static ACYCLIC_DIRECTIONS: Model = model(
    "the ways to turn roads so that no cycle is left, modulo 10^9 + 7",
    |case, out| {
        let off_cycles = case.graph.routes().filter(|route| route.tail > 0).count();
        let of_cycles = case
            .graph
            .cycles()
            .map(|cycle| power_of_two(cycle.len()) + MODULUS - 2);
        print_line(
            out,
            [of_cycles.fold(power_of_two(off_cycles), |product, ways| {
                product * ways % MODULUS
            })],
        );
    },
);

pub static EQUAL_CYCLES: Model = model(
    "YES if every cycle has t cities, and all cities are on cycles where t is 1",
    |case, out| {
        let mut routes = case
            .cities
            .clone()
            .map(|city| case.graph.route(city).expect(IN_RANGE));
        let is_possible = routes.all(|route| {
            u64::from(route.cycle_length) == case.steps && (case.steps > 1 || route.tail == 0)
        });
        out.push_str(if is_possible { "YES\n" } else { "NO\n" });
    },
);

pub static BEST_WALK: Model = Model {
    relies_on: Promises::NONE.with(Promise::Permutation),
    step_rule: StepRule {
        least: 1,
        most: Some(u64::MAX),
    },
    ..model(
        "the greatest sum of weights on a walk of 1 to t cities",
        |case, out| {
            print_line(
                out,
                case.graph
                    .cycles()
                    .map(|cycle| best_walk(case, cycle))
                    .max(),
            );
        },
    )
};

pub static ANY_CYCLE: Model = Model {
    checker: Some(check_cycle),
    ..model(
        "the length of any cycle, and then its cities in walking order",
        |case, out| {
            let cycle = case.graph.cycle(0).expect(IN_RANGE);
            let (before, from_lowest) = cycle.split_at(lowest_place(cycle));
            print_line(out, [cycle.len()]);
            print_line(
                out,
                from_lowest
                    .iter()
                    .chain(before)
                    .map(|city| city + case.origin),
            );
        },
    )
};

pub static FIXED_TREE: Model = Model {
    checker: Some(check_tree),
    ..model(
        "the fewest successors to change so that all walks end in one self-loop, and then the changed list",
        fix_tree,
    )
};

fn print_line(out: &mut String, numbers: impl IntoIterator<Item = impl Display>) {
    for number in numbers {
        write!(out, "{number} ").expect("writing to memory cannot fail");
    }
    out.pop();
    out.push('\n');
}

/// Cycles come in no promised rotation, and an output should not depend on it.
fn lowest_place(cycle: &[City]) -> usize {
    (0..cycle.len())
        .min_by_key(|&place| cycle[place])
        .unwrap_or(0)
}

fn cheapest_of_cycles(case: &Instance) -> i128 {
    let least_of = |cycle: &[City]| cycle.iter().map(|&city| case.weights[city as usize]).min();
    case.graph
        .cycles()
        .filter_map(least_of)
        .map(i128::from)
        .sum()
}

fn power_of_two(exponent: usize) -> u64 {
    (0..exponent).fold(1, |power, _| power * 2 % MODULUS)
}

/// The prime powers whose product is the least common multiple.
fn factors_of_multiple(lengths: impl Iterator<Item = usize>) -> impl Iterator<Item = u64> {
    let mut powers = BTreeMap::new();
    for mut rest in lengths {
        let mut prime = 2;
        while rest > 1 {
            let mut power = 1;
            while rest.is_multiple_of(prime) {
                rest /= prime;
                power *= prime as u64;
            }
            if power > 1 {
                let greatest = powers.entry(prime).or_insert(power);
                *greatest = power.max(*greatest);
            }
            prime += 1;
        }
    }
    powers.into_values()
}

fn round_trip(case: &Instance, out: &mut String) {
    if case.graph.routes().any(|route| route.tail > 0) {
        return print_line(out, [-1]);
    }
    let halved = case.graph.cycles().map(|cycle| {
        if cycle.len().is_multiple_of(2) {
            cycle.len() / 2
        } else {
            cycle.len()
        }
    });
    // Beyond the judge's limit the multiple outgrows any integer type. Its digits stand last first.
    let mut digits = vec![1];
    for factor in factors_of_multiple(halved) {
        let mut carry = 0;
        for digit in &mut digits {
            carry += *digit * factor;
            *digit = carry % 10;
            carry /= 10;
        }
        while carry > 0 {
            digits.push(carry % 10);
            carry /= 10;
        }
    }
    print_line(
        out,
        [digits.iter().rev().map(u64::to_string).collect::<String>()],
    );
}

/// A walk is whole laps and a rest of at most one lap. With a lap that gains, the best has the most
/// laps, or one fewer.
fn best_walk(case: &Instance, cycle: &[City]) -> i128 {
    let length = cycle.len() as u64;
    let mut sums = vec![0];
    for &city in cycle.iter().chain(cycle) {
        sums.push(sums[sums.len() - 1] + i128::from(case.weights[city as usize]));
    }
    let most_laps = (case.steps - 1) / length;
    let best_with = |laps: u64| {
        let rest = length.min(case.steps - laps * length);
        sums[cycle.len()] * i128::from(laps) + best_stretch(&sums, rest as usize)
    };
    best_with(0)
        .max(best_with(most_laps))
        .max(best_with(most_laps.saturating_sub(1)))
}

/// The greatest sum of 1 to `most` numbers in a row, given the sums of their prefixes.
fn best_stretch(sums: &[i128], most: usize) -> i128 {
    let mut best = i128::MIN;
    // The starts within reach that could still be the best, with rising sums.
    let mut starts = VecDeque::from([0]);
    for end in 1..sums.len() {
        starts.pop_front_if(|start| *start + most < end);
        best = best.max(sums[end] - sums[starts[0]]);
        while starts
            .pop_back_if(|start| sums[*start] >= sums[end])
            .is_some()
        {}
        starts.push_back(end);
    }
    best
}

/// One self-loop, if there is any, can stay as it is.
fn fewest_changes(case: &Instance) -> usize {
    case.graph.cycles().count() - usize::from(case.graph.cycles().any(|cycle| cycle.len() == 1))
}

fn fix_tree(case: &Instance, out: &mut String) {
    let lowest_of = |cycle: &[City]| cycle[lowest_place(cycle)];
    let root = case
        .graph
        .cycles()
        .map(|cycle| (cycle.len(), lowest_of(cycle)))
        .min()
        .expect("there is a cycle")
        .1;
    let mut successors = case.graph.jump_all(1);
    case.graph
        .cycles()
        .for_each(|cycle| successors[lowest_of(cycle) as usize] = root);
    print_line(out, [fewest_changes(case)]);
    print_line(out, successors.iter().map(|city| city + case.origin));
}

/// The count with which an output begins, and the cities after it.
fn count_and_cities(case: &Instance, numbers: &[i64]) -> Result<(i64, Vec<City>), String> {
    let (&count, rest) = numbers.split_first().ok_or("the output is empty")?;
    let city_of = |&number: &i64| {
        let city = City::try_from(number.saturating_sub(case.origin.into())).ok();
        city.filter(|city| case.cities.contains(city))
            .ok_or(format!("there is no city {number}"))
    };
    Ok((count, rest.iter().map(city_of).collect::<Result<_, _>>()?))
}

fn check_cycle(case: &Instance, numbers: &[i64]) -> Result<(), String> {
    let (length, cities) = count_and_cities(case, numbers)?;
    if length != cities.len() as i64 || cities.is_empty() {
        return Err(format!(
            "the length is {length}, but {} cities follow",
            cities.len()
        ));
    }
    for (&city, &next) in cities.iter().zip(cities.iter().cycle().skip(1)) {
        let successor = case.graph.successor(city).expect(IN_RANGE);
        if successor != next {
            let [city, successor, next] = [city, successor, next].map(|city| city + case.origin);
            return Err(format!("city {city} leads to {successor}, not to {next}"));
        }
    }
    if cities.len() == case.graph.cycle(cities[0]).expect(IN_RANGE).len() {
        Ok(())
    } else {
        Err("the cycle is listed more than once".into())
    }
}

fn check_tree(case: &Instance, numbers: &[i64]) -> Result<(), String> {
    let (changes, successors) = count_and_cities(case, numbers)?;
    let fewest = fewest_changes(case);
    if changes != fewest as i64 {
        return Err(format!("the fewest changes are {fewest}, not {changes}"));
    }
    if successors.len() != case.graph.cities() {
        return Err(format!(
            "the list has {} cities, not {}",
            successors.len(),
            case.graph.cities()
        ));
    }
    let changed = successors
        .iter()
        .zip(case.graph.jump_all(1))
        .filter(|(new, old)| *new != old)
        .count();
    if changed != fewest {
        return Err(format!("the list has {changed} changes, not {fewest}"));
    }
    let fixed = crate::Graph::new(successors).expect(IN_RANGE);
    if fixed.cycles().map(<[_]>::len).eq([1]) {
        Ok(())
    } else {
        Err("not every walk of the list ends in one self-loop".into())
    }
}
