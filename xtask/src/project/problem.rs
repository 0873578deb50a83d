//! One problem: its programs, and what its manifest says.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fmt, fs};

use anyhow::{Context, Result};
use cargo_metadata::{Dependency, DependencyKind, Package, Target};
use serde::Deserialize;

use super::cargo;
use super::names::library_name;
use super::settings::Settings;

/// The crates that a solution stands on. Every other crate of the workspace is a user's.
pub const FOUNDATIONS: [&str; 3] = ["cards-core", "judge-io", "judge-print"];

/// What the foundations depend on. A solution's time is not spent in calls to these.
const BENEATH_FOUNDATIONS: [&str; 3] = ["anyhow", "clap", "nom"];

/// A crate in `crates/` that has a binary.
pub struct Problem {
    pub name: String,
    pub package: Package,
}

/// An entry of `[package.metadata.judge-variants]`.
#[derive(Clone, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Variant {
    /// The library function that its bundle calls, in place of running `main.rs`.
    pub solve: Option<String>,
    pub bench_size: u64,
}

impl Default for Variant {
    fn default() -> Self {
        Self { solve: None, bench_size: 100_000 }
    }
}

/// What a program does for its problem. All but the solution are examples, `<problem>-<role>`.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Role {
    #[value(skip)]
    Solution,
    Generator,
    Reference,
    Checker,
    Interactor,
}

/// The manifest's tables are read only on demand, so that a typo stops only its own problem.
impl Problem {
    pub fn folder(&self) -> &Path {
        cargo::folder(&self.package)
    }

    pub fn target(&self, role: Role) -> Result<&Target> {
        let name = &self.name;
        if role != Role::Solution {
            let example = format!("{name}-{role}");
            let found = self.package.targets.iter().find(|t| t.is_example() && t.name == example);
            let folder = self.folder().file_name().unwrap_or_default().display();
            let command = self.command_to_add(&[role]);
            let advice = format!("create crates/{folder}/examples/{example}.rs with {command}");
            return found.with_context(|| format!("there is no example `{example}`: {advice}"));
        }
        let binaries = cargo::binaries(&self.package);
        let found = binaries.iter().find(|binary| binary.name == *name || binaries.len() == 1);
        found.copied().with_context(|| {
            let names: Vec<_> = binaries.iter().map(|binary| &*binary.name).collect();
            format!("it has the binaries {}: name the one to judge `{name}`", names.join(", "))
        })
    }

    pub fn has(&self, role: Role) -> bool {
        self.target(role).is_ok()
    }

    pub fn is_interactive(&self) -> bool {
        self.has(Role::Interactor) || self.settings().is_ok_and(|it| it.interactor.is_some())
    }

    /// Its direct dependencies, other than those that come with the workspace.
    pub(super) fn libraries(&self) -> impl Iterator<Item = &Dependency> {
        let is_ours =
            |name: &str| FOUNDATIONS.contains(&name) || BENEATH_FOUNDATIONS.contains(&name);
        let all = self.package.dependencies.iter();
        all.filter(move |one| one.kind == DependencyKind::Normal && !is_ours(&one.name))
    }

    /// Whether the solution may spend its time in calls between crates that a bundle makes one.
    pub fn has_library(&self) -> bool {
        let provided = self.settings().map(|settings| settings.provided).unwrap_or_default();
        let is_inlined =
            |library: &Dependency| !provided.iter().any(|one| one.names(&library.name));
        self.libraries().any(is_inlined)
            || cargo::library(&self.package).is_some() && !self.only_starts_its_library()
    }

    /// Whether `main.rs` is still the template's, or is no part of a bundle.
    fn only_starts_its_library(&self) -> bool {
        let template = include_str!("../../template/cards/main.rs")
            .replace("LIBRARY_NAME", &library_name(&self.name));
        let main = self
            .target(Role::Solution)
            .ok()
            .and_then(|binary| fs::read_to_string(&binary.src_path).ok());
        main.is_some_and(|main| main.lines().eq(template.lines()))
            || self.variants().is_ok_and(|all| all.values().all(|variant| variant.solve.is_some()))
    }

    /// For a message: the command that adds starters for these roles.
    pub fn command_to_add(&self, roles: &[Role]) -> String {
        let roles: Vec<_> = roles.iter().map(Role::to_string).collect();
        format!("`cargo xtask new {} --add {}`", self.name, roles.join(","))
    }

    pub fn settings(&self) -> Result<Settings> {
        // `verify` needs no variant, but must still report a typo in one.
        self.variants()?;
        let table = self.package.metadata.get("judge");
        table
            .map_or(Ok(Settings::default()), |table| {
                Settings::from_table(table, self.has(Role::Checker))
            })
            .with_context(|| self.bad("judge"))
    }

    /// The judge variants, each under the name of its case set. The problem's own folder is `.`.
    pub fn variants(&self) -> Result<BTreeMap<String, Variant>> {
        match self.package.metadata.get("judge-variants") {
            Some(table) => BTreeMap::deserialize(table).with_context(|| self.bad("judge-variants")),
            None => Ok(BTreeMap::from([(".".into(), Variant::default())])),
        }
    }

    fn bad(&self, table: &str) -> String {
        format!("bad [package.metadata.{table}] in {}", self.package.manifest_path)
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["solution", "generator", "reference", "checker", "interactor"][*self as usize])
    }
}
