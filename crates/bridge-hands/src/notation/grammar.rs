//! Small readers that PBN and LIN share.

use judge_io::{Error, Input, Result};
use nom::bytes::streaming::take_while_m_n;
use nom::Parser;

/// Reads `wanted` if it is next.
#[inline]
pub(super) fn accept(input: &mut Input, wanted: u8) -> Result<bool> {
    Ok(input.peek()? == Some(wanted) && input.byte()?.is_some())
}

/// Reads `wanted`, which must be next.
#[inline]
pub(super) fn require(input: &mut Input, wanted: u8, expected: &str) -> Result<()> {
    match accept(input, wanted)? {
        true => Ok(()),
        false => Err(unexpected_character(input, expected)),
    }
}

/// An error for just the character ahead, since neither notation is made of words.
pub(super) fn unexpected_character(input: &mut Input, expected: &str) -> Error {
    let first = match input.short_word() {
        Ok(word) => word.utf8_chunks().next(),
        Err(failure) => return failure,
    };
    let length = first.map_or(0, |chunk| chunk.valid().chars().next().map_or(1, char::len_utf8));
    input.narrow(0..length);
    input.unexpected(expected)
}

/// A board number, which counts from 1.
pub(super) fn board_number(text: &[u8]) -> Option<u64> {
    let number = std::str::from_utf8(text).ok()?.parse().ok()?;
    (number > 0).then_some(number)
}

/// Reads a value up to `end` or the end of the line, and trims the spaces around it.
///
/// It is `None` for more than 64 bytes, and then reads only 65.
pub(super) fn short_text<'a>(input: &'a mut Input, end: u8) -> Result<Option<&'a [u8]>> {
    const LONGEST: usize = 64;
    input.parse(|text| {
        let within = take_while_m_n(0, LONGEST + 1, |byte| ![end, b'\r', b'\n'].contains(&byte));
        within.map(drop).parse(text)
    })?;
    let text = input.token();
    Ok((text.len() <= LONGEST).then_some(text.trim_ascii()))
}
