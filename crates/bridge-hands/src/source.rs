//! Tells the three kinds of input apart, and reads boards from any of them.

use judge_io::{Input, Result};
use nom::bytes::streaming::{tag, take_till, take_while, take_while1, take_while_m_n};
use nom::combinator::not;
use nom::multi::many0_count;
use nom::{IResult, Parser};

use crate::judge::{self, spelling};
use crate::notation::board::{Board, Vulnerable};
use crate::notation::grammar::{is_line_end, LONGEST};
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
        Source::Judge => judge::read(input, |number, &deal| {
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
    let otherwise = if input.peek()? == Some(b'%') { Source::Pbn } else { Source::Judge };
    let found = input.parse_streaming(|text| match notation(text) {
        Err(nom::Err::Incomplete(_)) if text.len() > LONGEST => Ok((text, otherwise)),
        outcome => outcome.map(|(_, source)| (text, source)),
    })?;
    Ok(found.unwrap_or(otherwise))
}

/// Tells PBN from LIN by what follows any comment lines.
fn notation(text: &[u8]) -> IResult<&[u8], Source> {
    let comment = (
        tag("%").or(tag(";")),
        take_till(is_line_end),
        take_while(|byte: u8| byte.is_ascii_whitespace()),
    );
    let pbn = tag("[").or(tag("{")).map(|_| Source::Pbn);
    let lin = (take_while_m_n(2, 2, |byte: u8| byte.is_ascii_alphabetic()), tag("|"))
        .map(|_| Source::Lin);
    (not(start_of_a_deal), many0_count(comment), pbn.or(lin)).map(|(.., source)| source).parse(text)
}

/// To judge input a semicolon is a separator, and the rest of its line may be a deal.
fn start_of_a_deal(text: &[u8]) -> IResult<&[u8], ()> {
    let gap = || take_while(|byte: u8| byte.is_ascii_whitespace() || b",;".contains(&byte));
    let dealer = take_while1(|byte: u8| byte.is_ascii_alphabetic()).map_opt(spelling::seat_named);
    let card = || (gap(), spelling::card);
    (tag(";"), gap(), dealer, card(), card(), card()).map(drop).parse(text)
}
