//! The net effect of a case: `order: 6`, then `(1 52 2)(7 9)`.

use cards_core::Shuffle;
use judge_io::{Output, Result};

use crate::judge::replay::Event;

pub(crate) fn write(event: Event, output: &mut Output) -> Result<()> {
    let Event::Case { deck, is_first } = event else {
        return Ok(());
    };
    // The case began with a new deck, so a card's index is where it came from.
    let sources = deck.cards().map(|card| card.index() as u8);
    let net = Shuffle::from_sources(sources).expect("a deck has every card once");

    let cycles = net.cycles().into_iter().map(|cycle| {
        let positions: Vec<_> = cycle.iter().map(|position| (position + 1).to_string()).collect();
        positions.join(" ")
    });
    let cycles = cycles.collect::<Vec<_>>().join(")(");
    let blank_line = if is_first { "" } else { "\n" };
    writeln!(output, "{blank_line}order: {}\n({cycles})", net.order())
}
