//! A long output in pieces, which all threads print while one is being written.

use std::io::{self, Write};
use std::ops::ControlFlow;

use crate::machine::pipeline;
use crate::text::print::Text;

#[derive(Default)]
struct Piece<Scratch> {
    number: usize,
    text: Text,
    scratch: Scratch,
}

/// `print` appends a piece to an empty text. Each thread has a `Scratch` to reuse.
pub fn write_pieces<Scratch: Default>(
    out: &mut (impl Write + Send),
    pieces: usize,
    print: impl Fn(usize, &mut Text, &mut Scratch) + Sync,
) -> io::Result<()> {
    let mut numbers = 0..pieces;
    let mut outcome = Ok(());
    pipeline::run(
        |piece: &mut Piece<Scratch>| {
            piece.number = numbers
                .next()
                .map_or(ControlFlow::Break(()), ControlFlow::Continue)?;
            ControlFlow::Continue(())
        },
        |piece| {
            piece.text.clear();
            print(piece.number, &mut piece.text, &mut piece.scratch);
        },
        |piece| {
            if outcome.is_ok() {
                outcome = out.write_all(piece.text.as_bytes());
            }
            if outcome.is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        },
    );
    outcome
}
