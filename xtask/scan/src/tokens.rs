//! Tokens, whatever white space is between them.

use crate::common_length;

/// Where the first token that differs starts in each text. Numbers may be off by `tolerance`.
pub fn first_difference(
    actual: &[u8],
    answer: &[u8],
    ignores_case: bool,
    tolerance: Option<f64>,
) -> Option<(usize, usize)> {
    let is_near = |found: &[u8], wanted: &[u8]| is_near(found, wanted, tolerance);
    first_not_excused(actual, answer, ignores_case, is_near)
}

/// Whether all tokens that differ are numbers within `tolerance`, and no such pair is two integers.
pub fn differ_only_in_decimals(
    actual: &[u8],
    answer: &[u8],
    ignores_case: bool,
    tolerance: f64,
) -> bool {
    let is_decimal = |token: &[u8]| token.iter().any(|byte| b".eE".contains(byte));
    let is_excused = |found: &[u8], wanted: &[u8]| {
        (is_decimal(found) || is_decimal(wanted)) && is_near(found, wanted, Some(tolerance))
    };
    first_not_excused(actual, answer, ignores_case, is_excused).is_none()
}

/// `is_excused` sees each pair of tokens that differ.
fn first_not_excused(
    actual: &[u8],
    answer: &[u8],
    ignores_case: bool,
    is_excused: impl Fn(&[u8], &[u8]) -> bool,
) -> Option<(usize, usize)> {
    let (mut actual_rest, mut answer_rest) = (actual, answer);
    loop {
        // Equal bytes are passed over in bulk, up to the token in which they end.
        let equal = &actual_rest[..common_length(actual_rest, answer_rest, ignores_case)];
        let start = equal.iter().rposition(is_space).unwrap_or(0);
        (actual_rest, answer_rest) = (trim(&actual_rest[start..]), trim(&answer_rest[start..]));
        let (found, wanted) = (first(actual_rest), first(answer_rest));
        if found.is_empty() && wanted.is_empty() {
            return None;
        }
        let is_equal = found == wanted || ignores_case && found.eq_ignore_ascii_case(wanted);
        if !is_equal && !is_excused(found, wanted) {
            return Some((actual.len() - actual_rest.len(), answer.len() - answer_rest.len()));
        }
        (actual_rest, answer_rest) = (&actual_rest[found.len()..], &answer_rest[wanted.len()..]);
    }
}

/// The token that `bytes` start with.
pub fn first(bytes: &[u8]) -> &[u8] {
    bytes.split(is_space).next().unwrap_or_default()
}

pub fn count(bytes: &[u8]) -> usize {
    bytes.split(is_space).filter(|token| !token.is_empty()).count()
}

pub fn finite(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

/// The error may be absolute or relative.
fn is_near(found: &[u8], wanted: &[u8], tolerance: Option<f64>) -> bool {
    let (Some(found), Some(wanted), Some(tolerance)) = (finite(found), finite(wanted), tolerance)
    else {
        return false;
    };
    let allowed = tolerance * wanted.abs().max(1.0);
    // Decimals are rounded as they are read, which must not tip an error that is just allowed.
    let rounding = (f64::EPSILON * wanted.abs()).min(allowed);
    (found - wanted).abs() <= allowed + rounding
}

/// As C's `isspace`, which judges' checkers use.
fn is_space(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

fn trim(bytes: &[u8]) -> &[u8] {
    &bytes[bytes.iter().take_while(|byte| is_space(byte)).count()..]
}
