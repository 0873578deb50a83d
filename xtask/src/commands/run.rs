//! `cargo xtask run`: the solution once, with its streams on the user's own.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::{ExitCode, Stdio};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{ensure, Context, Result};

use crate::judge::Outcome;
use crate::os::{self, OutputLimits, Running};
use crate::project::{CaseSet, LimitFlags, Profile, Workspace};
use crate::report::{milliseconds, print_stderr};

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
    let CaseSet { problem, args: words, .. } = CaseSet::named(&workspace, args.set.as_deref())?;
    let limits = args.limit_flags.or(problem.settings()?.limits());
    let profile = if args.debug {
        Profile::Debug { opt_level: 1, is_quiet: false }
    } else {
        Profile::for_timing(problem)
    };
    let program = workspace.build_solution(problem, profile)?.with_args(words).attended();

    let open = |path: &PathBuf| {
        ensure!(!path.is_dir(), "cannot read {}: it is a folder", path.display());
        File::open(path).with_context(|| format!("cannot read {}", path.display()))
    };
    let file = args.input.as_ref().map(open).transpose()?;
    let (is_typed, is_piped) = match &file {
        Some(file) => (file.is_terminal(), os::is_pipe(file)),
        None => (io::stdin().is_terminal(), os::is_pipe(&io::stdin())),
    };
    // A person, or the program at the other end of a pipe, may keep it waiting for any time.
    let may_wait = is_typed || is_piped || os::is_pipe(&io::stdout());
    let program = if is_typed { program.reading_the_terminal() } else { program };
    let stdin = file.map_or(Stdio::inherit(), Stdio::from);
    let running =
        Running::start(&program, stdin, Stdio::inherit(), limits, OutputLimits::for_stdout(0))?;
    let tree = Arc::clone(&running.tree);
    let run = running.wait_excusing(|| if may_wait { tree.lifetime() } else { Duration::ZERO })?;
    let outcome = Outcome::of(run, 0);

    let usage = outcome.usage;
    let summary = match outcome.is_accepted() {
        true => {
            let cpu = usage.cpu.map(|cpu| format!(" (CPU {})", milliseconds(cpu)));
            format!("{}{}, {}", milliseconds(usage.time), cpu.unwrap_or_default(), usage.memory)
        }
        false => format!("{}: {}", outcome.verdict, outcome.report().replace('\n', "; ")),
    };
    // The program may have left its last line open.
    print_stderr(format_args!("\n{summary}"));
    Ok(ExitCode::from(u8::from(!outcome.is_accepted())))
}
