//! `<problem>[/<folder>]`: how a command is told what to work on.

use std::fmt;
use std::path::{Component, Path, PathBuf};

use anyhow::{ensure, Context, Result};

use super::cases::{self, read_args, Case};
use super::problem::{Problem, Variant};
use super::workspace::Workspace;

/// A folder of a problem's test data, with the `args` that its cases get.
pub struct CaseSet<'a> {
    pub problem: &'a Problem,
    /// Its path below the problem's folder of test data, or `.` for that folder itself.
    pub name: String,
    pub path: PathBuf,
    pub args: Vec<String>,
}

impl<'a> CaseSet<'a> {
    /// `text` is a name or else a path. Without it, the current folder decides.
    pub fn named(workspace: &'a Workspace, text: Option<&str>) -> Result<Self> {
        let by_name = |text: &str| {
            let (problem, name) = text.split_once('/').unwrap_or((text, ""));
            let name = Some(name.trim_matches('/')).filter(|name| !name.is_empty());
            Self::of(workspace, workspace.problem(problem)?, name.unwrap_or("."))
        };
        let by_path = |path: &str| {
            let name = workspace.name_at(Path::new(path), &workspace.testdata());
            name.filter(|name| !name.is_empty()).map(|name| by_name(&name))
        };
        match text {
            Some(text) => by_name(text).or_else(|error| by_path(text).unwrap_or(Err(error))),
            None => by_path(".").context("name a problem, or run this inside its folder")?,
        }
    }

    /// The folders that a problem declares to be judge variants.
    pub fn variants(workspace: &Workspace, problem: &'a Problem) -> Result<Vec<Self>> {
        problem.variants()?.keys().map(|name| Self::of(workspace, problem, name)).collect()
    }

    fn of(workspace: &Workspace, problem: &'a Problem, name: &str) -> Result<Self> {
        let path = workspace.testdata().join(&problem.name).join(name);
        let stays_below = Path::new(name).components().all(|part| part != Component::ParentDir);
        let exists = name == "." || stays_below && path.is_dir();
        ensure!(exists, "testdata/{} has no folder `{name}`", problem.name);
        Ok(Self { problem, name: name.into(), args: read_args(&path)?, path })
    }

    /// The judge variant that this is, or shares its `args` with. A bare problem may also stand
    /// for the variant that has none.
    pub fn judge_variant(&self, workspace: &Workspace) -> Result<Self> {
        let variants = Self::variants(workspace, self.problem)?.into_iter();
        let alike = variants.filter(|variant| {
            variant.args == self.args || self.is_problems_own() && variant.args.is_empty()
        });
        let nearest =
            alike.min_by_key(|variant| (variant.name != self.name, variant.args != self.args));
        nearest.with_context(|| {
            format!(
                "no judge variant has the `args` of {self}: name the function that solves it \
                 under [package.metadata.judge-variants] in the crate's Cargo.toml"
            )
        })
    }

    /// The judge variant whose bundle does what the binary does in `folder`, given these `args`.
    pub fn bundled_for(
        workspace: &Workspace,
        problem: &'a Problem,
        folder: &str,
        args: &[String],
    ) -> Result<Self> {
        // A bundle gets no arguments, so only a function of its own can stand for them.
        let has_solve = |set: &Self| set.variant().is_ok_and(|variant| variant.solve.is_some());
        let variants = Self::variants(workspace, problem)?.into_iter();
        let alike = variants.filter(|set| set.args == args && (args.is_empty() || has_solve(set)));
        let nearest = alike.max_by_key(|set| {
            (Path::new(folder).starts_with(&set.name), set.is_problems_own(), set.name.len())
        });
        nearest.context("no bundle takes the folder's `args`")
    }

    /// What the manifest says of this folder, or else the defaults.
    pub fn variant(&self) -> Result<Variant> {
        Ok(self.problem.variants()?.remove(&self.name).unwrap_or_default())
    }

    /// The cases in and below it. Git keeps no empty folder, so a missing one counts as empty.
    pub fn cases(&self) -> Result<Vec<Case>> {
        if self.path.exists() {
            cases::find(&self.path)
        } else {
            Ok(Vec::new())
        }
    }

    pub fn is_problems_own(&self) -> bool {
        self.name == "."
    }
}

impl fmt::Display for CaseSet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.is_problems_own() {
            true => f.write_str(&self.problem.name),
            false => write!(f, "{}/{}", self.problem.name, self.name),
        }
    }
}
