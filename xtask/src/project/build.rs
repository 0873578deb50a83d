//! Builds the problems' programs.

use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use cargo_metadata::{Artifact, Message};

use super::cargo;
use super::problem::{Problem, Role};
use super::workspace::Workspace;
use crate::os::Program;

/// judge-io's dependencies that are slow to optimise, and that an ordinary run hardly uses.
const NEVER_HOT: [&str; 5] =
    ["annotate-snippets", "clap_builder", "clap_lex", "encoding_rs", "strsim"];

/// Each is the release profile with some changes. Cargo keeps the work for each apart.
#[derive(Clone, Copy)]
pub enum Profile {
    /// As `cargo install` builds it.
    Fastest,
    /// Optimised, but quick to build again after an edit.
    Quick,
    /// Like `Quick`, but users' code panics on overflow and knows its line numbers.
    Overflow { opt_level: usize },
}

/// What a build made. A crate that does not compile is missing, and does not stop the others.
pub struct Built(pub Vec<Artifact>);

impl Workspace {
    /// Builds whichever of these programs the problems have.
    pub fn build(&self, problems: &[&Problem], roles: &[Role], profile: Profile) -> Result<Built> {
        let mut selection = Vec::new();
        for problem in problems {
            for target in roles.iter().filter_map(|&role| problem.target(role)) {
                let kind = if target.is_bin() { "bin" } else { "example" };
                selection.push(format!("--package={}", problem.package.id));
                selection.push(format!("--{kind}={}", target.name));
            }
        }
        if selection.is_empty() {
            return Ok(Built(Vec::new()));
        }

        let mut command = cargo::command();
        command.args(["build", "--release", "--keep-going"]).args(selection);
        command.arg("--message-format=json-render-diagnostics").stderr(Stdio::inherit());
        for change in self.profile_changes(profile) {
            command.arg(format!("--config=profile.release.{change}"));
        }
        if let Profile::Overflow { opt_level } = profile {
            self.keep_aside(&mut command, &format!("overflow-{opt_level}"));
        }
        let messages = command.output().context("cannot run cargo")?.stdout;
        let artifacts = Message::parse_stream(&*messages).filter_map(|message| match message {
            Ok(Message::CompilerArtifact(artifact)) => Some(artifact),
            _ => None,
        });
        Ok(Built(artifacts.collect()))
    }

    fn profile_changes(&self, profile: Profile) -> Vec<String> {
        let mut changes = Vec::new();
        if let Profile::Fastest = profile {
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
            if cargo::binary(package).is_some() {
                change(&package.id.repr, &["incremental=true", "codegen-units=256"]);
            }
            if let Profile::Overflow { opt_level } = profile {
                let opt_level = format!("opt-level={opt_level}");
                change(
                    &package.id.repr,
                    &["overflow-checks=true", "debug=1", "strip=false", &opt_level],
                );
            }
        }
        changes
    }

    /// Shares the libraries already built, but leaves the programs in `target/release` alone.
    fn keep_aside(&self, command: &mut Command, folder: &str) {
        command.env("CARGO_BUILD_BUILD_DIR", &self.build_folder);
        command.arg("--target-dir").arg(self.target_folder.join(folder));
        // The build before it has shown any warnings.
        command.stderr(Stdio::null());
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
