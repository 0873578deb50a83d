//! One problem: its programs, and what its manifest says.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use anyhow::{Context, Result};
use cargo_metadata::{Package, Target};
use serde::Deserialize;

use super::cargo;
use super::settings::Settings;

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
            .map_or(Ok(Settings::default()), Settings::from_table)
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
