//! A program together with all that it starts, so that they can be measured and stopped as one.

use std::collections::BTreeSet;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Instant;
use std::{fs, io};

pub struct ProcessTree {
    leader: u32,
    end: OnceLock<End>,
}

enum End {
    Exited(Instant),
    Killed(Instant),
}

impl ProcessTree {
    /// Starts `command`, on Unix with that many bytes of `stack`, and says when it started.
    pub fn spawn(mut command: Command, stack: Option<u64>) -> io::Result<(Child, Self, Instant)> {
        // A process group of its own keeps Ctrl-C from a family, so that has to be passed on.
        super::watch_signals();
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);

        let mut living = living();
        let started = Instant::now();
        let child = spawn_with_stack(&mut command, stack)?;
        let leader = child.id();
        living.insert(leader);
        Ok((child, Self { leader, end: OnceLock::new() }, started))
    }

    /// The process ids, where there is a Linux `/proc` to tell them.
    pub fn members(&self) -> Vec<u32> {
        members(self.leader)
    }

    pub fn is_alive(&self) -> bool {
        self.end.get().is_none()
    }

    /// Whether the leader ended of its own accord.
    pub fn has_exited(&self) -> bool {
        matches!(self.end.get(), Some(End::Exited(_)))
    }

    pub fn ended_before(&self, other: &Self) -> bool {
        let time = |family: &Self| family.end.get().map(|(End::Exited(at) | End::Killed(at))| *at);
        time(self).is_some_and(|own| time(other).is_none_or(|other| own < other))
    }

    pub fn kill(&self) {
        self.finish(End::Killed(Instant::now()));
    }

    pub(super) fn leader_has_exited(&self) {
        self.finish(End::Exited(Instant::now()));
    }

    /// Stops whatever is left. On Windows the id of a leader that has exited may be a stranger's.
    fn finish(&self, end: End) {
        let is_first = self.end.set(end).is_ok();
        let mut living = living();
        if is_first && living.remove(&self.leader) && (cfg!(unix) || !self.has_exited()) {
            kill(self.leader);
        }
    }
}

/// Stops every family. No other can start or be seen to end while the result is held.
pub(super) fn kill_all() -> impl Sized {
    let living = living();
    living.iter().copied().for_each(kill);
    living
}

fn living() -> MutexGuard<'static, BTreeSet<u32>> {
    static LEADERS: Mutex<BTreeSet<u32>> = Mutex::new(BTreeSet::new());
    LEADERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A child inherits our limit, so it is raised for just this moment, and never lowered.
#[cfg(unix)]
fn spawn_with_stack(command: &mut Command, stack: Option<u64>) -> io::Result<Child> {
    use rustix::process::{getrlimit, setrlimit, Resource, Rlimit};

    let old = getrlimit(Resource::Stack);
    let Some((wanted, current)) = stack.zip(old.current) else { return command.spawn() };
    let raised = wanted.max(current).min(old.maximum.unwrap_or(u64::MAX));
    // If the system refuses, the ordinary stack has to do.
    let _ = setrlimit(Resource::Stack, Rlimit { current: Some(raised), ..old });
    let child = command.spawn();
    let _ = setrlimit(Resource::Stack, old);
    child
}

#[cfg(not(unix))]
fn spawn_with_stack(command: &mut Command, _stack: Option<u64>) -> io::Result<Child> {
    command.spawn()
}

/// The leader's process group, and the descendants that have left it, as `timeout` does.
fn members(leader: u32) -> Vec<u32> {
    let describe = |entry: io::Result<fs::DirEntry>| {
        let id: u32 = entry.ok()?.file_name().to_str()?.parse().ok()?;
        let stat = fs::read(format!("/proc/{id}/stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        let mut fields = stat.rsplit_once(')')?.1.split_whitespace().skip(1);
        let mut number = || fields.next()?.parse::<u32>().ok();
        Some((id, number()?, number()?))
    };
    let processes = fs::read_dir("/proc").into_iter().flatten();
    let mut strangers: Vec<_> = processes.filter_map(describe).collect();
    let mut members = Vec::new();
    while let Some(found) = (strangers.iter())
        .position(|(_, parent, group)| *group == leader || members.contains(parent))
    {
        members.push(strangers.swap_remove(found).0);
    }
    members
}

#[cfg(unix)]
fn kill(leader: u32) {
    use rustix::process::{kill_process, kill_process_group, test_kill_process_group, Pid, Signal};

    let pid = |id: u32| Pid::from_raw(id as i32);
    // Most families are gone by now, and looking for members is slow.
    let Some(group) = pid(leader).filter(|&group| test_kill_process_group(group).is_ok()) else {
        return;
    };
    // Each of these fails only for a process that has already ended.
    for member in members(leader).into_iter().filter_map(pid) {
        let _ = kill_process(member, Signal::KILL);
    }
    let _ = kill_process_group(group, Signal::KILL);
}

#[cfg(not(unix))]
fn kill(leader: u32) {
    let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &leader.to_string()]).output();
}
