//! What to run.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::str::FromStr;

use anyhow::{Context, Result};

/// A program and its arguments. No shell is involved.
#[derive(Clone)]
pub struct Program {
    pub(super) path: OsString,
    args: Vec<String>,
}

impl Program {
    pub fn at(path: &Path) -> Self {
        Self { path: path.into(), args: Vec::new() }
    }

    pub fn with_args(mut self, args: &[String]) -> Self {
        self.args.extend_from_slice(args);
        self
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.args(&self.args);
        command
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
        let words = shlex::split(text).context("a quote is not closed")?;
        let (path, args) = words.split_first().context("the command is empty")?;
        Ok(Self { text: text.into(), program: Program::at(Path::new(path)).with_args(args) })
    }
}
