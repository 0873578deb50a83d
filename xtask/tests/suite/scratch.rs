//! Workspaces to try xtask in.

mod browser;

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use tempfile::TempDir;
use walkdir::WalkDir;

pub use browser::{import, page, Listener, HEADERS};

const WORKSPACE_MANIFEST: &str = r#"
[workspace]
resolver = "2"
members = ["crates/*"]
exclude = ["outside"]
package = { version = "0.1.0", edition = "2021" }

[profile.release]
# The tests build hundreds of small programs, and need none of them to be fast.
opt-level = 0
# Earlier releases had this line, and a user's workspace may keep it.
panic = "abort"
"#;

const PUPPET_MANIFEST: &str = r#"
[package]
name = "puppet"
edition = "2021"
"#;

pub struct Scratch {
    folder: TempDir,
    target: PathBuf,
    _turn: Option<MutexGuard<'static, ()>>,
}

pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// A statement that uses 0.7 s of CPU time. On a busy machine a sleep could count for less.
pub const WORK: &str = r#"{ extern "C" { fn clock() -> std::ffi::c_long; } while unsafe { clock() } < if cfg!(windows) { 700 } else { 700_000 } {} }"#;

pub fn workspace_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub fn old_date() -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000)
}

/// It is 89 for Rust 1.89.
pub fn rust_version() -> u32 {
    let version = Ran::of(Command::new("rustc").arg("-V")).stdout;
    version.split('.').nth(1).unwrap().parse().unwrap()
}

pub fn xtask_in(folder: &Path, args: &[&str]) -> Ran {
    Ran::of(Command::new(env!("CARGO_BIN_EXE_xtask")).args(args).current_dir(folder))
}

impl Scratch {
    fn empty() -> Self {
        // Cargo would take these for a quote and a pattern, if they were passed to it as they are.
        let folder = TempDir::with_prefix("it's {a} ").unwrap();
        Self { target: folder.path().join("target"), folder, _turn: None }
    }

    /// Its one problem has no dependencies, and so builds in a moment.
    pub fn with_puppet() -> Self {
        let scratch = Self::empty();
        scratch.write("Cargo.toml", WORKSPACE_MANIFEST);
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

    /// The puppet, with a case whose input and answer are empty.
    #[cfg(target_os = "linux")]
    pub fn with_one_case() -> Self {
        let scratch = Self::with_puppet();
        scratch.case("puppet/case", "", "");
        scratch
    }

    /// It leaves out the problems, since a user's could have a name that a test needs.
    pub fn copy_of_this_workspace() -> Self {
        let scratch = Self::empty();
        let libraries = ["crates/cards-core", "crates/judge-io", "crates/judge-print"];
        for top in ["Cargo.toml", "Cargo.lock", "xtask"].into_iter().chain(libraries) {
            for file in files_below(&workspace_root().join(top)) {
                let copy = scratch.path(file.strip_prefix(workspace_root()).unwrap());
                scratch.write(&copy, fs::read(&file).unwrap());
                // Keeping the time lets cargo reuse its work on an earlier copy.
                let time = file.metadata().unwrap().modified().unwrap();
                File::options().write(true).open(copy).unwrap().set_modified(time).unwrap();
            }
        }
        // The lock file loses the problems now, and not in the middle of a test.
        Ran::of(scratch.command(env!("CARGO")).args(["update", "--workspace", "--offline"]))
            .expect(0, &[]);
        scratch
    }

    /// A copy with a new problem in it. Such copies take turns with two target folders, so that
    /// the dependencies are not built for each.
    pub fn with_new_problem(name: &str) -> Self {
        static TARGETS: [Mutex<()>; 2] = [const { Mutex::new(()) }; 2];
        static COPIES: AtomicUsize = AtomicUsize::new(0);
        let number = COPIES.fetch_add(1, Ordering::Relaxed) % TARGETS.len();
        let _turn = Some(TARGETS[number].lock().unwrap_or_else(PoisonError::into_inner));
        let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("copies-{number}"));
        let scratch = Self { target, _turn, ..Self::copy_of_this_workspace() };
        scratch.xtask(&["new", name]).expect(0, &[]);
        scratch
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(path)
    }

    pub fn write(&self, path: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(&path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
    }

    /// Writes a file with a date before any build, as `mv` or `unzip` may.
    pub fn write_with_old_date(&self, path: &str, content: &str) {
        self.write(path, content);
        File::options()
            .write(true)
            .open(self.path(path))
            .unwrap()
            .set_modified(old_date())
            .unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// Writes `testdata/<name>.in` and `.out`.
    pub fn case(&self, name: &str, input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) {
        self.write(format!("testdata/{name}.in"), input);
        self.write(format!("testdata/{name}.out"), answer);
    }

    /// The paths below `folder`, in order.
    pub fn files_in(&self, folder: &str) -> Vec<String> {
        let root = self.path(folder);
        let name = |path: PathBuf| path.strip_prefix(&root).unwrap().display().to_string();
        files_below(&root).map(|path| name(path).replace('\\', "/")).collect()
    }

    /// Every file with its content.
    pub fn snapshot(&self) -> Vec<(PathBuf, Vec<u8>)> {
        files_below(self.folder.path())
            .map(|path| (path.clone(), fs::read(path).unwrap()))
            .collect()
    }

    pub fn xtask(&self, args: &[&str]) -> Ran {
        Ran::of(self.command(env!("CARGO_BIN_EXE_xtask")).args(args))
    }

    /// A command that runs in this workspace.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.folder.path()).env("CARGO_TARGET_DIR", &self.target);
        command.env("XTASK", env!("CARGO_BIN_EXE_xtask"));
        command
    }

    /// Runs a shell script, in which `$XTASK` is the binary.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Ran {
        Ran::of(self.command("sh").args(["-c", script]))
    }

    pub fn append(&self, path: &str, text: &str) {
        self.write(path, self.read(path) + text);
    }

    /// Gives the puppet these lines as its `[package.metadata.judge]`.
    pub fn judge_puppet_by(&self, settings: &str) {
        let manifest = format!("{PUPPET_MANIFEST}[package.metadata.judge]\n{settings}");
        self.write("crates/puppet/Cargo.toml", manifest);
    }

    /// A build of the puppet, quoted for use in a command.
    pub fn puppet(&self) -> String {
        let path = self.path("puppet").with_extension(std::env::consts::EXE_EXTENSION);
        if !path.exists() {
            Ran::of(
                self.command("rustc")
                    .args(["--edition=2021", "crates/puppet/src/main.rs", "-o"])
                    .arg(&path),
            )
            .expect(0, &[]);
        }
        format!("\"{}\"", path.display())
    }

    /// Runs xtask from a folder of this workspace.
    pub fn xtask_from(&self, folder: &str, args: &[&str]) -> Ran {
        Ran::of(self.command(env!("CARGO_BIN_EXE_xtask")).args(args).current_dir(self.path(folder)))
    }

    /// Compiles a bundle outside cargo, in the edition that its first line names, and runs it.
    pub fn run_bundle(&self, bundle: &str, input: &str) -> Ran {
        let edition = &bundle.split_once("--edition ").unwrap().1[..4];
        self.write("submitted.rs", bundle);
        Ran::of(self.command("rustc").args(["--edition", edition, "-O", "submitted.rs"]))
            .expect(0, &[]);
        self.write("input", input);
        Ran::of(self.command(self.path("submitted")).stdin(File::open(self.path("input")).unwrap()))
    }

    /// Replaces a text that the file must hold.
    #[track_caller]
    pub fn edit(&self, path: &str, old: &str, new: &str) {
        assert!(self.read(path).contains(old), "{path} lacks {old:?}");
        self.write(path, self.read(path).replace(old, new));
    }
}

/// Adds the problem `name`, whose `main` knows the library in `place` as `kit`. The library's
/// `manifest` starts after its name.
pub fn add_problem(
    scratch: &Scratch,
    name: &str,
    main: &str,
    place: &str,
    manifest: &str,
    kit: &str,
) {
    let folder = format!("{place}/{name}-kit");
    scratch.write(
        format!("{folder}/Cargo.toml"),
        format!("[package]\nname = '{name}-kit'\n{manifest}"),
    );
    scratch.write(format!("{folder}/src/lib.rs"), kit);
    let dependency = format!("kit = {{ package = '{name}-kit', path = '../../{folder}' }}");
    let manifest =
        format!("[package]\nname = '{name}'\nedition = '2021'\n[dependencies]\n{dependency}\n");
    scratch.write(format!("crates/{name}/Cargo.toml"), manifest);
    scratch.write(format!("crates/{name}/src/main.rs"), main);
    scratch.case(&format!("{name}/sample"), "1", "1\n");
}

/// Runs the command that a report gives after `label`.
pub fn follow(scratch: &Scratch, report: &Ran, label: &str) -> Ran {
    let line =
        report.stdout.lines().find_map(|line| line.trim_start().strip_prefix(label)).unwrap();
    scratch.xtask(&line.split(' ').skip(2).collect::<Vec<_>>())
}

fn files_below(path: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(path).sort_by_file_name().into_iter();
    entries.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file())
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            status: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// The last line on stderr.
    pub fn last_line(&self) -> &str {
        self.stderr.lines().last().unwrap()
    }

    /// The start of each line that is not indented, such as `WA b` or `error: c`.
    pub fn verdicts(&self) -> String {
        let lines = self.stdout.lines().filter(|line| !line.starts_with(' ') && !line.is_empty());
        let start = |line: &str| line.split_whitespace().take(2).collect::<Vec<_>>().join(" ");
        let mut starts: Vec<_> = lines.map(start).collect();
        starts.pop();
        starts.join(", ").replace("puppet/", "").replace(':', "")
    }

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
