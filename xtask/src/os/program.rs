//! What to run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::str::FromStr;

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::{platform, scratch};

/// A program and its arguments. No shell is involved.
#[derive(Clone, Default)]
pub struct Program {
    pub(super) path: PathBuf,
    args: Vec<OsString>,
    folder: Folder,
    variables: Vec<(&'static str, &'static str)>,
    pub(super) is_unjudged: bool,
    pub is_attended: bool,
    pub(super) reads_the_terminal: bool,
}

/// Where a program runs.
#[derive(Clone, Default)]
enum Folder {
    #[default]
    Current,
    At(PathBuf),
    /// Each run gets an empty one.
    Scratch,
}

impl Program {
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), ..Self::default() }
    }

    pub fn with_args(mut self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    /// Runs it from `folder`, where a path such as `./check` then starts too.
    pub fn in_folder(mut self, folder: &Path) -> Self {
        if self.path.components().count() > 1 {
            self.path = folder.join(&self.path);
        }
        Self { folder: Folder::At(folder.into()), ..self }
    }

    /// Keeps the files that it writes, such as USACO's `sum.out`, away from the user's.
    pub fn in_scratch_folder(self) -> Self {
        Self { folder: Folder::Scratch, ..self }
    }

    /// Adds a case set's `args`. They may be paths, so only without any does it get a scratch folder.
    pub fn for_cases(self, args: &[String]) -> Self {
        if args.is_empty() {
            self.in_scratch_folder()
        } else {
            self.with_args(args)
        }
    }

    pub fn with_variable(mut self, name: &'static str, value: &'static str) -> Self {
        self.variables.push((name, value));
        self
    }

    /// Starts it without the launcher. That is quicker, but it gets the ordinary stack, and its
    /// memory is measured less exactly.
    pub fn unjudged(self) -> Self {
        Self { is_unjudged: true, ..self }
    }

    /// A person watches it, so it writes to our stderr and obeys their `RUST_BACKTRACE`, and any
    /// dialogue with it is printed.
    pub fn attended(self) -> Self {
        Self { is_attended: true, ..self }
    }

    /// It stays in our process group, the only one that may read the terminal. A shell then treats
    /// the two as one job.
    pub fn reading_the_terminal(self) -> Self {
        Self { reads_the_terminal: true, ..self }
    }

    /// Makes a panic list the calls that led to it.
    pub fn with_backtrace(self) -> Self {
        self.with_variable("RUST_BACKTRACE", "full")
    }

    /// Sets up the `command` that starts this program. A folder that it returns must outlast the run.
    pub(super) fn apply_to(&self, command: &mut Command) -> Result<Option<TempDir>> {
        if !self.is_attended {
            // A backtrace that nobody asked for would push the panic's message out of a report.
            command.env("RUST_BACKTRACE", "0").stderr(Stdio::piped());
        }
        command.args(&self.args).envs(self.variables.iter().copied());
        match &self.folder {
            Folder::Current => {}
            Folder::At(folder) => _ = command.current_dir(folder),
            Folder::Scratch => {
                let folder = scratch::folder()?;
                command.current_dir(&folder);
                return Ok(Some(folder));
            }
        }
        Ok(None)
    }
}

/// A command line from the user, split as a shell would.
#[derive(Clone)]
pub struct UserCommand {
    pub text: String,
    pub program: Program,
}

impl FromStr for UserCommand {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let words = platform::split_command(text).context("a quote is not closed")?;
        let (path, args) = words.split_first().context("the command is empty")?;
        let program = Program::at(path).with_args(args);
        Ok(Self { text: text.into(), program })
    }
}
