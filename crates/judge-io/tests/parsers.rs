//! The readers that take a nom parser.

mod support;

use std::io::{self, Read};

use judge_io::{Input, Output};
use nom::character::complete::{alpha1, char, u8 as small};
use nom::character::streaming;
use nom::multi::separated_list1;
use nom::sequence::terminated;
use nom::{IResult, Parser};
use pretty_assertions::assert_eq;
use support::{printed, refusal};

type Numeric = fn(&[u8]) -> IResult<&[u8], u32>;

#[test]
fn a_parser_must_take_the_whole_word() {
    let solve = |input: &mut Input, _: &mut Output| {
        input.parse_word("a name", |text| alpha1.map(drop).parse(text))
    };
    assert_eq!(printed(" ab\n", solve), "");
    assert_eq!(refusal(" ab1\n", solve), "1:2: expected a name, found `ab1`");
    assert_eq!(refusal(" \n", solve), "2:1: expected a name, found the end of the input");
}

#[test]
fn an_error_in_a_line_points_at_where_the_parser_stopped() {
    let solve = |input: &mut Input, output: &mut Output| {
        while !input.at_end()? {
            let list =
                input.parse_line("a list", |text| separated_list1(char('-'), small).parse(text))?;
            write!(output, "{list:?}")?;
        }
        Ok(())
    };
    assert_eq!(printed("1-2\r\n3\r\n", solve), "[1, 2][3]");
    assert_eq!(refusal("1\n2-3x\n", solve), "2:4: expected a list, found `x`");
    assert_eq!(refusal("1\r\n\r\n", solve), "2:1: expected a list, found the end of the line");
}

#[test]
fn a_streaming_parser_never_waits_for_more_than_it_needs() {
    struct NotYetSent;

    impl Read for NotYetSent {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("it waited")
        }
    }

    let parsers: [(&str, Numeric, Option<u32>); 2] = [
        ("12.", |text| terminated(streaming::u32, streaming::char('.')).parse(text), Some(12)),
        ("x", |text| streaming::u32(text), None),
    ];
    for (text, parser, expected) in parsers {
        let solve = |input: &mut Input, _: &mut Output| {
            input.parse_streaming(parser).map(|value| assert_eq!(value, expected))
        };
        judge_io::run(text.as_bytes().chain(NotYetSent), io::sink(), solve).unwrap();
    }
}

#[test]
fn a_streaming_parser_reads_its_part_or_nothing() {
    let solve = |input: &mut Input, output: &mut Output| {
        while input.has_word()? {
            match input.parse_streaming(|text| streaming::u32(text))? {
                Some(number) => write!(output, "[{number}]")?,
                None => write!(output, "<{}>", input.word::<String>("a word")?)?,
            }
        }
        Ok(())
    };
    assert_eq!(printed("12x y 345", solve), "[12]<x><y>[345]");
}
