//! Comparison word for word, with or without a tolerance for numbers.

use super::mismatch::{self, Side};
use super::verdict::{Ruling, Verdict, ACCEPTED};
use crate::text::shortened;

pub(super) fn compare(actual: Side, answer: Side, tolerance: Option<f64>) -> Ruling {
    let (mut found_at, mut wanted_at) = (0, 0);
    for number in 1_u64.. {
        let found = next_token(actual.1, &mut found_at);
        let wanted = next_token(answer.1, &mut wanted_at);
        if found == wanted {
            match found {
                [] => break,
                _ => continue,
            }
        }
        let mut reason = format!(
            "token {number} differs: expected {}, found {}\n",
            quoted(wanted),
            quoted(found)
        );
        if let Some(((found, wanted), tolerance)) = finite(found).zip(finite(wanted)).zip(tolerance)
        {
            let error = (found - wanted).abs();
            let allowed = tolerance * wanted.abs().max(1.0);
            // Decimals are rounded as they are read, which must not tip an error that is just allowed.
            if error <= allowed + (f64::EPSILON * wanted.abs()).min(allowed) {
                continue;
            }
            let relative = error / wanted.abs();
            reason += &format!("the error is {error:.2e} absolute and {relative:.2e} relative, over the tolerance of {tolerance:e}\n");
        }
        reason += &mismatch::lines_around(answer, wanted_at - wanted.len());
        reason += &mismatch::lines_around(actual, found_at - found.len());
        return (Verdict::WrongAnswer, reason);
    }
    ACCEPTED
}

/// Moves `offset` past the next token, which is empty at the end.
fn next_token<'a>(bytes: &'a [u8], offset: &mut usize) -> &'a [u8] {
    while let Some(b' ' | b'\t'..=b'\r') = bytes.get(*offset) {
        *offset += 1;
    }
    let start = *offset;
    while !matches!(bytes.get(*offset), None | Some(b' ' | b'\t'..=b'\r')) {
        *offset += 1;
    }
    &bytes[start..*offset]
}

fn finite(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

fn quoted(token: &[u8]) -> String {
    match token {
        [] => "the end".into(),
        _ => format!("`{}`", shortened(&String::from_utf8_lossy(token), 30)),
    }
}
