//! What there is to judge: the problems, their settings, their builds and their cases.

pub mod build;
pub mod cargo;
pub mod case_set;
pub mod cases;
pub mod settings;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;

use cargo::{Metadata, Package};
use settings::Settings;

/// The crates that a solution stands on. Every other crate of the workspace is a user's.
pub const FOUNDATIONS: [&str; 2] = ["cards-core", "judge-io"];

pub struct Workspace {
    pub root: PathBuf,
    /// Sorted by name.
    pub problems: Vec<Problem>,
    /// The crates without a binary.
    libraries: Vec<Package>,
    /// Where cargo puts finished programs, and where it works.
    pub target_folder: PathBuf,
    build_folder: PathBuf,
}

/// A crate in `crates/` that has a binary.
pub struct Problem {
    pub name: String,
    pub package: Package,
}

/// An entry of `[package.metadata.judge-variants]`.
#[derive(Clone, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Variant {
    /// The library function that solves it.
    pub solve: String,
    pub bench_size: u64,
}

impl Default for Variant {
    fn default() -> Self {
        Self { solve: "solve".into(), bench_size: 100_000 }
    }
}

impl Workspace {
    /// The workspace around the current folder.
    pub fn find() -> Result<Self> {
        let metadata = Metadata::of_members()?;
        let crates = metadata.workspace_root.join("crates");
        let (mut problems, mut libraries) = (Vec::new(), Vec::new());
        for package in metadata.packages {
            if package.binary().is_none() {
                libraries.push(package);
            } else if package.manifest_path.starts_with(&crates) {
                problems.push(Problem { name: package.name.clone(), package });
            }
        }
        problems.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Self {
            root: metadata.workspace_root,
            problems,
            libraries,
            target_folder: metadata.target_directory,
            build_folder: metadata.build_directory,
        })
    }

    pub fn testdata(&self) -> PathBuf {
        self.root.join("testdata")
    }

    pub fn problem(&self, name: &str) -> Result<&Problem> {
        let found = self.problems.iter().find(|problem| problem.name == name);
        found.with_context(|| {
            let names: Vec<_> = self.problems.iter().map(|problem| &*problem.name).collect();
            format!("no crate solves `{name}`; the problems are {}", names.join(", "))
        })
    }

    /// The crates that users wrote: the problems, and any libraries of their own.
    pub fn users_packages(&self) -> impl Iterator<Item = &Package> {
        let all = self.problems.iter().map(|problem| &problem.package).chain(&self.libraries);
        all.filter(|package| !FOUNDATIONS.contains(&&*package.name))
    }
}

/// The manifest's tables are read only on demand, so that a typo stops only its own problem.
impl Problem {
    pub fn folder(&self) -> &Path {
        self.package.folder()
    }

    pub fn settings(&self) -> Result<Settings> {
        // `verify` needs no variant, but must still report a typo in one.
        self.variants()?;
        let table = self.package.metadata.get("judge");
        table
            .map_or(Ok(Settings::default()), Settings::from_table)
            .with_context(|| self.bad("judge"))
    }

    /// By folder of test data, `.` being the problem's own.
    pub fn variants(&self) -> Result<BTreeMap<String, Variant>> {
        match self.package.metadata.get("judge-variants") {
            Some(table) => BTreeMap::deserialize(table).with_context(|| self.bad("judge-variants")),
            None => Ok(BTreeMap::from([(".".into(), Variant::default())])),
        }
    }

    pub fn declares_variants(&self) -> bool {
        self.package.metadata.get("judge-variants").is_some()
    }

    fn bad(&self, table: &str) -> String {
        format!("bad [package.metadata.{table}] in {}", self.package.manifest_path.display())
    }
}
