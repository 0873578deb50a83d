//! Helpers for the tests of this crate and of the problems, which include this file by its path.

#![allow(dead_code)]

use std::io::{self, Read};

use fastrand::Rng;
use judge_io::{Input, Output, Result};

pub trait Solve: Fn(&mut Input, &mut Output) -> Result<()> + Copy {}

impl<F: Fn(&mut Input, &mut Output) -> Result<()> + Copy> Solve for F {}

#[derive(Debug, PartialEq)]
pub struct Outcome {
    pub printed: String,
    pub error: Option<String>,
}

pub fn seeds(count: u64) -> impl Iterator<Item = Rng> {
    (0..count).map(Rng::with_seed)
}

pub fn at_once(text: impl AsRef<[u8]>, solve: impl Solve) -> Outcome {
    in_pieces(text.as_ref(), usize::MAX, solve)
}

/// The input arrives at most `size` bytes at a time.
pub fn in_pieces(text: &[u8], size: usize, solve: impl Solve) -> Outcome {
    struct Pieces<'a>(&'a [u8], usize);

    impl Read for Pieces<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let size = buffer.len().min(self.1);
            self.0.read(&mut buffer[..size])
        }
    }

    let mut printed = Vec::new();
    let error = judge_io::run(Pieces(text, size), &mut printed, solve).err();
    Outcome {
        printed: String::from_utf8(printed).unwrap(),
        error: error.map(|error| error.to_string()),
    }
}

/// The outcome, once it has proved the same however the input is cut.
///
/// A fast parser never sees a whole item when bytes come singly, so this also holds it to the
/// tolerant reader.
#[track_caller]
pub fn however_cut(text: impl AsRef<[u8]>, solve: impl Solve) -> Outcome {
    let text = text.as_ref();
    let whole = at_once(text, solve);
    for size in [1, 2 + text.len() % 200] {
        let cut = in_pieces(text, size, solve);
        pretty_assertions::assert_eq!(cut, whole, "{size} at a time: {}", text.escape_ascii());
    }
    whole
}

#[track_caller]
pub fn printed(text: impl AsRef<[u8]>, solve: impl Solve) -> String {
    let outcome = however_cut(&text, solve);
    assert_eq!(outcome.error, None, "{}", text.as_ref().escape_ascii());
    outcome.printed
}

#[track_caller]
pub fn refusal(text: impl AsRef<[u8]>, solve: impl Solve) -> String {
    let error = however_cut(&text, solve).error;
    error.unwrap_or_else(|| panic!("accepted: {}", text.as_ref().escape_ascii()))
}

pub fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

/// One to three separators, none of which ends a line.
pub fn spaces(rng: &mut Rng) -> String {
    let kinds = [" ", "\t", ",", ";", "\u{A0}", "\u{202F}", "\u{200B}", "\u{FEFF}", "\u{3000}"];
    (0..rng.usize(1..=3)).map(|_| pick(rng, &kinds)).collect()
}

/// Exactly one line end, whatever stands around it.
pub fn line_end(rng: &mut Rng) -> &'static str {
    pick(rng, &["\n", "\r\n", "\r ", " \n"])
}

/// Any run of separators.
pub fn gap(rng: &mut Rng) -> String {
    let piece = |rng: &mut Rng| match rng.bool() {
        true => spaces(rng),
        false => pick(rng, &["\n", "\r\n", "\r"]).to_owned(),
    };
    (0..rng.usize(1..=3)).map(|_| piece(rng)).collect()
}

/// How a file may end.
pub fn ending(rng: &mut Rng) -> &'static str {
    pick(rng, &["", "\n", "\r", "\r\n\r\n", "\x1A", "\r\n\x1A"])
}

/// `text` after a few random edits, or now and then nothing but noise.
pub fn damaged(rng: &mut Rng, text: &str) -> Vec<u8> {
    if rng.u8(..10) == 0 {
        return (0..rng.usize(..200)).map(|_| rng.u8(..)).collect();
    }
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..rng.usize(1..=3) {
        let place = rng.usize(..=bytes.len());
        let end = bytes.len().min(place + rng.usize(..3));
        let replacement = match rng.u8(..8) {
            0 => vec![rng.u8(..)],
            1 => vec![b'0'; 70],
            2 => pick(rng, &["\x1A", "\r", "\n\n", "\u{A0}", "♠", "\\", "{", "\0"]).into(),
            3 => {
                bytes.truncate(end);
                Vec::new()
            }
            _ => text.bytes().skip(rng.usize(..text.len())).take(rng.usize(..3)).collect(),
        };
        bytes.splice(place..end, replacement);
    }
    bytes
}
