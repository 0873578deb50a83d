//! How much memory programs hold, in bytes.

use std::fmt::{self, Display};

use super::platform;

/// The most that a finished program held.
#[derive(Clone, Copy)]
pub enum Peak {
    Exactly(u64),
    AtMost(u64),
    Unknown,
}

impl Peak {
    /// On Linux a child inherits its parent's peak, so only a figure above ours is its own.
    pub(super) fn of_child(reported: u64) -> Self {
        // The kernel's counters lag a little, so ours may read lower than what the child inherited.
        const SLACK: u64 = 4 << 20;
        match platform::inherited_peak() {
            _ if reported == 0 => Self::Unknown,
            Some(ours) if reported <= ours + SLACK => Self::AtMost(reported),
            _ => Self::Exactly(reported),
        }
    }

    pub(super) fn is_over(self, limit: u64) -> bool {
        matches!(self, Self::Exactly(peak) if peak > limit)
    }
}

impl Display for Peak {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Exactly(bytes) => write!(f, "{} MiB", bytes.div_ceil(1 << 20)),
            Self::AtMost(bytes) => write!(f, "at most {} MiB", bytes.div_ceil(1 << 20)),
            Self::Unknown => f.write_str("memory unknown"),
        }
    }
}

/// Whether these processes together hold more than `limit` now, where there is a Linux `/proc`.
pub(super) fn hold_over(processes: &[u32], limit: u64) -> bool {
    let resident = |&id: &u32| platform::resident_memory(id);
    let own_share = |id: &u32| platform::share_of_memory(*id).or_else(|| resident(id));
    let shares_are_over = || processes.iter().filter_map(own_share).sum::<u64>() > limit;
    // A sharer that ends during one reading makes the others' shares grow, so it takes two.
    processes.iter().filter_map(resident).sum::<u64>() > limit
        && shares_are_over()
        && shares_are_over()
}
