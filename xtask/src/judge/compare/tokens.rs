//! Comparison word for word, with or without a tolerance for numbers.

use xtask_scan::tokens::{self, finite};

use super::cause::{self, Ignored};
use super::mismatch::Mismatch;
use super::place::{Place, Side};
use crate::judge::verdict::Verdict;
use crate::report::shortened;

/// How many characters of a token are quoted.
const QUOTED: usize = 30;

pub fn compare(
    actual: Side,
    answer: Side,
    ignores_case: bool,
    tolerance: Option<f64>,
) -> Option<Mismatch> {
    let offsets = tokens::first_difference(actual.bytes, answer.bytes, ignores_case, tolerance)?;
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
    let order = cause::order(actual, answer, Ignored { blanks: true, case: ignores_case });
    report.extend(order.map(|cause| format!("cause: {cause}\n")));
    let report = report + &answer.show() + &actual.show();
    Some(Mismatch { offset: actual.offset, verdict: Verdict::WrongAnswer, report })
}

fn quoted(token: &[u8]) -> String {
    match token {
        [] => "the end".into(),
        _ => format!("`{}`", shortened(&String::from_utf8_lossy(token), QUOTED)),
    }
}
