//! Runs an input again with overflow checks and `debug_assertions` on, to show its traces and the
//! line at fault.
//!
//! A case's verdict never comes from this build: a judge's build wraps, and so may a right solution.

use std::fs;
use std::path::Path;
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use anyhow::{bail, Context, Result};

use crate::judge::{before_crash, has_run_out_of_room, Expected, Judge, Outcome, Panic, Verdict};
use crate::os::{lock, Limits, Program, Usage, MIB};
use crate::project::{cargo, Problem, Profile, Workspace};
use crate::report::{progress_bar, section, shortened, Excerpt, WIDTH};

const TRACES: Excerpt = Excerpt { first_lines: 20, last_lines: 20, width: 2 * WIDTH };

/// A slow solution fails many cases in the same way, so a problem's TLEs get only this much time.
const BUDGET_FOR_TIMEOUTS: Duration = Duration::from_secs(2);

/// How many times the time limit this build may take on an input that has passed.
const SLOWDOWN: f64 = 4.0;

/// It needs more memory than the optimised build, to print a backtrace.
const EXTRA_MEBIBYTES: u64 = 256;

/// A problem's solution with overflow checks and line numbers, built when it is first needed.
pub struct DebugBuild<'a> {
    workspace: &'a Workspace,
    problem: &'a Problem,
    /// The builds at `opt-level` 0 and 1.
    programs: [OnceLock<Option<Program>>; 2],
    spent_on_timeouts: Mutex<Duration>,
}

/// A panic or a crash on an input that has passed.
pub struct Crash {
    /// It names and quotes the user's line, if that is known.
    pub report: String,
    pub needs_debug_build: bool,
    /// The limits that the debug build needs to get that far, if the problem's may not do.
    pub limits: Option<Limits>,
}

impl<'a> DebugBuild<'a> {
    pub fn new(workspace: &'a Workspace, problem: &'a Problem) -> Self {
        Self {
            workspace,
            problem,
            programs: Default::default(),
            spent_on_timeouts: Mutex::default(),
        }
    }

    /// Lines for the report on `failure`: its likely cause, and the traces that only this build
    /// prints.
    pub fn explain(
        &self,
        failure: &Outcome,
        judge: &Judge,
        args: &[String],
        input: &Path,
        expected: &Expected,
    ) -> Option<String> {
        let was_too_slow = failure.verdict == Verdict::TimeLimit;
        // After a TLE a rerun is kept short.
        let usual = if was_too_slow { 0.0 } else { failure.usage.time.as_secs_f64() };
        let judge = judge.with_limits(Limits {
            seconds: 1.5 + 4.0 * usual,
            mebibytes: judge.limits.mebibytes + EXTRA_MEBIBYTES,
        });
        let rerun = |opt_level| {
            let mut spent = lock(&self.spent_on_timeouts);
            if was_too_slow && *spent >= BUDGET_FOR_TIMEOUTS {
                return None;
            }
            let program = self.program(opt_level)?.for_cases(args);
            let started = Instant::now();
            let outcome = judge.run(&program, input, expected).ok();
            if was_too_slow {
                *spent += started.elapsed();
            }
            outcome
        };

        // Only a build without optimisation has every line in its backtrace. It may run out of time
        // or stack, and then one with a little optimisation is tried.
        let mut outcome = rerun(0)?;
        let has_finished = matches!(outcome.verdict, Verdict::Accepted | Verdict::WrongAnswer);
        if !has_finished && Panic::find(&outcome.stderr).is_none() {
            outcome = rerun(1).unwrap_or(outcome);
        }
        let cause = Panic::find(&outcome.stderr).and_then(|panic| self.describe(&panic, failure));
        let report = new_traces(&outcome, failure) + "\n" + &cause.unwrap_or_default();
        Some(report.trim().to_owned()).filter(|report| !report.is_empty())
    }

    /// Looks for a crash on an input that has `passed`: one that was caught then, or one in this
    /// build. An `Err` says why this build did not get through it.
    pub fn check(
        &self,
        passed: &Outcome,
        judge: &Judge,
        args: &[String],
        input: &Path,
    ) -> Result<Option<Crash>> {
        let Limits { seconds, mebibytes } = judge.limits;
        let limits = Limits { seconds: SLOWDOWN * seconds, mebibytes: mebibytes + EXTRA_MEBIBYTES };
        let run = |opt_level| {
            let program = self.program(opt_level).context("it does not compile")?.for_cases(args);
            judge.with_limits(limits).run(&program, input, &Expected::NO_ANSWER)
        };
        let describe = |panic| self.describe_exactly(panic, || Panic::find(&run(0).ok()?.stderr));
        if let Some(caught) = Panic::find(&passed.stderr) {
            let report = describe(caught);
            return Ok(Some(Crash { report, needs_debug_build: false, limits: None }));
        }
        let outcome = run(1)?;
        let has_crashed =
            outcome.verdict == Verdict::RuntimeError && !has_run_out_of_room(&outcome.stderr);
        let report = match Panic::find(&outcome.stderr) {
            Some(panic) => describe(panic),
            None if has_crashed => outcome.report(),
            None if outcome.is_accepted() => return Ok(None),
            None => {
                let reason = Vec::from_iter(outcome.report().lines().take(2)).join("; ");
                bail!("it got {}: {reason}", outcome.verdict)
            }
        };
        let Usage { time, memory, .. } = outcome.usage;
        let is_near_limit = 2.0 * time.as_secs_f64() > seconds || memory.bytes() > mebibytes << 20;
        Ok(Some(Crash { report, needs_debug_build: true, limits: is_near_limit.then_some(limits) }))
    }

    /// A panic inside std leads to the user's line only when it is `unoptimised`.
    fn describe_exactly(&self, panic: Panic, unoptimised: impl Fn() -> Option<Panic>) -> String {
        let exact = self.users_line(&panic.place).is_none().then(unoptimised).flatten();
        let panic = exact.filter(|exact| exact.message == panic.message).unwrap_or(panic);
        self.failed_check(&panic).unwrap_or_else(|| {
            let (place, code) = self.locate(&panic);
            with_code(format!("panic at {place} ({})", panic.message), &code)
        })
    }

    fn program(&self, opt_level: usize) -> Option<Program> {
        let build = || {
            let _bar = progress_bar(1, "building with overflow checks");
            let profile = Profile::Debug { opt_level, is_quiet: true };
            Some(self.workspace.build_solution(self.problem, profile).ok()?.with_backtrace())
        };
        self.programs[opt_level].get_or_init(build).clone()
    }

    /// Describes the rerun's `panic`, if it tells more than the first run's `failure` did.
    fn describe(&self, panic: &Panic, failure: &Outcome) -> Option<String> {
        if Panic::find(&failure.stderr).is_none_or(|first| first.place != panic.place) {
            return Some(format!("possible cause: {}", self.failed_check(panic)?));
        }
        let (place, code) = self.locate(panic);
        let is_elsewhere = place != panic.place.replace('\\', "/");
        (is_elsewhere && failure.verdict == Verdict::RuntimeError)
            .then(|| with_code(format!("the panic came from {place}"), &code))
    }

    /// Describes a `panic` that comes from a check which only this build makes.
    fn failed_check(&self, panic: &Panic) -> Option<String> {
        let ((place, code), message) = (self.locate(panic), &panic.message);
        let what = if message.ends_with("with overflow") {
            "overflow"
        } else if code.contains("debug_assert") || message.starts_with("assertion ") {
            "a debug assertion fails"
        } else {
            return None;
        };
        Some(with_code(format!("{what} at {place} ({message})"), &code))
    }

    /// The user's place and code. `sum` and `pow` panic inside std, so it may be a caller's.
    fn locate(&self, panic: &Panic) -> (String, String) {
        let mut places = [&panic.place].into_iter().chain(&panic.callers);
        let found = places.find_map(|place| self.users_line(place));
        found.unwrap_or((panic.place.clone(), String::new()))
    }

    /// `place` from the workspace's root, and the code there, if it is in a user's crate.
    fn users_line(&self, place: &str) -> Option<(String, String)> {
        // A backtrace on Windows has no columns, and its paths may start with `C:`.
        let (file, position) = place.split_at(place.rfind(".rs:")? + ".rs".len());
        let line = position.split(':').nth(1)?.parse::<usize>().ok()?;
        let path = self.workspace.root.join(file);
        self.workspace
            .users_packages(self.problem)
            .find(|package| path.starts_with(cargo::folder(package)))?;
        let code = fs::read_to_string(&path).ok()?.lines().nth(line.checked_sub(1)?)?.into();
        Some((self.workspace.short_path(path) + position, code))
    }
}

fn with_code(finding: String, code: &str) -> String {
    format!("{finding}\n    {}", shortened(code.trim(), WIDTH)).trim_end().into()
}

/// A section with what the rerun wrote to stderr, unless the first run wrote all of that too.
fn new_traces(rerun: &Outcome, first: &Outcome) -> String {
    let (traces, known) = (before_crash(&rerun.stderr), before_crash(&first.stderr));
    // The middle of a huge stderr is not kept, so only what would be shown can be compared.
    let looks_the_same = traces.len() > MIB && TRACES.of(traces) == TRACES.of(known);
    match known.starts_with(traces) || looks_the_same {
        true => String::new(),
        false => section("stderr with debug assertions", &TRACES.of(traces)),
    }
}
