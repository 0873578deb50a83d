//! What to run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::str::FromStr;

use anyhow::{Context, Result};

use super::platform;

/// A program and its arguments. No shell is involved.
#[derive(Clone, Default)]
pub struct Program {
    pub(super) path: PathBuf,
    args: Vec<OsString>,
    folder: Option<PathBuf>,
    wants_backtrace: bool,
    pub(super) is_unjudged: bool,
    is_attended: bool,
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
        Self { folder: Some(folder.into()), ..self }
    }

    /// Starts it without the launcher. That is quicker, but it gets the ordinary stack, and its
    /// memory is measured less exactly.
    pub fn unjudged(self) -> Self {
        Self { is_unjudged: true, ..self }
    }

    /// A person watches it, so it writes to our stderr and obeys their `RUST_BACKTRACE`.
    pub fn attended(self) -> Self {
        Self { is_attended: true, ..self }
    }

    /// Makes a panic list the calls that led to it.
    pub fn with_backtrace(self) -> Self {
        Self { wants_backtrace: true, ..self }
    }

    /// Sets the arguments, the folder and stderr of the `command` that starts this program.
    pub(super) fn apply_to(&self, command: &mut Command) {
        command.args(&self.args);
        if !self.is_attended {
            // A backtrace that nobody asked for would push the panic's message out of a report.
            command.env("RUST_BACKTRACE", if self.wants_backtrace { "full" } else { "0" });
            command.stderr(Stdio::piped());
        }
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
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
