//! Replays recorded shuffles on a new deck.
//!
//! A shuffle's j-th number says where position j takes its card **from**: `52 1 2 ... 51` brings
//! the bottom card to the top. Read as where each card goes **to**, it would send the top card to
//! the bottom. The statement's sample cannot tell the two apart; see [`Direction`].
//!
//! ```
//! let rest: String = (1..52).map(|position| format!(" {position}")).collect();
//! let record = format!("1\n52{rest}\n1\n");
//! let mut printed = Vec::new();
//! judge_io::run(record.as_bytes(), &mut printed, shuffle_replay::poj2469).unwrap();
//! assert!(printed.starts_with(b"Ace of Spades\n2 of Clubs\n"));
//! ```

mod format;
mod judge;
mod notation;

use judge_io::{Input, Output, Result};

pub use format::Format;
pub use judge::record::{Direction, Layout};
use judge::{names, replay};
pub use notation::moves::{Moves, ParseMovesError};

/// POJ 2469: the deck after every shuffle.
pub fn poj2469(input: &mut Input, output: &mut Output) -> Result<()> {
    replay::record(input, Layout::Single, Direction::From, |event| names::steps(event, output))
}

/// UVa 10205: the last deck of each case.
pub fn uva10205(input: &mut Input, output: &mut Output) -> Result<()> {
    replay::record(input, Layout::Cases, Direction::From, |event| names::finals(event, output))
}

/// Replays a record, and prints each deck as soon as it is complete.
pub fn solve(
    input: &mut Input,
    output: &mut Output,
    layout: Layout,
    direction: Direction,
    format: Format,
) -> Result<()> {
    replay::record(input, layout, direction, |event| format.write(event, output))
}

/// Applies named moves to a new deck.
pub fn play(moves: &Moves, output: &mut Output, format: Format) -> Result<()> {
    replay::shuffles(moves.shuffles(), |event| format.write(event, output))
}
