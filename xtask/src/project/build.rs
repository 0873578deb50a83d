//! Runs cargo to build the problems' programs, from their sources as they are now.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::SystemTime;

use anyhow::{ensure, Context, Result};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, CompilerMessage, Message};

use super::built::{keep, triple_of, Built};
use super::cargo::{self, spec};
use super::problem::{Problem, Role};
use super::profile::Profile;
use super::stamps::Stamps;
use super::workspace::Workspace;
use crate::os::{scratch, Program};
use crate::report::print_stderr;

/// Where the debug build's programs go, below the target folder.
const DEBUG_FOLDER: &str = "overflow";

const CANNOT_CLEAN: &str = "cannot remove an earlier build, so run `cargo clean`";

impl Workspace {
    /// Builds whichever of these programs the problems have.
    pub fn build(&self, problems: &[&Problem], roles: &[Role], profile: Profile) -> Result<Built> {
        let has_any = |problem: &&Problem| roles.iter().any(|&role| problem.has(role));
        let mut artifacts = Vec::new();
        for batch in batches(problems.iter().copied().filter(has_any)) {
            let wanted =
                batch.iter().flat_map(|&problem| roles.iter().map(move |&role| (problem, role)));
            let wanted: Vec<_> = wanted.filter(|(problem, role)| problem.has(*role)).collect();
            // Another run must not replace a program before we have kept it.
            let _lock = self.lock_builds().context("cannot lock the target folder")?;
            for mut artifact in self.build_up_to_date(&wanted, profile)? {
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

    pub fn build_solution(&self, problem: &Problem, profile: Profile) -> Result<Program> {
        self.build(&[problem], &[Role::Solution], profile)?.program(problem, Role::Solution)
    }

    /// If cargo reuses a build of other sources, that package is cleaned and built again.
    fn build_up_to_date(
        &self,
        wanted: &[(&Problem, Role)],
        profile: Profile,
    ) -> Result<Vec<Artifact>> {
        let debug_folder = self.target_folder.join(DEBUG_FOLDER);
        let folders = [&*self.target_folder, &self.build_folder, &debug_folder];
        let (mut cleaned, mut just_cleaned) = (BTreeSet::new(), Vec::new());
        loop {
            let mut stamps = Stamps::new(self, SystemTime::now());
            let built = self.cargo_build(wanted, profile, profile.is_quiet())?;
            let is_left = |made: &Artifact| made.fresh && just_cleaned.contains(&made.filenames);
            ensure!(!built.0.iter().any(is_left), "{CANNOT_CLEAN}");
            just_cleaned.clear();
            // After any error cargo lists no program's sources, so it is asked for the good ones.
            let mut made = wanted.to_vec();
            made.retain(|&(problem, role)| built.program(problem, role).is_ok());
            if !made.is_empty() && made.len() < wanted.len() {
                self.cargo_build(&made, profile, true)?;
            }

            // Before 1.97, `cargo clean` must be told `build.target`. Later ones then leave the files
            // of a procedural macro, which is built without it, but still have it built again.
            let mut stale = BTreeMap::<_, Vec<_>>::new();
            for artifact in built.0.iter().filter(|made| made.package_id.repr.starts_with("path+"))
            {
                if !artifact.fresh {
                    stamps.record(artifact);
                } else if !stamps.vouch_for(artifact) && !cleaned.contains(&artifact.package_id) {
                    stale.entry(triple_of(artifact, &folders)).or_default().push(artifact);
                }
            }
            if stale.is_empty() {
                return Ok(built.0);
            }
            if !profile.is_quiet() {
                print_stderr(
                    "note: building again, since the sources may have changed without a newer date",
                );
            }
            for (triple, artifacts) in stale {
                self.clean(&artifacts, triple, profile)?;
                cleaned.extend(artifacts.iter().map(|artifact| artifact.package_id.clone()));
                just_cleaned.extend(artifacts.iter().map(|artifact| artifact.filenames.clone()));
            }
        }
    }

    fn clean(&self, stale: &[&Artifact], triple: Option<&str>, profile: Profile) -> Result<()> {
        let mut command = self.cargo("clean", profile);
        command.args(triple.map(|triple| format!("--target={triple}")));
        command.args(stale.iter().flat_map(|artifact| ["--package", &artifact.package_id.repr]));
        let output = command.output().context("cannot run cargo")?;
        let stderr = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "{CANNOT_CLEAN}:\n{}", stderr.trim());
        Ok(())
    }

    fn cargo_build(
        &self,
        wanted: &[(&Problem, Role)],
        profile: Profile,
        is_quiet: bool,
    ) -> Result<Built> {
        // For many problems, the changes are too long for a command line on Windows. The problems
        // of a batch have the same dependencies, so the first stands for all.
        let changes = scratch::file(self.profile_changes(profile, wanted[0].0).as_bytes())?;
        let mut command = self.cargo("build", profile);
        command.args(["--keep-going", "--config"]).arg(&changes);
        if wanted.iter().any(|&(_, role)| role == Role::Solution) {
            command.arg("--message-format=json-render-diagnostics");
        } else {
            // Cargo would repeat the libraries' warnings, so we print the messages, with no bar between.
            command.arg("--message-format=json-diagnostic-rendered-ansi");
            command.env("CARGO_TERM_PROGRESS_WHEN", "never");
        }
        command.stderr(if is_quiet { Stdio::null() } else { Stdio::inherit() });
        for &(problem, role) in wanted {
            let target = problem.target(role)?;
            command.args(["--package", &spec(&problem.package)]);
            command.args([if target.is_bin() { "--bin" } else { "--example" }, &target.name]);
        }
        let mut cargo = command.stdout(Stdio::piped()).spawn().context("cannot run cargo")?;
        let mut artifacts = Vec::new();
        for message in
            cargo.stdout.take().map(BufReader::new).into_iter().flat_map(Message::parse_stream)
        {
            match message.context("cannot read cargo's messages")? {
                Message::CompilerArtifact(artifact) => artifacts.push(artifact),
                Message::CompilerMessage(CompilerMessage { target, message, .. })
                    if !is_quiet
                        && (target.is_example() || message.level != DiagnosticLevel::Warning) =>
                {
                    let text = message.rendered.unwrap_or(message.message);
                    let _ = anstream::stderr().write_all(text.as_bytes());
                }
                _ => {}
            }
        }
        cargo.wait()?;
        Ok(Built(artifacts))
    }

    /// A command of cargo's that works in the folders of `profile`.
    fn cargo(&self, subcommand: &str, profile: Profile) -> Command {
        let mut command = cargo::command();
        command.args([subcommand, "--release"]);
        if let Profile::Optimised = profile {
            // A judge has none of the user's flags. This replaces both `RUSTFLAGS` and `rustflags`.
            command.env("CARGO_ENCODED_RUSTFLAGS", "");
        }
        if let Profile::Debug { .. } = profile {
            // Sharing the usual build folder saves building the libraries again. That fails if its
            // path has braces, which cargo takes for a template.
            let shared = self.build_folder.strip_prefix(&self.root).unwrap_or(&self.build_folder);
            if !shared.to_string_lossy().contains(['{', '}']) {
                command.current_dir(&self.root).env("CARGO_BUILD_BUILD_DIR", shared);
            }
            // The programs in `target/release` stay as they are.
            command.arg("--target-dir").arg(self.target_folder.join(DEBUG_FOLDER));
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
