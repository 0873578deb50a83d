//! What reading PBN and reading LIN have in common.

use cards_core::{BySeat, Card, CardSet, Deal, Seat, Suit, HAND_SIZE};
use judge_io::{Error, Input, Result};
use nom::bytes::streaming::take_while_m_n;
use nom::Parser;

use super::card::rank;
use super::tally::Tally;
use super::Emit;
use crate::board::{Board, Vulnerable};

/// Numbers the deals of a file and hands them on.
pub(super) struct Boards<'a> {
    emit: Emit<'a>,
    /// The place of the latest deal in the file, counting those that were skipped.
    place: u64,
    has_shown_any: bool,
}

impl<'a> Boards<'a> {
    pub(super) fn new(emit: Emit<'a>) -> Self {
        Self {
            emit,
            place: 0,
            has_shown_any: false,
        }
    }

    pub(super) fn start_deal(&mut self) -> Hands {
        self.place += 1;
        Hands {
            number: self.place,
            tally: Tally::new(self.place),
            held: BySeat::default(),
        }
    }

    /// Shows the latest deal. Convention fills in what the file does not state.
    pub(super) fn show(
        &mut self,
        deal: Deal,
        number: Option<u64>,
        vulnerable: Option<Vulnerable>,
    ) -> Result<()> {
        let number = number.unwrap_or(self.place);
        self.has_shown_any = true;
        (self.emit)(&Board {
            number,
            vulnerable: vulnerable.unwrap_or(Vulnerable::on_board(number)),
            deal,
        })
    }

    pub(super) fn refuse_none(&self, input: &mut Input, expected: &str) -> Result<()> {
        match self.has_shown_any {
            true => Ok(()),
            false => Err(input
                .unexpected(expected)
                .titled("there is no deal to show")),
        }
    }
}

/// The hands of one deal, while they are read.
pub(super) struct Hands {
    number: u64,
    tally: Tally,
    held: BySeat<CardSet>,
}

impl Hands {
    /// Reads the ranks that a player holds in one suit, in any order.
    pub(super) fn read_ranks(&mut self, input: &mut Input, seat: Seat, suit: Suit) -> Result<()> {
        while let Some(rank) = input.parse(rank)? {
            let card = Card::new(suit, rank);
            self.tally.add(card, input);
            self.held[seat].insert(card);
        }
        Ok(())
    }

    /// An error for the byte ahead, unless a repeated card came before it.
    pub(super) fn unexpected(&mut self, input: &mut Input, expected: &str) -> Error {
        match self.tally.refuse_repeat() {
            Ok(()) => unexpected_character(input, expected),
            Err(repeat) => repeat,
        }
    }

    /// The deal, or `None` with a warning if it is partial.
    ///
    /// One hand without cards gets what the other three leave. A hand may be short of 13 only
    /// where `short_hands` allows end positions.
    pub(super) fn finish(
        mut self,
        input: &mut Input,
        dealer: Seat,
        short_hands: bool,
    ) -> Result<Option<Deal>> {
        self.tally.refuse_repeat()?;
        let (number, mut held) = (self.number, self.held);
        for seat in Seat::ALL {
            let size = held[seat].len();
            if size > HAND_SIZE || !short_hands && (1..HAND_SIZE).contains(&size) {
                let error = input.error(format_args!("expected a hand of 13, found one of {size}"));
                let title = format!("{}'s hand in deal {number} is the wrong size", seat.name());
                let is_all_given = Seat::ALL.iter().all(|&seat| !held[seat].is_empty());
                return Err(match is_all_given {
                    true => self.tally.note_missing(error.titled(title)),
                    false => error.titled(title),
                });
            }
        }
        let dealt = Seat::ALL
            .iter()
            .fold(CardSet::EMPTY, |dealt, &seat| dealt | held[seat]);
        if let Some(unknown) = Seat::ALL.into_iter().find(|&seat| held[seat].is_empty()) {
            held[unknown] = !dealt;
        }
        let deal = Deal::new(dealer, held).ok();
        if deal.is_none() {
            let (line, count) = (input.position().line, dealt.len());
            input.warn(format_args!(
                "deal {number}, on line {line}, is skipped: it gives only {count} of the 52 cards"
            ))?;
        }
        Ok(deal)
    }
}

/// Reads `wanted` if it is next.
pub(super) fn accept(input: &mut Input, wanted: u8) -> Result<bool> {
    Ok(input.peek()? == Some(wanted) && input.byte()?.is_some())
}

/// An error for just the character ahead, since neither notation is made of words.
pub(super) fn unexpected_character(input: &mut Input, expected: &str) -> Error {
    let first = match input.short_word() {
        Ok(word) => word.utf8_chunks().next(),
        Err(failure) => return failure,
    };
    let length = first.map_or(0, |chunk| {
        chunk.valid().chars().next().map_or(1, char::len_utf8)
    });
    input.narrow(0..length);
    input.unexpected(expected)
}

/// A board number, which counts from 1.
pub(super) fn board_number(text: &[u8]) -> Option<u64> {
    let number = std::str::from_utf8(text).ok()?.parse().ok()?;
    (number > 0).then_some(number)
}

/// Reads up to the byte that `ends` a value, or to the end of the line, and trims the spaces around it.
///
/// It is `None` for more than 64 bytes, and then reads only 65.
pub(super) fn short_text<'a>(
    input: &'a mut Input,
    ends: impl Fn(u8) -> bool,
) -> Result<Option<&'a [u8]>> {
    const LONGEST: usize = 64;
    input.parse(|text| {
        let within = take_while_m_n(0, LONGEST + 1, |byte| {
            !ends(byte) && !b"\r\n".contains(&byte)
        });
        within.map(drop).parse(text)
    })?;
    let text = input.token();
    Ok((text.len() <= LONGEST).then_some(text.trim_ascii()))
}
