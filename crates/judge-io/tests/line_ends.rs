//! CRLF reads as LF does, whichever readers meet at it.

mod support;

use judge_io::{Input, Output, Result};
use nom::character::complete::{alphanumeric1, not_line_ending};
use nom::character::streaming;
use nom::{IResult, Parser};
use pretty_assertions::assert_eq;
use support::{in_pieces, pick, seeds};

fn number(text: &[u8]) -> IResult<&[u8], u32> {
    streaming::u32(text)
}

fn shown(value: Result<impl std::fmt::Debug>) -> String {
    format!("{:?}", value.map_err(|error| error.to_string()))
}

const READERS: [fn(&mut Input) -> String; 18] = [
    |input| shown(input.read::<String, _>()),
    |input| shown(input.read::<u32, _>()),
    |input| shown(input.read_line()),
    |input| shown(input.has_more()),
    |input| shown(input.number("a number", 0..99)),
    |input| shown(input.numbers(2, "a number", 0..99)),
    |input| shown(input.word::<String>("a word")),
    |input| shown(input.next_line("a line")),
    |input| shown(input.line()),
    |input| shown(input.at_end()),
    |input| shown(input.has_word_before("a")),
    |input| shown(input.has_word_on_line()),
    |input| shown(input.has_word_before_blank_line()),
    |input| shown(input.short_word()),
    |input| shown(input.skip_while(|byte| byte == b' ')),
    |input| shown(input.parse_streaming(number)),
    |input| shown(input.parse_line("a line", |text| not_line_ending.map(Vec::from).parse(text))),
    |input| shown(input.parse_word("a word", |text| alphanumeric1.map(Vec::from).parse(text))),
];

#[test]
fn every_pair_of_readers_takes_crlf_as_it_takes_lf() {
    for (first, second) in (0..READERS.len()).flat_map(|a| (0..READERS.len()).map(move |b| (a, b)))
    {
        let solve = move |input: &mut Input, output: &mut Output| {
            [first, second, first, second]
                .iter()
                .try_for_each(|&reader| output.line(READERS[reader](input)))
        };
        for mut rng in seeds(12) {
            let text: String =
                (0..9).map(|_| pick(&mut rng, &["\n", "\n", "4", "a", " ", ","])).collect();
            let (lf, crlf) = (in_pieces(text.as_bytes(), 99, solve), text.replace('\n', "\r\n"));
            for size in [1, 99] {
                let outcome = in_pieces(crlf.as_bytes(), size, solve);
                assert_eq!(
                    outcome, lf,
                    "readers {first} and {second} on {crlf:?}, {size} at a time"
                );
            }
        }
    }
}

#[test]
fn a_fast_parser_starts_after_the_whole_line_end() {
    let solve = |input: &mut Input, output: &mut Output| {
        input.next_line("a title")?;
        output.line_of(input.attempt(number))
    };
    assert_eq!(in_pieces(b"title\r\n42\r\n", 99, solve).printed, "42\n");
}
