//! A deal as bridge players file it, and their conventions.

use cards_core::{Deal, Seat, Suit};

/// The order in which PBN, LIN and diagrams give a hand.
pub(crate) const SPADES_FIRST: [Suit; 4] =
    [Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs];

/// The order in which the judges and LIN give the hands, whoever dealt.
pub(crate) const SOUTH_FIRST: [Seat; 4] = [Seat::South, Seat::West, Seat::North, Seat::East];

pub(crate) struct Board {
    /// From 1.
    pub(crate) number: u64,
    pub(crate) vulnerable: Vulnerable,
    pub(crate) deal: Deal,
}

#[derive(Clone, Copy)]
pub(crate) enum Vulnerable {
    None,
    NorthSouth,
    EastWest,
    All,
}

impl Vulnerable {
    /// The conventional vulnerability of a board: 1 is None, 2 is NS, 5 is NS again.
    pub(crate) fn on_board(number: u64) -> Self {
        let k = (number - 1) % 16;
        [Self::None, Self::NorthSouth, Self::EastWest, Self::All][((k + k / 4) % 4) as usize]
    }

    pub(crate) fn name(self) -> &'static str {
        ["None", "NS", "EW", "All"][self as usize]
    }
}

/// The conventional dealer of a board: North on 1, then clockwise.
pub(crate) fn dealer_of_board(number: u64) -> Seat {
    Seat::North.clockwise(((number - 1) % 4) as usize)
}
