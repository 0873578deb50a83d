//! What a program has used.

use std::fmt::{self, Display};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use wait4::ResourceUsage;

/// The totals of a run, children included.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Usage {
    /// On the clock.
    pub time: Duration,
    pub cpu: Duration,
    pub memory: Peak,
}

/// The most memory that was held, in bytes.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Peak {
    Exactly(u64),
    AtMost(u64),
    /// The last that was seen of a program that had to be stopped.
    AtLeast(u64),
}

/// A look at a running program and its children.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Sample {
    pub cpu: Duration,
    /// It changes whenever any thread runs, however briefly.
    pub activity: u64,
    /// How long a thread has been ready to run while other programs had the processor.
    pub queued: Duration,
    /// The sum of the processes' peaks in bytes, which may be more than they ever held at once.
    pub memory: u64,
}

impl Usage {
    /// A peak up to `inherited` may be that of the program's parent.
    pub(super) fn new(time: Duration, reported: ResourceUsage, inherited: u64) -> Self {
        let peak = reported.maxrss;
        let memory = if peak > inherited { Peak::Exactly(peak) } else { Peak::AtMost(peak) };
        Self { time, cpu: reported.utime + reported.stime, memory }
    }
}

impl Display for Peak {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Exactly(bytes) => write!(f, "{} MiB", bytes.div_ceil(1 << 20)),
            Self::AtMost(0) | Self::AtLeast(0) => f.write_str("memory unknown"),
            Self::AtMost(bytes) => write!(f, "at most {} MiB", bytes.div_ceil(1 << 20)),
            Self::AtLeast(bytes) => write!(f, "at least {} MiB", bytes >> 20),
        }
    }
}
