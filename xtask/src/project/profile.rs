//! The ways in which a program can be built.

use super::cargo::{self, spec};
use super::workspace::Workspace;

/// judge-io's dependencies that are slow to optimise, and that an ordinary run hardly uses.
const NEVER_HOT: [&str; 5] =
    ["annotate-snippets", "clap_builder", "clap_lex", "encoding_rs", "strsim"];

/// The ways to build. Each is the release profile with some changes, and cargo caches each apart.
#[derive(Clone, Copy)]
pub enum Profile {
    /// As `cargo install` builds it.
    Release,
    /// The build that gives verdicts. It is quick to make again after an edit.
    Optimised,
    /// Like `Optimised`, but users' code has overflow checks, `debug_assert!` and line numbers.
    /// A quiet build hides the compiler's messages, which an earlier build has shown.
    Debug { opt_level: usize, is_quiet: bool },
}

impl Profile {
    pub(super) fn is_quiet(self) -> bool {
        matches!(self, Self::Debug { is_quiet: true, .. })
    }
}

impl Workspace {
    /// A configuration file for cargo that turns the release profile into `profile`.
    pub(super) fn profile_changes(&self, profile: Profile) -> String {
        if let Profile::Release = profile {
            return String::new();
        }
        // Link-time optimisation would work through every dependency again after each edit. Panics
        // unwind as they do at a judge, whatever the workspace's manifest says.
        let mut changes = String::from("[profile.release]\nlto=false\npanic='unwind'\n");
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
            if let Profile::Debug { opt_level, .. } = profile {
                let opt_level = format!("opt-level={opt_level}");
                change(&spec(package), &["overflow-checks=true", "debug-assertions=true"]);
                change(&spec(package), &["debug=1", "strip=false", &opt_level]);
            }
        }
        changes
    }
}
