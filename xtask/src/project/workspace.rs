//! The workspace, and the problems in it.

use std::path::{self, Component, Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result};
use cargo_metadata::{Metadata, Package};

use super::cargo;
use super::problem::{Problem, FOUNDATIONS};
use crate::report::{path_from, with_slashes};

pub struct Workspace {
    pub root: PathBuf,
    /// Sorted by name.
    pub problems: Vec<Problem>,
    /// The crates without a binary.
    pub(super) libraries: Vec<Package>,
    graph: OnceLock<Metadata>,
    /// Where cargo puts finished programs, and where it works.
    pub target_folder: PathBuf,
    pub(super) build_folder: PathBuf,
}

impl Workspace {
    /// The workspace around the current folder.
    pub fn find() -> Result<Self> {
        let metadata = cargo::members()?;
        let crates = metadata.workspace_root.join("crates");
        let (mut problems, mut libraries) = (Vec::new(), Vec::new());
        for package in metadata.packages {
            if cargo::binaries(&package).is_empty() {
                libraries.push(package);
            } else if package.manifest_path.starts_with(&crates) {
                problems.push(Problem { name: package.name.to_string(), package });
            }
        }
        problems.sort_by(|a, b| a.name.cmp(&b.name));
        let build_folder = metadata.build_directory.unwrap_or(metadata.target_directory.clone());
        Ok(Self {
            root: metadata.workspace_root.into(),
            problems,
            libraries,
            graph: OnceLock::new(),
            target_folder: metadata.target_directory.into(),
            build_folder: build_folder.into(),
        })
    }

    /// All that the workspace depends on. Asking cargo takes a while, so it is asked once.
    pub fn graph(&self) -> Result<&Metadata> {
        if let Some(graph) = self.graph.get() {
            return Ok(graph);
        }
        let graph = cargo::graph()?;
        Ok(self.graph.get_or_init(|| graph))
    }

    pub fn testdata(&self) -> PathBuf {
        self.root.join("testdata")
    }

    /// `path` as messages show it: from the root, if it is in the workspace.
    pub fn short_path(&self, path: impl AsRef<Path>) -> String {
        path_from(&self.root, path.as_ref())
    }

    /// The name of what `path` leads to: a problem if it is in a crate, and else its path below
    /// `testdata`.
    pub fn name_at(&self, path: &Path, testdata: &Path) -> Option<String> {
        let holds_path = |problem: &&Problem| below(problem.folder(), path).is_some();
        let problem = || self.problems.iter().find(holds_path).filter(|_| path.exists());
        below(testdata, path).or_else(|| Some(problem()?.name.clone()))
    }

    /// The problem whose crate or test data holds the current folder.
    pub fn problem_here(&self) -> Option<&Problem> {
        let name = self.name_at(Path::new("."), &self.testdata())?;
        self.problem(name.split('/').next()?).ok()
    }

    pub fn problem(&self, name: &str) -> Result<&Problem> {
        let found = self.problems.iter().find(|problem| problem.name == name);
        found.with_context(|| format!("no crate solves `{name}`; {}", self.problems_near(name)))
    }

    /// The end of a message about a `name` that no problem has.
    pub fn problems_near(&self, name: &str) -> String {
        const SHOWN: usize = 5;
        let mut names: Vec<_> = self.problems.iter().map(|problem| &*problem.name).collect();
        if names.len() <= SHOWN {
            return format!("the problems are {}", names.join(", "));
        }
        let likeness = |other: &str| strsim::jaro_winkler(&name.to_lowercase(), other);
        names.sort_by(|a, b| likeness(b).total_cmp(&likeness(a)));
        format!("the nearest problems are {}", names[..SHOWN].join(", "))
    }

    /// The crates that users wrote: the problems, and any libraries that this `problem` may use.
    pub fn users_packages(&self, problem: &Problem) -> impl Iterator<Item = &Package> {
        let has_path = problem.libraries().any(|library| library.path.is_some());
        let outside = has_path.then(|| self.graph()).into_iter().flatten().flat_map(|graph| {
            let by_path = graph.packages.iter().filter(|one| one.source.is_none());
            by_path.filter(|one| !graph.workspace_members.contains(&one.id))
        });
        let problems = self.problems.iter().map(|problem| &problem.package);
        let all = problems.chain(&self.libraries).chain(outside);
        all.filter(|package| !FOUNDATIONS.contains(&package.name.as_str()))
    }
}

/// The rest of `path` after `folder`, with `/`. Either may be reached through a link.
fn below(folder: &Path, path: &Path) -> Option<String> {
    let folder = folder.canonicalize().ok()?;
    [path::absolute(path), path.canonicalize()].into_iter().flatten().find_map(|path| {
        let is_folder = |start: &&Path| start.canonicalize().is_ok_and(|real| real == folder);
        let rest = path.strip_prefix(path.ancestors().find(is_folder)?).ok()?;
        let stays_below = rest.components().all(|part| part != Component::ParentDir);
        stays_below.then(|| with_slashes(rest))
    })
}
