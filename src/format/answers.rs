//! Lists of cities to an output, in pieces that two threads print while the last one is written.

use std::io::{self, Write};
use std::ops::Range;

use super::Queries;
use crate::engine::{City, Graph};
use crate::machine::pipeline;
use crate::text::print::CityText;

/// The cities in one write: enough to pay for the call, and few enough to stay in the L2 cache.
const PIECE: usize = 16_384;

/// Writes the cities with `separator` between them, and a line feed after the last.
pub fn write_cities(
    out: &mut (impl Write + Send),
    cities: &[City],
    origin: u32,
    separator: u8,
) -> io::Result<()> {
    write_pieces(out, cities.len(), origin, separator, |piece| Ok(&cities[piece]))
}

/// Answers the queries, one a line.
pub fn write_ends(
    out: &mut (impl Write + Send),
    graph: &Graph,
    queries: &Queries,
    origin: u32,
) -> io::Result<()> {
    write_pieces(out, queries.len(), origin, b'\n', |piece| {
        queries.ends(graph, piece).map_err(io::Error::other)
    })
}

fn write_pieces<Piece: AsRef<[City]>>(
    out: &mut (impl Write + Send),
    count: usize,
    origin: u32,
    separator: u8,
    cities: impl Fn(Range<usize>) -> io::Result<Piece> + Sync,
) -> io::Result<()> {
    let print = |piece: usize, text: &mut CityText| {
        let end = count.min((piece + 1) * PIECE);
        text.print(
            cities(piece * PIECE..end)?.as_ref(),
            origin,
            separator,
            if end == count { b'\n' } else { separator },
        );
        Ok(())
    };
    pipeline::in_order(count.div_ceil(PIECE), print, |text| out.write_all(text.as_bytes()))
}
