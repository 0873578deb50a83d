//! Runs the nom grammars of PBN and LIN on input that streams in, and reports where they fail.

use cards_core::{Rank, Seat, Suit};
use judge_io::{Error, Input, Result};
use nom::bytes::streaming::{take, take_while_m_n};
use nom::error::{ErrorKind, ParseError};
use nom::{IResult, Needed, Parser};

use crate::judge::spelling;

/// The most bytes that one grammar may look at, which keeps memory bounded.
pub(crate) const LONGEST: usize = 1 << 20;

pub(super) type Parsed<'a, T> = IResult<&'a [u8], T, Miss<'a>>;

/// What a grammar read, or else what it did not find.
pub(super) type Found<T> = std::result::Result<T, Missing>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Missing {
    /// The `}` of the comment that starts here, which may be any distance away.
    CommentEnd,
    OpeningQuote,
    /// Anything else, in the words that complete "expected ...".
    Other(&'static str),
}

impl Missing {
    pub(super) fn words(self) -> &'static str {
        match self {
            Self::CommentEnd => "a comment with its `}`",
            Self::OpeningQuote => "`\"` before the tag's value",
            Self::Other(words) => words,
        }
    }
}

/// Where a grammar failed, and why.
pub(super) struct Miss<'a> {
    rest: &'a [u8],
    missing: Missing,
}

impl<'a> ParseError<&'a [u8]> for Miss<'a> {
    fn from_error_kind(rest: &'a [u8], _: ErrorKind) -> Self {
        Self { rest, missing: Missing::Other("") }
    }

    fn append(_: &[u8], _: ErrorKind, other: Self) -> Self {
        other
    }
}

/// `parser` must match here.
pub(super) fn require<'a, T>(
    missing: Missing,
    mut parser: impl Parser<&'a [u8], Output = T, Error = Miss<'a>>,
) -> impl Parser<&'a [u8], Output = T, Error = Miss<'a>> {
    move |rest| parser.parse(rest).map_err(|_| nom::Err::Failure(Miss { rest, missing }))
}

/// Like [`require`], where only a message needs to know what is missing.
pub(super) fn expect<'a, T>(
    expected: &'static str,
    parser: impl Parser<&'a [u8], Output = T, Error = Miss<'a>>,
) -> impl Parser<&'a [u8], Output = T, Error = Miss<'a>> {
    require(Missing::Other(expected), parser)
}

/// Reads what a complete `grammar` takes, up to where it fails. A grammar must end on a byte that
/// leaves no doubt, such as a closing quote.
pub(super) fn read<T>(input: &mut Input, grammar: impl Fn(&[u8]) -> Parsed<T>) -> Result<Found<T>> {
    let run = |text: &[u8]| match grammar(text) {
        Ok((rest, value)) => (rest.len(), Ok(value)),
        Err(nom::Err::Error(miss) | nom::Err::Failure(miss)) => {
            (miss.rest.len(), Err(miss.missing))
        }
        Err(nom::Err::Incomplete(_)) => (0, Err(Missing::Other("more"))),
    };
    let settled = input.parse_streaming(|text| {
        let (unread, outcome) = run(text);
        let rest = &text[text.len() - unread..];
        let is_sure = match outcome {
            Ok(_) => true,
            Err(Missing::CommentEnd) => false,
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
    let found = input.parse_streaming(|text| {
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
pub(super) fn unexpected_character(input: &mut Input, missing: Missing) -> Error {
    let word = match input.peek().and_then(|_| input.short_word()) {
        Ok(word) => word,
        Err(failure) => return failure,
    };
    let is_character = |&length: &usize| {
        word.get(..length).is_some_and(|start| std::str::from_utf8(start).is_ok())
    };
    let length = (1..=4).find(is_character).unwrap_or(word.len().min(1));
    input.narrow(0..length);
    input.unexpected(missing.words())
}

/// Reads a value up to `end` or the end of the line, and trims the spaces around it.
///
/// It is `None` for more than 64 bytes, and then reads only 65.
pub(super) fn short_text<'a>(input: &'a mut Input, end: u8) -> Result<Option<&'a [u8]>> {
    const MOST: usize = 64;
    let is_within = |byte| byte != end && !is_line_end(byte);
    input.parse_streaming(|text| take_while_m_n(0, MOST + 1, is_within).map(drop).parse(text))?;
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
