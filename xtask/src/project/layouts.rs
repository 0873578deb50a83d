//! Where judges' test files depart from the usual layout, `x.out` or `x.ans` beside `x.in`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const WORDS_FOR_INPUT: [&str; 3] = ["in", "inp", "input"];

/// A word for the answer comes first, since an `out` beside it may be a program's output.
const WORDS_FOR_OUTPUT: [&str; 4] = ["ans", "answer", "out", "output"];

/// The answer to `input` in one of the judges' layouts, if both exist.
pub(super) fn paired_answer(input: &Path) -> Option<PathBuf> {
    let (folder, name) = (input.parent()?, input.file_name()?.to_str()?);
    let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
    let (out, output) = (folder.with_file_name("out"), folder.with_file_name("output"));
    let in_out =
        |endings: &[&str]| endings.iter().map(|end| out.join([stem, end].concat())).collect();
    let candidates: Vec<_> = match (folder.file_name().and_then(|name| name.to_str()), ending) {
        (_, "out" | "ans" | "err" | "status") => return None,
        // Library Checker, and then AtCoder.
        (Some("in"), "in") => in_out(&[".out", ".ans", ".in", ""]),
        (Some("in"), "txt") => in_out(&[".txt", ""]),
        (Some("in"), _) if name != "args" => vec![out.join(name)],
        // HackerRank.
        (Some("input"), _) => vec![output.join(format!("output{}", name.strip_prefix("input")?))],
        // Polygon.
        (_, "") => vec![input.with_extension("a")],
        _ => return None,
    };
    // A case of this name in the usual layout comes first.
    let case = if ending == "in" { stem } else { name };
    let has = |ending: &&str| folder.join(format!("{case}.{ending}")).exists();
    let is_usual = ["out", "ans", "OUT", "ANS"].iter().any(has);
    candidates.into_iter().find(|answer| !is_usual && answer.is_file())
}

/// Pairs these `files` as people name them: `in1.txt` with `out1.txt`, or `1.inp` with `1.out`.
///
/// Each input comes with all its answers, the best first.
pub(super) fn pairs_by_name(files: &[&PathBuf]) -> Vec<(PathBuf, Vec<PathBuf>)> {
    let name_of =
        |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let by_name: BTreeMap<_, _> =
        files.iter().map(|&path| (path.with_file_name(name_of(path)), path)).collect();
    let answers = |input: &Path| {
        let find = |name: &str| by_name.get(&input.with_file_name(name)).map(PathBuf::from);
        answers_to(&name_of(input), find)
    };
    let pairs = files.iter().map(|&input| (input.clone(), answers(input)));
    pairs.filter(|(_, answers)| !answers.is_empty()).collect()
}

/// What `find` finds for the name `input`, with a word for output in place of a word for input.
fn answers_to(input: &str, find: impl Fn(&str) -> Option<PathBuf>) -> Vec<PathBuf> {
    // `new --listen` stores these two halves of a dialogue, which are no case.
    if input.starts_with("transcript-") && input.ends_with(".input.txt") {
        return Vec::new();
    }
    let (mut start, mut answers) = (0, Vec::new());
    for part in input.split_inclusive(|next: char| !next.is_alphabetic()) {
        let word = part.trim_end_matches(|last: char| !last.is_alphabetic());
        if WORDS_FOR_INPUT.contains(&word) {
            let with = |other: &str| {
                find(&[&input[..start], other, &input[start + word.len()..]].concat())
            };
            // Where both `in1` and `input1` exist, the short words go together, and so do the long.
            let is_alike = |other: &str| (other.len() > 3) == (word.len() > 3);
            let has_both =
                WORDS_FOR_INPUT.iter().any(|other| !is_alike(other) && with(other).is_some());
            let words = WORDS_FOR_OUTPUT.into_iter().filter(|other| !has_both || is_alike(other));
            answers.extend(words.filter_map(with));
        }
        start += part.len();
    }
    answers
}

/// Whether `path` is in the `data` of a Kattis package, but belongs to no case.
pub(super) fn is_no_case_for_kattis(path: &Path) -> bool {
    const FOR_VALIDATORS: [&str; 3] = ["invalid_input", "invalid_output", "valid_output"];
    // The path may start inside the package, as `.` does.
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok()).unwrap_or_default();
    let is_data =
        |data: &&Path| data.ends_with("data") && data.with_file_name("problem.yaml").is_file();
    let Some(below) =
        folder.ancestors().find(is_data).and_then(|data| folder.strip_prefix(data).ok())
    else {
        return false;
    };
    // A sample's `.out` is what the statement shows, and its `.ans` is the answer.
    let is_for_statement =
        path.extension() == Some("out".as_ref()) && path.with_extension("ans").exists();
    FOR_VALIDATORS.iter().any(|name| below.starts_with(name))
        || below.starts_with("sample") && is_for_statement
}
