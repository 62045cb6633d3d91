//! The one parsing layer, and numbers back to bytes.
//!
//! [`Reader`] takes clean stretches of input in [`blocks`], and all else through [`tokens`] and
//! [`spelling`]. Only the second path reports faults.

mod blocks;
mod buffer;
mod clean;
mod fault;
mod numbers;
pub mod print;
mod reader;
mod spelling;
mod title;
mod tokens;

pub use buffer::Position;
pub use fault::{Fault, Flaw, ReadError, escape, quote};
pub use numbers::Numbers;
pub use reader::{Field, Reader};
pub use spelling::{ParseStepsError, Spelling};
pub use tokens::Line;
