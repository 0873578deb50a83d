//! Finds PBN's tags and blank lines among its comments, strings, auctions and tables.

use judge_io::{Input, Result};
use nom::bytes::streaming::take_while_m_n;
use nom::{IResult, Parser};

use crate::notation::grammar::{accept, require, short_text, unexpected_character};

pub(super) enum Item {
    /// The name of a tag, whose value comes next.
    Tag(Tag),
    BlankLine,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tag {
    Board,
    Dealer,
    Vulnerable,
    Deal,
    Other,
}

impl Tag {
    #[inline]
    pub(super) fn named(name: &[u8]) -> Self {
        let is = |known: &str| name.eq_ignore_ascii_case(known.as_bytes());
        match name {
            _ if is("Board") => Self::Board,
            _ if is("Dealer") => Self::Dealer,
            _ if is("Vulnerable") => Self::Vulnerable,
            _ if is("Deal") => Self::Deal,
            _ => Self::Other,
        }
    }
}

#[derive(Default)]
pub(super) struct Scanner {
    line_has_text: bool,
}

impl Scanner {
    /// `None` at the end of the input.
    pub(super) fn next(&mut self, input: &mut Input) -> Result<Option<Item>> {
        while let Some(byte) = input.byte()? {
            if is_line_end(byte) && !std::mem::take(&mut self.line_has_text) {
                return Ok(Some(Item::BlankLine));
            }
            self.line_has_text |= !is_space(byte);
            match byte {
                b'[' => return tag_name(input).map(|tag| Some(Item::Tag(tag))),
                b'"' => _ = skip_string(input)?,
                _ => skip_comment(input, byte)?,
            }
        }
        Ok(None)
    }
}

/// Reads up to a tag's value.
pub(super) fn open_value(input: &mut Input) -> Result<()> {
    skip_gap(input)?;
    require(input, b'"', "`\"` before the tag's value")
}

/// The value without the spaces around it, or `None` if it is too long to mean anything.
pub(super) fn short_value<'a>(input: &'a mut Input) -> Result<Option<&'a [u8]>> {
    short_text(input, b'"')
}

/// Passes over the rest of the value, and of the tag.
pub(super) fn close_value(input: &mut Input) -> Result<()> {
    if !skip_string(input)? {
        return Err(unexpected_character(input, "`\"` after the tag's value"));
    }
    skip_gap(input)?;
    require(input, b']', "`]` to close the tag")
}

fn tag_name(input: &mut Input) -> Result<Tag> {
    skip_gap(input)?;
    let tag = input.parse(name)?;
    input.skip_while(is_in_name)?;
    tag.ok_or_else(|| unexpected_character(input, "the name of a tag"))
}

/// Takes enough of a name to tell it from those that matter.
fn name(text: &[u8]) -> IResult<&[u8], Tag> {
    take_while_m_n(1, 16, is_in_name).map(Tag::named).parse(text)
}

/// Passes over the white space and comments between the parts of a tag.
fn skip_gap(input: &mut Input) -> Result<()> {
    loop {
        input.skip_while(is_space)?;
        let Some(opening @ (b'{' | b';')) = input.peek()? else {
            return Ok(());
        };
        input.byte()?;
        skip_comment(input, opening)?;
    }
}

/// Passes over a comment, if `opening`, the byte just read, starts one.
fn skip_comment(input: &mut Input, opening: u8) -> Result<()> {
    if opening == b';' || opening == b'%' && input.position().column == 1 {
        input.skip_while(|byte| !is_line_end(byte))?;
    } else if opening == b'{' {
        // Made now, since the opening may be long gone by the end of the input.
        let unclosed = input.error("expected `}`, found the end of the input");
        input.skip_while(|byte| byte != b'}')?;
        if !accept(input, b'}')? {
            return Err(unclosed.titled("this comment is never closed"));
        }
    }
    Ok(())
}

/// Passes over the rest of a string. Returns `false` if its line ends first.
fn skip_string(input: &mut Input) -> Result<bool> {
    loop {
        input.skip_while(|byte| !matches!(byte, b'"' | b'\\') && !is_line_end(byte))?;
        if !accept(input, b'\\')? {
            return accept(input, b'"');
        }
        if matches!(input.peek()?, Some(b'"' | b'\\')) {
            input.byte()?;
        }
    }
}

pub(super) fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}
