//! What cargo knows: which problems there are, and how to build them.

pub mod cases;
pub mod folder;

use std::collections::BTreeMap;
use std::env;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{ensure, Context, Result};
use cargo_metadata::{Message, Metadata, MetadataCommand, Package};
use serde::Deserialize;

use crate::process::Program;

pub struct Workspace {
    pub root: PathBuf,
    /// Sorted by name.
    pub problems: Vec<Problem>,
}

/// A crate in `crates/` that has a binary.
pub struct Problem {
    pub name: String,
    binary: String,
    /// By folder, `.` being the problem's own.
    pub variants: BTreeMap<String, Variant>,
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

/// The programs that a build made, by whether they are examples and by name.
#[derive(Default)]
pub struct Built(BTreeMap<(bool, String), PathBuf>);

impl Workspace {
    /// The workspace around the current folder.
    pub fn find() -> Result<Self> {
        let metadata = MetadataCommand::new().no_deps().exec()?;
        let crates = metadata.workspace_root.join("crates");
        let mut problems = Vec::new();
        for package in &metadata.packages {
            if package.manifest_path.starts_with(&crates) {
                problems.extend(Problem::of(package)?);
            }
        }
        problems.sort_by(|a, b| a.name.cmp(&b.name));
        let root = metadata.workspace_root.into();
        Ok(Self { root, problems })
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
}

impl Problem {
    fn of(package: &Package) -> Result<Option<Self>> {
        let name = package.name.to_string();
        let binaries = package.targets.iter().filter(|target| target.is_bin());
        let Some(binary) = binaries.min_by_key(|target| target.name != name) else {
            return Ok(None);
        };
        let variants = match package.metadata.get("judge-variants") {
            Some(table) => serde_json::from_value(table.clone())
                .with_context(|| format!("bad judge-variants in {}", package.manifest_path))?,
            None => BTreeMap::from([(".".into(), Variant::default())]),
        };
        let binary = binary.name.clone();
        Ok(Some(Self { name, binary, variants }))
    }
}

impl Built {
    /// Builds the problems' binaries in release mode, and each one's examples of these roles.
    pub fn release(problems: &[&Problem], roles: &[&str]) -> Result<Self> {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args(["build", "--release", "--bins", "--message-format=json-render-diagnostics"]);
        for Problem { name, .. } in problems {
            cargo.args(["--package", name]);
            cargo.args(roles.iter().map(|role| format!("--example={name}-{role}")));
        }
        let build = cargo.stderr(Stdio::inherit()).output().context("cannot run cargo")?;
        ensure!(build.status.success(), "the build failed");

        let mut programs = BTreeMap::new();
        for message in Message::parse_stream(&build.stdout[..]) {
            if let Message::CompilerArtifact(artifact) = message? {
                let key = (artifact.target.is_example(), artifact.target.name);
                programs.extend(artifact.executable.map(|path| (key, path.into())));
            }
        }
        Ok(Self(programs))
    }

    pub fn binary(&self, problem: &Problem) -> Result<Program> {
        self.program(false, problem.binary.clone())
    }

    pub fn example(&self, problem: &Problem, role: &str) -> Result<Program> {
        self.program(true, format!("{}-{role}", problem.name))
    }

    fn program(&self, is_example: bool, name: String) -> Result<Program> {
        let path = self.0.get(&(is_example, name.clone()));
        Ok(Program::at(path.with_context(|| format!("cargo did not build `{name}`"))?))
    }
}

/// The workspace with all that it depends on for this machine.
pub fn dependency_graph() -> Result<Metadata> {
    let options = ["--filter-platform".to_owned(), "host-tuple".to_owned()];
    Ok(MetadataCommand::new().other_options(options).exec()?)
}
