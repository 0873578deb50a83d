//! The inputs in a judge's layout that are no cases, since they have no answer.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::layouts::{is_in_polygons_tests, paired_answer, places_for_answer};
use crate::report::path_from;

pub struct Unanswered {
    /// Its path below the test data, with `/`.
    pub name: String,
    /// The file that would make it a case.
    pub answer: PathBuf,
}

/// Those of the `loose` files below `root`, which belong to no case, that look like the `answered`
/// inputs beside them.
pub(super) fn among<'a>(
    loose: &[PathBuf],
    answered: impl Iterator<Item = &'a PathBuf>,
    root: &Path,
) -> Vec<Unanswered> {
    let mut known = BTreeSet::new();
    for (input, look) in answered.filter_map(|input| Some((input, look_of(input)?))) {
        // Pairs by name do not count. Only the disk can tell them apart, so it is asked seldom.
        if !known.contains(&look) && paired_answer(input).is_some() {
            known.insert(look);
        }
    }
    let unanswered = |input: &PathBuf| {
        let is_input =
            known.contains(&look_of(input)?) || is_number(input) && is_in_polygons_tests(input);
        let answer = places_for_answer(input)?.into_iter().next()?;
        is_input.then(|| Unanswered { name: path_from(root, input), answer })
    };
    loose.iter().filter_map(unanswered).collect()
}

/// What the inputs of one layout have in common: their folder, and their ending.
fn look_of(file: &Path) -> Option<(&Path, Option<&OsStr>)> {
    let folder = file.parent()?;
    let may_be_input = folder.ends_with("in") || folder.ends_with("input") || is_number(file);
    (may_be_input && !file.ends_with("args")).then(|| (folder, file.extension()))
}

fn is_number(file: &Path) -> bool {
    file.file_name().is_some_and(|name| name.as_encoded_bytes().iter().all(u8::is_ascii_digit))
}
