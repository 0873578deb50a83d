use std::{fmt, str};

use crate::{Rank, Suit, DECK_SIZE};

/// One of the 52 cards. It displays suit first, as `CQ`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Card(pub(crate) u8);

impl Card {
    /// The card of this suit and rank.
    #[inline]
    pub const fn new(suit: Suit, rank: Rank) -> Self {
        Self(suit as u8 * 13 + rank as u8)
    }

    /// Its suit.
    #[inline]
    pub const fn suit(self) -> Suit {
        Suit::ALL[self.index() / 13]
    }

    /// Its rank.
    #[inline]
    pub const fn rank(self) -> Rank {
        Rank::ALL[self.index() % 13]
    }

    /// Its position in a new deck, below 52: the key for a table of cards.
    ///
    /// ```
    /// # use cards_core::{Card, Rank, Suit};
    /// assert_eq!(Card::new(Suit::Clubs, Rank::Two).index(), 0);
    /// assert_eq!(Card::new(Suit::Spades, Rank::Ace).index(), 51);
    /// ```
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The card with this [`index`](Self::index), if that is below 52.
    #[inline]
    pub const fn from_index(index: usize) -> Option<Self> {
        match index < DECK_SIZE {
            true => Some(Self(index as u8)),
            false => None,
        }
    }

    /// Displays it as `QC`, where the card itself displays as `CQ`.
    ///
    /// ```
    /// # use cards_core::{Card, Rank, Suit};
    /// assert_eq!(Card::new(Suit::Hearts, Rank::Ten).rank_first().to_string(), "TH");
    /// ```
    pub fn rank_first(self) -> impl fmt::Display {
        RankFirst(self)
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        pad(f, [self.suit().letter(), self.rank().letter()])
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

struct RankFirst(Card);

impl fmt::Display for RankFirst {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        pad(f, [self.0.rank().letter(), self.0.suit().letter()])
    }
}

/// Writes two ASCII letters as one text, so that a width such as `{:>4}` applies to both.
fn pad(f: &mut fmt::Formatter, letters: [char; 2]) -> fmt::Result {
    f.pad(str::from_utf8(&letters.map(|letter| letter as u8)).map_err(|_| fmt::Error)?)
}
