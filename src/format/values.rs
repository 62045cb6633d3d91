//! The spellings of keys' and options' values. An error says what the value must be.

use std::time::Duration;

use super::{MemoryLimit, StepLimit};
use crate::engine::MAX_CITIES;
use crate::number::{Natural, Number};
use crate::text::spelling::MAX_DIGITS;
use crate::text::{Spelling, parse_number};

/// Any power but one of ten is multiplied out, which takes quadratic time, so it may have only this
/// many digits.
const MOST_POWER_DIGITS: usize = 20_000;

pub fn switch(text: &str) -> Result<bool, String> {
    text.parse().map_err(|_| "it must be true or false".into())
}

pub fn count(text: &str) -> Result<u32, String> {
    in_range(text, 0, MAX_CITIES as u64).map(|count| count as u32)
}

pub fn positive_count(text: &str) -> Result<u32, String> {
    in_range(text, 1, MAX_CITIES as u64).map(|count| count as u32)
}

pub fn weight(text: &str) -> Result<i64, String> {
    let (sign, digits) = text
        .strip_prefix('-')
        .map_or((1, text), |digits| (-1, digits));
    let weight = sign * i128::from(in_range(digits, 0, u64::MAX)?);
    weight
        .try_into()
        .map_err(|_| "it must fit 64 bits, with its sign".into())
}

pub fn step_limit(text: &str) -> Result<StepLimit, String> {
    if text.eq_ignore_ascii_case("n") {
        return Ok(StepLimit {
            most: None,
            is_within_cities: true,
        });
    }
    let number = number(text)?;
    match number.value() {
        Some(0) => Err("it must be at least 1".into()),
        Some(most) => Ok(StepLimit::up_to(most)),
        None => {
            let too_long = || {
                format!(
                    "it may have {MAX_DIGITS} digits, or {MOST_POWER_DIGITS} as a power whose base is not 10"
                )
            };
            let digits = digits_of(&number)
                .filter(|digits| digits.len() <= MAX_DIGITS)
                .ok_or_else(too_long)?;
            Ok(StepLimit {
                most: Some(Natural::from_digits(digits.as_bytes(), 0)),
                is_within_cities: false,
            })
        }
    }
}

/// `None` if there are far too many.
fn digits_of(number: &Number) -> Option<String> {
    let exponent = number
        .exponent
        .small()
        .filter(|&exponent| exponent <= MAX_DIGITS as u64)? as usize;
    match number.base.small() {
        _ if exponent == 1 => Some(number.base.digits()),
        Some(10) => Some(format!("1{}", "0".repeat(exponent))),
        base => {
            let base = base?;
            let is_short = (base as f64).log10() * exponent as f64 <= MOST_POWER_DIGITS as f64;
            is_short.then(|| Natural::product(std::iter::repeat_n(base, exponent)).digits())
        }
    }
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let duration = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or("it must be a positive number of seconds".into())
}

pub fn memory(text: &str) -> Result<MemoryLimit, String> {
    let (number, unit) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let unit: Option<u64> = match unit.trim().to_ascii_lowercase().as_str() {
        "unlimited" if number.is_empty() => return Ok(MemoryLimit::Unlimited),
        "k" | "kb" | "kib" => Some(1 << 10),
        "" | "m" | "mb" | "mib" => Some(1 << 20),
        "g" | "gb" | "gib" => Some(1 << 30),
        _ => None,
    };
    let bytes = unit
        .and_then(|unit| unit.checked_mul(number.parse().ok()?))
        .filter(|&bytes| bytes > 0);
    bytes
        .map(MemoryLimit::Bytes)
        .ok_or("it must be a size such as 8, 256K, 1G or unlimited".into())
}

/// Takes the spellings of a step count, such as `2e5`.
fn number(text: &str) -> Result<Number, String> {
    parse_number(text.as_bytes(), Spelling::Power).map_err(|error| error.to_string())
}

fn in_range(text: &str, least: u64, most: u64) -> Result<u64, String> {
    let value = number(text)?
        .value()
        .filter(|value| (least..=most).contains(value));
    value.ok_or_else(|| format!("it must be from {least} to {most}"))
}
