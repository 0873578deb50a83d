//! What Linux tells about processes in `/proc`. On another Unix these functions find nothing.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::usage::Sample;

/// The unit of the times in `stat`.
const TICK: Duration = Duration::from_millis(10);

/// What `/proc/<id>/stat` says.
struct Process {
    id: u32,
    parent: u32,
    group: u32,
    /// Its CPU time, and that of the children that it has waited for.
    cpu: Duration,
    /// The part of that which the system took.
    system: Duration,
}

/// The leader, its process group, and the descendants that have left it, as `timeout` does.
pub fn members(leader: u32) -> impl Iterator<Item = u32> {
    tree(leader).into_iter().map(|process| process.id)
}

/// Looks at a running program and its children.
pub struct Sampler {
    leader: u32,
}

impl Sampler {
    pub fn new(leader: u32) -> Self {
        Self { leader }
    }

    pub fn sample(&mut self) -> Option<Sample> {
        fs::metadata("/proc/self/stat").ok()?;
        let mut sample = Sample::default();
        for Process { id, cpu, system, .. } in tree(self.leader) {
            sample.cpu += cpu;
            sample.system += system;
            sample.memory += peak(id).filter(|_| !is_launcher(id)).unwrap_or(0);
            for thread in numbered_folders(&format!("/proc/{id}/task")) {
                let thread = format!("{id}/task/{thread}");
                sample.is_ready |=
                    field(&thread, "status", "State:").is_some_and(|state| state.starts_with('R'));
                // A kernel may lack these statistics, which are far finer than the CPU time.
                let statistics = read(&thread, "schedstat").unwrap_or_default();
                let nanoseconds = statistics.split(' ').next().and_then(|ran| ran.parse().ok());
                sample.activity += nanoseconds.unwrap_or(cpu.as_nanos() as u64);
            }
        }
        Some(sample)
    }

    /// Whether one process has ever held that much, or all do now. It is far slower than a sample.
    pub fn holds_more_than(&self, limit: u64) -> bool {
        let ids: Vec<_> = members(self.leader).filter(|&id| !is_launcher(id)).collect();
        // Pss divides a shared page among its sharers.
        let share = |id| size(id, "smaps_rollup", "Pss:").or_else(|| size(id, "status", "VmRSS:"));
        let is_over = || ids.iter().filter_map(share).sum::<u64>() > limit;
        // If a process ends during a reading, its share may be counted twice. So two readings must
        // agree.
        ids.iter().any(|id| peak(id) > Some(limit)) || is_over() && is_over()
    }
}

pub fn peak(process: impl Display) -> Option<u64> {
    size(process, "status", "VmHWM:")
}

/// A path to xtask itself, which stays valid even if cargo replaces the file.
pub fn own_executable() -> Option<PathBuf> {
    Some(Path::new("/proc/self/exe")).filter(|link| link.is_symlink()).map(PathBuf::from)
}

fn is_launcher(id: u32) -> bool {
    let executable = |process: &dyn Display| fs::read_link(format!("/proc/{process}/exe")).ok();
    executable(&id) == executable(&"self")
}

fn tree(leader: u32) -> Vec<Process> {
    let mut strangers: Vec<_> = numbered_folders("/proc").filter_map(process).collect();
    let mut members = Vec::<Process>::new();
    while let Some(found) = strangers.iter().position(|stranger| {
        [stranger.id, stranger.group].contains(&leader)
            || members.iter().any(|member| member.id == stranger.parent)
    }) {
        members.push(strangers.swap_remove(found));
    }
    members
}

fn process(id: u32) -> Option<Process> {
    let stat = read(id, "stat")?;
    // The name may hold anything, so the fields are counted from its closing bracket.
    let fields: Vec<_> = stat.rsplit_once(')')?.1.split_whitespace().collect();
    let (&[_state, parent, group], times) = (fields.first_chunk()?, fields.get(11..15)?);
    // The user's time and the system's come in turn: first its own, and then its children's.
    let time = |index: usize| TICK * times[index].parse().unwrap_or(0);
    let system = time(1) + time(3);
    let cpu = time(0) + time(2) + system;
    Some(Process { id, parent: parent.parse().ok()?, group: group.parse().ok()?, cpu, system })
}

fn numbered_folders(folder: &str) -> impl Iterator<Item = u32> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    entries.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
}

fn size(process: impl Display, file: &str, name: &str) -> Option<u64> {
    Some(field(process, file, name)?.strip_suffix(" kB")?.parse::<u64>().ok()? << 10)
}

/// What follows `name` on its line of `/proc/<process>/<file>`.
fn field(process: impl Display, file: &str, name: &str) -> Option<String> {
    Some(read(process, file)?.lines().find_map(|line| line.strip_prefix(name))?.trim().into())
}

fn read(process: impl Display, file: &str) -> Option<String> {
    Some(String::from_utf8_lossy(&fs::read(format!("/proc/{process}/{file}")).ok()?).into())
}
