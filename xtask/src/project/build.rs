//! Builds the problems' programs.

use std::fmt;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use super::cargo::{self, Artifact, Target};
use super::{Problem, Workspace};
use crate::os::Program;

/// judge-io's dependencies that are slow to optimise, and only parse arguments or draw errors.
const NEVER_HOT: [&str; 4] = ["annotate-snippets", "clap_builder", "clap_lex", "strsim"];

/// What a program does for its problem. All but the solution are examples, `<problem>-<role>`.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Solution,
    Generator,
    Reference,
    Checker,
    Interactor,
}

/// Each is the release profile with some changes. Cargo keeps the work for each apart.
#[derive(Clone, Copy)]
pub enum Mode {
    /// As `cargo install` builds it.
    Fastest,
    /// Optimised, but quick to build again after an edit.
    Quick,
    /// Like `Quick`, but users' code panics on overflow and knows its line numbers.
    Checked { opt_level: usize },
}

/// What a build made. A crate that does not compile is missing, and does not stop the others.
pub struct Built(pub Vec<Artifact>);

impl Workspace {
    /// Builds whichever of these programs the problems have.
    pub fn build(&self, problems: &[&Problem], roles: &[Role], mode: Mode) -> Result<Built> {
        let mut selection = Vec::new();
        for problem in problems {
            for target in roles.iter().filter_map(|&role| problem.target(role)) {
                let kind = if target.is("bin") { "bin" } else { "example" };
                selection.push(format!("--package={}", problem.package.id));
                selection.push(format!("--{kind}={}", target.name));
            }
        }
        if selection.is_empty() {
            return Ok(Built(Vec::new()));
        }

        let mut cargo = cargo::command();
        cargo.args(["build", "--release", "--keep-going"]).args(selection);
        cargo.arg("--message-format=json-render-diagnostics").stderr(Stdio::inherit());
        for change in self.profile_changes(mode) {
            cargo.arg(format!("--config=profile.release.{change}"));
        }
        if let Mode::Checked { opt_level } = mode {
            self.keep_aside(&mut cargo, &format!("checked-{opt_level}"));
        }
        let messages = cargo.output().context("cannot run cargo")?.stdout;
        let lines = messages.split(|&byte| byte == b'\n');
        Ok(Built(lines.filter_map(|line| serde_json::from_slice(line).ok()).collect()))
    }

    fn profile_changes(&self, mode: Mode) -> Vec<String> {
        let mut changes = Vec::new();
        if let Mode::Fastest = mode {
            return changes;
        }
        // Link-time optimisation would work through every dependency again after each edit.
        changes.push("lto=false".into());
        let mut change = |package: &str, settings: &[&str]| {
            changes.extend(settings.iter().map(|setting| format!("package.'{package}'.{setting}")));
        };
        if self.libraries.iter().any(|library| library.name == "judge-io") {
            NEVER_HOT.iter().for_each(|name| change(name, &["opt-level=0", "codegen-units=16"]));
        }
        for package in self.users_packages() {
            if package.binary().is_some() {
                change(&package.id, &["incremental=true", "codegen-units=256"]);
            }
            if let Mode::Checked { opt_level } = mode {
                let opt_level = format!("opt-level={opt_level}");
                change(
                    &package.id,
                    &["overflow-checks=true", "debug=1", "strip=false", &opt_level],
                );
            }
        }
        changes
    }

    /// Shares the libraries already built, but leaves the programs in `target/release` alone.
    fn keep_aside(&self, cargo: &mut Command, folder: &str) {
        cargo.env("CARGO_BUILD_BUILD_DIR", &self.build_folder);
        cargo.arg("--target-dir").arg(self.target_folder.join(folder));
        // The build before it has shown any warnings.
        cargo.stderr(Stdio::null());
    }
}

impl Problem {
    pub fn target(&self, role: Role) -> Option<&Target> {
        let example = format!("{}-{role}", self.name);
        match role {
            Role::Solution => self.package.binary(),
            _ => self.package.targets.iter().find(|t| t.is("example") && t.name == example),
        }
    }
}

impl Built {
    pub fn program(&self, problem: &Problem, role: Role) -> Result<Program> {
        let name = &problem.name;
        let wanted = problem.target(role);
        let wanted = wanted.with_context(|| format!("there is no example `{name}-{role}`"))?;
        let mut artifacts = self.0.iter().filter(|made| made.target.src_path == wanted.src_path);
        let path = artifacts
            .find_map(|made| made.executable.as_ref().filter(|_| made.target.name == wanted.name));
        path.map(Program::at)
            .with_context(|| format!("the build failed, so there is no {role} to run"))
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["solution", "generator", "reference", "checker", "interactor"][*self as usize])
    }
}
