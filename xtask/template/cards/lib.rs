#[allow(unused_imports)]
#[macro_use]
extern crate judge_print; // It keeps `println!` in order with `output`.

use cards_core::Card;
use judge_io::{Input, Output, Result};

pub fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    while input.has_more()? {
        let count = input.read()?;
        let hand: Vec<Card> = input.read_vec(count)?;
        let highest = hand.iter().map(|card| card.rank()).max();
        output.line(highest.ok_or_else(|| input.error("the hand is empty"))?.name())?;
    }
    Ok(())
}
