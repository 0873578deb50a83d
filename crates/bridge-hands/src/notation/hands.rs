//! The hands of a PBN or LIN deal, which are given suit by suit and may be incomplete.

use cards_core::{BySeat, Card, CardSet, Deal, Seat, Suit, HAND_SIZE};
use judge_io::{Error, Input, Result};

use crate::judge::repeats::Tally;
use crate::judge::spelling::rank;
use crate::notation::grammar::unexpected_character;

pub(super) struct Hands {
    tally: Tally,
    held: BySeat<CardSet>,
}

impl Hands {
    pub(super) fn new(number: u64) -> Self {
        Self { tally: Tally::new(number), held: BySeat::default() }
    }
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
        let (number, mut held) = (self.tally.number, self.held);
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
        let dealt = Seat::ALL.iter().fold(CardSet::EMPTY, |dealt, &seat| dealt | held[seat]);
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
