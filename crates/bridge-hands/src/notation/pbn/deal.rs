//! The value of a Deal tag: `N:AKQJ.AKQ.AKQ.AKQ .JT987.JT98.JT98 - 5432.32.432.5432`.

use cards_core::{Deal, Seat};
use judge_io::{Input, Result};
use nom::combinator::verify;
use nom::Parser;

use super::fast;
use crate::judge::spelling::{seat_letter, suit, RANKS};
use crate::notation::board::SPADES_FIRST;
use crate::notation::collector::Boards;
use crate::notation::grammar::{accept, require, unexpected_character};
use crate::notation::hands::Hands;

/// Reads up to the closing quote. The deal's dealer is its first seat.
pub(super) fn read(input: &mut Input, boards: &mut Boards) -> Result<Option<Deal>> {
    if let Some(deal) = input.attempt(fast::deal) {
        boards.count_deal();
        return Ok(Some(deal));
    }
    skip_spaces(input)?;
    let is_unknown = accept(input, b'?')?;
    skip_spaces(input)?;
    if input.peek()? == Some(b'"') {
        return Ok(None);
    }
    if is_unknown {
        return Err(unexpected_character(input, "`\"` after `?`"));
    }
    let Some(first) = input.parse(seat_letter)? else {
        return Err(unexpected_character(input, "the seat of the first hand (N, E, S or W)"));
    };
    require(input, b':', "`:` after the seat")?;

    let mut hands = Hands::new(boards.count_deal());
    for turn in 0..4 {
        skip_spaces(input)?;
        read_hand(input, &mut hands, first.clockwise(turn))?;
    }
    skip_spaces(input)?;
    if input.peek()? != Some(b'"') {
        return Err(hands.unexpected(input, "`\"` after the fourth hand"));
    }
    hands.finish(input, first, true)
}

fn read_hand(input: &mut Input, hands: &mut Hands, seat: Seat) -> Result<()> {
    if input.peek()? == Some(b'"') {
        return Err(hands.unexpected(input, &format!("{}'s hand, or `-`", seat.name())));
    }
    if accept(input, b'-')? {
        return Ok(());
    }
    for (index, this_suit) in SPADES_FIRST.into_iter().enumerate() {
        if index > 0 && !accept(input, b'.')? {
            return Err(hands.unexpected(input, &format!("a rank ({RANKS}) or `.`")));
        }
        input.parse(|text| verify(suit, |&letter| letter == this_suit).parse(text))?;
        hands.read_ranks(input, seat, this_suit)?;
    }
    match input.peek()? {
        Some(b' ' | b'\t' | b'"') => Ok(()),
        _ => Err(hands.unexpected(input, &format!("a rank ({RANKS}) or the end of the hand"))),
    }
}

fn skip_spaces(input: &mut Input) -> Result<()> {
    input.skip_while(|byte| byte == b' ' || byte == b'\t')
}
