//! Comparison word for word, with or without a tolerance for numbers.

use super::place::{Place, Side};
use super::scan::common_length;
use crate::judge::verdict::{Ruling, Verdict, ACCEPTED};
use crate::report::shortened;

/// How many characters of a token are quoted.
const QUOTED: usize = 30;

pub fn compare(actual: Side, answer: Side, ignores_case: bool, tolerance: Option<f64>) -> Ruling {
    let (mut actual_rest, mut answer_rest) = (actual.bytes, answer.bytes);
    let (found, wanted, error) = loop {
        // Equal bytes are passed over in bulk, up to the token in which they end.
        let equal = &actual_rest[..common_length(actual_rest, answer_rest, ignores_case)];
        let start = equal.iter().rposition(is_space).unwrap_or(0);
        (actual_rest, answer_rest) = (trim(&actual_rest[start..]), trim(&answer_rest[start..]));
        let (found, wanted) = (first_token(actual_rest), first_token(answer_rest));
        if found != wanted && !(ignores_case && found.eq_ignore_ascii_case(wanted)) {
            let numbers =
                tolerance.and_then(|limit| Some((finite(found)?, finite(wanted)?, limit)));
            let Some((found_number, wanted_number, tolerance)) = numbers else {
                break (found, wanted, String::new());
            };
            if let Some(error) = excess(found_number, wanted_number, tolerance) {
                break (found, wanted, error);
            }
        } else if found.is_empty() {
            return ACCEPTED;
        }
        (actual_rest, answer_rest) = (&actual_rest[found.len()..], &answer_rest[wanted.len()..]);
    };

    let actual = Place::new(actual, actual.bytes.len() - actual_rest.len());
    let answer = Place::new(answer, answer.bytes.len() - answer_rest.len());
    let before = answer.side.bytes[..answer.offset].split(is_space);
    let number = 1 + before.filter(|token| !token.is_empty()).count();
    let (found, wanted) = (quoted(found), quoted(wanted));
    let headline = format!("token {number} differs: expected {wanted}, found {found}\n");
    (Verdict::WrongAnswer, headline + &error + &answer.show() + &actual.show())
}

/// A line about the error, if it is too large.
fn excess(found: f64, wanted: f64, tolerance: f64) -> Option<String> {
    let error = (found - wanted).abs();
    let allowed = tolerance * wanted.abs().max(1.0);
    // Decimals are rounded as they are read, which must not tip an error that is just allowed.
    let rounding = (f64::EPSILON * wanted.abs()).min(allowed);
    (error > allowed + rounding).then(|| {
        let relative = error / wanted.abs();
        format!(
            "the error is {error:.2e} absolute and {relative:.2e} relative, over {tolerance:e}\n"
        )
    })
}

/// As C's `isspace`, which judges' checkers use.
fn is_space(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

fn trim(bytes: &[u8]) -> &[u8] {
    &bytes[bytes.iter().take_while(|byte| is_space(byte)).count()..]
}

fn first_token(bytes: &[u8]) -> &[u8] {
    bytes.split(is_space).next().unwrap_or_default()
}

fn finite(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

fn quoted(token: &[u8]) -> String {
    match token {
        [] => "the end".into(),
        _ => format!("`{}`", shortened(&String::from_utf8_lossy(token), QUOTED)),
    }
}
