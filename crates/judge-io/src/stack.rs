//! Gives a solution as much stack as a judge would.

use std::process::ExitCode;
use std::thread;

const STACK_SIZE: usize = 256 << 20;

/// Runs `main` on a thread with a large stack, or on this thread if that is better or the system
/// refuses one.
#[doc(hidden)]
pub fn on_large_stack(main: fn() -> ExitCode) -> ExitCode {
    #[cfg(target_os = "linux")]
    if suits_the_main_thread() {
        return main();
    }
    match thread::Builder::new().name("main".into()).stack_size(STACK_SIZE).spawn(main) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => main(),
    }
}

/// Some judges limit the address space, or the data in it. A new thread's stack counts against either
/// in full, but the main thread's at most as it grows.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn suits_the_main_thread() -> bool {
    const RLIMIT_DATA: i32 = 2;
    const RLIMIT_STACK: i32 = 3;
    const RLIMIT_AS: i32 = 9;
    let soft_limit = |resource| {
        let mut limits = [0; 4];
        // SAFETY: It writes the soft and then the hard limit, of at most 64 bits each.
        unsafe { crate::libc::getrlimit(resource, &mut limits) };
        limits[0]
    };
    soft_limit(RLIMIT_AS).min(soft_limit(RLIMIT_DATA)) != usize::MAX
        && soft_limit(RLIMIT_STACK) >= STACK_SIZE
}
