//! Comparison byte for byte.

use super::mismatch::{self, Side};
use super::scan::{first_character, white_space};
use super::verdict::{Ruling, Verdict, ACCEPTED};

pub(super) fn compare(actual: Side, answer: Side) -> Ruling {
    if actual.1 == answer.1 {
        return ACCEPTED;
    }
    let start = mismatch::first_difference(actual.1, answer.1);
    let is_presentation = differ_only_in_white_space(&actual.1[start..], &answer.1[start..]);
    let verdict = if is_presentation { Verdict::PresentationError } else { Verdict::WrongAnswer };
    (verdict, mismatch::report(actual, answer, start))
}

fn differ_only_in_white_space(mut one: &[u8], mut other: &[u8]) -> bool {
    loop {
        (one, other) = match (one, other) {
            ([], []) => return true,
            ([white_space!(), rest @ ..], _) => (rest, other),
            (_, [white_space!(), rest @ ..]) => (one, rest),
            // Only these bytes start white space that is not ASCII.
            ([0xC2 | 0xE1..=0xE3, ..], _) if space_length(one) > 0 => {
                (&one[space_length(one)..], other)
            }
            (_, [0xC2 | 0xE1..=0xE3, ..]) if space_length(other) > 0 => {
                (one, &other[space_length(other)..])
            }
            ([a, one @ ..], [b, other @ ..]) if *a == *b => (one, other),
            _ => return false,
        };
    }
}

fn space_length(bytes: &[u8]) -> usize {
    first_character(bytes).filter(|first| first.is_whitespace()).map_or(0, char::len_utf8)
}
