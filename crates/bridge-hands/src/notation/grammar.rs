//! Runs the nom grammars of PBN and LIN on input that streams in, and reports where they fail.

use cards_core::{Rank, Seat, Suit};
use judge_io::{Error, Input, Result};
use nom::bytes::streaming::{take, take_while_m_n};
use nom::combinator::cut;
use nom::error::{context, ContextError, ErrorKind, ParseError};
use nom::{IResult, Needed, Parser};

use crate::judge::spelling;

/// The most bytes that one grammar may look at, which keeps memory bounded.
pub(crate) const LONGEST: usize = 1 << 20;

/// What a grammar expects at a `{`. The `}` may be any distance away.
pub(super) const WHOLE_COMMENT: &str = "a comment with its `}`";

pub(super) type Parsed<'a, T> = IResult<&'a [u8], T, Miss<'a>>;

/// Where a grammar failed, and the words that complete "expected ...".
pub(super) struct Miss<'a> {
    rest: &'a [u8],
    expected: &'static str,
}

impl<'a> ParseError<&'a [u8]> for Miss<'a> {
    fn from_error_kind(rest: &'a [u8], _: ErrorKind) -> Self {
        Self { rest, expected: "" }
    }

    fn append(_: &[u8], _: ErrorKind, other: Self) -> Self {
        other
    }
}

impl<'a> ContextError<&'a [u8]> for Miss<'a> {
    fn add_context(rest: &'a [u8], expected: &'static str, _: Self) -> Self {
        Self { rest, expected }
    }
}

/// `parser` must match here.
pub(super) fn expect<'a, T>(
    expected: &'static str,
    parser: impl Parser<&'a [u8], Output = T, Error = Miss<'a>>,
) -> impl Parser<&'a [u8], Output = T, Error = Miss<'a>> {
    context(expected, cut(parser))
}

/// Reads what a complete `grammar` takes, up to where it fails. A grammar must end on a byte that
/// leaves no doubt, such as a closing quote. The inner error is what it expected.
pub(super) fn read<T>(
    input: &mut Input,
    grammar: impl Fn(&[u8]) -> Parsed<T>,
) -> Result<std::result::Result<T, &'static str>> {
    let run = |text: &[u8]| match grammar(text) {
        Ok((rest, value)) => (rest.len(), Ok(value)),
        Err(nom::Err::Error(miss) | nom::Err::Failure(miss)) => {
            (miss.rest.len(), Err(miss.expected))
        }
        Err(nom::Err::Incomplete(_)) => (0, Err("more")),
    };
    let settled = input.parse(|text| {
        let (unread, outcome) = run(text);
        let rest = &text[text.len() - unread..];
        let is_sure = match outcome {
            Ok(_) => true,
            Err(WHOLE_COMMENT) => false,
            // A failure near the end may only be a card or a quote that has half arrived.
            Err(_) => unread > 8 || rest.iter().any(|&byte| is_line_end(byte)),
        };
        match is_sure || text.len() > LONGEST {
            true => Ok((rest, outcome)),
            false => Err(nom::Err::Incomplete(Needed::Unknown)),
        }
    })?;
    let at_the_end = || {
        input.attempt(|text| {
            Ok(run(text)).map(|(unread, outcome)| (&text[text.len() - unread..], outcome))
        })
    };
    Ok(settled.or_else(at_the_end).expect("a failure is an outcome too"))
}

/// Whether the input ends soon, and `is_match` holds at no place before that. It reads nothing.
pub(super) fn ends_without(input: &mut Input, is_match: fn(&[u8]) -> bool) -> Result<bool> {
    const SOON: usize = 1 << 16;
    let found = input.parse(|text| {
        match text.len() > SOON || (0..text.len()).any(|at| is_match(&text[at..])) {
            true => Ok((text, ())),
            false => Err(nom::Err::Incomplete(Needed::Unknown)),
        }
    })?;
    Ok(found.is_none())
}

/// Reads `length` bytes that have arrived already.
pub(super) fn advance(input: &mut Input, length: usize) {
    input.attempt(|text| take(length).map(drop).parse(text));
}

/// An error for just the character ahead, since neither notation is made of words.
pub(super) fn unexpected_character(input: &mut Input, expected: &str) -> Error {
    let word = match input.peek().and_then(|_| input.short_word()) {
        Ok(word) => word,
        Err(failure) => return failure,
    };
    let is_character = |&length: &usize| {
        word.get(..length).is_some_and(|start| std::str::from_utf8(start).is_ok())
    };
    let length = (1..=4).find(is_character).unwrap_or(word.len().min(1));
    input.narrow(0..length);
    input.unexpected(expected)
}

/// Reads a value up to `end` or the end of the line, and trims the spaces around it.
///
/// It is `None` for more than 64 bytes, and then reads only 65.
pub(super) fn short_text<'a>(input: &'a mut Input, end: u8) -> Result<Option<&'a [u8]>> {
    const MOST: usize = 64;
    let is_within = |byte| byte != end && !is_line_end(byte);
    input.parse(|text| take_while_m_n(0, MOST + 1, is_within).map(drop).parse(text))?;
    let text = input.token();
    let start = text.iter().take_while(|byte| byte.is_ascii_whitespace()).count();
    let end =
        text.iter().rposition(|byte| !byte.is_ascii_whitespace()).map_or(start, |last| last + 1);
    Ok((text.len() <= MOST).then_some(&text[start..end]))
}

/// A board number, which counts from 1.
pub(super) fn board_number(text: &[u8]) -> Option<u64> {
    let number = std::str::from_utf8(text).ok()?.parse().ok()?;
    (number > 0).then_some(number)
}

pub(crate) fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

#[inline]
pub(super) fn rank(text: &[u8]) -> Parsed<'_, Rank> {
    as_complete(text, spelling::rank(text))
}

pub(super) fn suit(text: &[u8]) -> Parsed<'_, Suit> {
    as_complete(text, spelling::suit(text))
}

pub(super) fn seat(text: &[u8]) -> Parsed<'_, Seat> {
    as_complete(text, spelling::seat_letter(text))
}

fn as_complete<'a, T>(text: &'a [u8], outcome: IResult<&'a [u8], T>) -> Parsed<'a, T> {
    outcome.map_err(|_| nom::Err::Error(Miss::from_error_kind(text, ErrorKind::Complete)))
}
