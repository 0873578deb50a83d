//! A program together with all that it starts, so that they can be measured and stopped as one.

use std::collections::BTreeSet;
use std::io;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::time::{Duration, Instant};

use super::parallel::lock;
use super::platform;

pub struct ProcessTree {
    pub(super) leader: u32,
    pub(super) started: Instant,
    ended: OnceLock<Instant>,
    busy: Mutex<Duration>,
}

impl ProcessTree {
    pub(super) fn spawn(mut command: Command, has_own_group: bool) -> io::Result<(Child, Self)> {
        let mut living = living();
        let started = Instant::now();
        let child = platform::spawn(&mut command, has_own_group)?;
        let leader = child.id();
        living.insert(leader);
        Ok((child, Self { leader, started, ended: OnceLock::new(), busy: Mutex::default() }))
    }

    /// How long it ran, or has run so far.
    pub fn lifetime(&self) -> Duration {
        self.end() - self.started
    }

    /// When it ended, or now if it still runs.
    pub fn end(&self) -> Instant {
        self.ended.get().map_or(Instant::now(), |&ended| ended)
    }

    /// How long it has so far worked, or waited for a processor. Whoever waits for it updates this.
    pub fn busy(&self) -> MutexGuard<'_, Duration> {
        lock(&self.busy)
    }

    pub fn kill(&self) {
        self.finish(false);
    }

    /// Stops whatever is left.
    pub(super) fn finish(&self, has_leader_exited: bool) {
        if self.ended.set(Instant::now()).is_ok() {
            let mut living = living();
            living.remove(&self.leader);
            platform::kill_tree(self.leader, has_leader_exited);
        }
    }
}

/// Stops every tree. No other can start or be seen to end while the result is held.
pub(super) fn kill_all() -> impl Sized {
    let living = living();
    living.iter().for_each(|&leader| platform::kill_tree(leader, false));
    living
}

/// Stops every tree together with this process. No other tree can start until they go on.
pub(super) fn pause_all() {
    platform::pause_with(&living());
}

fn living() -> MutexGuard<'static, BTreeSet<u32>> {
    static LEADERS: Mutex<BTreeSet<u32>> = Mutex::new(BTreeSet::new());
    lock(&LEADERS)
}
