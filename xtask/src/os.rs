//! Children under limits, signals, scratch folders and threads.
//!
//! `unix.rs` and `windows.rs` offer the same items. No other file asks which system it is on.

#[cfg(unix)]
mod launcher;
mod limits;
#[cfg(unix)]
mod linux;
pub mod parallel;
#[cfg_attr(unix, path = "os/unix.rs")]
#[cfg_attr(windows, path = "os/windows.rs")]
mod platform;
mod process_tree;
mod program;
mod run;
pub mod scratch;
pub mod signals;
mod stopwatch;
mod usage;

// Its tests need no Windows, so they run everywhere.
#[cfg(all(test, unix))]
#[allow(dead_code, unused_imports)]
mod windows;

pub use limits::{Limits, OutputLimits, MIB};
pub use platform::{is_runnable, make_runnable, serve_as_launcher, unread_bytes};
pub use program::{Program, UserCommand};
pub use run::{run, Ending, Run, Running};
pub use stopwatch::Overrun;
pub use usage::Usage;
