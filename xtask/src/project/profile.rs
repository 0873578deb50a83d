//! The ways in which a program can be built.

use std::collections::BTreeMap;

use super::cargo;
use super::problem::Problem;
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
    pub(super) fn profile_changes(&self, profile: Profile, problem: &Problem) -> String {
        if let Profile::Release = profile {
            return String::new();
        }
        let checks = |is_on| format!("overflow-checks={is_on}\ndebug-assertions={is_on}\n");
        let mut packages = BTreeMap::from([("*", checks(false))]);
        if self.libraries.iter().any(|library| library.name == "judge-io") {
            packages.extend(NEVER_HOT.map(|name| (name, "opt-level=0\ncodegen-units=16".into())));
        }
        for package in self.users_packages(problem) {
            let mut settings = match profile {
                Profile::Debug { opt_level, .. } => {
                    checks(true) + &format!("debug=1\nstrip=false\nopt-level={opt_level}\n")
                }
                _ => checks(false),
            };
            if !cargo::binaries(package).is_empty() {
                settings += "incremental=true\ncodegen-units=256";
            }
            packages.insert(&package.name, settings);
        }
        // Checks are off and panics unwind as at a judge, whatever the workspace's manifest says.
        let mut changes =
            format!("[profile.release]\nlto=false\npanic='unwind'\n{}", checks(false));
        for (name, settings) in packages {
            changes += &format!("\n[profile.release.package.'{name}']\n{settings}");
        }
        changes
    }
}
