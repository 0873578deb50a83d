//! Processes on Unix.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};

use rustix::process::{self, Pid, Resource, Rlimit, Signal};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

use super::linux;
pub use linux::{inherited_peak, members, resident_memory, share_of_memory};

pub fn ending_signals() -> impl Iterator<Item = i32> {
    [SIGINT, SIGTERM, SIGHUP, SIGQUIT].into_iter().filter(|&signal| !linux::is_ignored(signal))
}

pub fn split_command(text: &str) -> Option<Vec<String>> {
    shlex::split(text)
}

/// A child inherits our stack limit, so that is raised for just this moment, and never lowered.
pub fn spawn(command: &mut Command, stack: Option<u64>) -> io::Result<Child> {
    command.process_group(0);
    let old = process::getrlimit(Resource::Stack);
    let Some((wanted, current)) = stack.zip(old.current) else { return command.spawn() };
    let raised = wanted.max(current).min(old.maximum.unwrap_or(u64::MAX));
    // If the system refuses, the ordinary stack has to do.
    let _ = process::setrlimit(Resource::Stack, Rlimit { current: Some(raised), ..old });
    let child = command.spawn();
    let _ = process::setrlimit(Resource::Stack, old);
    child
}

pub fn kill_tree(leader: u32, _has_leader_exited: bool) {
    let pid = |id: u32| Pid::from_raw(id as i32);
    // Most trees are gone by now, and looking for members is slow.
    let group = pid(leader).filter(|&group| process::test_kill_process_group(group).is_ok());
    let Some(group) = group else { return };
    // Each of these fails only for a process that has already ended.
    for member in members(leader).into_iter().filter_map(pid) {
        let _ = process::kill_process(member, Signal::KILL);
    }
    let _ = process::kill_process_group(group, Signal::KILL);
}
