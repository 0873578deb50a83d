//! The layouts of judges' test files in which an answer is not `x.out` or `x.ans` beside `x.in`.

use std::path::{Path, PathBuf};

/// The answer to `input` in such a layout, if both exist.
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
