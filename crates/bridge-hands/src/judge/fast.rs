//! The fast parser, for a deal spelled as in the statement: a letter and two rows of 26 cards.
//!
//! It shortcuts `Deck::from_cards` and `Deck::deal`, and never makes a `Card`. A table turns a
//! card's two bytes into the set of just that card, which joins every fourth card's hand. Any other
//! pair gives the empty set and leaves a hand short, so one check of the hands checks every card.

use cards_core::{BySeat, CardSet, Deal, Deck, Seat, DECK_SIZE};
use nom::bytes::streaming::{tag, take};
use nom::{IResult, Parser};

use super::spelling::seat_letter;

const ROW: usize = 2 * 26;

/// It has an entry for every pair of bytes, so that a card costs one look-up and no test. That
/// makes 512 KiB, of which valid input touches only 52 entries.
static NAMED_BY: [CardSet; 1 << 16] = {
    let mut table = [CardSet::EMPTY; 1 << 16];
    let mut index = 0;
    while index < DECK_SIZE {
        let card = Deck::NEW.cards()[index];
        let pair = [card.suit().letter() as u8, card.rank().letter() as u8];
        table[u16::from_le_bytes(pair) as usize] = CardSet::of_card(card);
        index += 1;
    }
    table
};

/// From the gap before the dealer to the last card.
#[inline]
pub(super) fn deal(text: &[u8]) -> IResult<&[u8], Deal> {
    let row = || take(ROW);
    (gap, seat_letter, gap, row(), gap, row())
        .map_opt(|(_, dealer, _, top, _, bottom)| deal_rows(dealer, top, bottom))
        .parse(text)
}

#[inline]
fn gap(text: &[u8]) -> IResult<&[u8], &[u8]> {
    tag("\n").or(tag("\r\n")).or(tag(" ")).parse(text)
}

#[inline]
fn deal_rows(dealer: Seat, top: &[u8], bottom: &[u8]) -> Option<Deal> {
    let mut deck = [0; 2 * ROW];
    deck[..ROW].copy_from_slice(top);
    deck[ROW..].copy_from_slice(bottom);
    let mut piles = [CardSet::EMPTY; 4];
    for round in deck.chunks_exact(2 * 4) {
        for (pile, pair) in piles.iter_mut().zip(round.chunks_exact(2)) {
            *pile |= NAMED_BY[usize::from(u16::from_le_bytes(pair.try_into().ok()?))];
        }
    }
    let mut hands = BySeat::default();
    for seat in Seat::ALL {
        // The first pile goes to the dealer's left.
        hands[seat] = piles[(seat as usize + 3 - dealer as usize) % 4];
    }
    Deal::new(dealer, hands).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_takes_clean_input_with_either_line_end() {
        let cards = Deck::NEW.cards().map(|card| card.to_string());
        for gap in ["\n", "\r\n", " "] {
            let text = ["", "E", &cards[..26].concat(), &cards[26..].concat()].join(gap);
            assert_eq!(deal(text.as_bytes()), Ok((&[][..], Deck::NEW.deal(Seat::East))));
        }
    }
}
