//! The one parsing layer: bytes to numbers in lines, and numbers back to bytes. It knows no format.
//!
//! [`Reader`] takes clean stretches of input through [`blocks`] and [`clean`], and all else through
//! [`tokens`] and [`spelling`]. Only the second path reports faults. Both hold each gap to the rules in
//! [`lines`], and [`pieces`] shares them among threads.

pub mod spelling;

// The library needs only the spellings of a step count.
#[cfg(feature = "cli")]
mod bare;
#[cfg(feature = "cli")]
mod blocks;
#[cfg(feature = "cli")]
mod buffer;
#[cfg(feature = "cli")]
mod clean;
#[cfg(feature = "cli")]
mod column;
#[cfg(feature = "cli")]
mod fault;
#[cfg(feature = "cli")]
mod lines;
#[cfg(feature = "cli")]
mod pieces;
#[cfg(feature = "cli")]
mod position;
#[cfg(feature = "cli")]
pub mod print;
#[cfg(feature = "cli")]
mod quote;
#[cfg(feature = "cli")]
mod reader;
#[cfg(feature = "cli")]
mod table;
#[cfg(feature = "cli")]
mod title;
#[cfg(feature = "cli")]
mod tokens;

#[cfg(feature = "cli")]
pub use self::{
    column::{Column, Values, make_room},
    fault::{Fault, Flaw, ReadError},
    pieces::Sink,
    position::Position,
    quote::{escape, quote},
    reader::Reader,
    spelling::{ParseStepsError, Spelling, parse as parse_number},
    table::{Breaks, Field, ROOT, Rows, Table},
    title::Opening,
};
