//! The hands of a PBN or LIN deal, which are given suit by suit and may be incomplete.

use std::cell::RefCell;
use std::ops::Range;

use cards_core::{BySeat, Card, CardSet, Deal, Seat, Suit, DECK_SIZE, HAND_SIZE};
use judge_io::{Input, Result};

use super::grammar::{self, advance, rank, Found, Parsed};
use crate::judge::repeats::{note_missing, Repeats};

/// Whether a hand of fewer than 13 cards is a fault, or part of an end position.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ShortHands {
    Refused,
    Allowed,
}

/// A grammar notes each card here as it goes, so that they are known even if it then fails.
#[derive(Default)]
pub(super) struct Hands(RefCell<Noted>);

#[derive(Default)]
struct Noted {
    /// The length of the text that the grammar was given.
    length: usize,
    held: BySeat<CardSet>,
    /// Each card, with the place of its rank in that text.
    cards: Vec<(Card, Range<usize>)>,
}

impl Hands {
    /// Reads the value that `grammar` describes. A repeated card is reported before any other fault.
    pub(super) fn read<T>(
        &self,
        input: &mut Input,
        number: u64,
        grammar: impl for<'a> Fn(&Self, &'a [u8]) -> Parsed<'a, T>,
    ) -> Result<Found<T>> {
        let outcome = grammar::read(input, |text| {
            self.0.replace(Noted {
                length: text.len(),
                held: BySeat::default(),
                cards: Vec::with_capacity(DECK_SIZE),
            });
            grammar(self, text)
        })?;
        let cards = &self.0.borrow().cards;
        if self.dealt().len() < cards.len() {
            // Reading the cards again gives the error its two positions.
            let (mut repeats, mut offset) = (Repeats::new(number), 0);
            input.narrow(0..0);
            for (card, place) in cards {
                advance(input, place.start - offset);
                advance(input, place.len());
                repeats.add(*card, input);
                offset = place.end;
            }
            repeats.refuse()?;
        }
        Ok(outcome)
    }

    /// One rank, which `seat` holds in `suit`.
    #[inline]
    pub(super) fn card<'a>(&self, seat: Seat, suit: Suit, text: &'a [u8]) -> Parsed<'a, ()> {
        let (rest, rank) = rank(text)?;
        let (card, noted) = (Card::new(suit, rank), &mut *self.0.borrow_mut());
        let is_new = noted.held[seat].insert(card);
        // Beyond the first repeat, only new cards matter.
        if is_new || noted.cards.len() <= DECK_SIZE {
            noted.cards.push((card, noted.length - text.len()..noted.length - rest.len()));
        }
        Ok((rest, ()))
    }

    /// The deal, if there is one. One hand without cards gets what the other three leave.
    pub(super) fn complete(&self, dealer: Seat) -> Option<Deal> {
        let mut held = self.0.borrow().held;
        if let Some(unknown) = Seat::ALL.into_iter().find(|&seat| held[seat].is_empty()) {
            held[unknown] = !self.dealt();
        }
        Deal::new(dealer, held).ok()
    }

    /// The deal of that number, or `None` with a warning if it is partial.
    pub(super) fn finish(
        &self,
        input: &mut Input,
        number: u64,
        dealer: Seat,
        short_hands: ShortHands,
    ) -> Result<Option<Deal>> {
        if let Some(deal) = self.complete(dealer) {
            return Ok(Some(deal));
        }
        input.peek()?;
        let sizes = Seat::ALL.map(|seat| (seat, self.0.borrow().held[seat].len()));
        let is_wrong = |size| {
            size > HAND_SIZE || short_hands == ShortHands::Refused && (1..HAND_SIZE).contains(&size)
        };
        if let Some((seat, size)) = sizes.into_iter().find(|&(_, size)| is_wrong(size)) {
            let error = input.error(format_args!("expected a hand of 13, found one of {size}"));
            let error = error
                .titled(format_args!("{}'s hand in deal {number} is the wrong size", seat.name()));
            let is_all_given = sizes.iter().all(|&(_, size)| size > 0);
            return Err(if is_all_given { note_missing(error, self.dealt()) } else { error });
        }
        let (line, count) = (input.position().line, self.dealt().len());
        input.warn(format_args!(
            "deal {number}, on line {line}, is skipped: it gives only {count} of the 52 cards"
        ))?;
        Ok(None)
    }

    fn dealt(&self) -> CardSet {
        let held = self.0.borrow().held;
        Seat::ALL.iter().fold(CardSet::EMPTY, |dealt, &seat| dealt | held[seat])
    }
}
