//! Replays recorded shuffles on a new deck.
//!
//! This is the whole solution of POJ 2469, on `cards-core` alone:
//!
//! ```
//! use cards_core::{Deck, Shuffle};
//!
//! let numbers: Vec<u8> = [52].into_iter().chain(1..52).collect();
//! let shuffle = Shuffle::from_sources(std::array::from_fn(|place| numbers[place] - 1)).unwrap();
//! let mut deck = Deck::NEW;
//! deck.apply(&shuffle);
//! let lines = deck.cards().map(|card| format!("{} of {}", card.rank().name(), card.suit().name()));
//! assert_eq!(lines[..2], ["Ace of Spades", "2 of Clubs"]);
//! ```
//!
//! A shuffle's j-th number says where position j takes its card **from**, so `52 1 2 ... 51` brings
//! the bottom card to the top. The statement's sample cannot tell that from its opposite; see
//! [`Direction`].
//!
//! The module `judge` adds what a program needs. Its `tolerant` reader takes any spelling and
//! explains faults, and its `fast` parsers shortcut it for clean input. The module `notation` holds
//! named moves, cycles and decks to deal, which the two judge solutions do not use.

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
