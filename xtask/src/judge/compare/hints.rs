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
