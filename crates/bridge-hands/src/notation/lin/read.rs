//! A stream of `key|value|` pairs, of which five keys matter.

use judge_io::{Input, Result};
use nom::bytes::streaming::{tag, take_while_m_n};
use nom::{IResult, Parser};

use super::deal;
use crate::notation::board::Vulnerable;
use crate::notation::collector::{Collector, Kind, Value};
use crate::notation::grammar::{board_number, is_line_end, short_text};
use crate::notation::Emit;

pub(crate) fn read(input: &mut Input, emit: Emit) -> Result<()> {
    const EXPECTED: &str = "`md|` with all the cards";
    input.refuse_empty(EXPECTED)?;
    let mut collector = Collector::new(emit);
    let outcome = read_pairs(input, &mut collector);
    // The board before a fault is still printed.
    collector.end_board(input).and(outcome)?;
    collector.finish(input, EXPECTED)
}

fn read_pairs(input: &mut Input, collector: &mut Collector) -> Result<()> {
    while input.has_word()? {
        if let Some(key) = input.parse_streaming(key)? {
            read_value(input, collector, &key)?;
            input.skip_while(|byte| byte != b'|')?;
            if input.at_end()? && collector.is_empty() {
                return Err(input.unexpected("`|` after the value"));
            }
        } else if input.peek()? == Some(b'%') {
            pass_over_comment(input)?;
        } else if collector.must_refuse_fault(input, opens_deal)? {
            return Err(input.unexpected("a key of two letters and `|`"));
        } else {
            input.warn("this is no key of two letters and `|`, so it is passed over")?;
            input.skip_while(|byte| byte != b'|' && !is_line_end(byte))?;
        }
        input.byte()?;
    }
    Ok(())
}

fn key(text: &[u8]) -> IResult<&[u8], [u8; 2]> {
    let name = take_while_m_n(2, 2, |byte: u8| byte.is_ascii_alphanumeric());
    let lower_case =
        |(name, _): (&[u8], _)| [name[0], name[1]].map(|byte| byte.to_ascii_lowercase());
    (name, tag("|")).map(lower_case).parse(text)
}

fn opens_deal(text: &[u8]) -> bool {
    matches!(key(text), Ok((_, [b'm', b'd'])))
}

fn read_value(input: &mut Input, collector: &mut Collector, key: &[u8; 2]) -> Result<()> {
    match key {
        b"md" => {
            let is_new_board = collector.has_deal();
            let number = collector.begin_deal(input)?;
            if is_new_board {
                collector.default_number = None;
            }
            deal::read(input, collector, number)
        }
        b"sv" => {
            let value = read_vulnerable(input)
                .map_err(|error| collector.spoil(Some(Kind::Vulnerability), error))?;
            collector.state(input, Kind::Vulnerability, value.map(Value::Vulnerability).into())
        }
        b"ah" => {
            let number = read_number(input, &["board"])?;
            collector.state(input, Kind::Number, number.map(Value::Number).into())
        }
        // `ah` wins over `qx`, which may merely count the boards of a file.
        b"qx" => {
            collector.end_board(input)?;
            read_number(input, &["o", "c", ""]).map(|number| collector.default_number = number)
        }
        b"pn" if collector.has_deal() => {
            collector.end_board(input).map(|()| collector.default_number = None)
        }
        _ => Ok(()),
    }
}

fn read_vulnerable(input: &mut Input) -> Result<Option<Vulnerable>> {
    Ok(Some(match read_short_value(input)? {
        Some(b"") => return Ok(None),
        Some(b"o" | b"O" | b"0" | b"-") => Vulnerable::None,
        Some(b"n" | b"N") => Vulnerable::NorthSouth,
        Some(b"e" | b"E") => Vulnerable::EastWest,
        Some(b"b" | b"B") => Vulnerable::All,
        _ => return Err(input.unexpected("a vulnerability (o, n, e or b)")),
    }))
}

/// The number after one of `prefixes`. These values are free text, so they need not have one.
fn read_number(input: &mut Input, prefixes: &[&str]) -> Result<Option<u64>> {
    read_short_value(input)?;
    let text = String::from_utf8_lossy(input.token()).to_ascii_lowercase();
    let digits = prefixes.iter().find_map(|prefix| {
        let rest = text.strip_prefix(prefix)?.trim_start();
        rest.split(|next: char| !next.is_ascii_digit()).next().filter(|digits| !digits.is_empty())
    });
    let Some(digits) = digits else { return Ok(None) };
    let number = board_number(digits.as_bytes());
    if number.is_none() {
        input.warn("this is no board number from 1, so it is ignored")?;
    } else if input.at_end()? {
        input.warn("there is no `|` after this board number, so the input may be cut short")?;
    }
    Ok(number)
}

fn read_short_value<'a>(input: &'a mut Input) -> Result<Option<&'a [u8]>> {
    input.skip_while(|byte| byte.is_ascii_whitespace())?;
    short_text(input, b'|')
}

/// Skips to the end of a `%` line.
fn pass_over_comment(input: &mut Input) -> Result<()> {
    loop {
        input.skip_while(|byte| byte != b'm' && !is_line_end(byte))?;
        if input.parse_streaming(|text| tag("md|").map(drop).parse(text))?.is_some() {
            input.warn("this looks like a deal, but it is in a comment, so it is not read")?;
        } else if input.peek()? == Some(b'm') {
            input.byte()?;
        } else {
            return Ok(());
        }
    }
}
