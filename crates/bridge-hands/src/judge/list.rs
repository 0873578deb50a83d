//! UVa 555: `S: C3 C5 C7 CT CJ D9 DT DJ S3 SK H2 H9 HT`.

use cards_core::{Deal, Deck, DECK_SIZE, HAND_SIZE};
use judge_io::{Output, Result};

use super::{JUDGE_ORDER, SOUTH_FIRST};

const LINE: usize = 2 + 3 * HAND_SIZE + 1;

/// ` CQ` and a line end, which the next card overwrites: four bytes move faster than three.
/// With an entry for every byte, looking a card up needs no bounds check.
static NAMES: [[u8; 4]; 256] = {
    let mut names = [[0; 4]; 256];
    let mut index = 0;
    while index < DECK_SIZE {
        let card = Deck::NEW.cards()[index];
        names[index] = [b' ', card.suit().letter() as u8, card.rank().letter() as u8, b'\n'];
        index += 1;
    }
    names
};

#[inline]
pub(crate) fn write(deal: &Deal, output: &mut Output) -> Result<()> {
    output.write_in_place(4 * LINE, |lines| {
        for (line, &seat) in lines.chunks_exact_mut(LINE).zip(&SOUTH_FIRST) {
            line[..2].copy_from_slice(&[seat.letter() as u8, b':']);
            for (place, card) in deal.sorted_hand(seat, &JUDGE_ORDER).iter().enumerate() {
                line[2 + 3 * place..][..4].copy_from_slice(&NAMES[card.index()]);
            }
        }
        4 * LINE
    })
}
