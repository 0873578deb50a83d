//! Reports output that is lost at a `process::exit`, where no `solve` returns the error. A bundle
//! does without this, to stay small.

#![allow(unsafe_code)]

use std::fs::File;
use std::io::Write;
use std::os::fd::FromRawFd;

use crate::buffer::stdout_failure;

unsafe extern "C" {
    safe fn _exit(status: i32) -> !;
}

/// Call it before the flush at an exit is arranged, since C runs the later hook first.
pub(super) fn report_at_exit() {
    extern "C" fn report() {
        if let Some(error) = stdout_failure().filter(|error| !error.is_broken_pipe()) {
            // Another thread may hold std's lock on stderr for ever.
            // SAFETY: Descriptor 2 is standard error, and the process ends before this `File` does.
            let mut stderr = unsafe { File::from_raw_fd(2) };
            let _ = stderr.write_all(format!("error: {error}\n").as_bytes());
            // A hook must not call `exit` again.
            _exit(1);
        }
    }

    // SAFETY: It only notes a function, which lasts as long as the program.
    unsafe { crate::libc::atexit(report) };
}
