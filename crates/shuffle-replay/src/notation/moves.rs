//! Named shuffles, and the notation `out-faro*3 cut:9 reverse`.

use std::{array, error::Error, fmt, str::FromStr};

use cards_core::Shuffle;
use nom::bytes::complete::tag;
use nom::character::complete::{digit1, u64 as count};
use nom::combinator::all_consuming;
use nom::sequence::preceded;
use nom::{IResult, Parser};

/// Where a move sends the card at a position, counting from 0 at the top.
type Destination = fn(u8) -> u8;

const NAMED: [(&str, Destination); 5] = [
    ("out-faro", |i| if i < 26 { 2 * i } else { 2 * i - 51 }),
    ("in-faro", |i| if i < 26 { 2 * i + 1 } else { 2 * i - 52 }),
    ("monge", |i| if i % 2 == 0 { 26 + i / 2 } else { 25 - i / 2 }),
    ("milk", |i| if i < 26 { 50 - 2 * i } else { 2 * i - 51 }),
    ("reverse", |i| 51 - i),
];

/// A list of named shuffles, separated by white space.
///
/// ```
/// # use shuffle_replay::Moves;
/// // Eight out-faros restore the deck.
/// assert_eq!("out-faro*8".parse::<Moves>(), "cut:0".parse());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moves(Vec<Shuffle>);

impl Moves {
    pub(crate) fn shuffles(&self) -> &[Shuffle] {
        &self.0
    }
}

impl FromStr for Moves {
    type Err = ParseMovesError;

    fn from_str(text: &str) -> Result<Self, ParseMovesError> {
        let steps = text.split_whitespace().zip(1..).map(|(word, place)| {
            step(word).map_err(|expected| {
                ParseMovesError(format!("move {place}: expected {expected}, found `{word}`"))
            })
        });
        steps.collect::<Result<_, _>>().map(Self)
    }
}

/// The error says what was expected.
fn step(word: &str) -> Result<Shuffle, String> {
    let (name, times) = word.split_once('*').unwrap_or((word, "1"));
    let named = NAMED.iter().find(|(known, _)| *known == name);
    let shuffle = match (named, all_consuming(cut).parse(name)) {
        (Some((_, destination)), _) => sending(destination),
        (None, Ok((_, cards))) => sending(|i| (i + 52 - cards) % 52),
        _ => return Err(format!("{} or cut:N", NAMED.map(|(name, _)| name).join(", "))),
    };
    match all_consuming(count::<_, ()>).parse(times) {
        Ok((_, times)) => Ok(shuffle.repeated(times)),
        Err(_) => Err(format!("a count from 0 to {} after `*`", u64::MAX)),
    }
}

/// The number of cards cut, modulo 52. It is reduced digit by digit, so any length will do.
fn cut(text: &str) -> IResult<&str, u8> {
    let add_digit = |rest: u16, digit: u8| (10 * rest + u16::from(digit - b'0')) % 52;
    let modulo_52 = |digits: &str| digits.bytes().fold(0, add_digit) as u8;
    preceded(tag("cut:"), digit1).map(modulo_52).parse(text)
}

fn sending(destination: impl Fn(u8) -> u8) -> Shuffle {
    let undoing = Shuffle::from_sources(array::from_fn(|position| destination(position as u8)));
    undoing.expect("a move sends each card to a place of its own").inverse()
}

/// Which move of a list is wrong, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseMovesError(String);

impl fmt::Display for ParseMovesError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for ParseMovesError {}
