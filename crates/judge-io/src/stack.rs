//! Gives a solution as much stack as a judge would.

use std::process::ExitCode;
use std::thread;

const STACK_SIZE: usize = 256 << 20;

/// Runs `main` on a thread with a large stack, or on this thread if the system refuses one.
#[doc(hidden)]
pub fn on_large_stack(main: fn() -> ExitCode) -> ExitCode {
    match thread::Builder::new().name("main".into()).stack_size(STACK_SIZE).spawn(main) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => main(),
    }
}
