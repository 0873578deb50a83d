//! Cards, ranks, suits and seats from the words that people write for them.

use std::{error::Error, fmt, str::FromStr};

use crate::{Card, Rank, Seat, Suit};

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

/// Reads `Q`, `10` or `Queen`, in either case.
impl FromStr for Rank {
    type Err = ParseWordError;

    fn from_str(word: &str) -> Result<Self, ParseWordError> {
        whole(split_rank(word)).or_else(|| named(word, &Self::ALL, Self::name)).ok_or(
            ParseWordError("a rank is 2 to 10, T, J, Q, K or A, or Jack, Queen, King or Ace"),
        )
    }
}

/// Reads `H`, `♥` or `Hearts`, in either case.
impl FromStr for Suit {
    type Err = ParseWordError;

    fn from_str(word: &str) -> Result<Self, ParseWordError> {
        whole(split_suit(word))
            .or_else(|| named(word, &Self::ALL, Self::name))
            .ok_or(ParseWordError("a suit is C, D, H or S, or its symbol or name"))
    }
}

/// Reads `N` or `North`, in either case.
impl FromStr for Seat {
    type Err = ParseWordError;

    fn from_str(word: &str) -> Result<Self, ParseWordError> {
        (word.parse().ok().and_then(Self::from_char))
            .or_else(|| named(word, &Self::ALL, Self::name))
            .ok_or(ParseWordError("a seat is N, E, S or W, or its name"))
    }
}

fn whole<T>(split: Option<(T, &str)>) -> Option<T> {
    split.filter(|(_, rest)| rest.is_empty()).map(|(value, _)| value)
}

fn named<T: Copy>(word: &str, all: &[T], name: fn(T) -> &'static str) -> Option<T> {
    all.iter().copied().find(|&value| name(value).eq_ignore_ascii_case(word))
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

/// The word is not a rank, a suit or a seat, whichever was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseWordError(&'static str);

impl fmt::Display for ParseWordError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl Error for ParseWordError {}
