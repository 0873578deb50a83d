//! The newspaper compass: North on top, West and East side by side, South below.

use cards_core::{CardSet, Rank, Seat, Suit};
use judge_io::{Output, Result};

use crate::notation::board::{high_card_points, holding, Board, SPADES_FIRST};

/// Where North and South start. East starts twice as far in, clear of a 13-card suit in West.
const INDENT: usize = 16;

pub(crate) fn write(board: &Board, colour: bool, output: &mut Output) -> Result<()> {
    let (number, dealer) = (board.number, board.deal.dealer().name());
    let vulnerable = board.vulnerable.name();
    let mut text = format!("Board {number}, dealer {dealer}, vulnerable {vulnerable}\n");

    let [north, east, south, west] = Seat::ALL.map(|seat| rows(seat, board.deal.hand(seat)));
    let centred = |rows: [String; 5]| rows.map(|row| format!("{:INDENT$}{row}\n", ""));
    text.extend(centred(north));
    for (west, east) in west.iter().zip(east) {
        text += &format!("{west:width$}{east}\n", width = 2 * INDENT);
    }
    text.extend(centred(south));

    // Colour goes in last, so that its escapes take no part in the padding.
    if colour {
        for symbol in [Suit::Hearts, Suit::Diamonds].map(Suit::symbol) {
            text = text.replace(symbol, &format!("\x1B[31m{symbol}\x1B[0m"));
        }
    }
    output.write_bytes(text.as_bytes())
}

fn rows(seat: Seat, hand: CardSet) -> [String; 5] {
    let [spades, hearts, diamonds, clubs] = SPADES_FIRST.map(|suit| {
        let ranks: Vec<_> = holding(hand, suit).map(short_name).collect();
        let ranks = if ranks.is_empty() { "-".into() } else { ranks.join(" ") };
        format!("{} {ranks}", suit.symbol())
    });
    let heading = format!("{} ({} HCP)", seat.name(), high_card_points(hand));
    [heading, spades, hearts, diamonds, clubs]
}

fn short_name(rank: Rank) -> &'static str {
    match rank {
        Rank::Ten => "10",
        _ => &rank.name()[..1],
    }
}
