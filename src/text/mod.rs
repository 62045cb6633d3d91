//! The one parsing layer: bytes to numbers in lines, and numbers back to bytes. It knows no format.
//!
//! [`Reader`] takes clean stretches of input through [`blocks`] and [`clean`], and all else through
//! [`tokens`] and [`spelling`]. Only the second path reports faults. Both hold each gap to the
//! rules in [`lines`], and [`pieces`] shares them among threads.

pub mod spelling;

// The library needs only the spellings of a step count.
cfg_select! {
    feature = "cli" => {
        mod bare;
        mod blocks;
        mod buffer;
        mod clean;
        mod column;
        mod conversion;
        mod exceptions;
        mod fault;
        mod field;
        mod lines;
        mod pieces;
        mod position;
        pub mod print;
        mod quote;
        mod reader;
        mod table;
        mod title;
        mod tokens;
        mod words;

        pub use self::column::{Cells, Column, make_room};
        pub use self::fault::{Fault, Flaw, Misspelling, ReadError, Spot};
        pub use self::field::Field;
        pub use self::pieces::Sink;
        pub use self::position::Position;
        pub use self::quote::{escape, quote};
        pub use self::reader::Reader;
        pub use self::spelling::{ParseStepsError, Spelling, parse as parse_number};
        pub use self::table::{Breaks, Rows, Table};
        pub use self::title::Opening;
    }
    _ => {}
}
