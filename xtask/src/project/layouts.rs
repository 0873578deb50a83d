//! Where judges' test files depart from the usual layout, `x.out` or `x.ans` beside `x.in`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

const WORDS_FOR_INPUT: [&str; 3] = ["in", "inp", "input"];

const WORDS_FOR_ANSWER: [&str; 5] = ["ans", "answer", "exp", "expected", "correct"];

/// A word for the answer wins over these, since a file with such a name may be a program's output.
const WORDS_FOR_OUTPUT: [&str; 2] = ["out", "output"];

/// The endings of backups, and of the files that a Kattis package has only for contestants.
const NEVER_JUDGED: [&str; 5] = ["~", ".bak", ".orig", ".download", ".statement"];

/// These folders of a package hold the statement, or the tests of its validators and checker.
const NO_CASES_IN_KATTIS: &str = "bad invalid_answer invalid_answers invalid_input invalid_inputs \
    invalid_output invalid_outputs testing_tool_test valid_output valid_outputs";
const NO_CASES_IN_POLYGON: [&str; 3] = ["files", "statement-sections", "statements"];

/// Each word for the answer: alone, and joined to a word for output, as in `expected_output`.
static NAMES_FOR_ANSWER: LazyLock<Vec<String>> = LazyLock::new(|| {
    let mut names = Vec::from(WORDS_FOR_ANSWER.map(String::from));
    for word in WORDS_FOR_ANSWER {
        for (output, joint) in
            WORDS_FOR_OUTPUT.iter().flat_map(|&it| [(it, "_"), (it, "-"), (it, "")])
        {
            names.extend([[word, joint, output].concat(), [output, joint, word].concat()]);
        }
    }
    names
});

/// The files that may be the answer to an input.
#[derive(Clone, Default)]
pub(super) struct Answers {
    /// The best comes first.
    pub files: Vec<PathBuf>,
    /// Another input, to which one of them may belong instead.
    pub other_input: Option<PathBuf>,
}

/// The answer to `input` in one of the judges' layouts, if both exist.
pub(super) fn paired_answer(input: &Path) -> Option<PathBuf> {
    places_for_answer(input)?.into_iter().find(|answer| answer.is_file())
}

/// Where the judges' layouts may have the answer to `input`. The usual place comes first.
pub(super) fn places_for_answer(input: &Path) -> Option<Vec<PathBuf>> {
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
    (!is_usual).then_some(candidates)
}

/// Whether `path` ends in a word for the answer, as `1.exp` does.
pub(super) fn ends_as_an_answer(path: &Path) -> bool {
    NAMES_FOR_ANSWER.iter().any(|name| ends_in(path, name))
}

/// Pairs these `files` as people name them: `in1.txt` with `out1.txt`, or `1.inp` with `1.out`.
pub(super) fn pairs_by_name(files: &[&PathBuf]) -> BTreeMap<PathBuf, Answers> {
    let by_name: BTreeMap<_, _> =
        files.iter().map(|&path| (path.with_file_name(name_of(path)), path)).collect();
    let answers = |input: &Path| {
        let find = |name: &str| by_name.get(&input.with_file_name(name)).map(PathBuf::from);
        answers_to(&name_of(input), find).filter(|_| kattis_package(&real_folder(input)).is_none())
    };
    let pairs = files.iter().filter_map(|&input| Some((input.clone(), answers(input)?)));
    let pairs: BTreeMap<_, _> = pairs.collect();
    // `zoom-out.inp` is no answer to `zoom-in.inp` if it has an answer of its own.
    let is_input = |path: &PathBuf| {
        pairs.contains_key(path) && WORDS_FOR_INPUT.iter().any(|word| ends_in(path, word))
    };
    pairs.clone().into_iter().filter(|(_, answers)| !is_input(&answers.files[0])).collect()
}

/// What `find` finds for the name `input`, with a word for output in place of a word for input.
/// The last such word is tried first.
fn answers_to(input: &str, find: impl Fn(&str) -> Option<PathBuf>) -> Option<Answers> {
    // `new --listen` stores these two halves of a dialogue, which are no case.
    if input.starts_with("transcript-") && input.ends_with(".input.txt") {
        return None;
    }
    let mut start = input.len();
    input.split_inclusive(|next: char| !next.is_alphabetic()).rev().find_map(|part| {
        start -= part.len();
        let word = part.trim_end_matches(|last: char| !last.is_alphabetic());
        let (before, after) = (&input[..start], &input[start + word.len()..]);
        WORDS_FOR_INPUT.contains(&word).then_some(())?;
        let with = |other: &str| find(&[before, other, after].concat());
        // If `in1` and `input1` both exist, `in1` gets `ans1`, `exp1` or `out1`, and `input1` gets
        // the names with longer words.
        let is_alike = |other: &&str| (other.len() > 3) == (word.len() > 3);
        let other_input = WORDS_FOR_INPUT.into_iter().filter(|it| !is_alike(it)).find_map(with);
        let names = NAMES_FOR_ANSWER.iter().map(String::as_str).chain(WORDS_FOR_OUTPUT);
        let (own, others): (Vec<_>, Vec<_>) =
            names.partition(|name| other_input.is_none() || is_alike(name));
        let files: Vec<_> = own.into_iter().filter_map(with).collect();
        let is_disputed = files.len() > 1 && others.into_iter().all(|name| with(name).is_none());
        let other_input = other_input.filter(|_| is_disputed);
        (!files.is_empty()).then_some(Answers { files, other_input })
    })
}

/// Whether `path` belongs to no case, whatever files are beside it.
pub(super) fn is_passed_over(path: &Path) -> bool {
    let folder = real_folder(path);
    let is_unjudged_in_kattis = |top: &Path| {
        let data = top.join("data");
        // A sample's `.out` is what the statement shows, and its `.ans` is the answer.
        let is_for_statement =
            path.extension() == Some("out".as_ref()) && path.with_extension("ans").exists();
        let is_part_of_case = |it: &Path| ends_in(it, "files") && it.with_extension("in").exists();
        NO_CASES_IN_KATTIS.split(' ').any(|name| folder.starts_with(data.join(name)))
            || folder.starts_with(data.join("sample")) && is_for_statement
            || folder.ancestors().take_while(|&it| it != top).any(is_part_of_case)
    };
    let polygon = folder.ancestors().find(|top| top.join("problem.xml").is_file());
    let is_unjudged_in_polygon =
        |top: &Path| NO_CASES_IN_POLYGON.iter().any(|name| folder.starts_with(top.join(name)));
    NEVER_JUDGED.iter().any(|ending| name_of(path).ends_with(ending))
        || kattis_package(&folder).is_some_and(is_unjudged_in_kattis)
        || polygon.is_some_and(is_unjudged_in_polygon)
}

pub(super) fn is_in_polygons_tests(path: &Path) -> bool {
    let folder = real_folder(path);
    folder.ends_with("tests") && folder.with_file_name("problem.xml").is_file()
}

/// The folder of `path` from the root, since the path may start inside a package, as `.` does.
fn real_folder(path: &Path) -> PathBuf {
    path.parent().and_then(|folder| folder.canonicalize().ok()).unwrap_or_default()
}

/// The Kattis package that `folder` is in, if any.
fn kattis_package(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|top| top.join("problem.yaml").is_file() && top.join("data").is_dir())
}

fn ends_in(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}
