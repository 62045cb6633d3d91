//! The one parsing layer: bytes to numbers in lines, and numbers back to bytes. It knows no format.
//!
//! [`Reader`] takes clean stretches of input through [`blocks`] and [`clean`], and all else through
//! [`tokens`] and [`spelling`]. Only the second path reports faults. Both hold each gap to the rules in
//! [`lines`], and [`pieces`] shares them among threads.

mod blocks;
mod buffer;
mod clean;
mod column;
mod fault;
mod lines;
mod pieces;
mod position;
pub mod print;
mod quote;
mod reader;
mod spelling;
mod table;
mod title;
mod tokens;

pub use column::{Column, Values, make_room};
pub use fault::{Fault, Flaw, ReadError};
pub use pieces::Sink;
pub use position::Position;
pub use quote::{escape, quote};
pub use reader::Reader;
pub use spelling::{ParseStepsError, Spelling, parse as parse_number};
pub use table::{Breaks, Field, ROOT, Rows, Table};
pub use title::Opening;
