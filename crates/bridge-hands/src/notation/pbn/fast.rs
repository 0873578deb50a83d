//! The fast parsers, for PBN as programs export it. The tolerant grammars take all that they leave.
//!
//! They are written by hand, since the grammars alone measure several times slower.

use cards_core::{BySeat, CardSet, Deal, Rank, Seat, DECK_SIZE};
use nom::bytes::streaming::{tag, take};
use nom::combinator::peek;
use nom::error::{Error, ErrorKind};
use nom::{IResult, Parser};

use super::syntax::{is_in_name, Tag};
use crate::judge::spelling::seat_letter;
use crate::notation::board::SPADES_FIRST;

/// What ends each of a deal's 16 holdings but the last.
const SEPARATORS: &[u8; 15] = b"... ... ... ...";

/// The cards of the rank that each byte names.
static RANK_NAMED_BY: [CardSet; 256] = {
    let mut table = [CardSet::EMPTY; 256];
    let mut index = 0;
    while index < Rank::ALL.len() {
        table[Rank::ALL[index].letter() as usize] = CardSet::of_rank(Rank::ALL[index]);
        index += 1;
    }
    table
};

/// What follows a line end and a `[`.
pub(super) enum Line {
    /// A whole tag that does not matter and has no escapes.
    PassedOver,
    /// A tag that matters, up to its value.
    Opened(Tag),
}

#[inline]
pub(super) fn line(text: &[u8]) -> IResult<&[u8], Line> {
    let refusal = || nom::Err::Error(Error::new(text, ErrorKind::Tag));
    let ([b'\n', b'[', text @ ..] | [b'\r', b'\n', b'[', text @ ..]) = text else {
        return Err(refusal());
    };
    let (name @ [_, ..], [b' ', b'"', text @ ..]) = split_while(text, is_in_name) else {
        return Err(refusal());
    };
    match Tag::named(name) {
        Tag::Other => match split_while(text, |byte| !matches!(byte, b'"' | b'\\' | b'\r' | b'\n'))
        {
            (_, [b'"', b']', rest @ ..]) => Ok((rest, Line::PassedOver)),
            _ => Err(refusal()),
        },
        tag => Ok((text, Line::Opened(tag))),
    }
}

#[inline]
pub(super) fn closing(text: &[u8]) -> IResult<&[u8], ()> {
    tag("\"]").map(drop).parse(text)
}

fn split_while(text: &[u8], holds: impl Fn(u8) -> bool) -> (&[u8], &[u8]) {
    text.split_at(text.iter().take_while(|&&byte| holds(byte)).count())
}

/// The value of a Deal tag with all 52 cards, which always has the same length.
pub(super) fn deal(text: &[u8]) -> IResult<&[u8], Deal> {
    let hands = take(DECK_SIZE + SEPARATORS.len());
    (seat_letter, tag(":"), hands, peek(tag("\"")))
        .map_opt(|(first, _, hands, _)| deal_hands(first, hands))
        .parse(text)
}

/// A byte that is neither a rank nor the next separator leaves a holding or a card missing.
fn deal_hands(first: Seat, text: &[u8]) -> Option<Deal> {
    let mut ranks = [CardSet::EMPTY; 16];
    let mut holding = 0;
    for byte in text {
        ranks[holding] |= RANK_NAMED_BY[usize::from(*byte)];
        holding += usize::from(SEPARATORS.get(holding) == Some(byte));
    }
    let mut hands = BySeat::<CardSet>::default();
    for (holding, ranks) in ranks.into_iter().enumerate() {
        hands[first.clockwise(holding / 4)] |= ranks & CardSet::of_suit(SPADES_FIRST[holding % 4]);
    }
    Deal::new(first, hands).ok().filter(|_| holding == SEPARATORS.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_take_exported_tags_with_either_line_end() {
        for line_end in ["\n", "\r\n"] {
            let text = format!("{line_end}[Event \"?\"]{line_end}[Deal \"\"]");
            let Ok((text, Line::PassedOver)) = line(text.as_bytes()) else { panic!("Event") };
            let Ok((text, Line::Opened(Tag::Deal))) = line(text) else { panic!("Deal") };
            assert_eq!(closing(text), Ok((&[][..], ())));
        }
        let value = "N:R... .R.. ..R. ...R\"".replace('R', "AKQJT98765432");
        assert_eq!(deal(value.as_bytes()).unwrap().0, b"\"");
    }
}
