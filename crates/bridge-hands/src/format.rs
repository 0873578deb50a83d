//! Boards to bytes, in any of the six formats.

pub(crate) mod boxes;
mod diagram;
mod json;
mod lin;
pub(crate) mod list;
mod pbn;

use cards_core::{Card, CardSet, Rank, Suit, SuitOrder};
use judge_io::{Output, Result};

use crate::board::Board;
use boxes::{Boxes, Lang};

/// How the statements sort a hand. Hearts are highest, unlike in a new deck.
static JUDGE_ORDER: SuitOrder =
    SuitOrder::new([Suit::Clubs, Suit::Diamonds, Suit::Spades, Suit::Hearts]);

/// How deals are printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Drawn cards, for POJ 1786.
    Boxes {
        /// The language of the headings.
        lang: Lang,
        /// Whether a blank line follows the last deal too.
        final_blank_line: bool,
    },
    /// A line for each hand, for UVa 555.
    List,
    /// The export format of PBN 2.1.
    Pbn,
    /// A line of LIN for each board.
    Lin,
    /// A JSON object on a line for each board.
    Json,
    /// The newspaper compass. It is for people, and its layout may change.
    Diagram {
        /// Whether hearts and diamonds are red, through ANSI escapes.
        colour: bool,
    },
}

type Printer = Box<dyn FnMut(&Board, &mut Output) -> Result<()>>;

impl Format {
    pub(crate) fn printer(self) -> Printer {
        match self {
            Self::Boxes { lang, final_blank_line } => {
                let mut boxes = Boxes::new(lang, final_blank_line);
                Box::new(move |board, output| boxes.write(&board.deal, output))
            }
            Self::List => Box::new(|board, output| list::write(&board.deal, output)),
            Self::Pbn => introduced(pbn::HEADER, "\r\n", pbn::write),
            Self::Lin => Box::new(lin::write),
            Self::Json => Box::new(json::write),
            Self::Diagram { colour } => {
                introduced("", "\n", move |board, output| diagram::write(board, colour, output))
            }
        }
    }
}

/// Puts `header` before the first board and `between` before each later one.
fn introduced(
    header: &'static str,
    between: &'static str,
    write: impl Fn(&Board, &mut Output) -> Result<()> + 'static,
) -> Printer {
    let mut before = header;
    Box::new(move |board, output| {
        output.write_bytes(std::mem::replace(&mut before, between).as_bytes())?;
        write(board, output)
    })
}

/// The ranks of a hand in one suit, highest first.
fn holding(hand: CardSet, suit: Suit) -> impl Iterator<Item = Rank> {
    let ranks = Rank::ALL.into_iter().rev();
    ranks.filter(move |&rank| hand.contains(Card::new(suit, rank)))
}

/// Four for an ace, three for a king, two for a queen and one for a jack.
fn high_card_points(hand: CardSet) -> usize {
    let honours = [Rank::Jack, Rank::Queen, Rank::King, Rank::Ace].into_iter().zip(1..);
    honours.map(|(rank, points)| points * (hand & CardSet::of_rank(rank)).len()).sum()
}
