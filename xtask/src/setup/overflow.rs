//! Looks for the line behind a failure, by running the case again with overflow checks and
//! `debug_assert!` on.
//!
//! The verdict never comes from this build: a judge's build wraps, and so may a right solution.

use std::fs;
use std::path::Path;
use std::sync::OnceLock;

use crate::judge::{Expected, Judge, Outcome, Panic, Verdict};
use crate::os::{Limits, Program};
use crate::project::{cargo, Problem, Profile, Role, Workspace};
use crate::report::{progress_bar, shortened, WIDTH};

/// A problem's solution with overflow checks and line numbers, built when it is first needed.
pub struct OverflowBuild<'a> {
    workspace: &'a Workspace,
    problem: &'a Problem,
    /// By the level of optimisation.
    programs: [OnceLock<Option<Program>>; 2],
}

impl<'a> OverflowBuild<'a> {
    pub fn new(workspace: &'a Workspace, problem: &'a Problem) -> Self {
        Self { workspace, problem, programs: Default::default() }
    }

    /// Lines for the report on `failure`, if running it again shows more.
    pub fn explain(
        &self,
        failure: &Outcome,
        judge: &Judge,
        args: &[String],
        input: &Path,
        expected: &Expected,
    ) -> Option<String> {
        // After a TLE the second run is kept short. It gets more memory, to print a backtrace.
        let usual = if failure.verdict == Verdict::TimeLimit {
            0.0
        } else {
            failure.usage.time.as_secs_f64()
        };
        let judge = judge.with_limits(Limits {
            seconds: 1.5 + 4.0 * usual,
            mebibytes: judge.limits.mebibytes + 256,
        });
        let run =
            |opt_level| judge.run(&self.program(opt_level)?.with_args(args), input, expected).ok();

        // Only code that is not optimised knows every line, but it may be too slow or too deep.
        let plain = run(0)?;
        let has_finished = matches!(plain.verdict, Verdict::Accepted | Verdict::WrongAnswer);
        let panic = match Panic::find(&plain.stderr) {
            None if !has_finished => Panic::find(&run(1)?.stderr),
            panic => panic,
        };
        self.describe(&panic?, Panic::find(&failure.stderr))
    }

    fn program(&self, opt_level: usize) -> Option<Program> {
        let build = || {
            let _bar = progress_bar(1, "building with overflow checks");
            let built = self.workspace.build(
                &[self.problem],
                &[Role::Solution],
                Profile::Overflow { opt_level },
            );
            Some(built.ok()?.program(self.problem, Role::Solution).ok()?.with_backtrace())
        };
        self.programs[opt_level].get_or_init(build).clone()
    }

    /// What to say about `panic`, given the one that the first run has `reported`.
    fn describe(&self, panic: &Panic, reported: Option<Panic>) -> Option<String> {
        // `sum` and `pow` panic inside the standard library, so the user's line is a caller.
        let mut places = [&panic.place].into_iter().chain(&panic.callers);
        let found = places.find_map(|place| self.users_line(place));
        let (place, code) = found.unwrap_or((panic.place.clone(), String::new()));
        let finding = match reported.is_some_and(|first| first.place == panic.place) {
            true if place != panic.place => format!("the panic came from {place}"),
            false if panic.message.ends_with("with overflow") => {
                format!("possible cause: overflow at {place} ({})", panic.message)
            }
            false if code.contains("debug_assert") => {
                format!("possible cause: a debug assertion fails at {place} ({})", panic.message)
            }
            _ => return None,
        };
        Some(format!("{finding}\n    {}", shortened(code.trim(), WIDTH)).trim_end().into())
    }

    /// `place` from the workspace's root, and the code there, if it is in a user's crate.
    fn users_line(&self, place: &str) -> Option<(String, String)> {
        let (file_and_line, column) = place.rsplit_once(':')?;
        let (file, line) = file_and_line.rsplit_once(':')?;
        let path = self.workspace.root.join(file);
        self.workspace.users_packages().find(|package| path.starts_with(cargo::folder(package)))?;
        let index = line.parse::<usize>().ok()?.checked_sub(1)?;
        let code = fs::read_to_string(&path).ok()?.lines().nth(index)?.into();
        let file = path.strip_prefix(&self.workspace.root).unwrap_or(&path).display();
        Some((format!("{file}:{line}:{column}"), code))
    }
}
