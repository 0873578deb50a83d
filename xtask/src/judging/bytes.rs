//! Comparison byte for byte.

use super::mismatch::{self, Side};
use super::verdict::{Ruling, Verdict, ACCEPTED};

pub(super) fn compare(actual: Side, answer: Side) -> Ruling {
    if actual.1 == answer.1 {
        return ACCEPTED;
    }
    let start = mismatch::first_difference(actual.1, answer.1);
    let is_presentation =
        without_white_space(&actual.1[start..]) == without_white_space(&answer.1[start..]);
    let verdict = if is_presentation { Verdict::PresentationError } else { Verdict::WrongAnswer };
    (verdict, mismatch::report(actual, answer))
}

fn without_white_space(bytes: &[u8]) -> Vec<u8> {
    let mut kept = Vec::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        chunk.valid().split_whitespace().for_each(|word| kept.extend_from_slice(word.as_bytes()));
        kept.extend_from_slice(chunk.invalid());
    }
    kept
}
