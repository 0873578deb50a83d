//! The crates behind a problem's library, and which of them can be inlined.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::workspace::build::Built;
use crate::workspace::cargo::{Metadata, Package};

/// All that nom asks of memchr.
const MEMCHR: &str = "pub fn memchr(needle: u8, haystack: &[u8]) -> Option<usize> {
    haystack.iter().position(|&byte| byte == needle)
}";

/// The feature that holds what only a binary needs.
const BINARY_FEATURE: &str = "cli";

pub struct Source {
    pub package: String,
    /// The module that it becomes.
    pub name: String,
    pub origin: Origin,
    pub features: Vec<String>,
    /// For each dependency, the name that this crate knows it by, and its module.
    pub dependencies: Vec<(String, String)>,
}

pub enum Origin {
    Files {
        root: PathBuf,
        notice: String,
    },
    StandIn(&'static str),
    /// It cannot be inlined, which matters only if the solution uses it.
    Foreign,
}

/// The problem's library first, then the rest in a stable order.
pub fn of_problem(name: &str, built: &Built) -> Result<Vec<Source>> {
    let graph = Metadata::with_dependencies()?;
    let problem = graph.packages.iter().find(|package| package.name == name);
    let mut sources = Vec::new();
    add(&graph, built, problem.context("cargo does not know the problem")?, None, &mut sources)?;
    Ok(sources)
}

/// Returns the name of the package's module.
fn add(
    graph: &Metadata,
    built: &Built,
    package: &Package,
    user: Option<&Package>,
    sources: &mut Vec<Source>,
) -> Result<String> {
    let library = package.targets.iter().find(|target| target.is("lib") || target.is("proc-macro"));
    let library =
        library.with_context(|| format!("`{}` has no library to bundle", package.name))?;
    let is_noms_memchr = package.name == "memchr" && user.is_some_and(|user| user.name == "nom");
    let name = if is_noms_memchr { "nom_memchr".into() } else { library.name.replace('-', "_") };
    if sources.iter().any(|source| source.name == name) {
        return Ok(name);
    }

    let is_ours = graph.workspace_members.contains(&package.id);
    let origin = if is_noms_memchr {
        Origin::StandIn(MEMCHR)
    } else if library.is("lib") && (is_ours || package.name == "nom") {
        let notice = if is_ours { String::new() } else { licence_notice(package)? };
        Origin::Files { root: library.src_path.clone(), notice }
    } else {
        Origin::Foreign
    };
    let made = built.0.iter().find(|made| made.package_id == package.id);
    let features = made.iter().flat_map(|made| made.features.clone());
    let has_files = matches!(origin, Origin::Files { .. });
    let index = sources.len();
    sources.push(Source {
        package: package.name.to_string(),
        name: name.clone(),
        origin,
        features: features.filter(|feature| feature != BINARY_FEATURE).collect(),
        dependencies: Vec::new(),
    });

    for (known_as, dependency) in graph.dependencies(package).into_iter().filter(|_| has_files) {
        let module = add(graph, built, dependency, Some(package), sources)?;
        sources[index].dependencies.push((known_as.into(), module));
    }
    Ok(name)
}

fn licence_notice(package: &Package) -> Result<String> {
    let path = package.manifest_path.with_file_name("LICENSE");
    let licence =
        fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let (name, version) = (&package.name, &package.version);
    Ok(format!(
        "\nThe module `{name}` is taken from {name} {version}, under this licence:\n\n{licence}"
    ))
}
