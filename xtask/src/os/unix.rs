//! Processes on Unix.

use std::collections::BTreeSet;
use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, IsTerminal, PipeReader};
use std::os::fd::AsFd;
use std::os::unix::fs::{FileTypeExt, MetadataExt, PermissionsExt};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use nix::libc;
use nix::sys::signal::{self, SigSet, SigmaskHow};
use rustix::event::{poll, PollFd, PollFlags, Timespec};
use rustix::process::{self, Pid, Signal};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP};
use tempfile::TempPath;
use wait4::Wait4;

#[cfg(target_os = "linux")]
pub use super::linux::{members, Sampler};
#[cfg(not(target_os = "linux"))]
pub use super::portable::{members, Sampler};
use super::usage::Usage;
use super::{launcher, scratch};
pub use launcher::serve as serve_as_launcher;

/// Measures one run of a program.
pub enum Meter {
    /// The launcher writes its report to this file.
    Launched(TempPath),
    Direct(Instant),
}

impl Meter {
    /// Also returns the command that starts `program`. Only the launcher can set a stack, so a
    /// program with a `stack`, in bytes, goes through it.
    pub fn new(program: &Path, stack: Option<u64>) -> Result<(Self, Command)> {
        Ok(match stack {
            Some(stack) => {
                let report = scratch::file(b"")?;
                let command = launcher::command(program, stack, &report)?;
                (Self::Launched(report), command)
            }
            None => (Self::Direct(Instant::now()), Command::new(program)),
        })
    }

    pub fn wait(self, mut child: Child) -> Result<(ExitStatus, Option<Usage>)> {
        let end = child.wait4()?;
        let report = match self {
            Self::Launched(file) => launcher::read_report(&file)?,
            Self::Direct(started) => Some((end.status, launcher::usage(started, end.rusage))),
        };
        Ok(report.map_or((end.status, None), |(status, usage)| (status, Some(usage))))
    }
}

/// Until a child has left our process group, Ctrl-Z reaches it. It would stop there, half started,
/// and we would wait for it for ever. So it starts with that signal blocked.
pub fn spawn(command: &mut Command, has_own_group: bool) -> io::Result<Child> {
    if has_own_group {
        command.process_group(0);
    }
    let old_mask = SigSet::from(signal::SIGTSTP).thread_swap_mask(SigmaskHow::SIG_BLOCK)?;
    let child = command.spawn();
    old_mask.thread_set_mask()?;
    child
}

pub fn ending_signals() -> impl Iterator<Item = i32> {
    [SIGINT, SIGTERM, SIGHUP, SIGQUIT].into_iter().filter(|&signal| !is_ignored(signal))
}

/// Whether we were started with `signal` ignored, as under `nohup`.
#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: All zeros are a valid `sigaction`. With no new action, the call only reads the old one.
    unsafe {
        let mut old: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut old) == 0
            && old.sa_sigaction == libc::SIG_IGN
    }
}

pub fn was_interrupted(status: ExitStatus) -> bool {
    status.signal() == Some(SIGINT) || status.code() == Some(128 + SIGINT)
}

pub fn split_command(text: &str) -> Option<Vec<String>> {
    shlex::split(text)
}

/// Makes the program that was built at `built` ready to be judged at `kept`.
pub fn keep_program(built: &Path, kept: &Path) -> io::Result<()> {
    // macOS sometimes kills a program that is started through a fresh hard link.
    if cfg!(target_os = "macos") || fs::hard_link(built, kept).is_err() {
        fs::copy(built, kept)?;
    }
    Ok(())
}

/// When a file was last written or moved. Unlike its date, this cannot be set back.
pub fn last_change(file: &Metadata) -> Option<SystemTime> {
    let since_1970 = Duration::new(file.ctime().try_into().ok()?, file.ctime_nsec() as u32);
    SystemTime::UNIX_EPOCH.checked_add(since_1970)
}

pub fn has_hard_links(file: &Metadata) -> bool {
    file.nlink() > 1
}

pub fn is_runnable(file: &Path) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.permissions().mode() & 0o111 != 0)
}

/// Whoever may read the file may then run it.
pub fn make_runnable(file: &Path) -> io::Result<()> {
    let mode = file.metadata()?.permissions().mode();
    fs::set_permissions(file, Permissions::from_mode(mode | (mode & 0o444) >> 2))
}

/// Some shells and editors join programs by sockets, so those count too.
pub fn is_pipe(stream: &impl AsFd) -> bool {
    let metadata = stream.as_fd().try_clone_to_owned().and_then(|copy| File::from(copy).metadata());
    metadata
        .is_ok_and(|metadata| metadata.file_type().is_fifo() || metadata.file_type().is_socket())
}

/// Whether a write to stderr would have to wait for its reader.
pub fn is_stderr_full() -> bool {
    poll(&mut [PollFd::new(&io::stderr(), PollFlags::OUT)], Some(&Timespec::default())) == Ok(0)
}

pub fn unread_bytes(pipe: &PipeReader) -> u64 {
    rustix::io::ioctl_fionread(pipe).unwrap_or(0)
}

pub fn kill_tree(leader: u32, has_leader_exited: bool) {
    // Most trees are gone by now, and looking for members is slow.
    let has_group =
        || pid(leader).is_some_and(|group| process::test_kill_process_group(group).is_ok());
    if !has_leader_exited || has_group() {
        signal_tree(leader, Signal::KILL);
    }
}

/// Ctrl-Z. A terminal that runs us without a shell is left out, since nobody could type `fg`.
pub fn pausing_signal() -> Option<i32> {
    let has_no_shell = io::stdin().is_terminal() && process::getsid(None) == Ok(process::getpgrp());
    Some(SIGTSTP).filter(|&signal| !has_no_shell && !is_ignored(signal))
}

/// Stops these trees and then this process, and continues them when it is continued.
pub fn pause_with(leaders: &BTreeSet<u32>) {
    leaders.iter().for_each(|&leader| signal_tree(leader, Signal::STOP));
    let _ = signal_hook::low_level::raise(SIGSTOP);
    leaders.iter().for_each(|&leader| signal_tree(leader, Signal::CONT));
}

fn signal_tree(leader: u32, signal: Signal) {
    // Each of these fails only for a process that has already ended, or a leader without a group.
    for member in members(leader).filter_map(pid) {
        let _ = process::kill_process(member, signal);
    }
    let _ = pid(leader).map(|group| process::kill_process_group(group, signal));
}

fn pid(id: u32) -> Option<Pid> {
    Pid::from_raw(id as i32)
}
