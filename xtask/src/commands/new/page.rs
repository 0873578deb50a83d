//! A problem's page, as Competitive Companion sends it. All its text is untrusted.

use std::path::Path;

use anyhow::{Context, Result};
use serde::Deserialize;
use toml_edit::{value, Item, Table};

use crate::project::template::{Files, Template, MANIFEST};
use crate::project::WAYS_OF_JUDGING;
use crate::report::one_line;

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "camelCase")]
pub struct Page {
    #[serde(rename = "name")]
    pub title: String,
    url: Option<String>,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In megabytes, by which judges mean MiB.
    memory_limit: Option<f64>,
    #[serde(default)]
    tests: Vec<Sample>,
    interactive: Option<bool>,
    input: Option<Stream>,
    output: Option<Stream>,
    pub batch: Option<Batch>,
}

#[derive(Deserialize, PartialEq)]
struct Sample {
    input: String,
    output: String,
}

#[derive(Deserialize, PartialEq)]
struct Stream {
    #[serde(rename = "type")]
    kind: String,
}

/// The requests that one click sends.
#[derive(Clone, Deserialize, PartialEq)]
pub struct Batch {
    id: String,
    pub size: usize,
}

impl Page {
    /// The label `b2` of `B2. Title`, `Problem B2 - Title` and the like. It is safe in a crate's
    /// name.
    pub fn label(&self) -> Option<String> {
        const LONGEST: usize = 4;
        let title = self.title.trim_start().to_ascii_lowercase();
        let title = ["problem ", "task "]
            .iter()
            .find_map(|word| title.strip_prefix(word))
            .unwrap_or(&title);
        let (label, rest) = title.split_at(title.find(|next: char| !next.is_ascii_alphanumeric())?);
        let is_set_off = [". ", " - ", ": ", ") "].iter().any(|mark| rest.starts_with(mark));
        let letters = label.matches(char::is_alphabetic).count();
        (is_set_off && (1..=LONGEST).contains(&label.len()) && letters <= 2).then(|| label.into())
    }

    /// Gives `problem` this page's limits, title, address and samples.
    pub fn fill(&self, problem: &mut Template) -> Result<()> {
        problem.edit_manifest(|manifest| self.set_judge(&mut manifest["package"]))?;
        for (file, mark) in [(MANIFEST, "#"), (problem.solution_file(), "//")] {
            let lines = [&self.title].into_iter().chain(&self.url);
            let comment: String =
                lines.map(|line| format!("{mark} {}\n", one_line(line.trim()))).collect();
            if let Some(text) = problem.crate_files.get_mut(Path::new(file)) {
                let code = text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(text);
                *text = [comment.as_bytes(), b"\n", code].concat();
            }
        }
        let (stem, endings) = match self.is_interactive() {
            true => ("transcript", ["input.txt", "output.txt"]),
            false => ("sample", ["in", "out"]),
        };
        problem.testdata = Files::new();
        for (number, Sample { input, output }) in (1..).zip(&self.tests) {
            for (ending, text) in endings.iter().zip([input, output]) {
                problem
                    .testdata
                    .insert(format!("{stem}-{number}.{ending}").into(), text.clone().into());
            }
        }
        Ok(())
    }

    pub fn cases(&self) -> usize {
        if self.is_interactive() {
            0
        } else {
            self.tests.len()
        }
    }

    /// What the user still has to do for the problem `name`.
    pub fn notes(&self, name: &str) -> Vec<String> {
        let mut notes = Vec::new();
        if self.is_interactive() {
            notes.push(format!(
                "it is interactive: play the judge with `cargo xtask run {name}`, \
                 or write one with `cargo xtask new {name} --add interactor`"
            ));
            notes.extend(
                self.tests
                    .first()
                    .map(|_| format!("its transcripts are in testdata/{name}, but are not cases")),
            );
        } else if self.tests.is_empty() {
            notes.push(format!("the page has no samples, so put a case in testdata/{name}"));
        }
        if [&self.input, &self.output]
            .into_iter()
            .flatten()
            .any(|stream| !stream.kind.starts_with("std"))
        {
            notes.push(
                "the judge uses a named file, but cases here use standard input and output".into(),
            );
        }
        notes
    }

    fn is_interactive(&self) -> bool {
        self.interactive == Some(true)
    }

    fn set_judge(&self, package: &mut Item) -> Result<()> {
        let mut judge = package.as_table_like_mut().context("[package] is no table")?;
        for key in ["metadata", "judge"] {
            let mut table = Table::new();
            table.set_implicit(true);
            let inner = judge.entry(key).or_insert(table.into()).as_table_like_mut();
            judge = inner
                .with_context(|| format!("`{key}` in the template's Cargo.toml is no table"))?;
        }
        // Pages lose the blanks at the ends of lines, so bytes would refuse a right answer.
        if !WAYS_OF_JUDGING.iter().any(|key| judge.contains_key(key)) {
            judge.insert("compare", value("lines"));
        }
        let is_usable = |limit: &f64| (1.0..1e9).contains(limit);
        if let Some(milliseconds) = self.time_limit.filter(is_usable) {
            judge.insert("time-limit", value(milliseconds / 1e3));
        }
        // UVa's pages state no memory limit, and the one that the extension makes up gives false MLEs.
        let is_uva = self.url.as_ref().is_some_and(|url| url.contains("onlinejudge.org/"));
        if let Some(mebibytes) = self.memory_limit.filter(|limit| is_usable(limit) && !is_uva) {
            judge.insert("memory-limit", value(mebibytes.ceil() as i64));
        }
        Ok(())
    }
}

#[test]
fn a_label_is_short_and_set_off_from_the_title() {
    let label = |title| {
        serde_json::from_value::<Page>(serde_json::json!({ "name": title })).unwrap().label()
    };
    let labelled = ["A. x", "B2. x", "P1 - x", "Problem C - x", "Ex - x", "1. x"].map(label);
    assert_eq!(labelled.map(Option::unwrap), ["a", "b2", "p1", "c", "ex", "1"]);
    assert_eq!(["A + B", "Tree: x", "A", "../. x", "Я. x", ""].map(label), [const { None }; 6]);
}
