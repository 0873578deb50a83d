//! How much memory programs hold, in bytes.

use std::fmt::Display;
use std::fs;

/// What these processes hold now, where there is a Linux `/proc`.
pub fn held_by(processes: &[u32]) -> u64 {
    processes.iter().filter_map(|id| status_field(id, "VmRSS:")).sum()
}

/// Whether the peak reported for a finished program proves that it went over the limit.
///
/// On Linux a child inherits its parent's peak, so only a figure above ours is the child's own.
pub fn peak_is_over(peak: u64, limit: u64) -> bool {
    // The kernel's counters lag a little, so ours may read lower than what the child inherited.
    const SLACK: u64 = 4 << 20;
    peak > limit && status_field("self", "VmHWM:").is_none_or(|ours| peak > ours + SLACK)
}

fn status_field(process: impl Display, name: &str) -> Option<u64> {
    let status = fs::read(format!("/proc/{process}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let value = status.lines().find_map(|line| line.strip_prefix(name))?;
    Some(value.trim().strip_suffix(" kB")?.parse::<u64>().ok()? << 10)
}
