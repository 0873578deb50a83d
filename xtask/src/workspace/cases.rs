//! The layout of test data: `<problem>/<any folders>/<case>.in`, and the files beside it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Context, Result};
use walkdir::WalkDir;

use crate::judging::verdict::Expected;

pub const EXTENSIONS: [&str; 5] = ["in", "out", "ans", "err", "status"];

/// The files that share a name. They need not make a whole case: [`Case::expected`] checks that.
pub struct Case {
    /// The path below the test data, with `/` and without an extension.
    pub name: String,
    stem: PathBuf,
    extensions: BTreeSet<&'static str>,
}

/// Every case below `root`, sorted by name. Hidden files and folders are passed over.
pub fn find(root: &Path) -> Result<Vec<Case>> {
    let mut stems = BTreeMap::<PathBuf, BTreeSet<_>>::new();
    let walk = WalkDir::new(root).follow_links(true).min_depth(1).into_iter();
    for entry in walk.filter_entry(|entry| !is_hidden(entry.path())) {
        let entry = entry.with_context(|| format!("cannot read {}", root.display()))?;
        let extension = entry.path().extension().unwrap_or_default();
        let known = EXTENSIONS.into_iter().find(|&known| extension == known);
        if let Some(extension) = known.filter(|_| !entry.file_type().is_dir()) {
            stems.entry(entry.path().with_extension("")).or_default().insert(extension);
        }
    }
    let case = |(stem, extensions): (PathBuf, _)| {
        let parts = stem.strip_prefix(root)?.iter().map(|part| part.to_string_lossy());
        let name = parts.collect::<Vec<_>>().join("/");
        Ok(Case { name, stem, extensions })
    };
    stems.into_iter().map(case).collect()
}

pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// The arguments for the cases directly in `folder`.
pub fn read_args(folder: &Path) -> Result<Vec<String>> {
    let path = folder.join("args");
    let text = match read_typed(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        text => text.with_context(|| format!("cannot read {}", path.display()))?,
    };
    shlex::split(&text).with_context(|| format!("{} has an unclosed quote", path.display()))
}

/// A file that people type, which Notepad may have given a BOM and CRLF.
fn read_typed(path: &Path) -> std::io::Result<String> {
    Ok(fs::read_to_string(path)?.trim_start_matches('\u{FEFF}').replace("\r\n", "\n"))
}

impl Case {
    pub fn problem(&self) -> &str {
        self.name.split('/').next().unwrap_or_default()
    }

    pub fn input(&self) -> PathBuf {
        self.file("in")
    }

    pub fn args(&self) -> Result<Vec<String>> {
        read_args(self.stem.parent().unwrap_or(&self.stem))
    }

    /// Fails unless there is an input and exactly one answer.
    pub fn expected(&self) -> Result<Expected> {
        let has = |extension| self.extensions.contains(extension);
        if let Some(other) = self.extensions.first().filter(|_| !has("in")) {
            bail!("there is a .{other} file but no .in");
        }
        ensure!(has("out") || has("ans"), "the .in has no answer: add a .out or .ans file");
        ensure!(!(has("out") && has("ans")), "there is both a .out and a .ans: keep one");

        let unreadable = |extension| format!("cannot read the .{extension} file");
        let read =
            |extension| fs::read(self.file(extension)).with_context(|| unreadable(extension));
        let read_status = || {
            let text = read_typed(&self.file("status")).with_context(|| unreadable("status"))?;
            text.trim().parse().context("the .status file must hold one number")
        };
        Ok(Expected {
            stdout: read(if has("out") { "out" } else { "ans" })?,
            stderr: has("err").then(|| read("err")).transpose()?,
            status: has("status").then(read_status).transpose()?.unwrap_or(0),
            source: "the answer file",
        })
    }

    fn file(&self, extension: &str) -> PathBuf {
        self.stem.with_added_extension(extension)
    }
}
