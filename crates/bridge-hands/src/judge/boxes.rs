//! POJ 1786: under a heading, each hand is drawn as 13 cards side by side.
//!
//! ```text
//! +---+---+
//! |3 3|5 5|
//! | C | C |
//! |3 3|5 5|
//! +---+---+
//! ```

use cards_core::{Deal, Deck, Seat, HAND_SIZE};
use judge_io::{Output, Result};

use super::{JUDGE_ORDER, SOUTH_FIRST};

const BORDER: &[u8; ROW] = b"+---+---+---+---+---+---+---+---+---+---+---+---+---+\n";
const ROW: usize = 4 * HAND_SIZE + 2;

/// Four hands of five rows fit, and so do their headings, which are shorter than a row.
const ROOM: usize = 4 * 6 * ROW;

/// The language of the headings over the boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lang {
    /// `South player:`, which the judge expects.
    English,
    /// `南（South）玩家:`, as in the Chinese statement.
    Chinese,
}

/// Where the blank lines go.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum BlankLine {
    BetweenDeals,
    AfterEachDeal,
}

pub(crate) struct Boxes {
    headings: [&'static str; 4],
    /// For each card, its piece of a row of ranks and of a row of suits. With an entry for
    /// every byte, looking a card up needs no bounds check.
    faces: [[[u8; 4]; 2]; 256],
    blank_line: BlankLine,
    is_first: bool,
}

impl Boxes {
    pub(crate) fn new(lang: Lang, blank_line: BlankLine) -> Self {
        let headings = match lang {
            Lang::English => {
                ["South player:\n", "West player:\n", "North player:\n", "East player:\n"]
            }
            Lang::Chinese => [
                "南（South）玩家:\n",
                "西（West）玩家:\n",
                "北（North）玩家:\n",
                "东（East）玩家:\n",
            ],
        };
        let mut faces = [[[0; 4]; 2]; 256];
        for card in Deck::NEW.cards() {
            let (rank, suit) = (card.rank().letter() as u8, card.suit().letter() as u8);
            faces[card.index()] = [[b'|', rank, b' ', rank], [b'|', b' ', suit, b' ']];
        }
        Self { headings, faces, blank_line, is_first: true }
    }

    pub(crate) fn write(&mut self, deal: &Deal, output: &mut Output) -> Result<()> {
        let is_between = !std::mem::take(&mut self.is_first);
        // Each write takes a lock, so a deal is one write.
        output.write_in_place(ROOM, |text| {
            text[0] = b'\n';
            let mut end = usize::from(is_between && self.blank_line == BlankLine::BetweenDeals);
            for (heading, &seat) in self.headings.iter().zip(&SOUTH_FIRST) {
                text[end..][..heading.len()].copy_from_slice(heading.as_bytes());
                end += heading.len();
                self.draw(deal, seat, &mut text[end..][..5 * ROW]);
                end += 5 * ROW;
            }
            text[end] = b'\n';
            end + usize::from(self.blank_line == BlankLine::AfterEachDeal)
        })
    }

    #[inline(always)]
    fn draw(&self, deal: &Deal, seat: Seat, rows: &mut [u8]) {
        rows[..ROW].copy_from_slice(BORDER);
        for (place, card) in deal.sorted_hand(seat, &JUDGE_ORDER).iter().enumerate() {
            let [rank, suit] = self.faces[card.index()];
            for (row, piece) in [(1, rank), (2, suit), (3, rank)] {
                rows[row * ROW + 4 * place..][..4].copy_from_slice(&piece);
            }
        }
        for row in 2..=4 {
            rows[row * ROW - 2..][..2].copy_from_slice(b"|\n");
        }
        rows[4 * ROW..].copy_from_slice(BORDER);
    }
}
