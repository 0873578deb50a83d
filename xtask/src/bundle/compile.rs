//! Runs rustc outside cargo, as a judge would.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{ensure, Context, Result};

use super::known::{AT_JUDGE, JUDGE_CONDITIONS, JUDGE_VALUE, JUDGE_VARIABLE};
use super::mentions::Mentions;
use super::parts::Draft;
use crate::os::{self, scratch, Program};

/// The draft that was compiled last, in the compiler's folder.
pub const BUNDLE: &str = "bundle.rs";

#[derive(Clone, Copy)]
pub struct Compiler<'a> {
    /// The compiler of `--rustc`. Without one, the workspace's own is used.
    pub rustc: Option<&'a Path>,
    /// Where the bundle and what rustc makes of it go.
    pub folder: &'a Path,
    /// Whether it sets all that code may test for to find out that it is at a judge.
    pub is_at_judge: bool,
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
    /// This compiler, and then one that is at a judge if the `draft` could tell them apart.
    pub fn each_for(self, draft: &Draft) -> Vec<Self> {
        let names = Mentions::of(draft.text.parse().unwrap_or_default()).names;
        let can_tell = JUDGE_CONDITIONS.iter().any(|&name| names.contains(name))
            || draft.text.contains(&format!("{JUDGE_VARIABLE:?}"));
        [self].into_iter().chain(can_tell.then_some(Self { is_at_judge: true, ..self })).collect()
    }

    /// Compiles a draft, and returns what rustc has against it if that fails.
    pub fn errors_in(&self, draft: &Draft, args: &[String]) -> Result<Option<Vec<Message>>> {
        fs::write(self.folder.join(BUNDLE), &draft.text)?;
        let (has_compiled, mut messages) =
            self.run(BUNDLE, &draft.edition, args, &["-O", "-Awarnings"])?;
        ensure!(
            !messages.iter().any(|message| message.text.contains("[E0514]")),
            "`--rustc` cannot use `provided` packages, which another compiler has built; \
             switch the whole workspace to your judge's Rust instead, as in `rustup override set 1.89`"
        );
        if self.is_at_judge {
            messages.insert(0, Message::parse(&format!("{AT_JUDGE}:")));
        }
        Ok((!has_compiled).then_some(messages))
    }

    /// The program that has just been compiled.
    pub fn keep_program(&self) -> Result<Program> {
        let name = Path::new(BUNDLE).with_extension(env::consts::EXE_EXTENSION);
        let executable = scratch::lasting_folder(&env::temp_dir())?.join(&name);
        os::keep_program(&self.folder.join(&name), &executable)?;
        fs::remove_file(self.folder.join(name))?;
        let program = Program::at(executable).in_scratch_folder();
        Ok(if self.is_at_judge {
            program.with_variable(JUDGE_VARIABLE, JUDGE_VALUE)
        } else {
            program
        })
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
        command.env_remove(JUDGE_VARIABLE);
        if self.is_at_judge {
            command
                .args(JUDGE_CONDITIONS.map(|name| format!("--cfg={name}")))
                .env(JUDGE_VARIABLE, JUDGE_VALUE);
        }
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
