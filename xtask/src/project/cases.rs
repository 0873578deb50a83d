//! The layout of test data: `<problem>/<any folders>/<case>.in`, and the files beside it.

#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Context, Result};
use walkdir::WalkDir;

use super::layouts::{
    ends_as_an_answer, is_passed_over, paired_answer, pairs_by_name, places_for_answer, Answers,
};
use super::unanswered::{self, Unanswered};
use crate::judge::Expected;
use crate::report::{one_line, with_slashes};

const EXTENSIONS: [&str; 5] = ["in", "out", "ans", "err", "status"];

/// The files that share a name. They need not make a whole case: [`Case::expected`] checks that.
#[derive(Default)]
pub struct Case {
    /// The path below the test data, with `/` and without an extension.
    pub name: String,
    folder: PathBuf,
    /// Its files, each under its extension in lower case.
    files: BTreeMap<&'static str, PathBuf>,
    /// The other files that claim to be its answer, as `1.exp` does.
    rivals: Vec<PathBuf>,
    /// Why it cannot run, if that showed while it was being found.
    fault: Option<String>,
}

/// Every case below `root`, in natural order. Hidden files and folders are passed over.
///
/// What cannot be read becomes a case that fails, so that it does not stop the others.
pub fn find(root: &Path) -> Result<Vec<Case>> {
    Ok(find_with_unanswered(root)?.0)
}

/// The cases, and the inputs that would be cases if they had an answer.
pub fn find_with_unanswered(root: &Path) -> Result<(Vec<Case>, Vec<Unanswered>)> {
    find_down_to(usize::MAX, root)
}

/// The case that has this file as its input, if there is one.
pub fn with_input(input: &Path) -> Result<Option<Case>> {
    let input = std::path::absolute(input)?;
    let (cases, _) = find_down_to(1, input.parent().unwrap_or(&input))?;
    Ok(cases.into_iter().find(|case| case.files.get("in") == Some(&input)))
}

fn find_down_to(depth: usize, root: &Path) -> Result<(Vec<Case>, Vec<Unanswered>)> {
    fs::read_dir(root).with_context(|| format!("cannot read {}", root.display()))?;
    let mut files = Vec::new();
    let walk = WalkDir::new(root).follow_links(true).min_depth(1).max_depth(depth).into_iter();
    for entry in walk.filter_entry(|entry| !is_hidden(entry.path())) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => files.push((entry.into_path(), None)),
            Err(error) if error.path().is_some_and(is_hidden) => {}
            Err(error) => files.push((error.path().unwrap_or(root).into(), Some(one_line(error)))),
        }
    }
    files.retain(|(path, _)| !is_passed_over(path));
    let pairs = pairs(files.iter().map(|(path, _)| path).collect());
    let answers: BTreeSet<_> = pairs.values().flat_map(|answers| &answers.files).collect();

    let (mut cases, mut rivals) = (BTreeMap::<PathBuf, Case>::new(), BTreeMap::<_, Vec<_>>::new());
    let mut loose = Vec::new();
    for (path, fault) in files.into_iter().filter(|(path, _)| !answers.contains(path)) {
        let Answers { files: answers, other_input } = pairs.get(&path).cloned().unwrap_or_default();
        let extension = extension_of(&path);
        if extension.is_none() && answers.is_empty() && fault.is_none() {
            match ends_as_an_answer(&path) {
                true => rivals.entry(path.with_extension("")).or_default().push(path),
                false => loose.push(path),
            }
            continue;
        }
        // `1.inp` with `1.out` is the case `1`, so a `1.err` belongs to it too.
        let shares_stem = |answer: &PathBuf| {
            answer.with_extension("") == path.with_extension("") && extension_of(answer).is_some()
        };
        let has_ending = extension.is_some() || answers.iter().any(shares_stem);
        let stem = if has_ending { path.with_extension("") } else { path.clone() };
        let case = cases.entry(stem.strip_prefix(root)?.into()).or_default();
        let dispute = other_input.map(|other| {
            let (inputs, answers) = (names([&other, &path]), names(&answers));
            format!(
                "it is unclear which of {answers} is the answer to which of {inputs}: rename them"
            )
        });
        case.add(path, answers.first(), fault.or(dispute));
    }
    for case in cases.values_mut() {
        // A rival has the name of the input or of the answer, which may be in another folder.
        let stems: BTreeSet<_> = case.files.values().map(|file| file.with_extension("")).collect();
        case.rivals.extend(stems.iter().filter_map(|stem| rivals.get(stem)).flatten().cloned());
    }
    let named = |(stem, case): (PathBuf, Case)| Case { name: with_slashes(&stem), ..case };
    let mut cases: Vec<_> = cases.into_iter().map(named).collect();
    let mut unanswered = unanswered::among(&loose, pairs.keys(), root);
    let order = |name: &str| Vec::from_iter(name.split('/').map(natural_key));
    cases.sort_by_cached_key(|case| order(&case.name));
    unanswered.sort_by_cached_key(|input| order(&input.name));
    Ok((cases, unanswered))
}

/// The inputs among `files` that are not in the usual layout, each with its answers.
fn pairs(mut files: Vec<&PathBuf>) -> BTreeMap<PathBuf, Answers> {
    let in_a_layout = |&path: &&PathBuf| {
        Some((path.clone(), Answers { files: vec![paired_answer(path)?], other_input: None }))
    };
    let mut pairs: BTreeMap<_, _> = files.iter().filter_map(in_a_layout).collect();
    // Only what belongs to no other case is paired by its name.
    let inputs = files.iter().filter(|path| extension_of(path) == Some("in"));
    let stems: BTreeSet<_> = inputs.map(|path| path.with_extension("")).collect();
    let taken: BTreeSet<_> =
        pairs.keys().chain(pairs.values().flat_map(|it| &it.files)).cloned().collect();
    let is_usual =
        |path: &Path| extension_of(path).is_some() && stems.contains(&path.with_extension(""));
    files.retain(|path| !taken.contains(*path) && !is_usual(path));
    pairs.extend(
        pairs_by_name(&files).into_iter().filter(|(input, _)| extension_of(input).is_none()),
    );
    pairs
}

/// Pads each number with zeros, so that 2 comes before 10.
fn natural_key(name: &str) -> Vec<u8> {
    const DIGITS: usize = 20;
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let padding =
        |run: &[u8]| if run[0].is_ascii_digit() { DIGITS.saturating_sub(run.len()) } else { 0 };
    runs.flat_map(|run| [&[b'0'; DIGITS][..padding(run)], run].concat()).collect()
}

/// Which of a case's files `path` is, if any.
pub fn extension_of(path: &Path) -> Option<&'static str> {
    let extension = path.extension()?;
    EXTENSIONS.into_iter().find(|known| extension.eq_ignore_ascii_case(known))
}

pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// The arguments for the cases directly in `folder`.
pub fn read_args(folder: &Path) -> Result<Vec<String>> {
    let path = folder.join("args");
    if path.symlink_metadata().is_err() {
        return Ok(Vec::new());
    }
    let words = shlex::split(&read_typed(&path)?);
    words.with_context(|| format!("{} has an unclosed quote", one_line(path.display())))
}

/// A file that people type, which Notepad or PowerShell may have given a BOM, CRLF or UTF-16.
fn read_typed(path: &Path) -> Result<String> {
    let bytes = read(path)?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!is_malformed, "{}: it is neither UTF-8 nor UTF-16 with a BOM", unreadable(path));
    Ok(text.replace("\r\n", "\n"))
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(regular(path)?).with_context(|| unreadable(path))
}

/// Refuses a named pipe or a device, which could block or never end.
fn regular(path: &Path) -> Result<&Path> {
    let is_null = || path.canonicalize().is_ok_and(|real| real == Path::new("/dev/null"));
    ensure!(path.is_file() || is_null(), "{}: it is not a regular file", unreadable(path));
    Ok(path)
}

/// The files' own names, for a message.
fn names<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> String {
    let name = |path: &PathBuf| one_line(path.file_name().unwrap_or_default().display());
    Vec::from_iter(paths.into_iter().map(name)).join(" and ")
}

fn unreadable(path: &Path) -> String {
    format!("cannot read {}", one_line(path.display()))
}

impl Case {
    /// Adds a file. If it is an input in one of the judges' layouts, its `answer` comes with it.
    fn add(&mut self, path: PathBuf, answer: Option<&PathBuf>, fault: Option<String>) {
        self.files.extend(answer.map(|answer| ("out", answer.clone())));
        let extension = answer.map(|_| "in").or(extension_of(&path));
        self.folder = path.parent().unwrap_or(&path).into();
        let twin = extension.and_then(|extension| self.files.insert(extension, path));
        let clash =
            twin.map(|_| "two of its files differ only in the letter case of their endings");
        self.fault = self.fault.take().or(fault).or(clash.map(String::from));
    }

    /// The top folder that it is in, which is named after its problem.
    pub fn problem(&self) -> Option<&str> {
        self.name.split_once('/').map(|(problem, _)| problem)
    }

    pub fn has_file(&self, path: &Path) -> bool {
        self.files.values().any(|file| file == path)
    }

    pub fn input(&self) -> Result<&Path> {
        if let Some(fault) = &self.fault {
            bail!("{fault}");
        }
        let other = self.files.keys().next().unwrap_or(&"");
        regular(
            self.files.get("in").with_context(|| format!("there is a .{other} file but no .in"))?,
        )
    }

    /// Where `in/` and `out/` hold the cases, `args` is beside those two.
    pub fn args(&self) -> Result<Vec<String>> {
        // A case that has no answer yet goes by where that would be, unless its folder has `args`.
        let awaited = || {
            let input = self.files.get("in").filter(|_| self.rivals.is_empty())?;
            places_for_answer(input).filter(|_| !self.folder.join("args").exists())?.pop()
        };
        let answer = self.files.get("out").cloned().or_else(awaited);
        let is_apart = answer.is_some_and(|answer| !answer.starts_with(&self.folder));
        read_args(self.folder.parent().filter(|_| is_apart).unwrap_or(&self.folder))
    }

    pub fn expected(&self) -> Result<Expected> {
        let file = |extension| self.files.get(extension);
        ensure!(
            file("out").and(file("ans")).is_none(),
            "there is both a .out and a .ans: keep one"
        );
        let read_status = |path: &PathBuf| {
            read_typed(path)?.trim().parse().context("the .status file must hold one number")
        };
        let mut answers = file("out").or(file("ans")).into_iter().chain(&self.rivals);
        let first = answers.next();
        let stdout = first.map(|path| read(path)).transpose()?;
        for other in answers {
            let both = names(first.into_iter().chain([other]));
            ensure!(stdout == Some(read(other)?), "{both} differ: keep only the answer");
        }
        Ok(Expected {
            stdout,
            stderr: file("err").map(|path| read(path)).transpose()?,
            status: file("status").map(read_status).transpose()?.unwrap_or(0),
            source: "the answer file",
        })
    }
}
