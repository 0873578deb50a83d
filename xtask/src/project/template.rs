//! The files of a new problem, before they are written.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};
use bstr::ByteSlice;
use toml_edit::DocumentMut;
use walkdir::WalkDir;

use super::cases::is_hidden;
use super::names::library_name;
use crate::os;
use crate::report::one_line;

pub const MANIFEST: &str = "Cargo.toml";

/// The contents of some files, each under its path below a folder.
pub type Files = BTreeMap<PathBuf, Vec<u8>>;

/// Each file's path in the problem, and its path below `template/`.
macro_rules! files {
    ($($path:expr => $file:literal),* $(,)?) => {
        Files::from([$(($path.into(), include_bytes!(concat!("../../template/", $file)).into())),*])
    };
}

pub struct Template {
    pub crate_files: Files,
    pub testdata: Files,
    /// The crate's files that may be run, such as a checker script.
    pub scripts: Vec<PathBuf>,
}

impl Template {
    /// One of our templates, or else a folder of the user's.
    pub fn named(name: &Path) -> Result<Self> {
        let (mut testdata, mut scripts) = (Files::new(), Vec::new());
        let crate_files = match name.to_str() {
            Some("cards") => {
                testdata =
                    files!["sample.in" => "cards/sample.in", "sample.out" => "cards/sample.out"];
                files![
                    MANIFEST => "cards/manifest.toml",
                    "README.md" => "cards/README.md",
                    "src/lib.rs" => "cards/lib.rs",
                    "src/main.rs" => "cards/main.rs",
                    "examples/generator.rs" => "cards/generator.rs",
                    "examples/reference.rs" => "cards/reference.rs",
                ]
            }
            Some("blank") => files![
                MANIFEST => "blank/manifest.toml",
                "src/lib.rs" => "blank/lib.rs",
                "src/main.rs" => "cards/main.rs",
            ],
            Some("plain") => {
                files![MANIFEST => "plain/manifest.toml", "src/main.rs" => "plain/main.rs"]
            }
            Some("atcoder") => {
                files![MANIFEST => "atcoder/manifest.toml", "src/main.rs" => "atcoder/main.rs"]
            }
            _ => read_folder(name, &mut scripts)?,
        };
        let mut template = Self { crate_files, testdata, scripts };
        // A manifest that cannot be edited must show before a problem has been sent.
        template.edit_manifest(|_| Ok(()))?;
        Ok(template)
    }

    /// A copy with the problem's name in place of the placeholders.
    pub fn filled_in(&self, name: &str) -> Result<Self> {
        let fill = |text: &[u8]| {
            text.replace("PROBLEM_NAME", name).replace("LIBRARY_NAME", library_name(name))
        };
        let fill_path =
            |path: &PathBuf| fill(path.as_os_str().as_encoded_bytes()).to_path_lossy().into_owned();
        let crate_files = self.crate_files.iter().map(|(path, text)| (fill_path(path), fill(text)));
        let mut filled = Self {
            crate_files: crate_files.collect(),
            testdata: self.testdata.clone(),
            scripts: self.scripts.iter().map(fill_path).collect(),
        };
        filled.edit_manifest(|manifest| {
            manifest["package"]["name"] = toml_edit::value(name);
            Ok(())
        })?;
        Ok(filled)
    }

    /// The file in which the solution is written.
    pub fn solution_file(&self) -> &'static str {
        let has = |path: &&str| self.crate_files.contains_key(Path::new(path));
        let has_solve = |path: &&str| self.crate_files[Path::new(path)].contains_str("fn solve");
        Some("src/lib.rs").filter(has).filter(has_solve).unwrap_or("src/main.rs")
    }

    pub fn edit_manifest(
        &mut self,
        edit: impl FnOnce(&mut DocumentMut) -> Result<()>,
    ) -> Result<()> {
        let text = self.crate_files.entry(MANIFEST.into()).or_default();
        let mut manifest: DocumentMut =
            text.to_str()?.parse().context("the template's Cargo.toml is faulty")?;
        ensure!(
            manifest.get("package").is_some_and(|package| package.is_table_like()),
            "the template's Cargo.toml has no [package]"
        );
        edit(&mut manifest)?;
        *text = manifest.to_string().into();
        Ok(())
    }
}

/// Leaves out hidden files and what cargo has made, and adds the runnable files to `scripts`.
fn read_folder(folder: &Path, scripts: &mut Vec<PathBuf>) -> Result<Files> {
    ensure!(
        folder.join(MANIFEST).is_file(),
        "the template `{}` is not cards, blank, plain or atcoder, nor a folder with a Cargo.toml",
        one_line(folder.display())
    );
    let is_cargos =
        |path: &Path| ["target", "Cargo.lock"].iter().any(|name| path == folder.join(name));
    let walk = WalkDir::new(folder).follow_links(true).min_depth(1).into_iter();
    let mut files = Files::new();
    for entry in walk.filter_entry(|entry| !is_hidden(entry.path()) && !is_cargos(entry.path())) {
        let path = entry?.into_path();
        if path.is_file() {
            let text =
                fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
            let name = path.strip_prefix(folder)?;
            files.insert(name.into(), text);
            if os::is_runnable(&path) {
                scripts.push(name.into());
            }
        }
    }
    Ok(files)
}
