//! The reader against a plain line-by-line reference, on damaged inputs that arrive in arbitrary pieces,
//! at every instruction-set level and on several threads.

use std::io::{self, Read};
use std::sync::LazyLock;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::{Format, Input, Manner};
use crate::machine::simd;

/// Each has `n`, the successors, and perhaps `m` and lines that begin with a city.
const LAYOUTS: [&str; 4] = ["n / a / m / S t1 t2", "n m / a / S t", "n / a / t=1", "m / n / a / S"];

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
        let tokens: Vec<&str> = line.split(is_separator).filter(|token| !token.is_empty()).collect();
        let offset = |token: &str| token.as_ptr().addr() - line.as_ptr().addr();
        let gaps = || {
            tokens.windows(2).map(|pair| (&line[offset(pair[0]) + pair[0].len()..offset(pair[1])], pair[1]))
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
    let layout: Vec<&str> = layout.split(" / ").filter(|line| !line.contains('=')).collect();
    let (mut cities, mut queries, mut read) = (0, 0, 0);
    // Where a line must end, and where it must not, by the count of numbers before.
    let (mut ends, mut insides) = (Vec::new(), Vec::new());
    for line in layout {
        let names: Vec<&str> = if line == "a" { vec!["S"; cities] } else { line.split(' ').collect() };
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
    let by_lines =
        ends.iter().all(|&end| is_line_end[end]) && !insides.iter().any(|&inside| is_line_end[inside]);
    (read == numbers.len() && (by_lines || lines.len() == 1 || lines.len() == numbers.len()))
        .then_some(numbers)
}

/// Asserts that every way to read the text gives the reference's numbers, or else one and the same message.
/// Returns that message.
fn read_in_every_way(layout: &str, text: &[u8], random: &mut Pcg32) -> Option<String> {
    static POOLS: LazyLock<[ThreadPool; 2]> = LazyLock::new(|| {
        [1, 3].map(|threads| ThreadPoolBuilder::new().num_threads(threads).build().unwrap())
    });
    let format = Format { has_roots: false, ..Format::typed(layout).unwrap() };
    let expected = reference(layout, &String::from_utf8_lossy(text));
    let mut first_message = None;
    for (name, level) in simd::levels() {
        let longest = [1, 70, 700, 1 << 20, 1 << 20][below(random, 5)];
        let source = Dribble { rest: text, random: Pcg32::new(random.next_u64(), 0), longest };
        let input = Input::new(source, &format, Manner::Whole).at_level(level);
        let outcome = POOLS[below(random, 2)].install(|| input.problem());
        let numbers = outcome
            .as_ref()
            .ok()
            .map(|problem| lines_of(str::from_utf8(&problem.text()).unwrap()).unwrap().concat());
        let message = outcome.err().map(|error| error.to_string().lines().next().unwrap().to_string());
        assert!(numbers == expected, "{layout}, {name}: {message:?} for {:?}", String::from_utf8_lossy(text));
        assert_eq!(*first_message.get_or_insert(message.clone()), message, "{layout}, {name}");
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
        _ => (0..=below(random, longest)).map(|_| char::from(b'0' + below(random, 10) as u8)).collect(),
    };
    let mut lines = Vec::new();
    for line in layout.split(" / ").filter(|line| !line.contains('=')) {
        let names: Vec<&str> = if line == "a" { vec!["S"; cities] } else { line.split(' ').collect() };
        for _ in 0..if line.starts_with('S') { queries } else { 1 } {
            lines.push(names.iter().map(|name| number(name)).collect());
        }
    }
    lines
}

/// Drops, doubles or moves a number or a line, joins two lines, or wraps one.
fn damage(lines: &mut Vec<Vec<String>>, random: &mut Pcg32) {
    // The head and the last query are hit as often as all others together.
    let mut any_line =
        || [below(random, lines.len().min(3)), lines.len() - 1, below(random, lines.len())][below(random, 3)];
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
            let target = if kind == 2 { other } else { (line + 1) % lines.len() };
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
    let spaces = [" ", " ", " ", "\t", ",", ", ", ";", "  ", "\u{a0}", " +", " 00", " ,"];
    let line_ends = ["\n", "\n", "\n", "\r\n", "\r", " \n", "\n\n", "\n \n ", ",\n", "\x0c"];
    let usual = [below(random, spaces.len()), below(random, line_ends.len())];
    let rarity = 1 << below(random, 18);
    let mut text = String::new();
    for line in lines {
        for (column, number) in line.iter().enumerate() {
            let (choices, usual) =
                if column + 1 < line.len() { (&spaces[..], usual[0]) } else { (&line_ends[..], usual[1]) };
            text += number;
            text += choices[if below(random, rarity) == 0 { below(random, choices.len()) } else { usual }];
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
        let size = if round % 97 == 0 { 20_000 } else { [3, 6, 300, 900][below(random, 4)] };
        let mut lines = valid_lines(layout, size, random);
        match below(random, 8) {
            0 => lines = vec![lines.concat()],
            1 => lines = lines.concat().into_iter().map(|number| vec![number]).collect(),
            _ => {}
        }
        (0..below(random, 3)).for_each(|_| damage(&mut lines, random));
        refused[usize::from(read_in_every_way(layout, &save(&lines, random), random).is_some())] += 1;
    }
    assert!(refused.iter().all(|&count| count > 1000), "too weak: {refused:?}");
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

#[test]
fn a_fault_has_its_line_and_column_however_far_in_it_is() {
    let random = &mut Pcg32::new(10, 10);
    for line_end in ["\n", "\r\n", "\r"] {
        for good in [0, 63, 64, 65, 500, 30_000] {
            let (list, queries) = ("1\u{3000}".repeat(good), format!("1 12345{line_end}").repeat(good));
            let text = format!("{0} {0}{line_end}{list}1{line_end}{queries}1 2 3{line_end}", good + 1);
            let message = read_in_every_way("n m / a / S t", text.as_bytes(), random).unwrap();
            assert!(message.starts_with(&format!("{}:5: ", good + 3)), "{message}");

            let text = format!("{} 0{line_end}{}0", good + 1, "1 ".repeat(good));
            let message = read_in_every_way("n m / a / S t", text.as_bytes(), random).unwrap();
            assert!(message.starts_with(&format!("2:{}: ", 2 * good + 1)), "{message}");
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

    /// Whatever is typed gets a message, or is a layout whose generated input is valid and can be answered.
    #[test]
    fn any_notation_is_refused_or_works(notation in "(n / a|a|n m / p|m / S n / w / a|.?)( /? ?(n|m|S|E|t|t1|t2|w|a|7|[SE]=[0-3]|t[12]?=[0-9]{1,2}|é)){0,4}( ?-> ?(sum|min|meet|end|tail|x| ){0,3})?") {
        use crate::kit::{check::check, generate};
        match Format::typed(&notation) {
            Err(error) => assert!(error.to_string().contains('^')),
            Ok(format) if format.layout.require_cities_from(1).is_ok() && generate::has_step_counts(&format) => {
                let text = generate::Recipe::new(&format, generate::Shape::Random, 5, 4, 1).problem(&format).text();
                check(&text[..], &format).unwrap();
                let answers = crate::solve::output_for(&text, &format).unwrap();
                assert_eq!(answers.is_empty(), format.layout.questions.is_empty());
            }
            Ok(_) => {}
        }
    }
}
