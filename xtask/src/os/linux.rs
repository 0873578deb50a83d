//! What Linux tells about processes in `/proc`. On another Unix these functions find nothing.

use std::fmt::Display;
use std::{fs, io};

/// The leader's process group, and the descendants that have left it, as `timeout` does.
pub fn members(leader: u32) -> Vec<u32> {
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

/// In bytes, with the pages that it shares.
pub fn resident_memory(process: u32) -> Option<u64> {
    size(process, "status", "VmRSS:")
}

/// In bytes, with each shared page divided among its sharers. It is slow to read.
pub fn share_of_memory(process: u32) -> Option<u64> {
    size(process, "smaps_rollup", "Pss:")
}

/// A child starts with its parent's peak as its own.
pub fn inherited_peak() -> Option<u64> {
    size("self", "status", "VmHWM:")
}

/// Whether we were started with `signal` ignored, as under `nohup`.
pub fn is_ignored(signal: i32) -> bool {
    let mask = field("self", "status", "SigIgn:");
    let mask = mask.and_then(|mask| u64::from_str_radix(&mask, 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}

fn size(process: impl Display, file: &str, name: &str) -> Option<u64> {
    Some(field(process, file, name)?.strip_suffix(" kB")?.parse::<u64>().ok()? << 10)
}

/// What follows `name` on its line of `/proc/<process>/<file>`.
fn field(process: impl Display, file: &str, name: &str) -> Option<String> {
    let text = fs::read(format!("/proc/{process}/{file}")).ok()?;
    let text = String::from_utf8_lossy(&text);
    Some(text.lines().find_map(|line| line.strip_prefix(name))?.trim().into())
}
