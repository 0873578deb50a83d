//! Prints the highest rank in each hand: `3 9C KH 2S` gives `King`.

use cards_core::{Card, Rank, Suit};
use judge_io::{Input, Output, Result};
use nom::bytes::complete::take;
use nom::{IResult, Parser};

/// Reads the whole input and writes the whole answer.
pub fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    input.refuse_empty("a hand")?;
    while input.has_word()? {
        let count = input.number("a count of cards", 1..=52)?;
        let mut highest = Rank::Two;
        for _ in 0..count {
            // `input.word::<Card>("a card")` reads any spelling, with no parser to write.
            let card = input.parse_word("a card such as KH", card)?;
            highest = highest.max(card.rank());
        }
        writeln!(output, "{}", highest.name())?;
    }
    Ok(())
}

fn card(text: &[u8]) -> IResult<&[u8], Card> {
    let letter = || take(1_usize).map(|byte: &[u8]| char::from(byte[0]));
    let rank = letter().map_opt(Rank::from_char);
    let suit = letter().map_opt(Suit::from_char);
    let (rest, (rank, suit)) = (rank, suit).parse(text)?;
    Ok((rest, Card::new(suit, rank)))
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    #[test]
    fn a_bad_card_is_refused_with_its_position() {
        let outcome = judge_io::run(&b"2\nKH 1S\n"[..], Vec::new(), super::solve);
        let message = outcome.unwrap_err().to_string();
        assert_eq!(message, "2:4: expected a card such as KH, found `1S`");
    }
}
