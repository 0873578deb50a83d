//! Comparison byte for byte.

use super::cause;
use super::place::{Place, Side};
use super::scan::{character_start, characters, common_length};
use crate::judge::verdict::{Ruling, Verdict, ACCEPTED};

pub fn bytes(actual: Side, answer: Side) -> Ruling {
    match actual.bytes == answer.bytes {
        true => ACCEPTED,
        false => {
            let equal = common_length(actual.bytes, answer.bytes, false);
            ruling(actual, answer, (equal, equal), false)
        }
    }
}

/// Rules on two texts that first differ at these `offsets`.
pub fn ruling(actual: Side, answer: Side, offsets: (usize, usize), ignores_case: bool) -> Ruling {
    // Two characters may share their first bytes.
    let inside = |side: Side, offset| offset - character_start(side.bytes, offset);
    let shared = inside(actual, offsets.0).max(inside(answer, offsets.1));
    let actual = Place::new(actual, offsets.0 - shared);
    let answer = Place::new(answer, offsets.1 - shared);

    let (Place { line, column, .. }, offset) = (actual, offsets.0);
    let mut report =
        format!("first difference at line {line}, column {column} (byte offset {offset})\n");
    if let Some(cause) = cause::find(actual, answer) {
        report += &format!("cause: {cause}\n");
    }
    let is_presentation =
        letters(actual.rest(), ignores_case).eq(letters(answer.rest(), ignores_case));
    let verdict = if is_presentation { Verdict::PresentationError } else { Verdict::WrongAnswer };
    (verdict, report + &answer.show() + &actual.show())
}

/// The characters that are not white space.
fn letters(bytes: &[u8], ignores_case: bool) -> impl Iterator<Item = Result<char, u8>> + '_ {
    let fold = move |letter: char| if ignores_case { letter.to_ascii_lowercase() } else { letter };
    characters(bytes)
        .filter(|any| !any.is_ok_and(char::is_whitespace))
        .map(move |any| any.map(fold))
}
