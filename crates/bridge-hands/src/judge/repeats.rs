//! Keeps count of a deal's cards, to say which is repeated and which are missing.

use cards_core::{Card, CardSet, DECK_SIZE};
use judge_io::{Error, Input, Position, Result};

pub(crate) struct Repeats {
    /// Which deal of the input this is.
    number: u64,
    seen: CardSet,
    first_at: [Position; DECK_SIZE],
    repeat: Option<Error>,
}

impl Repeats {
    pub(crate) fn new(number: u64) -> Self {
        let first_at = [Position { line: 0, column: 0 }; DECK_SIZE];
        Self { number, seen: CardSet::EMPTY, first_at, repeat: None }
    }

    /// Counts the card just read.
    #[inline]
    pub(crate) fn add(&mut self, card: Card, input: &mut Input) {
        if self.seen.insert(card) {
            self.first_at[card.index()] = input.position();
        } else if self.repeat.is_none() {
            let error = input.unexpected("a card not yet dealt");
            let error = error.titled(format_args!("deal {} has {card} twice", self.number));
            let first = self.first_at[card.index()];
            self.repeat = Some(error.note(format_args!("{card} first stood at {first}")));
        }
    }

    pub(crate) fn has_any(&self) -> bool {
        self.repeat.is_some()
    }

    /// Reports a duplicate. Call it at the end of the deck, when we also know which card is missing.
    pub(crate) fn refuse(&mut self) -> Result<()> {
        self.repeat.take().map_or(Ok(()), |error| Err(note_missing(error, self.seen)))
    }

    /// Makes `error` say that the deal stops short.
    pub(crate) fn cut_short(&self, error: Error) -> Error {
        let (number, count) = (self.number, self.seen.len());
        let cards = if count == 1 { "card" } else { "cards" };
        note_missing(
            error.titled(format_args!("deal {number} has {count} {cards}, not 52")),
            self.seen,
        )
    }
}

pub(crate) fn note_missing(error: Error, seen: CardSet) -> Error {
    let missing = !seen;
    match missing.len() {
        0 | DECK_SIZE => error,
        1 => error.note(format_args!("{missing} is missing")),
        _ => error.note(format_args!("{missing} are missing")),
    }
}
