//! A program together with all that it starts, so that they can be measured and stopped as one.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::time::{Duration, Instant};
use std::{fs, io};

use super::parallel::lock;
use super::platform;

pub struct ProcessTree {
    pub(super) leader: u32,
    pub(super) started: Instant,
    ended: OnceLock<Instant>,
    busy: Mutex<Duration>,
    /// The statistics of our threads that carry its streams. Only Linux has these files.
    carriers: Mutex<Vec<PathBuf>>,
}

impl ProcessTree {
    pub(super) fn spawn(mut command: Command, has_own_group: bool) -> io::Result<(Child, Self)> {
        let mut living = living();
        let started = Instant::now();
        let child = platform::spawn(&mut command, has_own_group)?;
        let leader = child.id();
        living.insert(leader);
        let (ended, busy, carriers) = Default::default();
        Ok((child, Self { leader, started, ended, busy, carriers }))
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

    /// Notes that the calling thread carries one of its streams, or the news of its exit.
    pub fn add_carrier(&self) {
        lock(&self.carriers).extend(fs::canonicalize("/proc/thread-self/schedstat"));
    }

    /// How long those threads have waited for a processor, which is no fault of the program's.
    pub(super) fn carriers_delay(&self) -> Duration {
        let delay = |file| fs::read_to_string(file).ok()?.split(' ').nth(1)?.parse::<u64>().ok();
        Duration::from_nanos(lock(&self.carriers).iter().filter_map(delay).sum())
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
