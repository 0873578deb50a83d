//! One JSON object a line. No value comes from the input's text, so none needs escaping.

use cards_core::Seat;
use judge_io::{Output, Result};

use crate::judge::JUDGE_ORDER;
use crate::notation::board::{high_card_points, Board};

pub(crate) fn write(board: &Board, output: &mut Output) -> Result<()> {
    let (number, dealer) = (board.number, board.deal.dealer().letter());
    let vulnerable = board.vulnerable.name();
    write!(
        output,
        r#"{{"board":{number},"dealer":"{dealer}","vulnerable":"{vulnerable}","hands":"#
    )?;
    for (before, seat) in ['{', ',', ',', ','].into_iter().zip(Seat::ALL) {
        let hand = board.deal.hand(seat);
        write!(output, r#"{before}"{}":{{"cards":"#, seat.letter())?;
        for (place, card) in hand.sorted(&JUDGE_ORDER).enumerate() {
            write!(output, r#"{}"{card}""#, if place == 0 { '[' } else { ',' })?;
        }
        write!(output, r#"],"hcp":{}}}"#, high_card_points(hand))?;
    }
    output.write_bytes(b"}}\n")
}
