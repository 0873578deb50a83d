//! PBN's import format: which tags make a game, and what they mean.

use judge_io::{Input, Result};

use super::between::{
    check_comments_in_token, pass_over_broken_tag, unclosed_comment, Scanner, Stop,
};
use super::syntax::{self, Tag};
use super::{deal, fast};
use crate::judge::spelling::{seat_named, DEALER};
use crate::notation::board::Vulnerable;
use crate::notation::collector::{Collector, Kind, Stated, Value};
use crate::notation::grammar::{
    self, advance, board_number, short_text, unexpected_character, Found, Missing, Parsed,
};
use crate::notation::Emit;

pub(crate) fn read(input: &mut Input, emit: Emit) -> Result<()> {
    const EXPECTED: &str = "a Deal tag with all the cards";
    // Looking for a word would pass over the semicolon that starts a comment.
    input.skip_while(|byte| byte.is_ascii_whitespace())?;
    if input.at_end()? {
        return input.refuse_empty(EXPECTED);
    }
    let mut collector = Collector::new(emit);
    let outcome = read_games(input, &mut collector);
    // The game before a fault is still printed.
    collector.end_board(input).and(outcome)?;
    collector.finish(input, EXPECTED)
}

fn read_games(input: &mut Input, collector: &mut Collector) -> Result<()> {
    let mut scanner = Scanner::default();
    while let Some(stop) = scanner.next(input, collector)? {
        match stop {
            Stop::BlankLine => collector.end_board(input)?,
            Stop::Tag => {
                match part(input, syntax::name)? {
                    Ok(Tag::Other) => pass_over_tag(input, collector)?,
                    Ok(tag) => {
                        read_tag(input, collector, tag, |input| required(input, syntax::opening))?
                    }
                    Err(missing) => pass_over_fault(input, collector, missing)?,
                }
                while let Some(line) = input.attempt(fast::line) {
                    if let fast::Line::Opened(tag) = line {
                        read_tag(input, collector, tag, |_| Ok(()))?;
                    }
                }
            }
        }
    }
    Ok(())
}

/// Reads a tag that we use, in which a fault is an error. `open` reads up to its value.
fn read_tag(
    input: &mut Input,
    collector: &mut Collector,
    tag: Tag,
    open: fn(&mut Input) -> Result<()>,
) -> Result<()> {
    let close = |input: &mut Input| match input.attempt(fast::closing) {
        Some(()) => Ok(()),
        None => required(input, syntax::closing),
    };
    let Tag::Detail(kind) = tag else {
        let number = collector.begin_deal(input)?;
        open(input)?;
        deal::read(input, collector, number)?;
        return close(input).map_err(|error| collector.spoil(None, error));
    };
    // Some generators print no blank line between games.
    if matches!(kind, Kind::Number) && collector.is_repeat_after_deal(kind) {
        collector.begin_next_board(input)?;
    }
    let value = open(input).and_then(|()| read_detail(input, collector, kind));
    let value = value.and_then(|value| close(input).map(|()| value));
    let value = value.map_err(|error| collector.spoil(Some(kind), error))?;
    collector.state(input, kind, value)
}

fn pass_over_tag(input: &mut Input, collector: &mut Collector) -> Result<()> {
    let outcome = match part(input, syntax::opening)? {
        Ok(()) => part(input, syntax::closing)?,
        fault => fault,
    };
    outcome.or_else(|missing| pass_over_fault(input, collector, missing))
}

/// Passes over the rest of a tag that we do not use, from the place of its fault.
fn pass_over_fault(input: &mut Input, collector: &mut Collector, missing: Missing) -> Result<()> {
    if missing == Missing::CommentEnd {
        // The scanner reads it as any other comment.
        return Ok(());
    }
    if collector.must_refuse_fault(input, syntax::names_deal)? {
        return Err(unexpected_character(input, missing));
    }
    // A value without quotes is common, and hides nothing.
    if missing == Missing::OpeningQuote && pass_over_broken_tag(input)? {
        return Ok(());
    }
    input.peek()?;
    input.warn("this tag is not of the form `[Name \"value\"]`, so it is passed over")?;
    pass_over_broken_tag(input).map(drop)
}

fn required(input: &mut Input, grammar: fn(&[u8]) -> Parsed<()>) -> Result<()> {
    part(input, grammar)?.map_err(|missing| match missing {
        Missing::CommentEnd => {
            advance(input, 1);
            unclosed_comment(input)
        }
        _ => unexpected_character(input, missing),
    })
}

fn part<T>(input: &mut Input, grammar: impl Fn(&[u8]) -> Parsed<T>) -> Result<Found<T>> {
    let outcome = grammar::read(input, grammar)?;
    check_comments_in_token(input).map(|()| outcome)
}

fn read_detail(input: &mut Input, collector: &mut Collector, kind: Kind) -> Result<Stated> {
    let text = short_text(input, b'"')?;
    if matches!(text, Some(b"" | b"?")) {
        return Ok(Stated::Unknown);
    }
    let (value, expected) = match (kind, text) {
        (Kind::Dealer, _) => (text.and_then(seat_named).map(Value::Dealer), DEALER),
        (Kind::Vulnerability, _) => (
            text.and_then(vulnerable).map(Value::Vulnerability),
            "a vulnerability (None, NS, EW or All)",
        ),
        (Kind::Number, Some(b"#")) => return Ok(collector.last_number.map(Value::Number).into()),
        (Kind::Number, _) => {
            let carried = text.and_then(|text| text.strip_prefix(b"##"));
            let number = carried.or(text).and_then(board_number);
            if carried.is_some() {
                collector.default_number = number;
            }
            if number.is_none() {
                input.warn(
                    "this is no board number from 1, so the board is numbered by its place",
                )?;
            }
            return Ok(number.map(Value::Number).into());
        }
    };
    Ok(value.map_or_else(|| Stated::Bad(input.unexpected(expected)), Stated::Known))
}

fn vulnerable(value: &[u8]) -> Option<Vulnerable> {
    match &value.to_ascii_lowercase()[..] {
        b"none" | b"love" | b"-" => Some(Vulnerable::None),
        b"ns" | b"n-s" => Some(Vulnerable::NorthSouth),
        b"ew" | b"e-w" => Some(Vulnerable::EastWest),
        b"all" | b"both" => Some(Vulnerable::All),
        _ => None,
    }
}
