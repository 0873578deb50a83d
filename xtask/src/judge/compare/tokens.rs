//! Comparison word for word, with or without a tolerance for numbers.

use xtask_scan::tokens::{self, finite};

use super::place::{Place, Side};
use crate::judge::verdict::{Ruling, Verdict, ACCEPTED};
use crate::report::shortened;

/// How many characters of a token are quoted.
const QUOTED: usize = 30;

pub fn compare(actual: Side, answer: Side, ignores_case: bool, tolerance: Option<f64>) -> Ruling {
    let offsets = tokens::first_difference(actual.bytes, answer.bytes, ignores_case, tolerance);
    let Some(offsets) = offsets else { return ACCEPTED };
    let (actual, answer) = (Place::new(actual, offsets.0), Place::new(answer, offsets.1));
    let (found, wanted) = (tokens::first(actual.rest()), tokens::first(answer.rest()));
    let number = 1 + tokens::count(&answer.side.bytes[..answer.offset]);
    let mut report =
        format!("token {number} differs: expected {}, found {}\n", quoted(wanted), quoted(found));
    if let (Some(found), Some(wanted), Some(tolerance)) = (finite(found), finite(wanted), tolerance)
    {
        let error = (found - wanted).abs();
        let relative = error / wanted.abs();
        report += &format!(
            "the error is {error:.2e} absolute and {relative:.2e} relative, over {tolerance:e}\n"
        );
    }
    (Verdict::WrongAnswer, report + &answer.show() + &actual.show())
}

/// Adds a hint to a wrong answer that a usual tolerance might accept.
pub fn with_tolerance_hint(
    ruling: Ruling,
    actual: Side,
    answer: Side,
    ignores_case: bool,
) -> Ruling {
    let (verdict, mut report) = ruling;
    if verdict == Verdict::WrongAnswer
        && tokens::differ_only_in_decimals(actual.bytes, answer.bytes, ignores_case, 1e-4)
    {
        report +=
            "only decimal numbers differ, and by at most 1e-4: if the statement allows an error,\n\
            set it in [package.metadata.judge], as in `tolerance = 1e-6`";
    }
    (verdict, report)
}

fn quoted(token: &[u8]) -> String {
    match token {
        [] => "the end".into(),
        _ => format!("`{}`", shortened(&String::from_utf8_lossy(token), QUOTED)),
    }
}
