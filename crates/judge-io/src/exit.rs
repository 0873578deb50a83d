//! Flushes standard output's buffers at a `process::exit`, which drops nothing on the stack.
//!
//! It writes to the system's stream itself, since another thread may hold std's lock for ever.

#![allow(unsafe_code)]

use std::fs::File;
use std::mem::ManuallyDrop;

use crate::buffer::flush_all;

#[cfg(unix)]
pub fn flush_at_exit() {
    extern "C" fn flush() {
        // SAFETY: Descriptor 1 is standard output, and this `File` never closes it.
        let stdout: File = unsafe { std::os::fd::FromRawFd::from_raw_fd(1) };
        flush_all(&mut *ManuallyDrop::new(stdout));
    }

    // SAFETY: It only notes a function, which lasts as long as the program.
    unsafe { crate::libc::atexit(flush) };
}

/// Windows runs no `atexit`, but it does drop the thread-locals of the thread that exits.
#[cfg(windows)]
pub fn flush_at_exit() {
    use std::os::windows::io::{AsRawHandle, FromRawHandle};

    struct Flusher;

    impl Drop for Flusher {
        fn drop(&mut self) {
            // At an exit the other threads are dead by now, and one may have died with our lock.
            if crate::buffer::STDOUT.try_lock().is_ok() {
                // SAFETY: The handle is standard output, and this `File` never closes it.
                let stdout = unsafe { File::from_raw_handle(std::io::stdout().as_raw_handle()) };
                flush_all(&mut *ManuallyDrop::new(stdout));
            }
        }
    }

    thread_local!(static FLUSHER: Flusher = const { Flusher });
    FLUSHER.with(|_| ());
}

#[cfg(not(any(unix, windows)))]
pub fn flush_at_exit() {}
