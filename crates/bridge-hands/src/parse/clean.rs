//! The quick parser, for a deal laid out exactly as the statement says.
//!
//! A card is the intersection of two sets, each looked up by a byte: `C` gives the clubs and `Q`
//! the queens. Any other pair of bytes gives the empty set and leaves a hand short, so one check
//! of the finished hands checks every card.

use cards_core::{BySeat, CardSet, Deal, Rank, Seat, Suit};
use nom::bytes::streaming::{tag, take};
use nom::{IResult, Parser};

use super::card::seat_letter;

const ROW: usize = 2 * 26;

/// The cards of the suit, and the cards of the rank, that each byte names.
static NAMED_BY: ([CardSet; 256], [CardSet; 256]) = {
    let (mut suits, mut ranks) = ([CardSet::EMPTY; 256], [CardSet::EMPTY; 256]);
    let mut byte = 0;
    while byte < 128 {
        if let Some(suit) = Suit::from_char(byte as u8 as char) {
            suits[byte] = CardSet::of_suit(suit);
        }
        if let Some(rank) = Rank::from_char(byte as u8 as char) {
            ranks[byte] = CardSet::of_rank(rank);
        }
        byte += 1;
    }
    (suits, ranks)
};

/// From the line end before the dealer to the last card.
#[inline]
pub(super) fn deal(text: &[u8]) -> IResult<&[u8], Deal> {
    (
        line_end,
        seat_letter,
        line_end,
        take(ROW),
        line_end,
        take(ROW),
    )
        .map_opt(|(_, dealer, _, top, _, bottom)| deal_rows(dealer, top, bottom))
        .parse(text)
}

#[inline]
fn line_end(text: &[u8]) -> IResult<&[u8], &[u8]> {
    tag("\n").or(tag("\r\n")).parse(text)
}

#[inline]
fn deal_rows(dealer: Seat, top: &[u8], bottom: &[u8]) -> Option<Deal> {
    let (suits, ranks) = &NAMED_BY;
    let mut piles = [CardSet::EMPTY; 4];
    for (first, row) in [(0, top), (26, bottom)] {
        for (position, card) in (first..).zip(row[..ROW].chunks_exact(2)) {
            let card = suits[usize::from(card[0])] & ranks[usize::from(card[1])];
            piles[position % 4] = piles[position % 4] | card;
        }
    }
    let mut hands = BySeat::default();
    for (turn, pile) in piles.into_iter().enumerate() {
        hands[dealer.clockwise(turn + 1)] = pile;
    }
    Deal::new(dealer, hands).ok()
}
