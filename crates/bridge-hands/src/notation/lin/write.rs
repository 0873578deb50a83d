//! LIN, one board a line.

use cards_core::Rank;
use judge_io::{Output, Result};

use crate::judge::SOUTH_FIRST;
use crate::notation::board::{holding, Board, SPADES_FIRST};

pub(crate) fn write(board: &Board, output: &mut Output) -> Result<()> {
    let hands = SOUTH_FIRST.map(|seat| {
        let mut hand = String::new();
        for suit in SPADES_FIRST {
            hand.push(suit.letter());
            hand.extend(holding(board.deal.hand(seat), suit).map(Rank::letter));
        }
        hand
    });
    let dealer = 1 + SOUTH_FIRST.iter().take_while(|&&seat| seat != board.deal.dealer()).count();
    let (hands, number) = (hands.join(","), board.number);
    let vulnerable = ['o', 'n', 'e', 'b'][board.vulnerable as usize];
    // Without `pn`, some readers silently find no board.
    writeln!(
        output,
        "pn|South,West,North,East|md|{dealer}{hands}|sv|{vulnerable}|ah|Board {number}|"
    )
}
