//! The value of a Deal tag: `N:AKQJ.AKQ.AKQ.AKQ .JT987.JT98.JT98 - 5432.32.432.5432`.

use cards_core::Seat;
use judge_io::{Input, Result};
use nom::bytes::complete::tag;
use nom::character::complete::space0;
use nom::combinator::{not, opt, peek, verify};
use nom::multi::many0_count;
use nom::Parser;

use super::fast;
use crate::notation::board::SPADES_FIRST;
use crate::notation::collector::Collector;
use crate::notation::grammar::{expect, seat, suit, unexpected_character, Parsed};
use crate::notation::hands::{Hands, ShortHands};

const EXPECTED_HAND: [&str; 4] =
    ["North's hand, or `-`", "East's hand, or `-`", "South's hand, or `-`", "West's hand, or `-`"];
const EXPECTED_DOT: &str = "a rank (2-9, T or 10, J, Q, K, A) or `.`";
const EXPECTED_END: &str = "a rank (2-9, T or 10, J, Q, K, A) or the end of the hand";

/// Reads up to the closing quote. The deal's dealer is its first seat.
pub(super) fn read(input: &mut Input, collector: &mut Collector, number: u64) -> Result<()> {
    if let Some(deal) = input.attempt(fast::deal) {
        collector.set_deal(Some(deal));
        return Ok(());
    }
    let hands = Hands::default();
    match hands.read(input, number, value)? {
        Ok(Some(first)) => {
            collector.set_deal(hands.finish(input, number, first, ShortHands::Allowed)?)
        }
        Ok(None) => {}
        Err(missing) => return Err(unexpected_character(input, missing)),
    }
    Ok(())
}

/// Gives the seat of the first hand, or `None` for a value of `?` or nothing.
fn value<'a>(hands: &Hands, text: &'a [u8]) -> Parsed<'a, Option<Seat>> {
    let unknown = (tag("?"), space0, expect("`\"` after `?`", closing_quote)).map(drop);
    let first_seat = (
        expect("the seat of the first hand (N, E, S or W)", seat),
        expect("`:` after the seat", tag(":")),
    );
    let four_hands = first_seat.flat_map(|(first, _)| {
        let hand = |turn| (space0, move |text| hand(hands, first.clockwise(turn), text));
        let end = (space0, expect("`\"` after the fourth hand", closing_quote));
        (hand(0), hand(1), hand(2), hand(3), end).map(move |_| Some(first))
    });
    let absent = unknown.or(closing_quote).map(|()| None);
    (space0, absent.or(four_hands)).map(|(_, first)| first).parse(text)
}

/// `AKQJ.AKQ.AKQ.AKQ`, or `-` for one that is not known.
fn hand<'a>(hands: &Hands, seat: Seat, text: &'a [u8]) -> Parsed<'a, ()> {
    let [spades, hearts, diamonds, clubs] = SPADES_FIRST.map(|own| {
        let letter = verify(suit, move |&letter| letter == own);
        (opt(letter), many0_count(move |text| hands.card(seat, own, text)))
    });
    let dot = || expect(EXPECTED_DOT, tag("."));
    let end = expect(EXPECTED_END, peek(tag(" ").or(tag("\t")).or(tag("\""))));
    let known = (spades, dot(), hearts, dot(), diamonds, dot(), clubs, end).map(drop);
    let is_there = expect(EXPECTED_HAND[seat as usize], not(closing_quote));
    (is_there, tag("-").map(drop).or(known)).map(drop).parse(text)
}

fn closing_quote(text: &[u8]) -> Parsed<'_, ()> {
    peek(tag("\"")).map(drop).parse(text)
}
