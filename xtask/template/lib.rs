use cards_core::Card;
use judge_io::{Input, Output, Result};

pub fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    while input.has_word()? {
        let count = input.number("a count of cards", 1..=52)?;
        let hand: Vec<Card> = input.words(count, "a card")?;
        let highest = hand.iter().map(|card| card.rank()).max().unwrap();
        writeln!(output, "{}", highest.name())?;
    }
    Ok(())
}
