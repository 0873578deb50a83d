//! The bytes that an output has not yet handed on.

use std::cell::{Cell, RefCell};
use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::error::{Error, Kind, Result};

/// Output is handed on in blocks of about this size.
const BLOCK: usize = 128 * 1024;

/// The one buffer for standard output, which any thread may flush. It is never locked while a
/// solution's code runs, except under [`LENT`].
pub static STDOUT: Mutex<Buffer> = Mutex::new(Buffer::EMPTY);

thread_local! {
    // It is borrowed while this thread's solution writes straight into the buffer.
    pub static LENT: RefCell<()> = const { RefCell::new(()) };
    pub static IS_WRITER: Cell<bool> = const { Cell::new(false) };
}

pub struct Buffer {
    bytes: Vec<u8>,
    len: usize,
    failure: Option<Arc<io::Error>>,
}

impl Buffer {
    pub const EMPTY: Self = Self { bytes: Vec::new(), len: 0, failure: None };

    #[inline(always)]
    pub fn has_room(&self, room: usize) -> bool {
        self.bytes.len() - self.len >= room
    }

    pub fn make_room(&mut self, room: usize) {
        self.bytes.resize(BLOCK.max(self.len + room), 0);
    }

    #[inline(always)]
    pub fn push(&mut self, bytes: &[u8]) {
        self.bytes[self.len..][..bytes.len()].copy_from_slice(bytes);
        self.len += bytes.len();
    }

    /// Lends `fill` that many bytes, and keeps as many as it returns.
    #[inline(always)]
    pub fn fill(&mut self, room: usize, fill: impl FnOnce(&mut [u8]) -> usize) {
        let kept = fill(&mut self.bytes[self.len..][..room]);
        assert!(kept <= room, "kept more bytes than were lent");
        self.len += kept;
    }

    /// After one failure every flush fails, so that a caller who drops the error cannot hide it.
    pub fn flush(&mut self, sink: &mut dyn Write) -> Result<()> {
        let len = std::mem::take(&mut self.len);
        if self.failure.is_none() && len > 0 {
            let written = sink.write_all(&self.bytes[..len]);
            self.failure = written.and_then(|()| sink.flush()).err().map(Arc::new);
        }
        match &self.failure {
            Some(cause) => Err(Error::from_kind(Kind::Write(Arc::clone(cause)))),
            None => Ok(()),
        }
    }
}

/// What was written before a panic must still come out, so a poisoned lock is no error.
#[inline(always)]
pub fn lock(buffer: &Mutex<Buffer>) -> MutexGuard<'_, Buffer> {
    buffer.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Panics if this thread holds the lock already, where it would wait for ever.
pub fn lock_stdout() -> MutexGuard<'static, Buffer> {
    LENT.with(|lent| assert!(lent.try_borrow().is_ok(), "printed or exited in `write_in_place`"));
    lock(&STDOUT)
}

/// Hands on what any solution has written, so that what is printed next comes after it.
#[doc(hidden)]
pub fn flush_stdout() -> Result<()> {
    // With nothing to write, it must not wait for a thread that holds std's lock.
    let mut buffer = lock_stdout();
    if buffer.len == 0 {
        return buffer.flush(&mut io::sink());
    }
    drop(buffer);
    // `println!` holds std's lock when it comes here, so every thread takes that one first.
    let mut stdout = io::stdout().lock();
    lock(&STDOUT).flush(&mut stdout)
}

/// Whether this thread runs a solution that writes to standard output.
#[doc(hidden)]
pub fn is_writer() -> bool {
    IS_WRITER.with(Cell::get)
}
