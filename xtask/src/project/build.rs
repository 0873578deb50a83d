//! Runs cargo to build the problems' programs.

use std::fs::{self, File, TryLockError};
use std::io;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use cargo_metadata::Message;

use super::built::{keep, Built};
use super::cargo::{self, spec};
use super::problem::{Problem, Role};
use super::profile::Profile;
use super::workspace::Workspace;
use crate::os::scratch;
use crate::report::print_stderr;

impl Workspace {
    /// Builds whichever of these programs the problems have.
    pub fn build(&self, problems: &[&Problem], roles: &[Role], profile: Profile) -> Result<Built> {
        let has_any = |problem: &&Problem| roles.iter().any(|&role| problem.target(role).is_ok());
        let mut artifacts = Vec::new();
        for batch in batches(problems.iter().copied().filter(has_any)) {
            // Another run must not replace a program before we have kept it.
            let _lock = self.lock_builds().context("cannot lock the target folder")?;
            // For many problems, the changes are too long for a command line on Windows.
            let changes = scratch::file(self.profile_changes(profile).as_bytes())?;
            let mut command = self.build_command(&batch, roles, profile);
            let output = command.arg("--config").arg(&changes).output();
            for message in Message::parse_stream(&*output.context("cannot run cargo")?.stdout) {
                let Ok(Message::CompilerArtifact(mut artifact)) = message else { continue };
                if let Some(program) = &artifact.executable {
                    let kept = keep(program, &artifact.filenames, &self.target_folder);
                    artifact.executable =
                        Some(kept.with_context(|| format!("cannot copy {program}"))?);
                }
                artifacts.push(artifact);
            }
        }
        Ok(Built(artifacts))
    }

    fn build_command(&self, problems: &[&Problem], roles: &[Role], profile: Profile) -> Command {
        let mut command = cargo::command();
        command.args(["build", "--release", "--keep-going"]);
        command.arg("--message-format=json-render-diagnostics").stderr(Stdio::inherit());
        for problem in problems {
            command.args(["--package", &spec(&problem.package)]);
            for target in roles.iter().flat_map(|&role| problem.target(role)) {
                command.args([if target.is_bin() { "--bin" } else { "--example" }, &target.name]);
            }
        }
        if let Profile::Debug { is_quiet, .. } = profile {
            // Sharing the usual build folder saves building the libraries again. That fails if its
            // path has braces, which cargo takes for a template.
            let shared = self.build_folder.strip_prefix(&self.root).unwrap_or(&self.build_folder);
            if !shared.to_string_lossy().contains(['{', '}']) {
                command.current_dir(&self.root).env("CARGO_BUILD_BUILD_DIR", shared);
            }
            // The programs in `target/release` stay as they are.
            command.arg("--target-dir").arg(self.target_folder.join("overflow"));
            if is_quiet {
                command.stderr(Stdio::null());
            }
        }
        command
    }

    fn lock_builds(&self) -> io::Result<File> {
        fs::create_dir_all(&self.target_folder)?;
        let file = File::create(self.target_folder.join("xtask.lock"))?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            print_stderr("waiting for another xtask to finish its build");
            file.lock()?;
        }
        Ok(file)
    }
}

/// Groups the problems that one cargo command can build just as it would build each alone.
fn batches<'a>(problems: impl Iterator<Item = &'a Problem>) -> Vec<Vec<&'a Problem>> {
    let programs = |problem: &'a Problem| {
        let targets = problem.package.targets.iter();
        targets.filter(|target| target.is_bin() || target.is_example()).map(|target| &target.name)
    };
    let clash = |one: &'a Problem, other: &'a Problem| {
        // Programs of one name go to one path.
        let shares_a_name = programs(one).any(|name| programs(other).any(|its| its == name));
        // Cargo gives a library every feature that any problem of the batch asks for.
        let [own, others] =
            [one, other].map(|Problem { package, .. }| (&package.dependencies, &package.features));
        one.name != other.name && (shares_a_name || own != others)
    };
    let mut batches = Vec::<Vec<&Problem>>::new();
    for problem in problems {
        match batches.iter_mut().find(|batch| batch.iter().all(|other| !clash(problem, other))) {
            Some(batch) => batch.push(problem),
            None => batches.push(vec![problem]),
        }
    }
    batches
}
