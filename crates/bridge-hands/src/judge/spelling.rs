//! Streaming parsers for a card, however it is spelled.

use cards_core::{Card, Rank, Seat, Suit};
use nom::bytes::streaming::{tag, take};
use nom::combinator::opt;
use nom::{IResult, Parser};

pub(crate) const DEALER: &str = "a dealer (N, E, S or W)";

/// Suits and ranks share no character, so either may come first.
#[inline]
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

#[inline]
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_spellings_are_those_that_cards_core_parses() {
        let symbols = "♟♠♡♢♣♤♥♦♧♨\u{FE0E}\u{FE0F}".chars();
        let mut pieces: Vec<_> = ('0'..='z').chain(symbols).map(String::from).collect();
        pieces.extend(["10", "♥\u{FE0F}", "♤\u{FE0E}", "S\u{FE0F}", ""].map(String::from));
        for first in &pieces {
            for second in &pieces {
                let word = format!("{first}{second}");
                let text = format!("{word}\n");
                let ours = card(text.as_bytes()).ok().filter(|(rest, _)| rest == b"\n");
                assert_eq!(ours.map(|(_, card)| card), word.parse().ok(), "{word}");
            }
        }
    }
}
