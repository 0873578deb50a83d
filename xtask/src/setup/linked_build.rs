//! Gives a solution that is too slow a second try, with link-time optimisation.
//!
//! A bundle is one crate, so calls into a library are inlined there and not in the quick build. That
//! can make the quick build several times slower. The other build takes seconds, so it waits for a TLE.

use anyhow::Result;

use super::{Request, Setup};
use crate::judge::{Outcome, Verdict};
use crate::os::Program;
use crate::project::Profile;
use crate::report::print_stderr;

impl Setup<'_> {
    /// What `judge` makes of the solution. A TLE that its bundle would not get does not stand.
    pub fn judge_solution(
        &self,
        args: &[String],
        judge: impl Fn(&Program) -> Result<Outcome>,
    ) -> Result<Outcome> {
        let judge_linked = |linked: &Program| judge(&linked.clone().for_cases(args));
        if let Some(Some(linked)) = self.linked_build.get() {
            return judge_linked(linked);
        }
        let outcome = judge(&self.solution(args))?;
        if outcome.verdict != Verdict::TimeLimit {
            return Ok(outcome);
        }
        let linked = self.linked_build.get_or_init(|| self.build_linked());
        linked.as_ref().map_or(Ok(outcome), judge_linked)
    }

    /// Only a quick build of a problem with a library gains by it.
    fn build_linked(&self) -> Option<Program> {
        let Request { workspace, profile, .. } = self.programs.request;
        let is_quick = matches!(profile, Profile::Optimised) && !self.has_substitute();
        let problem = self.problem.filter(|problem| is_quick && problem.has_library())?;
        print_stderr(format_args!(
            "note: {} is too slow, so it is built again with its libraries inlined, as in a bundle",
            problem.name
        ));
        workspace.build_solution(problem, Profile::Linked).ok()
    }
}
