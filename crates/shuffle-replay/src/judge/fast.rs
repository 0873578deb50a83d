//! The fast parsers, for numbers with one space or one line end between them.
//!
//! They shortcut `Input::number`, and the search for a repeat: `Shuffle::from_sources` checks all
//! 52 numbers at once. Each starts at the separator before its text and stops at the one after it,
//! so a blank line is always left for the tolerant reader to see.

use cards_core::{Shuffle, DECK_SIZE};
use nom::bytes::streaming::take_while_m_n;
use nom::combinator::peek;
use nom::error::{Error, ErrorKind};
use nom::{IResult, Parser};

#[inline]
pub(super) fn shuffle(text: &[u8]) -> IResult<&[u8], Shuffle> {
    (sources, peek(gap)).map_opt(|(sources, _)| Shuffle::from_sources(sources).ok()).parse(text)
}

/// The number of a shuffle to apply, when `known` are known.
#[inline]
pub(super) fn applied(text: &[u8], known: usize) -> IResult<&[u8], usize> {
    let digits = take_while_m_n(1, 6, |byte: u8| byte.is_ascii_digit());
    let number = |(_, digits, _): (_, &[u8], _)| {
        let number = digits.iter().fold(0, |number, digit| 10 * number + usize::from(digit - b'0'));
        (1..=known).contains(&number).then_some(number)
    };
    (gap, digits, peek(gap)).map_opt(number).parse(text)
}

#[inline]
fn gap(text: &[u8]) -> IResult<&[u8], ()> {
    match text {
        [b' ' | b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] => Ok((rest, ())),
        _ => Err(nom::Err::Error(Error::new(text, ErrorKind::Space))),
    }
}

/// 52 numbers of one or two digits, each less one. This loop is most of UVa 10205's time, so it
/// is written by hand.
#[inline]
fn sources(mut text: &[u8]) -> IResult<&[u8], [u8; DECK_SIZE]> {
    let mut sources = [0; DECK_SIZE];
    for source in &mut sources {
        let number = match text {
            [b' ', number @ ..] => number,
            _ => gap(text)?.0,
        };
        let &[first @ b'0'..=b'9', second @ ..=b'9', ..] = number else {
            return Err(nom::Err::Error(Error::new(number, ErrorKind::Digit)));
        };
        // Arithmetic picks one digit or two, since no processor could predict a branch.
        let is_long = u8::from(second >= b'0');
        let (first, second) = (first - b'0', second & 15);
        *source = (first + is_long * (9 * first + second)).wrapping_sub(1);
        text = &number[1 + usize::from(is_long)..];
    }
    Ok((text, sources))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_take_clean_input_with_either_line_end() {
        for gap in ["\n", "\r\n", " "] {
            let text =
                (1..=52).fold(String::new(), |text, number| format!("{text}{gap}{number}")) + gap;
            assert_eq!(shuffle(text.as_bytes()), Ok((gap.as_bytes(), Shuffle::IDENTITY)));
            assert_eq!(
                applied(format!("{gap}100{gap}").as_bytes(), 100),
                Ok((gap.as_bytes(), 100))
            );
        }
    }
}
