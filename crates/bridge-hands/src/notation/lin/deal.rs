//! The value of `md`: `3SAKQJHAKQDAKQCAKQ,S...,S...,` is the dealer, then the hands from South.

use cards_core::Seat;
use judge_io::{Input, Result};
use nom::bytes::complete::{tag, take_while};
use nom::combinator::peek;
use nom::multi::many0_count;
use nom::Parser;

use crate::judge::SOUTH_FIRST;
use crate::notation::collector::{Collector, Kind, Stated, Value};
use crate::notation::grammar::{expect, suit, unexpected_character, Missing, Parsed};
use crate::notation::hands::{Hands, ShortHands};

const EXPECTED_DEALER: &str = "a dealer (1 South, 2 West, 3 North, 4 East)";
const EXPECTED_SUIT: &str = "a suit (S, H, D, C), `,` or `|`";
const EXPECTED_CARD: &str = "a suit (S, H, D, C), a rank (2-9, T or 10, J, Q, K, A), `,` or `|`";

/// Reads up to the closing `|`.
pub(super) fn read(input: &mut Input, collector: &mut Collector, number: u64) -> Result<()> {
    input.skip_while(|byte| byte.is_ascii_whitespace())?;
    let dealer = match input.peek()? {
        Some(b'|') => return Ok(()),
        Some(digit @ b'1'..=b'4') => SOUTH_FIRST[usize::from(digit - b'1')],
        _ => return Err(unexpected_character(input, Missing::Other(EXPECTED_DEALER))),
    };
    input.byte()?;
    collector.state(input, Kind::Dealer, Stated::Known(Value::Dealer(dealer)))?;

    let hands = Hands::default();
    if let Err(missing) = hands.read(input, number, four_hands)? {
        // Only a whole deal shows that a file without its last `|` was not cut short.
        if !input.at_end()? || hands.complete(dealer).is_none() {
            return Err(unexpected_character(input, missing));
        }
    }
    collector.set_deal(hands.finish(input, number, dealer, ShortHands::Refused)?);
    Ok(())
}

fn four_hands<'a>(hands: &Hands, text: &'a [u8]) -> Parsed<'a, ()> {
    let [south, west, north, east] = SOUTH_FIRST.map(|seat| move |text| hand(hands, seat, text));
    let end = (spaces, expect("`|` after the fourth hand", closing_bar));
    (south, west, north, east, end).map(drop).parse(text)
}

/// `SAKQJHAKQDAKQCAKQ,` with its suits and ranks in any order. It may be left out.
fn hand<'a>(hands: &Hands, seat: Seat, text: &'a [u8]) -> Parsed<'a, ()> {
    let ranks = |suit| many0_count((spaces, move |text| hands.card(seat, suit, text)));
    let holdings = many0_count((spaces, suit.flat_map(ranks)));
    let end = |holdings| {
        let expected = if holdings == 0 { EXPECTED_SUIT } else { EXPECTED_CARD };
        (spaces, expect(expected, tag(",").map(drop).or(closing_bar)))
    };
    holdings.flat_map(end).map(drop).parse(text)
}

#[inline]
fn spaces(text: &[u8]) -> Parsed<'_, &[u8]> {
    take_while(|byte: u8| byte.is_ascii_whitespace()).parse(text)
}

fn closing_bar(text: &[u8]) -> Parsed<'_, ()> {
    peek(tag("|")).map(drop).parse(text)
}
