//! The judges' formats: a deck is 52 lines such as `9 of Hearts`.

use std::sync::OnceLock;

use cards_core::{Deck, DECK_SIZE};
use judge_io::{Output, Result};

use crate::judge::replay::Event;

/// Every line is copied at this width, which is quicker than at its own length of up to 18.
const WIDTH: usize = 20;

/// Every deck, each followed by an empty line.
#[inline]
pub(crate) fn steps(event: Event, output: &mut Output) -> Result<()> {
    let Event::Step(deck) = event else {
        return Ok(());
    };
    write_deck(deck, output)?;
    output.write_bytes(b"\n")
}

/// The last deck of each case, with a blank line between them.
#[inline]
pub(crate) fn finals(event: Event, output: &mut Output) -> Result<()> {
    let Event::Case { deck, is_first } = event else {
        return Ok(());
    };
    if !is_first {
        output.write_bytes(b"\n")?;
    }
    write_deck(deck, output)
}

fn write_deck(deck: &Deck, output: &mut Output) -> Result<()> {
    let lines = lines();
    output.write_in_place(DECK_SIZE * WIDTH, |text| {
        let mut end = 0;
        for card in deck.cards() {
            let (line, length) = &lines[card.index()];
            text[end..end + WIDTH].copy_from_slice(line);
            end += usize::from(*length);
        }
        end
    })
}

/// Each card's padded line, and its true length.
fn lines() -> &'static [([u8; WIDTH], u8); DECK_SIZE] {
    static LINES: OnceLock<[([u8; WIDTH], u8); DECK_SIZE]> = OnceLock::new();
    LINES.get_or_init(|| {
        Deck::NEW.cards().map(|card| {
            let line = format!("{} of {}\n", card.rank().name(), card.suit().name());
            let mut padded = [0; WIDTH];
            padded[..line.len()].copy_from_slice(line.as_bytes());
            (padded, line.len() as u8)
        })
    })
}
