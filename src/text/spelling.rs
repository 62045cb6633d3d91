//! The ways to write one number.

use std::fmt;
use std::str::FromStr;

use crate::engine::{Natural, Steps};

const MAX_DIGITS: usize = 1_000_000;
const MAX_EXPONENT: u16 = 1000;

/// No valid token is longer: a power with two numbers of the most digits, and their decorations.
pub const MAX_TOKEN_BYTES: usize = 2 * MAX_DIGITS + 100;

/// Which spellings a place in the input allows. Each includes the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// Digits, perhaps after a `+`.
    Digits,
    /// Also with `.0` or an exponent.
    Float,
    /// Also `A^B`.
    Power,
}

/// Why a text is not a number of [`Steps`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseStepsError {
    /// It is no number at all.
    NotANumber,
    /// It has a minus sign.
    Negative,
    /// It has a decimal point, other than in a final `.0`.
    DecimalPoint,
    /// Its exponent, after `e`, is negative or above 1000.
    Exponent,
    /// It has more than 1,000,000 digits.
    TooManyDigits,
    /// It is a valid step count in a place that takes a simpler spelling.
    NotAllowedHere,
}

impl fmt::Display for ParseStepsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotANumber => write!(f, "it is not a whole number"),
            Self::Negative => write!(f, "it cannot be negative"),
            Self::DecimalPoint => {
                write!(
                    f,
                    "a decimal point may mean a fraction, thousands or a rounded value; write out every digit"
                )
            }
            Self::Exponent => write!(f, "the exponent after `e` must be from 0 to {MAX_EXPONENT}"),
            Self::TooManyDigits => write!(f, "a number may have at most {MAX_DIGITS} digits"),
            Self::NotAllowedHere => {
                write!(f, "`.0` and `e` are for step counts only, and `^` for a plain t only")
            }
        }
    }
}

impl std::error::Error for ParseStepsError {}

impl FromStr for Steps {
    type Err = ParseStepsError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse(text.as_bytes(), Spelling::Power)
    }
}

pub fn parse(token: &[u8], allowed: Spelling) -> Result<Steps, ParseStepsError> {
    let (base, rest) = parse_natural(token, allowed)?;
    let (exponent, rest) = match rest {
        [b'^', exponent @ ..] if allowed == Spelling::Power => parse_natural(exponent, allowed)?,
        [b'^', ..] => return parse(token, Spelling::Power).and(Err(ParseStepsError::NotAllowedHere)),
        _ => (Natural::Small(1), rest),
    };
    match rest {
        [] if token.len() <= MAX_TOKEN_BYTES => Ok(Steps { base, exponent }),
        [] => Err(ParseStepsError::TooManyDigits),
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
        [b'e' | b'E', exponent @ ..] => {
            let (exponent, rest) = split_digits(exponent, ParseStepsError::Exponent)?;
            let zeros =
                Natural::from_digits(exponent, 0).small().filter(|&zeros| zeros <= MAX_EXPONENT.into());
            (zeros.ok_or(ParseStepsError::Exponent)? as u16, rest)
        }
        _ => (0, suffix),
    };
    if allowed == Spelling::Digits && rest.len() < suffix.len() {
        return Err(ParseStepsError::NotAllowedHere);
    }
    Ok((Natural::from_digits(digits, zeros), rest))
}

/// The digits at the start of `text`, without their `+`, and what follows them.
#[inline(always)]
fn split_digits(text: &[u8], if_negative: ParseStepsError) -> Result<(&[u8], &[u8]), ParseStepsError> {
    let unsigned = text.strip_prefix(b"+").unwrap_or(text);
    match (unsigned.iter().take_while(|byte| byte.is_ascii_digit()).count(), text) {
        (0, [b'-', b'0'..=b'9', ..]) => Err(if_negative),
        (0, _) => Err(ParseStepsError::NotANumber),
        (digits @ ..=MAX_DIGITS, _) => Ok(unsigned.split_at(digits)),
        _ => Err(ParseStepsError::TooManyDigits),
    }
}
