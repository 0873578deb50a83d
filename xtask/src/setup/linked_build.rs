//! Gives a solution that is too slow a second try, with link-time optimisation.
//!
//! A bundle is one crate, so calls into a library are inlined there and not in the quick build. That
//! can make the quick build several times slower. The other build takes seconds, so it waits for a TLE.

use std::sync::OnceLock;

use anyhow::Result;

use crate::judge::{Outcome, Verdict};
use crate::os::Program;
use crate::project::{Problem, Profile, Role, Workspace};
use crate::report::print_stderr;

pub struct LinkedBuild<'a> {
    workspace: &'a Workspace,
    problem: &'a Problem,
    program: OnceLock<Option<Program>>,
}

impl<'a> LinkedBuild<'a> {
    pub fn new(workspace: &'a Workspace, problem: &'a Problem) -> Self {
        Self { workspace, problem, program: OnceLock::new() }
    }

    /// What `judge` makes of the `quick` build, or of this one once any case has needed it.
    pub fn judge(
        &self,
        quick: &Program,
        judge: impl Fn(&Program) -> Result<Outcome>,
    ) -> Result<Outcome> {
        if let Some(Some(linked)) = self.program.get() {
            return judge(linked);
        }
        let outcome = judge(quick)?;
        let linked = (outcome.verdict == Verdict::TimeLimit)
            .then(|| self.program.get_or_init(|| self.build()));
        linked.and_then(Option::as_ref).map_or(Ok(outcome), judge)
    }

    fn build(&self) -> Option<Program> {
        let Self { workspace, problem, .. } = *self;
        print_stderr(format_args!(
            "note: {} is too slow, so it is built again with its libraries inlined, as in a bundle",
            problem.name
        ));
        let built = workspace.build(&[problem], &[Role::Solution], Profile::Linked).ok()?;
        built.program(problem, Role::Solution).ok()
    }
}
