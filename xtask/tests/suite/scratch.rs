//! Workspaces to try xtask in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;
use walkdir::WalkDir;

const PUPPET_MANIFEST: &str = r#"
[package]
name = "puppet"
edition = "2021"
"#;

pub struct Scratch(TempDir);

pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

pub fn workspace_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub fn xtask_in(folder: &Path, args: &[&str]) -> Ran {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    if folder != workspace_root() {
        command.env("CARGO_TARGET_DIR", folder.join("target"));
    }
    let output = command.args(args).current_dir(folder).output().unwrap();
    Ran {
        status: output.status.code(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

impl Scratch {
    /// Its one problem has no dependencies, and so builds in a moment.
    pub fn with_puppet() -> Self {
        let scratch = Self(TempDir::new().unwrap());
        scratch.write("Cargo.toml", "[workspace]\nresolver = '2'\nmembers = ['crates/*']\n");
        scratch.write("crates/puppet/Cargo.toml", PUPPET_MANIFEST);
        scratch.write("crates/puppet/src/main.rs", include_str!("../fixtures/puppet.rs"));
        scratch.write(
            "crates/puppet/examples/puppet-generator.rs",
            include_str!("../fixtures/generator.rs"),
        );
        scratch.write(
            "crates/puppet/examples/puppet-reference.rs",
            include_str!("../fixtures/reference.rs"),
        );
        fs::create_dir_all(scratch.path("testdata/puppet")).unwrap();
        scratch
    }

    pub fn copy_of_this_workspace() -> Self {
        let scratch = Self(TempDir::new().unwrap());
        for top in ["Cargo.toml", "Cargo.lock", "crates", "testdata", "xtask"] {
            for file in files_below(&workspace_root().join(top)) {
                scratch
                    .write(file.strip_prefix(workspace_root()).unwrap(), fs::read(&file).unwrap());
            }
        }
        scratch
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(&path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// Writes `testdata/<name>.in` and `.out`.
    pub fn case(&self, name: &str, input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) {
        self.write(format!("testdata/{name}.in"), input);
        self.write(format!("testdata/{name}.out"), answer);
    }

    /// Every file with its content.
    pub fn snapshot(&self) -> Vec<(PathBuf, Vec<u8>)> {
        files_below(self.0.path()).map(|path| (path.clone(), fs::read(path).unwrap())).collect()
    }

    pub fn xtask(&self, args: &[&str]) -> Ran {
        xtask_in(self.0.path(), args)
    }

    /// The built puppet, quoted for use in a command.
    pub fn puppet(&self) -> String {
        format!("'{}'", self.path("target/release/puppet").display())
    }
}

fn files_below(path: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(path).sort_by_file_name().into_iter();
    entries.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file())
}

impl Ran {
    /// The phrases must come in this order, on stdout and then stderr.
    #[track_caller]
    pub fn expect(self, status: i32, phrases: &[&str]) -> Self {
        let all = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.status, Some(status), "{all}");
        let mut rest = &all[..];
        for phrase in phrases {
            let Some((_, after)) = rest.split_once(phrase) else {
                panic!("{phrase:?} is missing or out of order in:\n{all}");
            };
            rest = after;
        }
        self
    }
}
