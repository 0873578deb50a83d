//! Flushes standard output's buffer at a `process::exit`, which drops nothing on the stack.

#[cfg(unix)]
#[allow(unsafe_code)]
pub fn flush_at_exit() {
    use std::fs::File;
    use std::mem::ManuallyDrop;
    use std::os::fd::FromRawFd;

    extern "C" fn flush() {
        // `io::stdout()` would wait for ever if another thread held its lock.
        // SAFETY: Descriptor 1 is standard output, and this `File` never closes it.
        let mut stdout = ManuallyDrop::new(unsafe { File::from_raw_fd(1) });
        let _ = crate::buffer::lock_stdout().flush(&mut *stdout);
    }

    // SAFETY: It only notes a function, which lasts as long as the program.
    unsafe { crate::libc::atexit(flush) };
}

/// Windows runs no `atexit`, but it does drop the thread-locals of the thread that exits.
#[cfg(not(unix))]
pub fn flush_at_exit() {
    struct Flusher;

    impl Drop for Flusher {
        fn drop(&mut self) {
            let _ = crate::flush_stdout();
        }
    }

    thread_local!(static FLUSHER: Flusher = const { Flusher });
    FLUSHER.with(|_| ());
}
