//! Deals a deck and prints four sorted hands.
//!
//! This is the whole solution of UVa 555, on `cards-core` alone:
//!
//! ```
//! use cards_core::{Deck, Seat::*, Suit::*, SuitOrder};
//!
//! let text = "CQDTC4D8S7HTDAH7D2S3D6C6S6D9S4SAD7H2CKH5D3CTS8C9H3C3\
//!             DQS9SQDJH8HAS2SKD4H4S5C7SJC8DKC5C2CAHQCJSTH6HKH9D5HJ";
//! let cards = std::array::from_fn(|place| text[2 * place..][..2].parse().unwrap());
//! let deal = Deck::from_cards(cards).unwrap().deal(North);
//! let order = SuitOrder::new([Clubs, Diamonds, Spades, Hearts]);
//! let lines = [South, West, North, East].map(|seat| {
//!     let hand = deal.sorted_hand(seat, &order).map(|card| card.to_string());
//!     format!("{}: {}", seat.letter(), hand.join(" "))
//! });
//! assert_eq!(lines[0], "S: C3 C5 C7 CT CJ D9 DT DJ S3 SK H2 H9 HT");
//! ```
//!
//! The module `judge` adds what a program needs. Its `tolerant` reader does the above for any
//! spelling and explains faults, and its `fast` parser shortcuts it for clean input. The module
//! `notation` holds PBN, LIN, JSON and diagrams, which the two judge solutions do not use.

mod format;
mod judge;
mod notation;
mod source;

use judge_io::{Input, Output, Result};

pub use format::Format;
pub use judge::boxes::Lang;
use judge::boxes::{BlankLine, Boxes};
pub use source::Source;

/// POJ 1786: the hands drawn as boxes.
pub fn poj1786(input: &mut Input, output: &mut Output) -> Result<()> {
    let mut boxes = Boxes::new(Lang::English, BlankLine::BetweenDeals);
    judge::read(input, |_, deal| boxes.write(deal, output))
}

/// UVa 555: the hands as lists.
pub fn uva555(input: &mut Input, output: &mut Output) -> Result<()> {
    judge::read(input, |_, deal| judge::list::write(deal, output))
}

/// Reads deals of any kind, and prints each as soon as it is complete.
pub fn solve(input: &mut Input, output: &mut Output, source: Source, format: Format) -> Result<()> {
    let mut print = format.printer();
    source::read(input, source, &mut |board| print(board, output))
}
