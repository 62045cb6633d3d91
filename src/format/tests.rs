//! The reader against a plain line-by-line reference, on damaged inputs that arrive in arbitrary
//! pieces, at every instruction-set level and on several threads.

use std::io::{self, Read};

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::{Input, Layout, Manner, Problem, Provenance};
use crate::machine::simd;
use crate::tests::POOLS;

/// Each has `n`, the successors, and perhaps `m` and lines that begin with a city.
const LAYOUTS: [&str; 4] = [
    "n / a / m / S t1 t2",
    "n m / a / S t",
    "n / a / t=1",
    "m / n / a / S",
];

fn below(random: &mut Pcg32, bound: usize) -> usize {
    random.next_u32() as usize % bound
}

struct Dribble<'a> {
    rest: &'a [u8],
    random: Pcg32,
    longest: usize,
}

impl Read for Dribble<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(1 + below(&mut self.random, self.longest));
        self.rest.read(&mut buffer[..length])
    }
}

/// The numbers on each line that has any, unless some line is ambiguous or holds something else.
fn lines_of(text: &str) -> Option<Vec<Vec<String>>> {
    let is_separator = |character: char| character.is_whitespace() || ",;".contains(character);
    let mut lines = Vec::new();
    for line in text.split(['\n', '\r', '\x0b', '\x0c']) {
        let tokens: Vec<&str> = line
            .split(is_separator)
            .filter(|token| !token.is_empty())
            .collect();
        let offset = |token: &str| token.as_ptr().addr() - line.as_ptr().addr();
        let gaps = || {
            tokens.windows(2).map(|pair| {
                (
                    &line[offset(pair[0]) + pair[0].len()..offset(pair[1])],
                    pair[1],
                )
            })
        };
        let has_comma = gaps().any(|(gap, next)| gap == "," && !next.starts_with('+'));
        if has_comma && gaps().any(|(gap, _)| gap.trim().is_empty()) {
            return None;
        }
        let plain = |token: &&str| {
            let digits = token.strip_prefix('+').unwrap_or(token);
            let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
            let digits = digits.trim_start_matches('0');
            is_number.then(|| if digits.is_empty() { "0" } else { digits }.to_string())
        };
        lines.push(tokens.iter().map(plain).collect::<Option<Vec<String>>>()?);
    }
    lines.retain(|line| !line.is_empty());
    Some(lines)
}

/// All numbers of the input, if it is valid.
fn reference(layout: &str, text: &str) -> Option<Vec<String>> {
    let lines = lines_of(text)?;
    let numbers = lines.concat();
    let layout: Vec<&str> = layout
        .split(" / ")
        .filter(|line| !line.contains('='))
        .collect();
    let (mut cities, mut queries, mut read) = (0, 0, 0);
    // Where a line must end, and where it must not, by the count of numbers before.
    let (mut ends, mut insides) = (Vec::new(), Vec::new());
    for line in layout {
        let names: Vec<&str> = if line == "a" {
            vec!["S"; cities]
        } else {
            line.split(' ').collect()
        };
        for _ in 0..if line.starts_with('S') { queries } else { 1 } {
            for (column, &name) in names.iter().enumerate() {
                insides.extend((column > 0 && line != "a").then_some(read));
                let value = numbers.get(read)?.parse::<usize>().ok();
                read += 1;
                match name {
                    "n" => cities = value.filter(|cities| (1..=numbers.len()).contains(cities))?,
                    "m" => queries = value.filter(|&queries| queries <= numbers.len())?,
                    "S" => _ = value.filter(|city| (1..=cities).contains(city))?,
                    _ => {}
                }
            }
            ends.push(read);
        }
    }
    let mut is_line_end = vec![false; numbers.len() + 1];
    lines.iter().fold(0, |before, line| {
        is_line_end[before + line.len()] = true;
        before + line.len()
    });
    let by_lines = ends.iter().all(|&end| is_line_end[end])
        && !insides.iter().any(|&inside| is_line_end[inside]);
    (read == numbers.len() && (by_lines || lines.len() == 1 || lines.len() == numbers.len()))
        .then_some(numbers)
}

/// Asserts that every way to read the text gives the reference's numbers, or else one and the same
/// message. Returns that message.
fn read_in_every_way(layout: &str, text: &[u8], random: &mut Pcg32) -> Option<String> {
    // Like a judge's problem, it has no roots.
    let problem = Problem {
        provenance: Provenance::Catalogue,
        ..Problem::of_layout(Layout::parse(layout).unwrap())
    };
    let expected = reference(layout, &String::from_utf8_lossy(text));
    let mut first_message = None;
    for (name, level) in simd::levels() {
        let longest = [1, 70, 700, 1 << 20, 1 << 20][below(random, 5)];
        let source = Dribble {
            rest: text,
            random: Pcg32::new(random.next_u64(), 0),
            longest,
        };
        let input = Input::new(source, &problem, Manner::Whole).at_level(level);
        let outcome = POOLS[below(random, 2)].install(|| input.read_cases());
        let numbers = outcome.as_ref().ok().map(|cases| {
            lines_of(str::from_utf8(&problem.text(cases)).unwrap())
                .unwrap()
                .concat()
        });
        let message = outcome
            .err()
            .map(|error| error.to_string().lines().next().unwrap().to_string());
        assert!(
            numbers == expected,
            "{layout}, {name}: {message:?} for {:?}",
            String::from_utf8_lossy(text)
        );
        assert_eq!(
            *first_message.get_or_insert(message.clone()),
            message,
            "{layout}, {name}"
        );
    }
    first_message.flatten()
}

fn valid_lines(layout: &str, size: usize, random: &mut Pcg32) -> Vec<Vec<String>> {
    let (cities, queries) = (1 + below(random, size), below(random, size));
    let longest = [1, 3, 9, 15, 16, 17, 19, 21][below(random, 8)];
    let mut number = |name| match name {
        "n" => cities.to_string(),
        "m" => queries.to_string(),
        "S" => (1 + below(random, cities)).to_string(),
        _ => (0..=below(random, longest))
            .map(|_| char::from(b'0' + below(random, 10) as u8))
            .collect(),
    };
    let mut lines = Vec::new();
    for line in layout.split(" / ").filter(|line| !line.contains('=')) {
        let names: Vec<&str> = if line == "a" {
            vec!["S"; cities]
        } else {
            line.split(' ').collect()
        };
        for _ in 0..if line.starts_with('S') { queries } else { 1 } {
            lines.push(names.iter().map(|name| number(name)).collect());
        }
    }
    lines
}

/// Drops, doubles or moves a number or a line, joins two lines, or wraps one.
fn damage(lines: &mut Vec<Vec<String>>, random: &mut Pcg32) {
    // The head and the last query are hit as often as all others together.
    let mut any_line = || {
        [
            below(random, lines.len().min(3)),
            lines.len() - 1,
            below(random, lines.len()),
        ][below(random, 3)]
    };
    let (line, other) = (any_line(), any_line());
    let place = below(random, lines[line].len().max(1));
    match below(random, 9) {
        _ if lines[line].is_empty() => {}
        0 => drop(lines[line].remove(place)),
        1 => {
            let number = lines[line][place].clone();
            lines[line].insert(place, number);
        }
        kind @ (2 | 3) => {
            let number = lines[line].remove(place);
            let target = if kind == 2 {
                other
            } else {
                (line + 1) % lines.len()
            };
            lines[target].push(number);
        }
        4 => lines[line].clear(),
        5 => lines.insert(line, lines[line].clone()),
        6 => lines.swap(line, other),
        7 if line > 0 => {
            let joined = lines.remove(line);
            lines[line - 1].extend(joined);
        }
        _ => {
            let wrapped = lines[line].split_off(place);
            lines.insert(line + 1, wrapped);
        }
    }
}

/// One usual separator and line end, with oddities at a rate that varies from text to text.
fn save(lines: &[Vec<String>], random: &mut Pcg32) -> Vec<u8> {
    let spaces = [
        " ", " ", " ", "\t", ",", ", ", ";", "  ", "\u{a0}", " +", " 00", " ,",
    ];
    let line_ends = [
        "\n", "\n", "\n", "\r\n", "\r", " \n", "\n\n", "\n \n ", ",\n", "\x0c",
    ];
    let usual = [below(random, spaces.len()), below(random, line_ends.len())];
    let rarity = 1 << below(random, 18);
    let mut text = String::new();
    for line in lines {
        for (column, number) in line.iter().enumerate() {
            let (choices, usual) = if column + 1 < line.len() {
                (&spaces[..], usual[0])
            } else {
                (&line_ends[..], usual[1])
            };
            text += number;
            text += choices[if below(random, rarity) == 0 {
                below(random, choices.len())
            } else {
                usual
            }];
        }
    }
    text.into_bytes()
}

#[test]
fn damaged_inputs_are_read_as_the_reference_reads_them() {
    let random = &mut Pcg32::new(8, 8);
    let mut refused = [0; 2];
    for round in 0..4000 {
        let layout = LAYOUTS[round % LAYOUTS.len()];
        let size = if round % 97 == 0 {
            20_000
        } else {
            [3, 6, 300, 900][below(random, 4)]
        };
        let mut lines = valid_lines(layout, size, random);
        match below(random, 8) {
            0 => lines = vec![lines.concat()],
            1 => {
                lines = lines
                    .concat()
                    .into_iter()
                    .map(|number| vec![number])
                    .collect()
            }
            _ => {}
        }
        (0..below(random, 3)).for_each(|_| damage(&mut lines, random));
        refused[usize::from(read_in_every_way(layout, &save(&lines, random), random).is_some())] +=
            1;
    }
    assert!(
        refused.iter().all(|&count| count > 1000),
        "too weak: {refused:?}"
    );
}

#[test]
fn every_byte_in_every_place_of_a_block_is_judged_alike() {
    let random = &mut Pcg32::new(9, 9);
    let clean = format!("9 160\n{}\n{}", "1 ".repeat(9), "7 123456\n".repeat(160)).into_bytes();
    // These have meanings that the reference does not know, and tests of their own.
    for byte in (0..=u8::MAX).filter(|byte| !b"eE^.[]".contains(byte)) {
        for place in 900..970 {
            let mut text = clean.clone();
            text[place] = byte;
            read_in_every_way("n m / a / S t", &text, random);
        }
    }
}

/// The message for a valid input of many queries, once one line of it has been replaced.
fn message_with_line(layout: &str, usual: &str, place: usize, line: &str) -> Option<String> {
    let head = if layout.starts_with("n m") {
        "2 300\n2 1\n"
    } else {
        "2\n2 1\n300\n"
    };
    let mut lines = vec![usual; 300];
    lines[place] = line;
    let text = format!("{head}{}\n", lines.join("\n"));
    read_in_every_way(layout, text.as_bytes(), &mut Pcg32::new(place as u64, 11))
}

#[test]
fn step_counts_around_64_bits_are_read_exactly_among_others_of_any_length() {
    for usual in ["1 7", "2 1234567890123456789", "1 123456789012345678901234"] {
        for steps in (0..5).flat_map(|more| {
            [
                (1u128 << 64) - 2 + more,
                18_450_000_000_000_000_000 + more,
                (1 << 65) + more,
            ]
        }) {
            assert_eq!(
                message_with_line("n m / a / S t", usual, 150, &format!("1 {steps}")),
                None
            );
        }
    }
}

#[test]
fn a_start_out_of_range_is_refused_among_rows_of_any_width() {
    for steps in [
        "7",
        "123456789012",
        "1234567890123456789",
        "123456789012345678901234",
    ] {
        for (place, start) in (140..160).zip(["0", "3"].into_iter().cycle()) {
            let message = message_with_line(
                "n m / a / S t",
                &format!("1 {steps}"),
                place,
                &format!("{start} {steps}"),
            );
            assert!(message.unwrap().starts_with(&format!("{}:1: ", place + 3)));
        }
    }
}

/// `1,000 5` may be one number with a thousands separator, and then another.
#[test]
fn a_line_that_mixes_separators_is_refused_however_far_apart_they_are() {
    let random = &mut Pcg32::new(12, 12);
    for cities in [3, 40, 400, 30_000] {
        for (usual, odd) in [(" ", ","), (",", " ")] {
            let list = format!("1{odd}{}1", format!("1{usual}").repeat(cities - 2));
            for list in [list.chars().rev().collect(), list] {
                let text = format!("{cities}\n{list}\n");
                assert!(read_in_every_way("n / a / t=1", text.as_bytes(), random).is_some());
            }
        }
    }
}

/// Signs, brackets, exponents and powers have a vector path of their own.
#[test]
fn decorated_numbers_are_read_as_their_plain_forms() {
    let random = &mut Pcg32::new(13, 13);
    let problem = Problem::of_layout(Layout::parse("n m / a / w / S t").unwrap());
    for round in 0..200 {
        let cities = 1 + below(random, 700);
        let rarity = 1 + round % 7;
        let is_odd = |random: &mut Pcg32| below(random, rarity) == 0;
        let mut lists = [String::new(), String::new()];
        for _ in 0..cities {
            let successor = if is_odd(random) {
                -1
            } else {
                1 + below(random, cities) as i64
            };
            lists[0] += &format!(" {successor}");
            lists[1] += &format!(" {}", random.next_u64().cast_signed() >> below(random, 64));
        }
        let head = format!("{cities} 400\n{}\n{}\n", &lists[0][1..], &lists[1][1..]);
        let (mut plain, mut decorated) = (head.clone(), head);
        for _ in 0..400 {
            let start = 1 + below(random, cities);
            let (base, exponent) = (1 + below(random, 12) as u64, below(random, 17) as u32);
            let (steps, spelled) = match below(random, 3) {
                _ if !is_odd(random) => (base, base.to_string()),
                0 => (base * 10u64.pow(exponent), format!("{base}e{exponent}")),
                1 => (base.pow(exponent), format!("{base}^{exponent}")),
                _ => (base, format!("+{base}")),
            };
            plain += &format!("{start} {steps}\n");
            decorated += &match round % 2 {
                0 => format!("[{start}, {spelled}]\n"),
                _ => format!("{start} {spelled}\n"),
            };
        }
        for (name, level) in simd::levels() {
            let input = Input::new(decorated.as_bytes(), &problem, Manner::Whole).at_level(level);
            let cases = POOLS[round % 3 % 2].install(|| input.read_cases()).unwrap();
            assert!(
                problem.text(&cases) == plain.as_bytes(),
                "round {round}, {name}"
            );
        }
    }
}

#[test]
fn a_fault_has_its_line_and_column_however_far_in_it_is() {
    let random = &mut Pcg32::new(10, 10);
    for line_end in ["\n", "\r\n", "\r"] {
        for good in [0, 63, 64, 65, 500, 30_000] {
            let (list, queries) = (
                "1\u{3000}".repeat(good),
                format!("1 12345{line_end}").repeat(good),
            );
            let text = format!(
                "{0} {0}{line_end}{list}1{line_end}{queries}1 2 3{line_end}",
                good + 1
            );
            let message = read_in_every_way("n m / a / S t", text.as_bytes(), random).unwrap();
            assert!(
                message.starts_with(&format!("{}:5: ", good + 3)),
                "{message}"
            );

            let text = format!("{} 0{line_end}{}0", good + 1, "1 ".repeat(good));
            let message = read_in_every_way("n m / a / S t", text.as_bytes(), random).unwrap();
            assert!(
                message.starts_with(&format!("2:{}: ", 2 * good + 1)),
                "{message}"
            );
        }
    }
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        cases: 20_000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    /// Whatever is typed gets a message, or is a layout whose generated input is valid and can be
    /// answered.
    #[test]
    fn any_notation_is_refused_or_works(notation in "(n / a|a|T / n / a|n / a_i w_i|n m / p|m / S n / w / a|.?)( /? ?(n|m|S|E|t|t1|t2|w|a|7|[SE]=[0-3]|t[12]?=[0-9]{1,2}|é)){0,4}( ?-> ?(sum|min|meet|end|tail|x| ){0,3})?") {
        use crate::kit::check::check;
        use crate::kit::generate::{Recipe, Shape};
        match Layout::parse(&notation).map(Problem::of_layout) {
            Err(error) => assert!(error.to_string().contains('^')),
            Ok(problem) if problem.check_form().is_ok() && problem.check_limits().is_ok() => {
                let cases = Recipe::new(&problem, Shape::Random, 5, 4, 1).cases(&problem);
                check(&problem.text(&cases)[..], &problem).unwrap();
                let answers = crate::solve::output_for(&problem, &cases).unwrap();
                assert_eq!(answers.is_empty(), problem.layout.questions.is_empty());
            }
            Ok(_) => {}
        }
    }
}
