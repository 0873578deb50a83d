//! `cargo xtask run`: the solution once, with its streams on the user's own.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::{ExitCode, Stdio};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{ensure, Context, Result};

use crate::judge::{Outcome, Verdict};
use crate::os::{self, Limits, OutputLimits, Program, Running};
use crate::project::{CaseSet, LimitFlags, Profile, Role, Workspace};
use crate::report::{milliseconds, print_stderr};
use crate::setup::Timing;

/// How many times the time limit a binary gets if its bundle may be quicker, so that the output of
/// a right solution is whole.
const OVERTIME: f64 = 5.0;

const UNCOLLECTED: OutputLimits = OutputLimits::for_stdout(0);

#[derive(clap::Args)]
pub struct Args {
    /// The problem, or the folder of its test data whose `args` to use
    /// [default: the one that you are in]
    #[arg(value_name = "PROBLEM[/FOLDER]")]
    set: Option<String>,

    /// Read this file instead of standard input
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
    let debug = Profile::Debug { opt_level: 1, is_quiet: false };
    let profile = if args.debug { debug } else { Profile::Optimised };
    let built = workspace.build(&[set.problem], &[Role::Solution], profile)?;
    let binary = built.program(set.problem, Role::Solution)?.with_args(&set.args);

    let timing = Timing::of(&workspace, &built, set.problem).filter(|_| !args.debug);
    let seconds = limits.seconds * if timing.is_some() { OVERTIME } else { 1.0 };
    let outcome = run_attended(binary, args.input.as_deref(), Limits { seconds, ..limits })?;
    // The program may have left its last line open.
    print_stderr("");
    let is_late = outcome.usage.counted_time().as_secs_f64() > limits.seconds;
    let (last_line, bundle_passes) = match timing.filter(|_| is_late) {
        Some(timing) => time_the_bundle(&timing, &set, args.input.as_deref(), limits, &outcome)?,
        None => (summary(&outcome), true),
    };
    print_stderr(last_line);
    Ok(ExitCode::from(u8::from(!outcome.is_accepted() || !bundle_passes)))
}

fn run_attended(program: Program, input: Option<&Path>, limits: Limits) -> Result<Outcome> {
    let open = |path: &Path| {
        ensure!(!path.is_dir(), "cannot read {}: it is a folder", path.display());
        File::open(path).with_context(|| format!("cannot read {}", path.display()))
    };
    let file = input.map(open).transpose()?;
    let (is_typed, is_piped) = match &file {
        Some(file) => (file.is_terminal(), os::is_pipe(file)),
        None => (io::stdin().is_terminal(), os::is_pipe(&io::stdin())),
    };
    // A person, or the program at the other end of a pipe, may keep it waiting for any time.
    let may_wait = is_typed || is_piped || os::is_pipe(&io::stdout());
    let program = if is_typed { program.reading_the_terminal() } else { program };
    let stdin = file.map_or(Stdio::inherit(), Stdio::from);
    let running =
        Running::start(&program.attended(), stdin, Stdio::inherit(), limits, UNCOLLECTED)?;
    let tree = Arc::clone(&running.tree);
    let run = running.wait_excusing(|| if may_wait { tree.lifetime() } else { Duration::ZERO })?;
    Ok(Outcome::of(run, 0))
}

/// The last line for a `binary` that has passed the limit, and `false` if that line is a
/// failure.
fn time_the_bundle(
    timing: &Timing,
    set: &CaseSet,
    input: Option<&Path>,
    limits: Limits,
    binary: &Outcome,
) -> Result<(String, bool)> {
    let (seconds, so_far) = (limits.seconds, summary(binary));
    let Some(input) = input.filter(|path| path.is_file()) else {
        let advice = "the bundle may be quicker: to time it, pass a regular file as --input";
        return Ok((
            format!("{so_far}; that is over the limit of {seconds} s, but {advice}"),
            true,
        ));
    };
    print_stderr(match binary.verdict {
        Verdict::TimeLimit => format!("the binary was stopped at {OVERTIME} times the limit"),
        _ => format!("the binary passed the limit of {seconds} s: {so_far}"),
    });
    let run = |bundle: &Program| {
        let running =
            Running::start(bundle, File::open(input)?.into(), Stdio::null(), limits, UNCOLLECTED);
        Ok(Outcome::of(running?.wait()?, 0))
    };
    Ok(match timing.run_bundle(&set.name, &set.args, run).transpose()? {
        Some(bundle) => (format!("{}, as a bundle", summary(&bundle)), bundle.is_accepted()),
        None => (format!("{}: ran for more than {seconds} s", Verdict::TimeLimit), false),
    })
}

fn summary(outcome: &Outcome) -> String {
    if !outcome.is_accepted() {
        return format!("{}: {}", outcome.verdict, outcome.report().replace('\n', "; "));
    }
    let usage = outcome.usage;
    let cpu = usage.cpu.map(|cpu| format!(" (CPU {})", milliseconds(cpu)));
    format!("{}{}, {}", milliseconds(usage.time), cpu.unwrap_or_default(), usage.memory)
}
