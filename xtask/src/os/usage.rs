//! What a program has used.

use std::fmt::{self, Display};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use wait4::ResourceUsage;

/// The totals of a run, children included.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Usage {
    /// The time on the clock.
    pub time: Duration,
    /// It is unknown for a program that was stopped before it could be measured.
    pub cpu: Option<Duration>,
    /// The part of the CPU time that the system took.
    pub system: Duration,
    /// The most waiting that has counted against the time limit.
    pub(super) waited: Duration,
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
    /// The part of that which the system took. Only Linux tells.
    pub system: Duration,
    /// A number that changes whenever any thread runs, however briefly.
    pub activity: u64,
    /// Whether a thread is running, or is waiting for a processor. Only Linux tells.
    pub is_ready: bool,
    /// The sum over the processes, in bytes. It may be more than they ever held at once.
    pub memory: u64,
}

impl Usage {
    /// A child starts with its parent's peak, so a peak up to `inherited` is only an upper bound.
    pub(super) fn new(time: Duration, reported: ResourceUsage, inherited: u64) -> Self {
        let peak = reported.maxrss;
        let memory = if peak > inherited { Peak::Exactly(peak) } else { Peak::AtMost(peak) };
        let (cpu, system) = (Some(reported.utime + reported.stime), reported.stime);
        Self { time, cpu, system, waited: Duration::ZERO, memory }
    }

    /// The figure that the time limit is held against.
    pub fn counted_time(&self) -> Duration {
        self.cpu.unwrap_or(self.time).min(self.time).max(self.waited)
    }
}

impl Peak {
    pub fn bytes(self) -> u64 {
        let (Self::Exactly(bytes) | Self::AtMost(bytes) | Self::AtLeast(bytes)) = self;
        bytes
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
