//! Builds the problems' programs.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use cargo_metadata::camino::{Utf8Path, Utf8PathBuf};
use cargo_metadata::{Artifact, Message, Package};
use walkdir::WalkDir;

use super::cargo;
use super::problem::{Problem, Role};
use super::workspace::Workspace;
use crate::os::{self, scratch, Program};
use crate::report::print_stderr;

/// judge-io's dependencies that are slow to optimise, and that an ordinary run hardly uses.
const NEVER_HOT: [&str; 5] =
    ["annotate-snippets", "clap_builder", "clap_lex", "encoding_rs", "strsim"];

/// The ways to build. Each is the release profile with some changes, and cargo caches each apart.
#[derive(Clone, Copy)]
pub enum Profile {
    /// As `cargo install` builds it.
    Fastest,
    /// Optimised, but quick to build again after an edit.
    Quick,
    /// Like `Quick`, but users' code has overflow checks, `debug_assert!` and line numbers.
    /// A quiet build hides the compiler's messages, which an earlier build has shown.
    Overflow { opt_level: usize, is_quiet: bool },
}

/// What a build made. A crate that does not compile is missing, and does not stop the others.
pub struct Built(pub Vec<Artifact>);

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
                    let kept = self.keep(program, &artifact.filenames);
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
        if let Profile::Overflow { is_quiet, .. } = profile {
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

    /// A configuration file for cargo that turns the release profile into `profile`.
    fn profile_changes(&self, profile: Profile) -> String {
        if let Profile::Fastest = profile {
            return String::new();
        }
        // Link-time optimisation would work through every dependency again after each edit.
        let mut changes = String::from("[profile.release]\nlto=false\n");
        // Before Rust 1.92, a program that aborts on a panic has no backtrace beyond std.
        if matches!(profile, Profile::Overflow { .. }) && cargo::minor_version() < Some(92) {
            changes += "panic='unwind'\n";
        }
        let mut change = |package: &str, settings: &[&str]| {
            changes
                .extend(settings.iter().map(|setting| format!("package.'{package}'.{setting}\n")));
        };
        if self.libraries.iter().any(|library| library.name == "judge-io") {
            NEVER_HOT.iter().for_each(|name| change(name, &["opt-level=0", "codegen-units=16"]));
        }
        for package in self.users_packages() {
            if !cargo::binaries(package).is_empty() {
                change(&spec(package), &["incremental=true", "codegen-units=256"]);
            }
            if let Profile::Overflow { opt_level, .. } = profile {
                let opt_level = format!("opt-level={opt_level}");
                change(&spec(package), &["overflow-checks=true", "debug-assertions=true"]);
                change(&spec(package), &["debug=1", "strip=false", &opt_level]);
            }
        }
        changes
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

    /// Gives a `program` a path of this run's own, since a later build replaces its file. The other
    /// `files` hold its debug information: a `.pdb` on Windows, or a `.dSYM` folder on macOS.
    fn keep(&self, program: &Utf8Path, files: &[Utf8PathBuf]) -> Result<Utf8PathBuf> {
        let folder = scratch::lasting_folder(&self.target_folder)?;
        for file in files.iter().filter(|&file| file != program && file.exists()) {
            for entry in WalkDir::new(file) {
                let path = entry?.into_path();
                let copy = folder.join(path.strip_prefix(file.with_file_name(""))?);
                if path.is_dir() {
                    fs::create_dir(copy)?;
                } else {
                    fs::copy(path, copy)?;
                }
            }
        }
        let kept = folder.join(program.file_name().unwrap_or_default());
        os::keep_program(program.as_ref(), &kept)?;
        Ok(kept.try_into()?)
    }
}

/// Names a package to cargo. Its id would not do, since cargo reads the path in it as a pattern.
fn spec(package: &Package) -> String {
    format!("{}@{}", package.name, package.version)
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

impl Built {
    /// What rustc needs to link with these libraries. Cargo's folders differ from one version and
    /// configuration to the next, so each is taken from its messages.
    pub fn link_args(&self, target_folder: &Utf8Path) -> BTreeSet<String> {
        // The release profile aborts on a panic.
        let mut args = BTreeSet::from(["-Cpanic=abort".into()]);
        for made in &self.0 {
            for folder in made.filenames.iter().filter_map(|file| file.parent()) {
                let below = folder.strip_prefix(target_folder).ok().and_then(Utf8Path::parent);
                match below.filter(|triple| made.target.is_bin() && *triple != "") {
                    // With `build.target`, a program is in `target/TRIPLE/release`.
                    Some(triple) => args.insert(format!("--target={triple}")),
                    None => args.insert(format!("-Ldependency={folder}")),
                };
            }
        }
        args
    }

    pub fn program(&self, problem: &Problem, role: Role) -> Result<Program> {
        let wanted = problem.target(role)?;
        let mut artifacts = self.0.iter().filter(|made| made.package_id == problem.package.id);
        let path = artifacts
            .find_map(|made| made.executable.as_ref().filter(|_| made.target.name == wanted.name));
        path.map(Program::at)
            .with_context(|| format!("the build failed, so there is no {role} to run"))
    }
}
