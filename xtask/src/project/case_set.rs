//! `<problem>[/<folder>]`: how `stress`, `bench` and `bundle` are told what to work on.

use std::fmt;
use std::path::{Component, Path, PathBuf};

use anyhow::{ensure, Context, Result};

use super::build::{Built, Role};
use super::cases::read_args;
use super::{Problem, Variant, Workspace};
use crate::judge::run_alone;
use crate::os::{Limits, Program, MIB};

/// The most that a generated input, or the output for it, may hold.
pub const MOST_DATA: usize = 4000 * MIB;

/// A folder of a problem's test data.
pub struct CaseSet<'a> {
    pub problem: &'a Problem,
    /// Below the problem's own folder, which is `.`.
    pub name: String,
    pub path: PathBuf,
    pub args: Vec<String>,
}

impl<'a> CaseSet<'a> {
    /// A bare problem has no `args`.
    pub fn named(workspace: &'a Workspace, text: &str) -> Result<Self> {
        let (problem, name) = text.split_once('/').unwrap_or((text, ""));
        let problem = workspace.problem(problem)?;
        match name.trim_matches('/') {
            "" => Ok(Self {
                problem,
                name: ".".into(),
                path: workspace.testdata().join(&problem.name),
                args: Vec::new(),
            }),
            name => Self::of(workspace, problem, name),
        }
    }

    /// The folders that a problem declares to be judge variants.
    pub fn variants(workspace: &Workspace, problem: &'a Problem) -> Result<Vec<Self>> {
        problem.variants()?.keys().map(|name| Self::of(workspace, problem, name)).collect()
    }

    fn of(workspace: &Workspace, problem: &'a Problem, name: &str) -> Result<Self> {
        let path = workspace.testdata().join(&problem.name).join(name);
        let stays_below = Path::new(name).components().all(|part| part != Component::ParentDir);
        ensure!(stays_below && path.is_dir(), "testdata/{} has no folder `{name}`", problem.name);
        Ok(Self { problem, name: name.into(), args: read_args(&path)?, path })
    }

    /// What the manifest says of this folder, or else the defaults.
    pub fn variant(&self) -> Result<Variant> {
        Ok(self.problem.variants()?.remove(&self.name).unwrap_or_default())
    }

    pub fn is_problems_own(&self) -> bool {
        self.name == "."
    }

    /// The solution or the reference, with this folder's `args`.
    pub fn program(&self, built: &Built, role: Role) -> Result<Program> {
        Ok(built.program(self.problem, role)?.with_args(&self.args))
    }

    /// What the problem's generator writes in this folder's format.
    pub fn generate(&self, built: &Built, seed: u64, size: u64, limits: Limits) -> Result<Vec<u8>> {
        let generator = built.program(self.problem, Role::Generator)?;
        let generator = generator.with_args([seed.to_string(), size.to_string()]);
        let outcome = run_alone(&generator.with_args(&self.args), None, limits, MOST_DATA)?;
        let failure = || format!("the generator failed on seed {seed}, size {size}");
        Ok(outcome.accepted().with_context(failure)?.output)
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
