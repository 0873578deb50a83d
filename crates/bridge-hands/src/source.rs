//! Bytes to boards, in any of the three kinds of input.

use judge_io::{Input, Result};
use nom::bytes::streaming::{tag, take_while_m_n};
use nom::combinator::peek;
use nom::{IResult, Parser};

use crate::judge;
use crate::notation::board::{Board, Vulnerable};
use crate::notation::{lin, pbn, Emit};

/// The kind of input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// Whichever its first bytes suggest.
    Detect,
    /// Dealers and decks, as the statements give them.
    Judge,
    /// Portable Bridge Notation.
    Pbn,
    /// The notation of Bridge Base Online.
    Lin,
}

pub(crate) fn read(input: &mut Input, source: Source, emit: Emit) -> Result<()> {
    match source {
        Source::Detect => {
            let source = detect(input)?;
            read(input, source, emit)
        }
        Source::Judge => judge::tolerant::read(input, |number, &deal| {
            let vulnerable = Vulnerable::on_board(number);
            emit(&Board { number, vulnerable, deal })
        }),
        Source::Pbn => pbn::read(input, emit),
        Source::Lin => lin::read(input, emit),
    }
}

fn detect(input: &mut Input) -> Result<Source> {
    // Not every separator may go: in PBN, a semicolon starts a comment.
    input.skip_while(|byte| byte.is_ascii_whitespace())?;
    Ok(match input.peek()? {
        Some(b'%' | b'[' | b'{') => Source::Pbn,
        _ => input.parse(lin_opening)?.unwrap_or(Source::Judge),
    })
}

fn lin_opening(text: &[u8]) -> IResult<&[u8], Source> {
    let letters = take_while_m_n(2, 2, |byte: u8| byte.is_ascii_alphabetic());
    peek((letters, tag("|"))).map(|_| Source::Lin).parse(text)
}
