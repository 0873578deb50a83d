//! The parts of cargo's JSON that xtask reads.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{ensure, Context, Result};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Metadata {
    pub packages: Vec<Package>,
    pub workspace_members: Vec<String>,
    pub workspace_root: PathBuf,
    pub target_directory: PathBuf,
    pub build_directory: PathBuf,
    resolve: Option<Resolve>,
}

#[derive(Deserialize)]
pub struct Package {
    pub id: String,
    pub name: String,
    pub version: String,
    pub manifest_path: PathBuf,
    pub targets: Vec<Target>,
    pub metadata: serde_json::Value,
}

#[derive(Deserialize)]
pub struct Target {
    pub name: String,
    kind: Vec<String>,
    pub src_path: PathBuf,
    pub edition: String,
}

#[derive(Deserialize)]
struct Resolve {
    nodes: Vec<Node>,
}

#[derive(Deserialize)]
struct Node {
    id: String,
    deps: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
    pkg: String,
    dep_kinds: Vec<DependencyKind>,
}

/// `None` is an ordinary dependency, and not one for tests or a build script.
#[derive(Deserialize)]
struct DependencyKind {
    kind: Option<String>,
}

/// What a build says of each library or program that it made.
#[derive(Deserialize)]
pub struct Artifact {
    pub package_id: String,
    pub target: Target,
    pub features: Vec<String>,
    pub executable: Option<PathBuf>,
}

pub fn command() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
}

impl Metadata {
    pub fn of_members() -> Result<Self> {
        Self::ask("--no-deps")
    }

    /// The workspace with all that it depends on for this machine.
    pub fn with_dependencies() -> Result<Self> {
        Self::ask("--filter-platform=host-tuple")
    }

    fn ask(option: &str) -> Result<Self> {
        let answer = command().args(["metadata", "--format-version=1", option]).output();
        let answer = answer.context("cannot run cargo")?;
        let complaint = String::from_utf8_lossy(&answer.stderr);
        ensure!(answer.status.success(), "cargo cannot read the workspace:\n{}", complaint.trim());
        serde_json::from_slice(&answer.stdout).context("cannot understand `cargo metadata`")
    }

    /// The packages that `package` links with, each under the name that its code uses.
    pub fn dependencies(&self, package: &Package) -> Vec<(&str, &Package)> {
        let nodes = self.resolve.iter().flat_map(|resolve| &resolve.nodes);
        let all = nodes.filter(|node| node.id == package.id).flat_map(|node| &node.deps);
        all.filter(|dependency| dependency.dep_kinds.iter().any(|info| info.kind.is_none()))
            .filter_map(|dependency| {
                let found = self.packages.iter().find(|other| other.id == dependency.pkg)?;
                Some((&*dependency.name, found))
            })
            .collect()
    }
}

impl Package {
    pub fn folder(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(&self.manifest_path)
    }

    /// Of several binaries, the one that is named after the package.
    pub fn binary(&self) -> Option<&Target> {
        let binaries = self.targets.iter().filter(|target| target.is("bin"));
        binaries.min_by_key(|target| target.name != self.name)
    }

    pub fn library(&self) -> Option<&Target> {
        self.targets.iter().find(|target| target.is("lib") || target.is("rlib"))
    }
}

impl Target {
    pub fn is(&self, kind: &str) -> bool {
        self.kind.iter().any(|own| own == kind)
    }
}
