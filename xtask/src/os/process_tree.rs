//! A program together with all that it starts, so that they can be measured and stopped as one.

use std::collections::BTreeSet;
use std::io;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Instant;

use super::platform;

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
        let mut living = living();
        let started = Instant::now();
        let child = platform::spawn(&mut command, stack)?;
        let leader = child.id();
        living.insert(leader);
        Ok((child, Self { leader, end: OnceLock::new() }, started))
    }

    /// The process ids, where there is a Linux `/proc` to tell them.
    pub fn members(&self) -> Vec<u32> {
        platform::members(self.leader)
    }

    pub fn is_alive(&self) -> bool {
        self.end.get().is_none()
    }

    /// Whether the leader ended of its own accord.
    pub fn has_exited(&self) -> bool {
        matches!(self.end.get(), Some(End::Exited(_)))
    }

    pub fn ended_before(&self, other: &Self) -> bool {
        let time = |tree: &Self| tree.end.get().map(|(End::Exited(at) | End::Killed(at))| *at);
        time(self).is_some_and(|own| time(other).is_none_or(|other| own < other))
    }

    pub fn kill(&self) {
        self.finish(End::Killed(Instant::now()));
    }

    pub(super) fn leader_has_exited(&self) {
        self.finish(End::Exited(Instant::now()));
    }

    /// Stops whatever is left.
    fn finish(&self, end: End) {
        let is_first = self.end.set(end).is_ok();
        let mut living = living();
        if is_first && living.remove(&self.leader) {
            platform::kill_tree(self.leader, self.has_exited());
        }
    }
}

/// Stops every tree. No other can start or be seen to end while the result is held.
pub(super) fn kill_all() -> impl Sized {
    let living = living();
    living.iter().for_each(|&leader| platform::kill_tree(leader, false));
    living
}

fn living() -> MutexGuard<'static, BTreeSet<u32>> {
    static LEADERS: Mutex<BTreeSet<u32>> = Mutex::new(BTreeSet::new());
    LEADERS.lock().unwrap_or_else(PoisonError::into_inner)
}
