//! Names a setting under which a refused output would pass.

use xtask_scan::{lines, tokens};

const TABLE: &str = "[package.metadata.judge]";

pub fn tolerance(actual: &[u8], answer: &[u8], ignores_case: bool) -> Option<String> {
    let is_within = |error| tokens::differ_only_in_decimals(actual, answer, ignores_case, error);
    let finding = is_within(1e-4).then(|| match is_within(0.0) {
        true => "they are equal as numbers",
        false => "only decimal numbers differ, and by at most 1e-4",
    })?;
    Some(format!(
        "{finding}: if the statement allows an error,\nset it in {TABLE}, as in `tolerance = 1e-6`"
    ))
}

pub fn by_lines(actual: &[u8], answer: &[u8]) -> Option<String> {
    lines::first_difference(actual, answer, false).is_none().then(|| {
        format!(
            "only the ends of lines differ: if the judge ignores that,\n\
             set `compare = \"lines\"` in {TABLE}, or pass `--compare lines`"
        )
    })
}

/// A comparison of bytes cannot ignore case, so it `needs_lines` too.
pub fn case_in_lines(actual: &[u8], answer: &[u8], needs_lines: bool) -> Option<String> {
    let more = if needs_lines { " and `compare = \"lines\"`" } else { "" };
    lines::first_difference(actual, answer, true).is_none().then(|| ignore_case(more))
}

pub fn case_in_tokens(actual: &[u8], answer: &[u8], tolerance: Option<f64>) -> Option<String> {
    tokens::first_difference(actual, answer, true, tolerance).is_none().then(|| ignore_case(""))
}

fn ignore_case(more: &str) -> String {
    format!("only letter case differs: if the judge ignores that,\nset `ignore-case = true`{more} in {TABLE}")
}
