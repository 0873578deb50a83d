//! Buffered output that never loses a write error.

use std::cell::RefCell;
use std::fmt;
use std::io::{self, Write};
use std::rc::Rc;
use std::sync::{Mutex, MutexGuard};

use crate::buffer::{flush_stdout, lock, Buffer, IS_WRITER, LENT, STDOUT};
use crate::error::{Error, Kind, Result};
use crate::exit::flush_at_exit;

/// Where a solution writes: `writeln!(output, "{answer}")?`.
///
/// It is flushed whenever the input has to be waited for, at the end, and in a panic. Under `main!`
/// it is also flushed at an `exit`, and before judge-print's `println!`. Under [`run`](crate::run)
/// it is an ordinary buffer, which gets neither, even if the sink is standard output.
pub struct Output<'a>(Rc<Target<'a>>);

/// A sink of the caller's with its buffer, or `None` for standard output.
struct Target<'a>(Option<(Sink<'a>, Mutex<Buffer>)>);

type Sink<'a> = RefCell<Box<dyn Write + 'a>>;

impl<'a> Output<'a> {
    pub(crate) fn stdout() -> Self {
        flush_at_exit();
        IS_WRITER.with(|flag| flag.set(true));
        Self(Rc::new(Target(None)))
    }

    pub(crate) fn with_sink(sink: impl Write + 'a) -> Self {
        Self(Rc::new(Target(Some((RefCell::new(Box::new(sink)), Mutex::new(Buffer::EMPTY))))))
    }

    /// A second handle, through which the input flushes.
    pub(crate) fn share(&self) -> Self {
        Self(Rc::clone(&self.0))
    }

    /// The buffer, with that much room in it. `held` is its lock, if the caller has that already.
    #[inline(always)]
    pub(crate) fn buffer<'b>(
        &'b self,
        held: Option<MutexGuard<'b, Buffer>>,
        room: usize,
    ) -> Result<MutexGuard<'b, Buffer>> {
        let own = || lock(self.0 .0.as_ref().map_or(&STDOUT, |(_, buffer)| buffer));
        let mut buffer = held.unwrap_or_else(own);
        if !buffer.has_room(room) {
            drop(buffer);
            self.0.flush()?;
            buffer = own();
            buffer.make_room(room);
        }
        Ok(buffer)
    }

    /// Writes bytes as they are.
    #[inline]
    pub fn write_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        self.buffer(None, bytes.len())?.push(bytes);
        Ok(())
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
        let mut buffer = self.buffer(None, room)?;
        LENT.with(|lent| {
            let _lent = self.0 .0.is_none().then(|| lent.borrow_mut());
            buffer.fill(room, fill);
        });
        Ok(())
    }

    /// Hands on what has been written. Waiting for input does so too, so a dialogue needs no call.
    pub fn flush(&mut self) -> Result<()> {
        self.0.flush()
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

impl Target<'_> {
    fn flush(&self) -> Result<()> {
        match &self.0 {
            Some((sink, buffer)) => lock(buffer).flush(&mut *sink.borrow_mut()),
            None => flush_stdout(),
        }
    }
}

/// Only a panic leaves anything to flush here.
impl Drop for Target<'_> {
    fn drop(&mut self) {
        let _ = self.flush();
    }
}
