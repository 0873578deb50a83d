//! What cargo says about the workspace.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{anyhow, Result};
use cargo_metadata::{DependencyKind, Error, Metadata, MetadataCommand, Package, Target};

pub fn command() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
}

pub fn members() -> Result<Metadata> {
    metadata("--no-deps")
}

/// The workspace with all that it depends on for this machine.
pub fn graph() -> Result<Metadata> {
    metadata("--filter-platform=host-tuple")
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

pub fn folder(package: &Package) -> &Path {
    package.manifest_path.parent().unwrap_or(&package.manifest_path).as_std_path()
}

pub fn binaries(package: &Package) -> Vec<&Target> {
    package.targets.iter().filter(|target| target.is_bin()).collect()
}

pub fn library(package: &Package) -> Option<&Target> {
    package.targets.iter().find(|target| target.is_lib() || target.is_rlib())
}
