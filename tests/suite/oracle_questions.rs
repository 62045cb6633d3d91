//! The naive answer to every question, for any layout. Shares no code with the product.

use std::collections::HashMap;

use super::oracle::Walk;

struct Naive {
    /// A root leads to itself.
    successors: Vec<u32>,
    predecessors: Vec<Vec<u32>>,
    is_root: Vec<bool>,
    weights: Vec<i128>,
    origin: i128,
}

impl Naive {
    fn walk(&self, start: u32) -> Walk {
        Walk::new(&self.successors, start)
    }

    /// The weights of the first `count` cities, each with how often it is visited.
    fn visits(&self, walk: &Walk, count: u128) -> Vec<(i128, u128)> {
        let times = |place: usize, city: u32| match count.checked_sub(place as u128 + 1) {
            None => 0,
            Some(_) if place < walk.tail || self.is_root[city as usize] => 1,
            Some(later) => 1 + later / walk.cycle_length() as u128,
        };
        let visits = walk
            .cities
            .iter()
            .enumerate()
            .map(|(place, &city)| (self.weights[city as usize], times(place, city)));
        visits.filter(|&(_, times)| times > 0).collect()
    }

    fn answer(&self, question: &str, start: u32, goal: u32, [base, exponent]: [&str; 2]) -> String {
        let walk = self.walk(start);
        let (entry, name) = (walk.cities[walk.tail], |city: u32| {
            i128::from(city) + self.origin
        });
        let capped = |text: &str| text.parse().unwrap_or(u128::MAX);
        let count = capped(base).saturating_pow(capped(exponent).min(200) as u32);
        let end = || {
            (!self.is_root[entry as usize] || count <= walk.tail as u128)
                .then(|| walk.after(base, exponent))
        };
        let weights = || self.visits(&walk, count).into_iter();
        let meeting = || {
            let others: HashMap<u32, usize> = self.walk(goal).cities.into_iter().zip(0..).collect();
            let common = walk
                .cities
                .iter()
                .enumerate()
                .filter_map(|(x, city)| Some((*city, x, *others.get(city)?)));
            common.min_by_key(|&(_, x, y)| (x.max(y), x.min(y), x < y))
        };
        let number = match question {
            "end" => end().map(name),
            "end-weight" => end().map(|city| self.weights[city as usize]),
            "sum" => Some(
                weights()
                    .map(|(weight, times)| weight * times as i128)
                    .sum(),
            ),
            "min" => weights().map(|(weight, _)| weight).min(),
            "max" => weights().map(|(weight, _)| weight).max(),
            "distance" => walk
                .cities
                .iter()
                .position(|&city| city == goal)
                .map(|steps| steps as i128),
            "meet" => meeting().map(|(city, ..)| name(city)),
            "meet-steps" => {
                return meeting().map_or("-1 -1".into(), |(_, x, y)| format!("{x} {y}"));
            }
            "tail" => Some(walk.tail as i128),
            "entry" => Some(name(entry)),
            "cycle" => Some(if self.is_root[entry as usize] {
                0
            } else {
                walk.cycle_length() as i128
            }),
            "visited" => Some(walk.cities.len() as i128),
            "component" => walk.cities[walk.tail..].iter().min().copied().map(name),
            "upstream" => Some(self.upstream(start) as i128),
            _ => panic!("no question: {question}"),
        };
        number.unwrap_or(-1).to_string()
    }

    /// Spreads backwards, one step a round.
    fn upstream(&self, city: u32) -> usize {
        let (mut reached, mut next) = (vec![city], 0);
        while let Some(&to) = reached.get(next) {
            reached.extend(
                self.predecessors[to as usize]
                    .iter()
                    .filter(|&&from| from != city),
            );
            next += 1;
        }
        reached.len() - 1
    }
}

/// The output for a clean input in which a step count is digits or `A^B`.
pub fn solve(layout: &str, origin: i128, input: &str) -> String {
    let (lines, questions) = layout.split_once(" -> ").unwrap_or((layout, "end"));
    let mut tokens = input.split_whitespace();
    let mut values: HashMap<&str, &str> = lines
        .split(' ')
        .filter_map(|word| word.split_once('='))
        .collect();
    let names = |line| {
        str::split(line, ' ')
            .filter(|word: &&str| !word.contains('='))
            .collect::<Vec<&str>>()
    };
    let mut lines: Vec<Vec<&str>> = lines
        .split(" / ")
        .map(names)
        .filter(|names| !names.is_empty())
        .collect();
    let query_line = lines.concat().contains(&"m").then(|| lines.pop().unwrap());

    let (mut successors, mut weights) = (Vec::new(), Vec::new());
    for name in lines.concat() {
        let cities = values
            .get("n")
            .map_or(usize::MAX, |cities| cities.parse().unwrap());
        let mut list = |length| {
            tokens
                .by_ref()
                .take(length)
                .map(|token| token.parse().unwrap())
                .collect::<Vec<i128>>()
        };
        match name {
            "a" => successors = list(cities),
            "p" => successors = [vec![-1], list(cities - 1)].concat(),
            "w" => weights = list(cities),
            _ => _ = values.insert(name, tokens.next().unwrap()),
        }
    }
    let mut naive = Naive {
        predecessors: vec![Vec::new(); successors.len()],
        is_root: successors.iter().map(|&city| city == -1).collect(),
        weights: if weights.is_empty() {
            (origin..).take(successors.len()).collect()
        } else {
            weights
        },
        successors: (0..)
            .zip(successors)
            .map(|(own, city)| {
                if city == -1 {
                    own
                } else {
                    (city - origin) as u32
                }
            })
            .collect(),
        origin,
    };
    (0..)
        .zip(&naive.successors)
        .for_each(|(from, &to)| naive.predecessors[to as usize].push(from));

    let walks = match (values.get("m"), values.contains_key("S")) {
        (Some(queries), _) => queries.parse().unwrap(),
        (None, true) => 1,
        (None, false) => naive.successors.len() as u32,
    };
    let mut output = String::new();
    for walk in 0..walks {
        values.extend(
            query_line
                .iter()
                .flatten()
                .map(|&name| (name, tokens.next().unwrap())),
        );
        let city = |name| {
            values
                .get(name)
                .map_or(walk, |city| (city.parse::<i128>().unwrap() - origin) as u32)
        };
        let steps = match values.get("t") {
            Some(steps) => steps.split_once('^').unwrap_or((steps, "1")).into(),
            None => ["t1", "t2"].map(|name| values.get(name).copied().unwrap_or("1")),
        };
        let answers: Vec<String> = questions
            .split(' ')
            .map(|question| naive.answer(question, city("S"), city("E"), steps))
            .collect();
        output += &(answers.join(" ") + "\n");
    }
    assert_eq!(tokens.next(), None);
    output
}
