//! Children under limits, signals, scratch folders and threads.
//!
//! `unix.rs` and `windows.rs` offer the same items, and so do the samplers of `linux.rs` and
//! `portable.rs`. No file outside this layer asks which system it is on.

#[cfg(unix)]
mod launcher;
mod limits;
#[cfg(unix)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
mod linux;
pub mod parallel;
#[cfg_attr(unix, path = "os/unix.rs")]
#[cfg_attr(windows, path = "os/windows.rs")]
mod platform;
#[cfg(any(test, not(target_os = "linux")))]
mod portable;
mod process_tree;
mod program;
mod run;
pub mod scratch;
pub mod signals;
mod stopwatch;
mod usage;
pub mod whole_file;

// Its tests need no Windows, so they run everywhere.
#[cfg(all(test, unix))]
#[allow(dead_code, unused_imports)]
mod windows;

pub use limits::{Limits, OutputLimits, MIB};
pub use parallel::lock;
pub use platform::{
    is_pipe, is_runnable, is_stderr_full, keep_program, last_change, make_runnable,
    serve_as_launcher, unread_bytes,
};
pub use program::{Program, UserCommand};
pub use run::{run, Ending, Run, Running};
pub use stopwatch::Overrun;
pub use usage::Usage;
