//! A long output in pieces, which all threads print while one is being written.

use std::io::{self, Write};
use std::ops::ControlFlow;

use crate::machine::{allocator, pipeline, threads};

/// More than one thread allocates while it prints pieces.
const BYTES_PER_THREAD: usize = 6 << 20;

/// The memory that must be left before the first piece is written, so that the last can be too.
pub fn working_memory() -> usize {
    threads::count() * BYTES_PER_THREAD
}

/// Runs out of memory now, rather than after some of an output that is written by one thread.
pub fn require_working_memory() {
    allocator::require_room(BYTES_PER_THREAD);
}

/// `print` replaces the text of a `Piece` that its thread reuses.
pub fn write_pieces<Piece: Default + AsRef<[u8]>>(
    out: &mut (impl Write + Send),
    pieces: usize,
    print: impl Fn(usize, &mut Piece) + Sync,
) -> io::Result<()> {
    if pieces > 1 {
        allocator::require_room(working_memory());
    }
    let (mut numbers, mut outcome) = (0..pieces, Ok(()));
    let take = |(number, _): &mut (usize, Piece)| {
        let Some(next) = numbers.next() else { return ControlFlow::Break(()) };
        *number = next;
        ControlFlow::Continue(())
    };
    let finish = |(_, piece): &mut (usize, Piece)| {
        if outcome.is_ok() {
            outcome = out.write_all(piece.as_ref());
        }
        if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    pipeline::run(take, |(number, piece)| print(*number, piece), finish);
    outcome
}
