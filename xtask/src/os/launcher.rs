//! On Unix, a program is started by a second copy of xtask, which does nothing else.
//!
//! A child starts with its parent's peak of memory as its own. xtask may hold a large answer, and
//! would hide its children's peaks, but the launcher is always small.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, ExitCode, ExitStatus};
use std::time::Instant;
use std::{env, io};

use anyhow::{bail, Result};
use rustix::process::{getrlimit, setrlimit, Resource, Rlimit};
use wait4::{ResourceUsage, Wait4};

use super::linux;
use super::usage::Usage;

const FLAG: &str = "--launch";

/// The launcher's own peak may read this much lower than what its child inherited from it.
const SLACK: u64 = 2 << 20;

/// The raw exit status and the usage, or why the program did not start.
type Report = Result<(i32, Usage), String>;

/// The command that runs `program` with that many bytes of stack, and then writes `report`.
pub fn command(program: &Path, stack: u64, report: &Path) -> io::Result<Command> {
    let mut command = Command::new(linux::own_executable().map_or_else(env::current_exe, Ok)?);
    command.arg(FLAG).arg(stack.to_string()).arg(report).arg(program);
    Ok(command)
}

/// Returns `None` if the launcher was stopped before it could report.
pub fn read_report(report: &Path) -> Result<Option<(ExitStatus, Usage)>> {
    match serde_json::from_slice::<Report>(&fs::read(report)?) {
        Ok(Ok((status, usage))) => Ok(Some((ExitStatus::from_raw(status), usage))),
        Ok(Err(reason)) => bail!(reason),
        Err(_) => Ok(None),
    }
}

/// Does a launcher's work, if this process was started as one.
pub fn serve() -> Option<ExitCode> {
    let args: Vec<_> = env::args_os().skip(1).collect();
    let [flag, stack, report, program, args @ ..] = &args[..] else { return None };
    let stack = stack.to_str().filter(|_| flag == FLAG)?.parse().ok()?;
    let outcome: Report = launch(program, args, stack).map_err(|error| error.to_string());
    let written = fs::write(report, serde_json::to_vec(&outcome).ok()?);
    Some(ExitCode::from(u8::from(written.is_err())))
}

fn launch(program: &OsStr, args: &[OsString], stack: u64) -> io::Result<(i32, Usage)> {
    let old = getrlimit(Resource::Stack);
    let raised = |current: u64| current.max(stack).min(old.maximum.unwrap_or(u64::MAX));
    // If the system refuses, the ordinary stack has to do.
    let _ = setrlimit(Resource::Stack, Rlimit { current: old.current.map(raised), ..old });

    let started = Instant::now();
    let mut child = Command::new(program).args(args).spawn()?;
    // Our copies of its streams would keep them open after it has closed them.
    let null = File::open("/dev/null")?;
    rustix::stdio::dup2_stdin(&null).and(rustix::stdio::dup2_stdout(&null))?;
    let end = child.wait4()?;
    Ok((end.status.into_raw(), usage(started, end.rusage)))
}

/// The usage of a child of this process that has just ended.
pub fn usage(started: Instant, reported: ResourceUsage) -> Usage {
    Usage::new(started.elapsed(), reported, linux::peak("self").map_or(0, |peak| peak + SLACK))
}
