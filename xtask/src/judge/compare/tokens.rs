//! Comparison word for word, with or without a tolerance for numbers.

use super::mismatch::{Place, Side};
use super::scan::white_space;
use super::verdict::{Ruling, Verdict, ACCEPTED};
use crate::report::shortened;

pub(super) fn compare(actual: Side, answer: Side, tolerance: Option<f64>) -> Ruling {
    let (mut found, mut wanted) = (actual.1, answer.1);
    let (found_token, wanted_token, error) = loop {
        (found, wanted) = skip_equal_tokens(found, wanted);
        let tokens = (first_token(found), first_token(wanted));
        match (tokens, finite(tokens.0), finite(tokens.1), tolerance) {
            (([], []), ..) => return ACCEPTED,
            (_, Some(found), Some(wanted), Some(tolerance)) => {
                if let Some(error) = excess(found, wanted, tolerance) {
                    break (tokens.0, tokens.1, error);
                }
            }
            _ => break (tokens.0, tokens.1, String::new()),
        }
        (found, wanted) = (&found[tokens.0.len()..], &wanted[tokens.1.len()..]);
    };

    let show = |side: Side, rest: &[u8]| Place::of(side.1, side.1.len() - rest.len()).show_in(side);
    let number = 1 + count_tokens(&answer.1[..answer.1.len() - wanted.len()]);
    let (found_token, wanted_token) = (quoted(found_token), quoted(wanted_token));
    let headline =
        format!("token {number} differs: expected {wanted_token}, found {found_token}\n");
    (Verdict::WrongAnswer, headline + &error + &show(answer, wanted) + &show(actual, found))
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

/// Both texts from the first token in which they differ.
fn skip_equal_tokens<'a>(mut one: &'a [u8], mut other: &'a [u8]) -> (&'a [u8], &'a [u8]) {
    loop {
        while let [white_space!(), rest @ ..] = one {
            one = rest;
        }
        while let [white_space!(), rest @ ..] = other {
            other = rest;
        }
        let starts = (one, other);
        loop {
            match (one, other) {
                ([], []) => return (one, other),
                ([] | [white_space!(), ..], [] | [white_space!(), ..]) => break,
                ([a, rest @ ..], [b, others @ ..]) if *a == *b => (one, other) = (rest, others),
                _ => return starts,
            }
        }
    }
}

fn first_token(bytes: &[u8]) -> &[u8] {
    let mut rest = bytes;
    while let [byte, later @ ..] = rest {
        if matches!(*byte, white_space!()) {
            break;
        }
        rest = later;
    }
    &bytes[..bytes.len() - rest.len()]
}

/// `bytes` end between tokens.
fn count_tokens(mut bytes: &[u8]) -> usize {
    let (mut count, mut was_space) = (0, true);
    while let [byte, rest @ ..] = bytes {
        let is_space = matches!(*byte, white_space!());
        count += (was_space && !is_space) as usize;
        (bytes, was_space) = (rest, is_space);
    }
    count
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
