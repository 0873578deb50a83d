//! The crates behind a problem's library.

use std::fs;
use std::path::PathBuf;

use anyhow::{bail, ensure, Context, Result};
use cargo_metadata::{Metadata, Package, TargetKind};

use super::known::{BINARY_FEATURE, MEMCHR, MEMCHR_STAND_IN, NOM};
use crate::project::{cargo, Built, Problem, FOUNDATIONS};

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Problem,
    /// Another crate that a user wrote.
    Library,
    /// A crate that we write, or pin and test, and so may prune by cleverer rules.
    Exact,
}

pub enum Code {
    Root(PathBuf),
    StandIn(&'static str),
}

pub struct Source {
    pub package: String,
    /// The module that it becomes. The suffix keeps it apart from exported macros.
    pub module: String,
    pub origin: Origin,
    pub code: Code,
    pub edition: String,
    /// The licence that must go with it.
    pub notice: String,
    /// Those of the binary's own build.
    pub features: Vec<String>,
    /// The features that are on either here or in a crate that uses this one, but not in both.
    pub disputed_features: Vec<String>,
    /// By the name that this crate knows each by: its module, or why it has none.
    pub dependencies: Vec<(String, Result<String, String>)>,
}

/// Each crate comes after those that it depends on, so the problem is the last.
pub fn of_problem(problem: &Problem, built: &Built) -> Result<Vec<Source>> {
    let graph = cargo::graph()?;
    ensure!(
        cargo::library(&problem.package).is_some(),
        "`{}` has no library to bundle",
        problem.name
    );
    if let Some(obstacle) = obstacle(&graph, &problem.package) {
        bail!("{obstacle}");
    }
    let mut sources = Vec::new();
    add(&graph, built, &problem.package, Origin::Problem, &mut sources)?;
    Ok(sources)
}

/// Returns the package's place in `sources`.
fn add(
    graph: &Metadata,
    built: &Built,
    package: &Package,
    origin: Origin,
    sources: &mut Vec<Source>,
) -> Result<usize> {
    if let Some(known) = sources.iter().position(|source| package.name == source.package) {
        return Ok(known);
    }
    let library = cargo::library(package).context("it has no library")?;
    let made = built.0.iter().find(|made| made.package_id == package.id);
    let mut features = made.map(|made| made.features.clone()).unwrap_or_default();
    features.retain(|feature| origin != Origin::Exact || feature != BINARY_FEATURE);

    let mut dependencies = Vec::new();
    for (name, dependency) in cargo::dependencies(graph, package) {
        let is_exact = FOUNDATIONS.contains(&dependency.name.as_str()) || dependency.name == NOM;
        let is_stood_in = package.name == NOM && dependency.name == MEMCHR;
        let origin = if is_exact || is_stood_in { Origin::Exact } else { Origin::Library };
        if let Some(obstacle) = obstacle(graph, dependency).filter(|_| origin == Origin::Library) {
            dependencies.push((name.into(), Err(obstacle)));
            continue;
        }
        let place = add(graph, built, dependency, origin, sources)?;
        let Source { features: theirs, disputed_features, module, .. } = &mut sources[place];
        let either = features.iter().chain(&*theirs);
        disputed_features.extend(
            either.filter(|&one| !features.contains(one) || !theirs.contains(one)).cloned(),
        );
        dependencies.push((name.into(), Ok(module.clone())));
    }
    sources.push(Source {
        package: package.name.to_string(),
        module: format!("{}_crate", package.name.replace('-', "_")),
        origin,
        code: if package.name == MEMCHR {
            Code::StandIn(MEMCHR_STAND_IN)
        } else {
            Code::Root(library.src_path.clone().into())
        },
        edition: library.edition.to_string(),
        notice: if package.name == NOM { licence_notice(package)? } else { String::new() },
        features,
        disputed_features: Vec::new(),
        dependencies,
    });
    Ok(sources.len() - 1)
}

/// Why a package that is not pinned cannot be inlined.
fn obstacle(graph: &Metadata, package: &Package) -> Option<String> {
    let target = |kind| package.targets.iter().find(|target| target.kind.contains(&kind));
    let reason = match (target(TargetKind::ProcMacro), target(TargetKind::CustomBuild)) {
        (Some(_), _) => "it is a procedural macro".into(),
        _ if !graph.workspace_members.contains(&package.id) => {
            "a bundle holds only nom and the workspace's own crates".into()
        }
        (_, Some(script)) => format!("it has a build script, {}:1", script.src_path),
        _ => return None,
    };
    Some(format!("the solution uses `{}`, which cannot be inlined: {reason}", package.name))
}

fn licence_notice(package: &Package) -> Result<String> {
    let path = cargo::folder(package).join("LICENSE");
    let licence =
        fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let Package { name, version, .. } = package;
    let credit = format!("The module `{name}_crate` is taken from {name} {version}");
    Ok(format!("{credit}, under this licence:\n\n{licence}"))
}
