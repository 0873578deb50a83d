//! A tag pair, `[Name "value"]`. White space and comments may stand between its parts.

use nom::bytes::complete::{tag, take_till, take_while1};
use nom::combinator::{eof, not, opt, peek};
use nom::multi::many0_count;
use nom::Parser;

use crate::notation::collector::Kind;
use crate::notation::grammar::{expect, is_line_end, require, Missing, Parsed};

#[derive(Clone, Copy)]
pub(super) enum Tag {
    Deal,
    Detail(Kind),
    Other,
}

impl Tag {
    #[inline]
    pub(super) fn named(name: &[u8]) -> Self {
        let is = |known: &str| name.eq_ignore_ascii_case(known.as_bytes());
        match name {
            _ if is("Board") => Self::Detail(Kind::Number),
            _ if is("Dealer") => Self::Detail(Kind::Dealer),
            _ if is("Vulnerable") => Self::Detail(Kind::Vulnerability),
            _ if is("Deal") => Self::Deal,
            _ => Self::Other,
        }
    }
}

/// The name that follows the `[`.
pub(super) fn name(text: &[u8]) -> Parsed<'_, Tag> {
    let name = expect("the name of a tag", take_while1(is_in_name));
    // At the end of what has arrived, the name may yet go on.
    (gap, name, not(eof)).map(|(_, name, ())| Tag::named(name)).parse(text)
}

/// From the name to the start of the value.
pub(super) fn opening(text: &[u8]) -> Parsed<'_, ()> {
    (gap, require(Missing::OpeningQuote, tag("\""))).map(drop).parse(text)
}

/// What is left of the value, and of the tag.
pub(super) fn closing(text: &[u8]) -> Parsed<'_, ()> {
    let plain = take_while1(|byte| !matches!(byte, b'"' | b'\\') && !is_line_end(byte));
    let escape = (tag("\\"), opt(tag("\"").or(tag("\\"))));
    let value = many0_count(plain.map(drop).or(escape.map(drop)));
    let quote = expect("`\"` after the tag's value", tag("\""));
    (value, quote, gap, expect("`]` to close the tag", tag("]"))).map(drop).parse(text)
}

/// Whether `text` starts with the name `Deal`, and not `Dealer`.
pub(super) fn names_deal(text: &[u8]) -> bool {
    let Some([name @ .., next]) = text.get(..5) else { return false };
    name.eq_ignore_ascii_case(b"Deal") && !is_in_name(*next)
}

fn gap(text: &[u8]) -> Parsed<'_, usize> {
    let braced =
        (peek(tag("{")), require(Missing::CommentEnd, (take_till(|byte| byte == b'}'), tag("}"))));
    let to_line_end = (tag(";"), take_till(is_line_end));
    let space = take_while1(is_space);
    many0_count(space.map(drop).or(braced.map(drop)).or(to_line_end.map(drop))).parse(text)
}

pub(super) fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

pub(super) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}
