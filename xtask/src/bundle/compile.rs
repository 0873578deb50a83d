//! Compiles a bundle outside cargo, as a judge would.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{ensure, Context, Result};

use crate::os::{self, scratch};
use crate::report::{indented, shortened, WIDTH};

const MOST_MESSAGES: usize = 8;

pub struct Compiler<'a> {
    pub rustc: &'a Path,
    /// Where the bundle and its executable go.
    pub folder: &'a Path,
}

pub enum Compiled {
    Executable(PathBuf),
    /// What rustc says, with the lines that it means.
    Complaint(String),
}

impl Compiler<'_> {
    /// `externs` are the compiled libraries that the judge provides, by name.
    pub(super) fn compile(
        &self,
        text: &str,
        edition: &str,
        externs: &BTreeMap<String, PathBuf>,
    ) -> Result<Compiled> {
        fs::write(self.folder.join("bundle.rs"), text)?;
        let mut command = Command::new(self.rustc);
        command.args([
            "--edition",
            edition,
            "-O",
            "--error-format=short",
            "-Awarnings",
            "bundle.rs",
        ]);
        for (name, file) in externs {
            command.arg(format!("--extern={name}={}", file.display()));
            command.arg(format!("-Ldependency={}", file.with_file_name("").display()));
            // Cargo has built them to abort on a panic.
            command.arg("-Cpanic=abort");
        }
        // A judge sets none of cargo's variables. Rustup needs only the home.
        for (name, _) in env::vars_os() {
            if name.as_encoded_bytes().starts_with(b"CARGO") && name != "CARGO_HOME" {
                command.env_remove(name);
            }
        }
        let result = command.current_dir(self.folder).output();
        let result = result.with_context(|| format!("cannot run {}", self.rustc.display()))?;
        if result.status.success() {
            let name = Path::new("bundle").with_extension(env::consts::EXE_EXTENSION);
            let executable = scratch::lasting_folder(&env::temp_dir())?.join(&name);
            os::keep_program(&self.folder.join(name), &executable)?;
            return Ok(Compiled::Executable(executable));
        }
        let stderr = String::from_utf8_lossy(&result.stderr);
        let is_other_version = stderr.contains("[E0514]");
        ensure!(
            !is_other_version,
            "`--rustc` cannot use `provided` packages, which another compiler has built"
        );
        let messages = stderr.lines().take(MOST_MESSAGES).map(|line| with_its_line(line, text));
        Ok(Compiled::Complaint(indented(&messages.collect::<Vec<_>>().join("\n"))))
    }
}

/// `message` starts with `bundle.rs:LINE:COLUMN`, if it is about a line of `text`.
fn with_its_line(message: &str, text: &str) -> String {
    let number = message.split(':').nth(1).and_then(|number| number.parse::<usize>().ok());
    let line = number.and_then(|number| text.lines().nth(number.checked_sub(1)?));
    let line = indented(&shortened(line.unwrap_or_default().trim(), WIDTH));
    format!("{}\n{line}", shortened(message, 3 * WIDTH)).trim_end().into()
}
