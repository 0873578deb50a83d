//! The quick parser, for a deal spelled as in the statement: a letter and two rows of 26 cards.
//!
//! A table turns a card's two bytes into the set of just that card. Any other pair gives the empty
//! set and leaves a hand short, so one check of the finished hands checks every card.

use cards_core::{BySeat, CardSet, Deal, Deck, Seat, DECK_SIZE};
use nom::bytes::streaming::{tag, take};
use nom::{IResult, Parser};

use super::spelling::seat_letter;

const ROW: usize = 2 * 26;

/// Indexed by a pair of bytes. Only the few pages that hold a card are ever touched.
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
            *pile = *pile | NAMED_BY[usize::from(u16::from_le_bytes(pair.try_into().ok()?))];
        }
    }
    let mut hands = BySeat::default();
    for (turn, pile) in piles.into_iter().enumerate() {
        hands[dealer.clockwise(turn + 1)] = pile;
    }
    Deal::new(dealer, hands).ok()
}
