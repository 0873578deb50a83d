//! Looks at running programs where there is no `/proc`, as on Windows and macOS.

use std::collections::HashMap;
use std::time::Duration;

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::usage::Sample;

/// The leader and its descendants.
pub fn members(leader: u32) -> impl Iterator<Item = u32> {
    Sampler::new(leader).members().into_iter().flatten().map(Pid::as_u32)
}

/// Looks at a running program and its children.
pub struct Sampler {
    leader: Pid,
    system: System,
    /// The CPU time of each process that has been seen, since those that have ended still count.
    milliseconds: HashMap<Pid, u64>,
    /// The bytes held at the last sample.
    memory: u64,
}

impl Sampler {
    pub fn new(leader: u32) -> Self {
        let (leader, system) = (Pid::from_u32(leader), System::new());
        Self { leader, system, milliseconds: HashMap::new(), memory: 0 }
    }

    pub fn sample(&mut self) -> Option<Sample> {
        let members = self.members()?;
        let usage = no_details().with_cpu().with_memory().with_disk_usage();
        self.system.refresh_processes_specifics(ProcessesToUpdate::Some(&members), true, usage);

        let own = self.system.process(Pid::from_u32(std::process::id()));
        let mut transferred = 0;
        self.memory = 0;
        for process in members.iter().filter_map(|&id| self.system.process(id)) {
            self.milliseconds.insert(process.pid(), process.accumulated_cpu_time());
            // Windows counts CPU time too coarsely to show a short reply, but it counts the bytes.
            transferred +=
                process.disk_usage().total_read_bytes + process.disk_usage().total_written_bytes;
            let is_launcher = own.is_some_and(|own| own.name() == process.name());
            self.memory += if is_launcher { 0 } else { process.memory() };
        }
        let milliseconds = self.milliseconds.values().sum();
        let cpu = Duration::from_millis(milliseconds);
        let activity = milliseconds + transferred;
        Some(Sample { cpu, activity, memory: self.memory, ..Sample::default() })
    }

    pub fn holds_more_than(&self, limit: u64) -> bool {
        self.memory > limit
    }

    /// The program and its descendants, if it is still running.
    fn members(&mut self) -> Option<Vec<Pid>> {
        self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, no_details());
        let started = self.system.process(self.leader)?.start_time();
        // Windows uses ids again, so an older process may name one of ours as its parent.
        let mut others: Vec<_> = self.system.processes().values().collect();
        others.retain(|process| process.pid() != self.leader && process.start_time() >= started);
        let mut members = vec![self.leader];
        while let Some(found) =
            others.iter().position(|other| other.parent().is_some_and(|id| members.contains(&id)))
        {
            members.push(others.swap_remove(found).pid());
        }
        Some(members)
    }
}

fn no_details() -> ProcessRefreshKind {
    ProcessRefreshKind::nothing().without_tasks()
}

#[cfg(unix)]
#[test]
fn a_childs_cpu_time_and_memory_are_seen_while_it_runs() {
    let work = "big=$(head -c 30000000 /dev/zero | tr '\\0' x); while kill -0 $PPID; do :; done";
    let mut shell = std::process::Command::new("sh");
    // The leader only waits, so whatever is seen is its child's.
    shell.args(["-c", "sh -c \"$0\" 2>/dev/null; :", work]);
    let mut leader = shell.spawn().unwrap();
    let mut sampler = Sampler::new(leader.id());
    let is_seen = (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        let sample = sampler.sample().unwrap();
        sample.cpu > Duration::from_millis(400) && sampler.holds_more_than(25 << 20)
    });
    let is_over = sampler.holds_more_than(300 << 20);
    leader.kill().and_then(|()| leader.wait()).unwrap();
    assert!(is_seen && !is_over);
    assert!(sampler.sample().is_none());
}
