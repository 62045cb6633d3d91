//! The ways to write one number, without its minus sign.

use crate::number::{Natural, Number};

pub const MAX_DIGITS: usize = 1_000_000;
const MAX_EXPONENT: u16 = 1000;

/// From here on, a float cannot hold every whole number, so its digits may have been rounded.
const FLOAT_LIMIT: u64 = 1 << 53;

/// No valid token is longer: a power with two numbers of the most digits, and their decorations.
pub const MAX_TOKEN_BYTES: usize = 2 * MAX_DIGITS + 100;

/// Which spellings a place in the input allows. Each includes the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// Digits, perhaps after a `+`, or a float that spells out every digit, such as `2.0` or
    /// `1.50e+01`.
    Whole,
    /// Also any digits with `.0` or an exponent, such as `1e9`.
    #[cfg(feature = "cli")]
    Scaled,
    /// Also `A^B`.
    Power,
}

/// Why a text is not a number of [`Steps`](crate::Steps).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseStepsError {
    /// It is no number at all.
    #[error("it is not a whole number")]
    NotANumber,
    /// It has a minus sign.
    #[error("it cannot be negative")]
    Negative,
    /// It has a decimal point, and neither ends in `.0` nor spells out a whole number before an
    /// exponent.
    #[error(
        "a decimal point may mean a fraction, thousands or a rounded value; write out every digit"
    )]
    DecimalPoint,
    /// Its exponent, after `e`, is negative or above 1000.
    #[error("the exponent after `e` must be from 0 to {MAX_EXPONENT}")]
    Exponent,
    /// It has more than 1,000,000 digits.
    #[error("a number may have at most {MAX_DIGITS} digits")]
    TooManyDigits,
    /// It is a valid step count in a place that takes a simpler spelling.
    #[error(
        "a float must spell out every digit of a number below 2^53 here, and `^` is for a plain t only"
    )]
    NotAllowedHere,
}

#[inline(always)]
pub fn parse(token: &[u8], allowed: Spelling) -> Result<Number, ParseStepsError> {
    if token.len() > MAX_TOKEN_BYTES {
        return Err(ParseStepsError::TooManyDigits);
    }
    let (base, rest) = parse_natural(token, allowed)?;
    let (exponent, rest) = match rest {
        [b'^', exponent @ ..] => parse_natural(exponent, allowed)?,
        [] => return Ok(Number::plain(base)),
        _ => (Natural::Small(1), rest),
    };
    match rest {
        [] if allowed != Spelling::Power => Err(ParseStepsError::NotAllowedHere),
        [] => Ok(Number { base, exponent }),
        [b'.', ..] => Err(ParseStepsError::DecimalPoint),
        _ => Err(ParseStepsError::NotANumber),
    }
}

/// The number at the start of `text`, and what follows it.
#[inline(always)]
fn parse_natural(text: &[u8], allowed: Spelling) -> Result<(Natural, &[u8]), ParseStepsError> {
    let (digits, suffix) = split_digits(text, ParseStepsError::Negative)?;
    let (zeros, rest) = match suffix {
        [b'.', b'0', rest @ ..] if matches!(rest, [] | [b'^', ..]) => (0, rest),
        [b'.', rest @ ..] => {
            return parse_scientific(digits, rest).ok_or(ParseStepsError::DecimalPoint);
        }
        [b'e' | b'E', rest @ ..] => parse_exponent(rest)?,
        _ => return Ok((Natural::from_digits(digits, 0), suffix)),
    };
    let number = Natural::from_digits(digits, zeros);
    let is_exact_float = zeros == 0 && number.small().is_some_and(|value| value < FLOAT_LIMIT);
    if allowed == Spelling::Whole && !is_exact_float {
        return Err(ParseStepsError::NotAllowedHere);
    }
    Ok((number, rest))
}

/// A number such as `1.2500e+02`, given its digits before the point and its text after it.
fn parse_scientific<'a>(digits: &[u8], after_point: &'a [u8]) -> Option<(Natural, &'a [u8])> {
    let (fraction, suffix) = after_point.split_at(count_digits(after_point));
    let [b'e' | b'E', exponent @ ..] = suffix else {
        return None;
    };
    let (shift, rest) = parse_exponent(exponent).ok()?;
    let (shifted, remaining) = fraction.split_at_checked(shift.into())?;
    let append = |value: u64, digit: &u8| value.checked_mul(10)?.checked_add((digit - b'0').into());
    let value = digits.iter().chain(shifted).try_fold(0, append)?;
    let is_whole = remaining.iter().all(|&digit| digit == b'0');
    (is_whole && value < FLOAT_LIMIT).then_some((Natural::Small(value), rest))
}

#[inline(always)]
fn parse_exponent(text: &[u8]) -> Result<(u16, &[u8]), ParseStepsError> {
    let (digits, rest) = split_digits(text, ParseStepsError::Exponent)?;
    let exponent = Natural::from_digits(digits, 0)
        .small()
        .filter(|&exponent| exponent <= MAX_EXPONENT.into());
    Ok((exponent.ok_or(ParseStepsError::Exponent)? as u16, rest))
}

/// The digits at the start of `text`, without their `+`, and what follows them.
#[inline(always)]
fn split_digits(
    text: &[u8],
    if_negative: ParseStepsError,
) -> Result<(&[u8], &[u8]), ParseStepsError> {
    let unsigned = text.strip_prefix(b"+").unwrap_or(text);
    match (count_digits(unsigned), text) {
        (0, [b'-', b'0'..=b'9', ..]) => Err(if_negative),
        (0, _) => Err(ParseStepsError::NotANumber),
        (digits @ ..=MAX_DIGITS, _) => Ok(unsigned.split_at(digits)),
        _ => Err(ParseStepsError::TooManyDigits),
    }
}

#[inline(always)]
fn count_digits(text: &[u8]) -> usize {
    text.iter().take_while(|byte| byte.is_ascii_digit()).count()
}
