//! The input of `bridge-hands`: for each case a dealer and two lines of 26 cards, then one `#`.

use cards_core::{Seat, DECK_SIZE};
use judge_io::{Output, Result};

use crate::judge::replay::Event;

pub(crate) fn write(event: Event, dealer: Seat, output: &mut Output) -> Result<()> {
    match event {
        Event::Step(_) => Ok(()),
        Event::Case { deck, .. } => {
            writeln!(output, "{}", dealer.letter())?;
            for row in deck.cards().chunks(DECK_SIZE / 2) {
                row.iter().try_for_each(|card| write!(output, "{card}"))?;
                writeln!(output)?;
            }
            Ok(())
        }
        Event::End => writeln!(output, "#"),
    }
}
