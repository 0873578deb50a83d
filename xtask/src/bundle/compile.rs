//! Runs rustc outside cargo, as a judge would.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{ensure, Context, Result};

use super::parts::Draft;
use crate::os::{self, scratch};

/// The draft that was compiled last, in the compiler's folder.
pub const BUNDLE: &str = "bundle.rs";

pub struct Compiler<'a> {
    /// The compiler of `--rustc`. Without one, the workspace's own is used.
    pub rustc: Option<&'a Path>,
    /// Where the bundle and what rustc makes of it go.
    pub folder: &'a Path,
}

/// One line of rustc's output.
pub struct Message {
    pub text: String,
    pub position: Option<Position>,
}

pub struct Position {
    pub file: PathBuf,
    /// Lines and columns count from 1, and columns count characters.
    pub line: usize,
    pub column: usize,
}

impl Compiler<'_> {
    /// Compiles a draft, and returns what rustc has against it if that fails.
    pub fn errors_in(&self, draft: &Draft, args: &[String]) -> Result<Option<Vec<Message>>> {
        fs::write(self.folder.join(BUNDLE), &draft.text)?;
        let (has_compiled, messages) =
            self.run(BUNDLE, &draft.edition, args, &["-O", "-Awarnings"])?;
        ensure!(
            !messages.iter().any(|message| message.text.contains("[E0514]")),
            "`--rustc` cannot use `provided` packages, which another compiler has built; \
             switch the whole workspace to your judge's Rust instead, as in `rustup override set 1.89`"
        );
        Ok((!has_compiled).then_some(messages))
    }

    /// The program that has just been compiled.
    pub fn keep_program(&self) -> Result<PathBuf> {
        let name = Path::new(BUNDLE).with_extension(env::consts::EXE_EXTENSION);
        let executable = scratch::lasting_folder(&env::temp_dir())?.join(&name);
        os::keep_program(&self.folder.join(name), &executable)?;
        Ok(executable)
    }

    /// The first error that the draft just compiled has in another `edition`. A compiler that is
    /// too old for the edition points at no code, and so reports none.
    pub fn first_error(&self, edition: &str, args: &[String]) -> Result<Option<Message>> {
        let (_, messages) = self.run(BUNDLE, edition, args, &["--emit=metadata", "-Awarnings"])?;
        Ok(messages.into_iter().find(|message| message.position.is_some()))
    }

    /// The places in the crate at `file` that these `lints` find, whatever the crate allows.
    pub fn lint(
        &self,
        file: &Path,
        edition: &str,
        args: &[String],
        lints: &[&str],
    ) -> Result<Vec<Message>> {
        let mut flags = vec!["--emit=metadata", "--cap-lints=allow", "--crate-name=linted"];
        flags.extend(lints.iter().flat_map(|lint| ["--force-warn", lint]));
        // An old compiler lacks the lints, and cannot read the libraries that cargo has built.
        let (_, mut messages) = Self { rustc: None, ..*self }.run(file, edition, args, &flags)?;
        messages
            .retain(|message| message.position.is_some() && message.text.starts_with("warning"));
        Ok(messages)
    }

    /// Returns whether rustc succeeded, and what it said.
    fn run(
        &self,
        file: impl AsRef<OsStr>,
        edition: &str,
        args: &[String],
        flags: &[&str],
    ) -> Result<(bool, Vec<Message>)> {
        let rustc = self.rustc.map(OsStr::new).map(Into::into).or(env::var_os("RUSTC"));
        let mut rustc = PathBuf::from(rustc.unwrap_or("rustc".into()));
        // The compiler runs in another folder.
        if rustc.components().count() > 1 {
            rustc = std::path::absolute(rustc)?;
        }
        let mut command = Command::new(&rustc);
        command.args(["--edition", edition, "--error-format=short"]);
        command.args(flags).args(args).arg(file);
        // A judge sets none of cargo's variables. Rustup needs only the home.
        for (name, _) in env::vars_os() {
            if name.as_encoded_bytes().starts_with(b"CARGO") && name != "CARGO_HOME" {
                command.env_remove(name);
            }
        }
        let output = command.current_dir(self.folder).output();
        let output = output.with_context(|| format!("cannot run {}", rustc.display()))?;
        let messages =
            String::from_utf8_lossy(&output.stderr).lines().map(Message::parse).collect();
        Ok((output.status.success(), messages))
    }
}

impl Message {
    /// A line about code starts with `FILE.rs:LINE:COLUMN: `.
    fn parse(line: &str) -> Self {
        let with_position = || {
            let (file, rest) = line.split_at(line.find(".rs:")? + ".rs".len());
            let (numbers, text) = rest[1..].split_once(": ")?;
            let (line, column) = numbers.split_once(':')?;
            let position = Position {
                file: file.into(),
                line: line.parse().ok()?,
                column: column.parse().ok()?,
            };
            Some(Self { text: text.into(), position: Some(position) })
        };
        with_position().unwrap_or(Self { text: line.into(), position: None })
    }
}
