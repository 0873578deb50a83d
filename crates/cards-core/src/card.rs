use std::fmt::{self, Write};
use std::{error::Error, str::FromStr};

use crate::{Rank, Suit};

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

/// Reads a suit and a rank in either order and either case. A ten is `T` or `10`, and a suit
/// symbol may carry an emoji selector.
///
/// ```
/// # use cards_core::Card;
/// for spelling in ["HT", "th", "10H", "♥10", "T♥\u{FE0F}"] {
///     assert_eq!(spelling.parse::<Card>().unwrap().to_string(), "HT");
/// }
/// assert!("H1".parse::<Card>().is_err());
/// ```
impl FromStr for Card {
    type Err = ParseCardError;

    fn from_str(text: &str) -> Result<Self, ParseCardError> {
        let suit_first = split_suit(text).and_then(|(suit, rest)| Some((suit, split_rank(rest)?)));
        let rank_first = split_rank(text).and_then(|(rank, rest)| Some((rank, split_suit(rest)?)));
        match (suit_first, rank_first) {
            (Some((suit, (rank, ""))), _) | (_, Some((rank, (suit, "")))) => {
                Ok(Self::new(suit, rank))
            }
            _ => Err(ParseCardError),
        }
    }
}

fn split_suit(text: &str) -> Option<(Suit, &str)> {
    let first = text.chars().next()?;
    let rest = &text[first.len_utf8()..];
    let after_selector = rest.strip_prefix(['\u{FE0E}', '\u{FE0F}']);
    let rest = after_selector.filter(|_| !first.is_ascii()).unwrap_or(rest);
    Some((Suit::from_char(first)?, rest))
}

fn split_rank(text: &str) -> Option<(Rank, &str)> {
    match text.strip_prefix("10") {
        Some(rest) => Some((Rank::Ten, rest)),
        None => Some((Rank::from_char(text.chars().next()?)?, &text[1..])),
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_char(self.suit().letter())?;
        f.write_char(self.rank().letter())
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
        write!(f, "{}{}", self.0.rank().letter(), self.0.suit().letter())
    }
}

/// The text is not a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseCardError;

impl fmt::Display for ParseCardError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a card is a suit (C, D, S, H) and a rank (2-9, T, J, Q, K, A)")
    }
}

impl Error for ParseCardError {}
