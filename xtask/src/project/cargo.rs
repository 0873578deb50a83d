//! What cargo says about the workspace.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{anyhow, Context, Result};
use cargo_metadata::{DependencyKind, Error, Metadata, MetadataCommand, Package, Target};

pub fn command() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
}

pub fn members() -> Result<Metadata> {
    metadata("--no-deps")
}

/// The workspace with all that it depends on for this machine.
pub fn graph() -> Result<Metadata> {
    let about = command().arg("-vV").output().context("cannot run cargo")?.stdout;
    let about = String::from_utf8_lossy(&about);
    let host = about.lines().find_map(|line| line.strip_prefix("host: "));
    metadata(&format!("--filter-platform={}", host.context("`cargo -vV` names no host")?))
}

fn metadata(option: &str) -> Result<Metadata> {
    MetadataCommand::new().other_options([option.into()]).exec().map_err(|error| match error {
        Error::CargoMetadata { stderr } => {
            anyhow!("cargo cannot read the workspace:\n{}", stderr.trim())
        }
        error => error.into(),
    })
}

/// The packages that `package` links with, each under the name that its code uses.
pub fn dependencies<'a>(graph: &'a Metadata, package: &Package) -> Vec<(&'a str, &'a Package)> {
    let all = graph.resolve.iter().flat_map(|resolve| &resolve[&package.id].deps);
    all.filter(|found| found.dep_kinds.iter().any(|info| info.kind == DependencyKind::Normal))
        .map(|found| (&*found.name, &graph[&found.pkg]))
        .collect()
}

/// Names a package to cargo. Its id would not do, since cargo reads the path in it as a pattern.
pub fn spec(package: &Package) -> String {
    format!("{}@{}", package.name, package.version)
}

pub fn folder(package: &Package) -> &Path {
    package.manifest_path.parent().unwrap_or(&package.manifest_path).as_std_path()
}

pub fn binaries(package: &Package) -> Vec<&Target> {
    package.targets.iter().filter(|target| target.is_bin()).collect()
}

pub fn library(package: &Package) -> Option<&Target> {
    package.targets.iter().find(|target| target.is_lib() || target.is_rlib())
}

/// Clippy checks our own code against `rust-version`, and this checks the locked dependencies.
#[test]
fn no_dependency_needs_a_newer_rust_than_xtask_declares() {
    let graph = graph().unwrap();
    let named = |name: &str| graph.packages.iter().find(|package| package.name == name).unwrap();
    let declared = &named("xtask").rust_version;
    // Users' problems may need whatever they like.
    let mut left = Vec::from(["xtask", "bridge-hands", "shuffle-replay"].map(named));
    while let Some(package) = left.pop() {
        assert!(package.rust_version <= *declared, "{} {}", package.name, package.version);
        let node = &graph.resolve.as_ref().unwrap()[&package.id];
        left.extend(node.dependencies.iter().map(|id| &graph[id]));
    }
}
