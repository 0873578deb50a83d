//! Buffered output that never loses a write error.

use std::cell::RefCell;
use std::fmt;
use std::io::{self, Write};
use std::rc::{Rc, Weak};
use std::sync::Arc;

use crate::error::{Error, Kind, Result};

/// Output is handed on in blocks of about this size.
const BLOCK: usize = 128 * 1024;

/// Where a solution writes: `writeln!(output, "{answer}")?`.
///
/// It is flushed whenever the input has to be waited for, at the end, in a panic, and at an `exit`.
pub struct Output<'a>(Rc<RefCell<Buffer<'a>>>);

struct Buffer<'a> {
    sink: Box<dyn Write + 'a>,
    bytes: Vec<u8>,
    len: usize,
    failure: Option<Arc<io::Error>>,
}

/// The buffer that this thread has for standard output, if any.
struct Pending(RefCell<Weak<RefCell<Buffer<'static>>>>);

thread_local!(static PENDING: Pending = Pending(RefCell::default()));

/// `process::exit` drops nothing on the stack, but it does drop this thread's thread-locals.
impl Drop for Pending {
    fn drop(&mut self) {
        self.flush();
    }
}

impl Pending {
    fn flush(&self) {
        if let Some(buffer) = self.0.borrow().upgrade() {
            // The buffer remembers a failure, and reports it at its next flush.
            let _ = Output(buffer).flush();
        }
    }
}

/// Hands on what this thread's solution has written, so that what is printed next comes after it.
#[doc(hidden)]
pub fn flush_pending() {
    let _ = PENDING.try_with(Pending::flush);
}

impl Output<'static> {
    /// Standard output is not held locked, since a solution may also use it itself.
    pub(crate) fn stdout() -> Self {
        let output = Self::new(io::stdout());
        PENDING.with(|pending| pending.0.replace(Rc::downgrade(&output.0)));
        output
    }
}

impl<'a> Output<'a> {
    pub(crate) fn new(sink: impl Write + 'a) -> Self {
        Self(Rc::new(RefCell::new(Buffer {
            sink: Box::new(sink),
            bytes: vec![0; BLOCK],
            len: 0,
            failure: None,
        })))
    }

    /// A second handle, through which the input flushes.
    pub(crate) fn share(&self) -> Self {
        Self(Rc::clone(&self.0))
    }

    /// Writes bytes as they are.
    #[inline]
    pub fn write_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        self.write_in_place(bytes.len(), |space| {
            space.copy_from_slice(bytes);
            bytes.len()
        })
    }

    /// What `write!` and `writeln!` call.
    ///
    /// # Panics
    ///
    /// If a `Display` implementation fails of its own accord, as with `format!`.
    pub fn write_fmt(&mut self, text: fmt::Arguments) -> Result<()> {
        struct Adapter<'b, 'a>(&'b mut Output<'a>);

        impl fmt::Write for Adapter<'_, '_> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                self.0.write_bytes(text.as_bytes()).map_err(|_| fmt::Error)
            }
        }

        if fmt::write(&mut Adapter(self), text).is_err() {
            self.flush()?;
            panic!("a formatting trait returned an error");
        }
        Ok(())
    }

    /// Lends `fill` that many bytes of the buffer, and keeps as many as it returns.
    ///
    /// This is the fastest way to write. The bytes lent hold leftovers, so set each that you keep.
    ///
    /// # Panics
    ///
    /// If `fill` returns more than `room`, or if it prints or exits while it has the buffer.
    #[inline]
    pub fn write_in_place(
        &mut self,
        room: usize,
        fill: impl FnOnce(&mut [u8]) -> usize,
    ) -> Result<()> {
        let buffer = &mut *self.0.borrow_mut();
        if buffer.bytes.len() - buffer.len < room {
            buffer.flush()?;
            buffer.bytes.resize(room.max(BLOCK), 0);
        }
        let kept = fill(&mut buffer.bytes[buffer.len..][..room]);
        assert!(kept <= room, "kept more bytes than were lent");
        buffer.len += kept;
        Ok(())
    }

    /// Hands on what has been written. Waiting for input does so too, so a dialogue needs no call.
    pub fn flush(&mut self) -> Result<()> {
        self.0.borrow_mut().flush()
    }

    /// Lends the output to code that wants an [`io::Write`].
    ///
    /// ```
    /// use std::io::Write;
    ///
    /// fn draw(canvas: &mut impl Write) -> std::io::Result<()> {
    ///     canvas.write_all(b"+--+")
    /// }
    ///
    /// let mut printed = Vec::new();
    /// judge_io::run(&b""[..], &mut printed, |_, output| output.with_writer(draw)).unwrap();
    /// assert_eq!(printed, b"+--+");
    /// ```
    pub fn with_writer<T>(
        &mut self,
        write: impl FnOnce(&mut Writer<'a>) -> io::Result<T>,
    ) -> Result<T> {
        write(&mut Writer(self.share()))
            .map_err(|cause| Error::from_kind(Kind::Write(cause.into())))
    }
}

/// An [`Output`] as an [`io::Write`].
pub struct Writer<'a>(Output<'a>);

impl Write for Writer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write_bytes(bytes).map(|()| bytes.len()).map_err(into_io)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().map_err(into_io)
    }
}

fn into_io(error: Error) -> io::Error {
    match *error.0 {
        Kind::Write(cause) => io::Error::new(cause.kind(), cause),
        _ => unreachable!("output fails only in writing"),
    }
}

impl Buffer<'_> {
    /// After one failure every flush fails, so that a caller who drops the error cannot hide it.
    fn flush(&mut self) -> Result<()> {
        let len = std::mem::take(&mut self.len);
        if self.failure.is_none() && len > 0 {
            let written = self.sink.write_all(&self.bytes[..len]);
            self.failure = written.and_then(|()| self.sink.flush()).err().map(Arc::new);
        }
        match &self.failure {
            Some(cause) => Err(Error::from_kind(Kind::Write(Arc::clone(cause)))),
            None => Ok(()),
        }
    }
}

/// Only a panic leaves anything to flush here.
impl Drop for Buffer<'_> {
    fn drop(&mut self) {
        let _ = self.flush();
    }
}
