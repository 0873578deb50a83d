//! Where judges' test files depart from the usual layout, `x.out` or `x.ans` beside `x.in`.

use std::path::{Path, PathBuf};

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
