//! The bytes that an output has not yet handed on. Writing takes no lock, yet any thread may flush.
//!
//! The invariant: **a buffer has one writer**, the owner of the [`Buffer`], which cannot be cloned.
//! It writes only beyond the length that it has *published*, and a flush reads only below that. A
//! flush holds the lock, and so does the writer whenever it moves or reuses the bytes.

#![allow(unsafe_code)]

use std::io::{self, Write};
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fmt, slice};

use crate::error::{Error, Kind, Result};

/// Output is handed on in blocks of about this size.
const BLOCK: usize = 128 * 1024;

/// The buffers of standard output, oldest first. There are several if `cli::print` is nested, or
/// runs on two threads. All but the first flush before each write, so what one of them holds is older
/// than what the first holds, and goes out before it.
pub static STDOUT: Mutex<Vec<Arc<Shared>>> = Mutex::new(Vec::new());

/// Hands on what a buffer has published.
pub type Flush<'a> = Rc<dyn Fn() -> Result<()> + 'a>;

pub struct Buffer<'a> {
    /// The start of the store's bytes.
    start: *mut u8,
    len: usize,
    /// A write that would end here or beyond calls `make_room`. It is within the store's bytes.
    limit: usize,
    shared: Arc<Shared>,
    pub flush: Flush<'a>,
}

/// The side of a buffer that a flush sees.
#[derive(Default)]
pub struct Shared {
    published: AtomicUsize,
    store: Mutex<Store>,
}

#[derive(Default)]
struct Store {
    /// Only the writer may borrow these as a slice, since that covers its part too.
    bytes: Vec<u8>,
    flushed: usize,
    failure: Option<Arc<io::Error>>,
}

impl<'a> Buffer<'a> {
    /// `hand_on` calls [`Shared::flush`] with a sink.
    pub fn new(hand_on: impl Fn(&Shared) + 'a) -> Self {
        let shared = Arc::<Shared>::default();
        let own = shared.clone();
        // After one failure every flush fails, so that a caller who drops the error cannot hide it.
        let flush = Rc::new(move || {
            hand_on(&own);
            let failure = lock(&own.store).failure.clone();
            failure.map_or(Ok(()), |cause| Err(Error::from_kind(Kind::Write(cause))))
        });
        Self { start: std::ptr::null_mut(), len: 0, limit: 0, shared, flush }
    }

    pub fn stdout() -> Self {
        let buffer = Self::new(|_| flush_stdout());
        lock(&STDOUT).push(buffer.shared.clone());
        buffer
    }

    /// Lends `fill` that many bytes, and keeps as many as it returns.
    #[inline(always)]
    pub fn fill(&mut self, room: usize, fill: impl FnOnce(&mut [u8]) -> usize) -> Result<()> {
        // The sum cannot overflow, and for most callers the `min` costs nothing.
        if self.len + room.min(usize::MAX / 2) >= self.limit {
            self.make_room(room)?;
        }
        // The compiler cannot tell that `fill` leaves `self.len` alone, and would read it again.
        let len = self.len;
        // SAFETY: These bytes are in the store and are not published, so nobody else touches them.
        let kept = fill(unsafe { slice::from_raw_parts_mut(self.start.add(len), room) });
        assert!(kept <= room, "kept more bytes than were lent");
        self.len = len + kept;
        Ok(())
    }

    #[inline(always)]
    pub fn push(&mut self, bytes: &[u8]) -> Result<()> {
        self.fill(bytes.len(), |space| {
            space.copy_from_slice(bytes);
            bytes.len()
        })
    }

    /// Lets a flush see what has been written. It must come before any of the solution's code runs.
    #[inline(always)]
    pub fn publish(&self) {
        self.shared.published.store(self.len, Ordering::Release);
    }

    #[cold]
    fn make_room(&mut self, room: usize) -> Result<()> {
        let Shared { published, store } = &*self.shared;
        // Unpublished bytes wait for the end of their `line`, unless they crowd the buffer. A `writeln!`
        // publishes each piece, so another thread's `println!` can split even a short one.
        if self.len - published.load(Ordering::Relaxed) > BLOCK / 2 {
            self.publish();
        }
        (self.flush)()?;
        let is_first = !lock(&STDOUT).iter().skip(1).any(|it| Arc::ptr_eq(it, &self.shared));
        let Store { bytes, flushed, .. } = &mut *lock(store);
        let done = published.swap(0, Ordering::Relaxed);
        bytes.copy_within(done..self.len, 0);
        (self.len, self.limit, *flushed) = (self.len - done, 0, 0);
        bytes.resize(BLOCK.max(self.len.saturating_add(room)), 0);
        (self.limit, self.start) = (if is_first { bytes.len() } else { 0 }, bytes.as_mut_ptr());
        Ok(())
    }
}

/// A `Display` may print or exit, so each piece is published.
impl fmt::Write for Buffer<'_> {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text.as_bytes()).map(|()| self.publish()).map_err(|_| fmt::Error)
    }
}

/// Only a panic leaves anything to flush here.
impl Drop for Buffer<'_> {
    fn drop(&mut self) {
        let _ = (self.flush)();
        lock(&STDOUT).retain(|it| !Arc::ptr_eq(it, &self.shared));
    }
}

impl Shared {
    pub fn flush(&self, sink: &mut dyn Write) {
        let Store { bytes, flushed, failure } = &mut *lock(&self.store);
        let end = self.published.load(Ordering::Acquire);
        let start = std::mem::replace(flushed, end);
        if failure.is_none() && start < end {
            // SAFETY: These bytes are published, so they stay as they are while we hold the lock.
            let ready = unsafe { slice::from_raw_parts(bytes.as_ptr().add(start), end - start) };
            *failure = sink.write_all(ready).and_then(|()| sink.flush()).err().map(Arc::new);
        }
    }
}

/// Hands on what any solution has written, so that what is printed next comes after it.
#[doc(hidden)]
pub fn flush_stdout() {
    // With nothing to write, it must not wait for a thread that holds std's lock.
    if lock(&STDOUT).iter().any(|it| lock(&it.store).flushed < it.published.load(Ordering::Relaxed))
    {
        // `println!` holds std's lock when it comes here, so every thread takes that one first.
        flush_all(&mut io::stdout().lock());
    }
}

pub fn flush_all(stdout: &mut dyn Write) {
    lock(&STDOUT).iter().rev().for_each(|it| it.flush(stdout));
}

#[cfg(all(unix, feature = "cli"))]
pub fn stdout_failure() -> Option<Error> {
    let cause = lock(&STDOUT).iter().find_map(|it| lock(&it.store).failure.clone())?;
    Some(Error::from_kind(Kind::Write(cause)))
}

/// What was written before a panic must still come out, so a poisoned lock is no error.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
