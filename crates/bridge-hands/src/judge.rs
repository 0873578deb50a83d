//! The statements' formats: two readers of the input, and the two ways to print a deal.

pub(crate) mod boxes;
mod fast;
pub(crate) mod list;
pub(crate) mod repeats;
pub(crate) mod spelling;
pub(crate) mod tolerant;

use cards_core::{Seat, Suit, SuitOrder};

/// How the statements sort a hand. Hearts are highest, unlike in a new deck.
pub(crate) static JUDGE_ORDER: SuitOrder =
    SuitOrder::new([Suit::Clubs, Suit::Diamonds, Suit::Spades, Suit::Hearts]);

/// The order in which the judges and LIN give the hands, whoever dealt.
pub(crate) const SOUTH_FIRST: [Seat; 4] = [Seat::South, Seat::West, Seat::North, Seat::East];
