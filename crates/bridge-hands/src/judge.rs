//! The statements' formats: a dealer and a deck for each deal, then `#`, printed as a list or as boxes.

pub(crate) mod boxes;
mod fast;
pub(crate) mod list;
pub(crate) mod repeats;
pub(crate) mod spelling;
mod tolerant;

use cards_core::{Deal, Seat, Suit, SuitOrder};
use judge_io::{Input, Result};

/// How the statements sort a hand. Hearts are highest, unlike in a new deck.
pub(crate) static JUDGE_ORDER: SuitOrder =
    SuitOrder::new([Suit::Clubs, Suit::Diamonds, Suit::Spades, Suit::Hearts]);

/// The order in which the judges and LIN give the hands, whoever dealt.
pub(crate) const SOUTH_FIRST: [Seat; 4] = [Seat::South, Seat::West, Seat::North, Seat::East];

/// Hands each deal to `emit`, with its number.
pub(crate) fn read(
    input: &mut Input,
    mut emit: impl FnMut(u64, &Deal) -> Result<()>,
) -> Result<()> {
    input.refuse_empty(spelling::DEALER)?;
    for number in 1.. {
        if let Some(deal) = input.attempt(fast::deal) {
            emit(number, &deal)?;
        } else if let Some(deal) = tolerant::deal(input, number)? {
            emit(number, &deal)?;
        } else {
            break;
        }
    }
    Ok(())
}
