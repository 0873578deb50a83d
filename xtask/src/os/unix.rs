//! Processes on Unix.

use std::io::PipeReader;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};

use anyhow::Result;
use rustix::process::{self, Pid, Signal};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use tempfile::TempPath;

use super::usage::Usage;
use super::{launcher, linux, scratch};
pub use launcher::serve as serve_as_launcher;
pub use linux::{holds_more_than, sample};

/// Measures one run of a program.
pub struct Meter {
    report: TempPath,
}

impl Meter {
    /// With the command that starts `program` on a stack of that many bytes.
    pub fn new(program: &Path, stack: u64) -> Result<(Self, Command)> {
        let report = scratch::file(b"")?;
        let command = launcher::command(program, stack, &report)?;
        Ok((Self { report }, command))
    }

    pub fn wait(self, mut child: Child) -> Result<(ExitStatus, Option<Usage>)> {
        let own_status = child.wait()?;
        let report = launcher::read_report(&self.report)?;
        Ok(report.map_or((own_status, None), |(status, usage)| (status, Some(usage))))
    }
}

pub fn ending_signals() -> impl Iterator<Item = i32> {
    [SIGINT, SIGTERM, SIGHUP, SIGQUIT].into_iter().filter(|&signal| !linux::is_ignored(signal))
}

pub fn split_command(text: &str) -> Option<Vec<String>> {
    shlex::split(text)
}

pub fn unread_bytes(pipe: &PipeReader) -> u64 {
    rustix::io::ioctl_fionread(pipe).unwrap_or(0)
}

pub fn kill_tree(leader: u32, _has_leader_exited: bool) {
    let pid = |id: u32| Pid::from_raw(id as i32);
    // Most trees are gone by now, and looking for members is slow.
    let group = pid(leader).filter(|&group| process::test_kill_process_group(group).is_ok());
    let Some(group) = group else { return };
    // Each of these fails only for a process that has already ended.
    for member in linux::members(leader).filter_map(pid) {
        let _ = process::kill_process(member, Signal::KILL);
    }
    let _ = process::kill_process_group(group, Signal::KILL);
}
