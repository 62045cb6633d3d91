//! The reader against a plain reference, on arbitrary bytes, in arbitrary pieces, at every level.

use std::io::{self, Read};

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::{Field, Reader};
use crate::machine::simd;
use crate::text::{Flaw, Numbers, ReadError, Spelling};

const FIELDS: [Field; 3] = [
    Field { spelling: Spelling::Digits, least: 1, most: Some(10u64.pow(18)) },
    Field { spelling: Spelling::Digits, least: 0, most: None },
    Field { spelling: Spelling::Digits, least: 0, most: Some(u64::MAX - 1) },
];

/// The numbers before the first bad token, and its position.
type Reading = (Vec<String>, Option<String>);

fn below(random: &mut Pcg32, bound: usize) -> usize {
    random.next_u32() as usize % bound
}

struct Pieces<'a> {
    rest: &'a [u8],
    random: Pcg32,
    longest: usize,
}

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(1 + below(&mut self.random, self.longest));
        self.rest.read(&mut buffer[..length])
    }
}

fn reference(bytes: &[u8]) -> Reading {
    let text = String::from_utf8_lossy(bytes);
    let is_separator =
        |character: char| character.is_whitespace() || ",;[]，；\u{200b}\u{feff}".contains(character);
    let mut numbers = Vec::new();
    for token in text.split(is_separator).filter(|token| !token.is_empty()) {
        let digits = token.strip_prefix('+').unwrap_or(token);
        let plain = Some(digits.trim_start_matches('0')).filter(|plain| !plain.is_empty()).unwrap_or("0");
        let Field { least, most, .. } = FIELDS[numbers.len() % 3];
        let fits = most.is_none_or(|most| plain.parse().is_ok_and(|value| (least..=most).contains(&value)));
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) || !fits {
            let before = &text[..token.as_ptr().addr() - text.as_ptr().addr()];
            let line = before.matches(if before.contains('\n') { '\n' } else { '\r' }).count() + 1;
            let column =
                before.chars().rev().take_while(|character| !"\r\n".contains(*character)).count() + 1;
            return (numbers, Some(format!("{line}:{column}")));
        }
        numbers.push(plain.to_string());
    }
    (numbers, None)
}

fn read(source: Pieces, level: fearless_simd::Level) -> Reading {
    let (mut reader, mut numbers) = (Reader { level, ..Reader::new(source, false) }, Numbers::default());
    reader.end_header();
    let Err(ReadError::Text(fault)) = reader.read_rows(usize::MAX, FIELDS, &mut numbers) else {
        panic!("an endless table must meet a fault");
    };
    let numbers = (0..numbers.len()).map(|index| numbers.get(index).to_string()).collect();
    (numbers, (fault.flaw != Flaw::End).then(|| fault.position.to_string()))
}

/// Mostly valid, so that the vector path runs, with oddities at a rate that varies from text to text.
fn arbitrary_text(random: &mut Pcg32) -> Vec<u8> {
    let separators =
        [" ", "\n", "\r\n", "\t", ", ", "\r", ";", "\u{a0}", "\u{3000}", "] [", "\u{200b}", " +", " 00"];
    let (rarity, kinds) = (1 << below(random, 13), 1 + below(random, separators.len()));
    let longest = [1, 3, 7, 8, 9, 15, 16, 17, 18][below(random, 9)];
    let mut text = b" ".to_vec();
    for index in 0..below(random, 2500) {
        let is_odd = below(random, rarity) == 0;
        let longest = if is_odd && index % 3 == 1 { 40 } else { longest };
        for digit in 0..1 + below(random, longest) {
            text.push(if digit == 0 {
                b'1' + below(random, 9) as u8
            } else {
                b'0' + below(random, 10) as u8
            });
        }
        match below(random, 8 * rarity) {
            // Ctrl-Z has its own rule, and its own test.
            0 => text.push(Some(random.next_u32() as u8).filter(|&byte| byte != 0x1a).unwrap_or(b'/')),
            1 => text.extend(format!(" {}", u64::MAX - below(random, 3) as u64).bytes()),
            2 => text.extend(b" 0"),
            3 => text.extend(b" ".repeat(below(random, 200))),
            _ => {}
        }
        text.extend(separators[below(random, if is_odd { separators.len() } else { kinds })].bytes());
    }
    text.truncate(text.len() - below(random, 2));
    text
}

#[test]
fn the_reader_agrees_with_the_reference() {
    let random = &mut Pcg32::new(3, 3);
    let (mut numbers, mut faults) = (0, 0);
    for round in 0..1500 {
        let text = arbitrary_text(random);
        let expected = reference(&text);
        for (name, level) in simd::levels() {
            let longest = [1, 70, 700, 1 << 20][below(random, 4)];
            let pieces = Pieces { rest: &text, random: Pcg32::new(round, 0), longest };
            assert_eq!(read(pieces, level), expected, "round {round}, {name}");
        }
        (numbers, faults) = (numbers + expected.0.len(), faults + usize::from(expected.1.is_some()));
    }
    assert!(numbers > 300_000 && faults > 300, "too weak: {numbers} numbers, {faults} faults");
}

#[test]
fn every_byte_in_every_place_of_a_block_is_judged_alike() {
    let clean = "123456 7\n".repeat(60).into_bytes();
    for byte in (0..=u8::MAX).filter(|&byte| byte != 0x1a) {
        for place in 256..330 {
            let mut text = clean.clone();
            text[place] = byte;
            for (name, level) in simd::levels() {
                let pieces = Pieces { rest: &text, random: Pcg32::new(0, 0), longest: 1 << 20 };
                assert_eq!(read(pieces, level), reference(&text), "byte {byte} at {place}, {name}");
            }
        }
    }
}

#[test]
fn a_long_list_read_in_halves_stops_at_its_end_or_its_first_fault() {
    let random = &mut Pcg32::new(4, 4);
    let field = Field { spelling: Spelling::Digits, least: 1, most: Some(999_999) };
    for round in 0..60 {
        let cities: Vec<u32> =
            (0..250_000).map(|_| 1 + below(random, [9, 999_999][round % 2]) as u32).collect();
        let (rows, bad) = (200_000 + below(random, 50_001), below(random, 400_000));
        let (usual, rarity) = ([" ", "\r\n", ", "][round % 3], 1000 << below(random, 10));
        let mut text = String::new();
        for (index, city) in cities.iter().enumerate() {
            let sign = if index == bad { ["-", "1000000", "99999999999999999999999"][round % 3] } else { "" };
            text += &format!("{sign}{city}{}", if below(random, rarity) == 0 { ";" } else { usual });
        }

        let pieces = Pieces { rest: text.as_bytes(), random: Pcg32::new(0, 0), longest: 1 << 19 };
        let (mut reader, mut numbers) =
            (Reader::new(pieces, false), Numbers::expecting(rows).counted_from(1));
        assert_eq!(reader.read_rows(rows, [field], &mut numbers).is_ok(), bad >= rows, "round {round}");
        assert!(
            numbers.into_narrow().into_iter().eq(cities[..rows.min(bad)].iter().map(|city| city - 1)),
            "round {round}"
        );
        if rows < bad.min(cities.len()) {
            let mut next = Numbers::default();
            reader.read_rows(1, [field], &mut next).unwrap();
            assert_eq!(next.small(0), cities[rows].into(), "round {round}");
        }
    }
}
