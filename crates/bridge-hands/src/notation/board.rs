//! A deal as bridge players file it, and their conventions.

use cards_core::{Card, CardSet, Deal, Rank, Seat, Suit};

/// The order in which PBN, LIN and diagrams give a hand.
pub(crate) const SPADES_FIRST: [Suit; 4] =
    [Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs];

pub(crate) struct Board {
    /// From 1.
    pub(crate) number: u64,
    pub(crate) vulnerable: Vulnerable,
    pub(crate) deal: Deal,
}

#[derive(Clone, Copy, PartialEq)]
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

/// The ranks of a hand in one suit, highest first.
pub(super) fn holding(hand: CardSet, suit: Suit) -> impl Iterator<Item = Rank> {
    let ranks = Rank::ALL.into_iter().rev();
    ranks.filter(move |&rank| hand.contains(Card::new(suit, rank)))
}

/// Four for an ace, three for a king, two for a queen and one for a jack.
pub(super) fn high_card_points(hand: CardSet) -> usize {
    let honours = [Rank::Jack, Rank::Queen, Rank::King, Rank::Ace].into_iter().zip(1..);
    honours.map(|(rank, points)| points * (hand & CardSet::of_rank(rank)).len()).sum()
}
