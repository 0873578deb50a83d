//! The export format of PBN 2.1: fifteen tags in a fixed order, with CRLF line ends.

use cards_core::Rank;
use judge_io::{Output, Result};

use crate::notation::board::{holding, Board, SPADES_FIRST};

/// No blank line follows it, since some readers would take that for an empty game.
pub(crate) const HEADER: &str = "% PBN 2.1\r\n% EXPORT\r\n";

pub(crate) fn write(board: &Board, output: &mut Output) -> Result<()> {
    let dealer = board.deal.dealer();
    let hands = [0, 1, 2, 3].map(|turn| {
        let hand = board.deal.hand(dealer.clockwise(turn));
        let suits =
            SPADES_FIRST.map(|suit| String::from_iter(holding(hand, suit).map(Rank::letter)));
        suits.join(".")
    });
    let tags = [
        ("Event", "?"),
        ("Site", "?"),
        ("Date", "?"),
        ("Board", &board.number.to_string()),
        ("West", "?"),
        ("North", "?"),
        ("East", "?"),
        ("South", "?"),
        ("Dealer", &dealer.letter().to_string()),
        ("Vulnerable", board.vulnerable.name()),
        ("Deal", &format!("{}:{}", dealer.letter(), hands.join(" "))),
        ("Scoring", "?"),
        ("Declarer", "?"),
        ("Contract", "?"),
        ("Result", "?"),
    ];
    for (name, value) in tags {
        write!(output, "[{name} \"{value}\"]\r\n")?;
    }
    Ok(())
}
