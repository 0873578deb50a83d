//! Comparison byte for byte.

use super::cause;
use super::place::{Place, Side};
use super::scan::{character_start, characters, common_length};
use crate::judge::verdict::{Ruling, Verdict, ACCEPTED};

pub fn bytes(actual: Side, answer: Side) -> Ruling {
    match actual.bytes == answer.bytes {
        true => ACCEPTED,
        false => ruling(actual, answer, (0, 0)),
    }
}

/// Rules on the first difference after the two `starts`, before which the texts count as equal.
pub fn ruling(actual: Side, answer: Side, starts: (usize, usize)) -> Ruling {
    let (found, wanted) = (&actual.bytes[starts.0..], &answer.bytes[starts.1..]);
    let length = common_length(found, wanted);
    // Two characters may share their first bytes.
    let whole = character_start(found, length).min(character_start(wanted, length));
    let actual = Place::new(actual, starts.0 + whole);
    let answer = Place::new(answer, starts.1 + whole);

    let (Place { line, column, .. }, offset) = (actual, starts.0 + length);
    let mut report =
        format!("first difference at line {line}, column {column} (byte offset {offset})\n");
    if let Some(cause) = cause::find(actual, answer) {
        report += &format!("cause: {cause}\n");
    }
    let is_presentation = without_white_space(actual.rest()).eq(without_white_space(answer.rest()));
    let verdict = if is_presentation { Verdict::PresentationError } else { Verdict::WrongAnswer };
    (verdict, report + &answer.show() + &actual.show())
}

fn without_white_space(bytes: &[u8]) -> impl Iterator<Item = Result<char, u8>> + '_ {
    characters(bytes).filter(|character| !character.is_ok_and(char::is_whitespace))
}
