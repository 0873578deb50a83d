//! Applies shuffles to a deck, and tells a formatter what happens.

use cards_core::{Deck, Shuffle};
use judge_io::{Input, Result};

use crate::judge::record::{Direction, Layout, Record};

#[derive(Clone, Copy)]
pub(crate) enum Event<'a> {
    /// The deck that a shuffle left.
    Step(&'a Deck),
    /// The last deck of a case.
    Case { deck: &'a Deck, is_first: bool },
    /// Every case is over, and none had a fault.
    End,
}

pub(crate) fn record(
    input: &mut Input,
    layout: Layout,
    direction: Direction,
    mut report: impl FnMut(Event) -> Result<()>,
) -> Result<()> {
    let mut record = Record::open(input, layout, direction)?;
    let mut is_first = true;
    while record.next_case(input)? {
        let mut deck = Deck::NEW;
        while let Some(shuffle) = record.next_applied(input)? {
            deck.apply(shuffle);
            report(Event::Step(&deck))?;
        }
        report(Event::Case { deck: &deck, is_first })?;
        is_first = false;
    }
    report(Event::End)
}

pub(crate) fn shuffles(
    shuffles: &[Shuffle],
    mut report: impl FnMut(Event) -> Result<()>,
) -> Result<()> {
    let mut deck = Deck::NEW;
    for shuffle in shuffles {
        deck.apply(shuffle);
        report(Event::Step(&deck))?;
    }
    report(Event::Case { deck: &deck, is_first: true })?;
    report(Event::End)
}
