//! Passes over what stands between tags: comments, auctions, tables and broken tags.
//!
//! These have no bound on their length, so they are skipped by loops and not held for a grammar.

use judge_io::{Error, Input, Result};
use nom::bytes::streaming::{tag, take_while_m_n};
use nom::combinator::{opt, peek};
use nom::{IResult, Parser};

use super::syntax::{is_in_name, is_space, Tag};
use crate::judge::spelling::seat_letter;
use crate::notation::collector::Collector;
use crate::notation::grammar::{advance, is_line_end};

pub(super) enum Stop {
    /// Just after a `[`.
    Tag,
    BlankLine,
}

#[derive(Default)]
pub(super) struct Scanner {
    line_has_text: bool,
}

impl Scanner {
    /// `None` at the end of the input.
    pub(super) fn next(
        &mut self,
        input: &mut Input,
        collector: &Collector,
    ) -> Result<Option<Stop>> {
        while let Some(byte) = input.peek()? {
            if !is_space(byte) && !b"[{;%\"".contains(&byte) {
                self.line_has_text = true;
                pass_over_text(input, |byte| is_line_end(byte) || b"[{;\"".contains(&byte))?;
                continue;
            }
            input.byte()?;
            self.line_has_text |= !is_space(byte);
            match byte {
                b'[' => return Ok(Some(Stop::Tag)),
                b'\n' | b'\r' if !std::mem::take(&mut self.line_has_text) => {
                    return Ok(Some(Stop::BlankLine))
                }
                // CRLF that has passed through a Windows text stream is CR CR LF.
                b'\r' => _ = input.parse_streaming(|text| tag("\r\n").map(drop).parse(text))?,
                b'{' => pass_over_braces(input, collector)?,
                b';' => _ = pass_over(input, is_line_end)?,
                b'%' if input.position().column == 1 => _ = pass_over(input, is_line_end)?,
                b'"' => pass_over_string(input)?,
                _ => {}
            }
        }
        Ok(None)
    }
}

/// Passes over the rest of a tag that breaks the rules, and says whether it ends with a `]`.
pub(super) fn pass_over_broken_tag(input: &mut Input) -> Result<bool> {
    pass_over_text(input, |byte| is_line_end(byte) || matches!(byte, b'[' | b']'))?;
    Ok(input.peek()? == Some(b']'))
}

/// Warns if a comment inside the part of a tag that was just read holds a Deal.
pub(super) fn check_comments_in_token(input: &mut Input) -> Result<()> {
    let token = input.token();
    let first_comment = token.iter().position(|byte| b"{;".contains(byte)).unwrap_or(token.len());
    let hides_deal = (first_comment..token.len())
        .any(|at| matches!(look_alike(&token[at..]), Ok((_, Tag::Deal))));
    if hides_deal {
        warn_of_deal(input)
    } else {
        Ok(())
    }
}

/// A `}` that is missing lets a comment run on to the next one, over tags that were meant.
fn pass_over_braces(input: &mut Input, collector: &Collector) -> Result<()> {
    let opening = input.position().line;
    // Made now, since the opening may be long gone by the end of the input.
    let refusal = collector.is_empty().then(|| unclosed_comment(input));
    let hides_detail = pass_over(input, |byte| byte == b'}')?;
    let fault = match input.byte()? {
        None => refusal.map_or(Ok("is never closed"), Err)?,
        Some(_) if hides_detail => "holds a Board, Dealer or Vulnerable tag; is a `}` missing?",
        Some(_) => return Ok(()),
    };
    input.warn(format_args!("the comment that opens on line {opening} {fault}"))
}

/// An error for the `{` that was just read.
pub(super) fn unclosed_comment(input: &mut Input) -> Error {
    input.error("expected `}`, found the end of the input").titled("this comment is never closed")
}

fn pass_over_string(input: &mut Input) -> Result<()> {
    loop {
        pass_over_text(input, |byte| matches!(byte, b'"' | b'\\') || is_line_end(byte))?;
        let is_last = input.peek()? != Some(b'\\');
        input.parse_streaming(|text| {
            (opt(tag("\\")), opt(tag("\"").or(tag("\\")))).map(drop).parse(text)
        })?;
        if is_last {
            return Ok(());
        }
    }
}

fn pass_over_text(input: &mut Input, stop: impl Fn(u8) -> bool) -> Result<()> {
    match pass_over(input, stop)? {
        true => input.warn("a Board, Dealer or Vulnerable is ignored here; is a `[` missing?"),
        false => Ok(()),
    }
}

/// Skips up to `stop`, with a warning for each Deal on the way. Returns whether it met no Deal,
/// but another tag that matters.
fn pass_over(input: &mut Input, stop: impl Fn(u8) -> bool) -> Result<bool> {
    let (mut has_deal, mut has_detail) = (false, false);
    loop {
        input.skip_while(|byte| !stop(byte) && !matches!(byte | 0x20, b'b' | b'd' | b'v'))?;
        if input.peek()?.filter(|&byte| !stop(byte)).is_none() {
            return Ok(has_detail && !has_deal);
        }
        match input.parse_streaming(look_alike)? {
            Some(Tag::Deal) => {
                has_deal = true;
                warn_of_deal(input)?;
            }
            Some(Tag::Detail(_)) => has_detail = true,
            _ => {}
        }
        advance(input, 1);
    }
}

fn warn_of_deal(input: &mut Input) -> Result<()> {
    input.warn(
        "this looks like a Deal tag, but it is in a comment or outside any tag, so it is not read",
    )
}

/// Peeks at `Deal "N:`, or at another tag's name and value with the closing `"]`.
fn look_alike(text: &[u8]) -> IResult<&[u8], Tag> {
    let spaces = || take_while_m_n(0, 8, |byte| byte == b' ' || byte == b'\t');
    let name = take_while_m_n(4, 10, is_in_name).map(Tag::named);
    let (value, (name, ..)) = (name, spaces(), tag("\""), spaces()).parse(text)?;
    let short_value = take_while_m_n(1, 20, |byte| byte != b'"' && !is_line_end(byte));
    match name {
        Tag::Deal => peek((seat_letter, tag(":"))).map(drop).parse(value)?,
        _ => peek((short_value, tag("\"]"))).map(drop).parse(value)?,
    };
    Ok((text, name))
}
