//! Streaming parsers for a card, however it is spelled.

use cards_core::{Card, Rank, Seat, Suit};
use nom::bytes::streaming::{tag, take};
use nom::combinator::opt;
use nom::{IResult, Parser};

pub(crate) const RANKS: &str = "2-9, T or 10, J, Q, K, A";

/// Suits and ranks share no character, so either may come first.
pub(crate) fn card(text: &[u8]) -> IResult<&[u8], Card> {
    let suit_first = (suit, rank).map(|(suit, rank)| Card::new(suit, rank));
    let rank_first = (rank, suit).map(|(rank, suit)| Card::new(suit, rank));
    suit_first.or(rank_first).parse(text)
}

#[inline]
pub(crate) fn rank(text: &[u8]) -> IResult<&[u8], Rank> {
    let ten = tag("10").map(|_| Rank::Ten);
    byte.map_opt(Rank::from_char).or(ten).parse(text)
}

pub(crate) fn suit(text: &[u8]) -> IResult<&[u8], Suit> {
    byte.map_opt(Suit::from_char).or(suit_symbol).parse(text)
}

#[inline]
pub(crate) fn seat_letter(text: &[u8]) -> IResult<&[u8], Seat> {
    byte.map_opt(Seat::from_char).parse(text)
}

/// A seat's letter or name, in either case.
pub(crate) fn seat_named(word: &[u8]) -> Option<Seat> {
    let (rest, seat) = seat_letter(word).ok()?;
    (rest.is_empty() || word.eq_ignore_ascii_case(seat.name().as_bytes())).then_some(seat)
}

fn suit_symbol(text: &[u8]) -> IResult<&[u8], Suit> {
    // All eight symbols start with these two bytes.
    let symbol = (tag(&b"\xE2\x99"[..]), byte).map_opt(|_| {
        let symbol = std::str::from_utf8(&text[..3]).ok()?;
        Suit::from_char(symbol.chars().next()?)
    });
    let emoji_selector = tag("\u{FE0F}").or(tag("\u{FE0E}"));
    (symbol, opt(emoji_selector)).map(|(suit, _)| suit).parse(text)
}

#[inline]
fn byte(text: &[u8]) -> IResult<&[u8], char> {
    take(1_usize).map(|byte: &[u8]| byte[0].into()).parse(text)
}
