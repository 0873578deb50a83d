//! `cargo xtask run`: the solution once, with its streams on the user's own.

mod feed;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use crate::judge::{Outcome, Verdict};
use crate::os::{Limits, Program};
use crate::project::{CaseSet, LimitFlags, Profile, Role, Settings, Workspace};
use crate::report::{milliseconds, print_stderr};
use crate::setup::{Request, Timing};
use feed::Feed;

/// How many times the time limit a binary gets if its bundle may be quicker, so that the output of
/// a right solution is whole.
const OVERTIME: f64 = 5.0;

#[derive(clap::Args)]
pub struct Args {
    /// The problem, or the folder of its test data whose `args` to use
    /// [default: the one that you are in]
    #[arg(value_name = "PROBLEM[/FOLDER]")]
    set: Option<String>,

    /// Read this file instead of standard input; with an interactor, play it as a case
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,

    /// Take the build with overflow checks and `debug_assertions`
    #[arg(long)]
    debug: bool,

    #[command(flatten)]
    limit_flags: LimitFlags,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    let set = CaseSet::named(&workspace, args.set.as_deref())?;
    let limits = args.limit_flags.or(set.problem.settings()?.limits());
    let flags = Settings::from(args.limit_flags);
    let debug = Profile::Debug { opt_level: 1, is_quiet: false };
    let request = Request {
        profile: if args.debug { debug } else { Profile::Optimised },
        helpers: if args.input.is_some() { &[Role::Interactor] } else { &[] },
        ..Request::new(&workspace, &flags, &[])
    };
    let programs = request.build(&[set.problem])?;
    let binary = programs.solutions.program(set.problem, Role::Solution)?.with_args(&set.args);
    let feed = Feed::new(args.input.as_deref(), &programs, set.problem)?;

    let timing = Timing::of(&workspace, &programs.solutions, set.problem).filter(|_| !args.debug);
    let seconds = limits.seconds * if timing.is_some() { OVERTIME } else { 1.0 };
    let outcome = feed.run_attended(binary, Limits { seconds, ..limits })?;
    // The program may have left its last line open.
    print_stderr("");
    let is_late = outcome.usage.counted_time().as_secs_f64() > limits.seconds;
    let (seconds, so_far) = (limits.seconds, summary(&outcome, &feed, ""));
    let mut has_failed = !outcome.is_accepted();
    let last_line = match timing.filter(|_| is_late) {
        None => so_far,
        Some(_) if matches!(feed, Feed::Stream(_)) => format!(
            "{so_far}; that exceeds the limit of {seconds} s, but the bundle may be quicker: to time \
             it, put the input in a file"
        ),
        Some(timing) => {
            print_stderr(match outcome.verdict {
                Verdict::TimeLimit => format!("the binary was stopped at {OVERTIME} times the limit"),
                _ => format!("the binary exceeded the limit of {seconds} s: {so_far}"),
            });
            let run = |bundle: &Program| feed.run_again(bundle, limits);
            let bundle = timing.run_bundle(&set.name, &set.args, run).transpose()?;
            has_failed |= !bundle.as_ref().is_some_and(Outcome::is_accepted);
            match bundle {
                Some(bundle) => summary(&bundle, &feed, ", as a bundle"),
                None => format!("{}: ran for more than {seconds} s", Verdict::TimeLimit),
            }
        }
    };
    print_stderr(last_line);
    Ok(ExitCode::from(u8::from(has_failed)))
}

/// The verdict or the time, on one line. `remark` comes before any details of a failure.
fn summary(outcome: &Outcome, feed: &Feed, remark: &str) -> String {
    if !outcome.is_accepted() {
        return format!("{}: {}", outcome.verdict, outcome.report_on_one_line(remark));
    }
    let (usage, verdict) = (outcome.usage, feed.verdict_on_success(outcome));
    let cpu = usage.cpu.map(|cpu| format!(" (CPU {})", milliseconds(cpu))).unwrap_or_default();
    format!("{verdict}{}{cpu}, {}{remark}", milliseconds(usage.counted_time()), usage.memory)
}
