//! Comparison byte for byte, or line for line.

use xtask_scan::{character_start, common_length, differ_only_in_white_space, lines};

use super::cause::{self, Ignored};
use super::place::{Place, Side};
use crate::judge::verdict::Verdict;

/// How an output differs from its answer.
pub struct Mismatch {
    /// Where the output first differs.
    pub offset: usize,
    pub verdict: Verdict,
    pub report: String,
}

pub fn bytes(actual: Side, answer: Side) -> Option<Mismatch> {
    (actual.bytes != answer.bytes).then(|| {
        let equal = common_length(actual.bytes, answer.bytes, false);
        describe(actual, answer, (equal, equal), Ignored::default())
    })
}

pub fn lines(actual: Side, answer: Side, ignores_case: bool) -> Option<Mismatch> {
    let offsets = lines::first_difference(actual.bytes, answer.bytes, ignores_case)?;
    Some(describe(actual, answer, offsets, Ignored { blanks: true, case: ignores_case }))
}

/// Describes two texts that first differ at these `offsets`.
fn describe(actual: Side, answer: Side, offsets: (usize, usize), ignored: Ignored) -> Mismatch {
    // Two characters may share their first bytes.
    let inside = |side: Side, offset| offset - character_start(side.bytes, offset);
    let shared = inside(actual, offsets.0).max(inside(answer, offsets.1));
    let actual = Place::new(actual, offsets.0 - shared);
    let answer = Place::new(answer, offsets.1 - shared);

    let (Place { line, column, .. }, offset) = (actual, offsets.0);
    let mut report =
        format!("first difference at line {line}, column {column} (byte offset {offset})\n");
    if let Some(cause) = cause::find(actual, answer, ignored) {
        report += &format!("cause: {cause}\n");
    }
    let is_presentation = differ_only_in_white_space(actual.rest(), answer.rest(), ignored.case);
    let verdict = if is_presentation { Verdict::PresentationError } else { Verdict::WrongAnswer };
    Mismatch { offset, verdict, report: report + &answer.show() + &actual.show() }
}
