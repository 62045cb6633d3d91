//! The naive answer: walk until a city repeats. Shares no code with the engine.

use std::collections::HashMap;

/// Every city that a walk visits, once, and where its cycle begins.
pub struct Walk {
    pub cities: Vec<u32>,
    pub tail: usize,
}

impl Walk {
    pub fn new(successors: &[u32], start: u32) -> Self {
        let (mut seen, mut cities, mut city) = (HashMap::new(), Vec::new(), start);
        while !seen.contains_key(&city) {
            seen.insert(city, cities.len());
            cities.push(city);
            city = successors[city as usize];
        }
        Self {
            tail: seen[&city],
            cities,
        }
    }

    pub fn cycle_length(&self) -> usize {
        self.cities.len() - self.tail
    }

    /// The city after base^exponent steps, both in decimal digits.
    pub fn after(&self, base: &str, exponent: &str) -> u32 {
        let (visited, length) = (self.cities.len() as u128, self.cycle_length() as u128);
        let capped = power(base, exponent, |number| number.min(visited));
        if capped < visited {
            return self.cities[capped as usize];
        }
        let on_cycle =
            power(base, exponent, |number| number % length) + length * visited - self.tail as u128;
        self.cities[self.tail + (on_cycle % length) as usize]
    }
}

/// base^exponent digit by digit, with `shrink` applied to every intermediate value.
fn power(base: &str, exponent: &str, shrink: impl Fn(u128) -> u128) -> u128 {
    let base = base.bytes().fold(0, |value, digit| {
        shrink(value * 10 + u128::from(digit - b'0'))
    });
    let times = |start: u128, factor: u128, count: u8| {
        (0..count).fold(start, |value, _| shrink(value * factor))
    };
    exponent.bytes().fold(shrink(1), |value, digit| {
        times(times(1, value, 10), base, digit - b'0')
    })
}

/// The output for a clean, one-based input.
pub fn solve(format: &str, input: &str) -> String {
    let tokens: Vec<&str> = input.split_whitespace().collect();
    let cities: usize = tokens[0].parse().unwrap();
    let (list, rest) = tokens[if format == "plain" { 2 } else { 1 }..].split_at(cities);
    let successors: Vec<u32> = list
        .iter()
        .map(|city| city.parse::<u32>().unwrap() - 1)
        .collect();
    let mut walks = HashMap::new();
    let mut end = |start: u32, base, exponent| {
        walks
            .entry(start)
            .or_insert_with(|| Walk::new(&successors, start - 1))
            .after(base, exponent)
            + 1
    };
    match format {
        "p5557" => rest[1..]
            .chunks(3)
            .map(|row| format!("{}\n", end(row[0].parse().unwrap(), row[1], row[2])))
            .collect(),
        "plain" => rest
            .chunks(2)
            .map(|row| format!("{}\n", end(row[0].parse().unwrap(), row[1], "1")))
            .collect(),
        _ => {
            (1..=cities as u32)
                .map(|cell| end(cell, "10", "100").to_string())
                .collect::<Vec<_>>()
                .join(" ")
                + "\n"
        }
    }
}
