//! A program together with all that it starts, so that they can be measured and stopped as one.

use std::collections::BTreeSet;
use std::process::{self, Child, Command};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::{fs, io};

/// Dropping it stops whatever is left of it.
pub struct Family {
    leader: u32,
}

impl Family {
    pub fn spawn(mut command: Command) -> io::Result<(Child, Self)> {
        static ON_INTERRUPT: Once = Once::new();
        // A process group of its own keeps Ctrl-C from a family, so that has to be passed on.
        ON_INTERRUPT.call_once(|| drop(ctrlc::set_handler(stop_all_and_exit)));
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);

        let mut living = living();
        let child = command.spawn()?;
        let leader = child.id();
        living.insert(leader);
        Ok((child, Self { leader }))
    }

    /// The process ids, where there is a Linux `/proc` to tell them.
    pub fn members(&self) -> Vec<u32> {
        members(self.leader)
    }

    pub fn kill(&self) {
        if living().remove(&self.leader) {
            kill(self.leader);
        }
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.kill();
    }
}

fn living() -> MutexGuard<'static, BTreeSet<u32>> {
    static LEADERS: Mutex<BTreeSet<u32>> = Mutex::new(BTreeSet::new());
    LEADERS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn stop_all_and_exit() {
    // The lock is held to the end, so that nothing new starts.
    let living = living();
    living.iter().copied().for_each(kill);
    process::exit(130);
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
