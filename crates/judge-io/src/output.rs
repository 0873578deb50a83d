//! Buffered output that never loses a write error.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::io::{self, Write};

use crate::buffer::Buffer;
use crate::error::{Error, Kind, Result};
use crate::exit::flush_at_exit;

thread_local!(static IS_WRITER: Cell<bool> = const { Cell::new(false) });

/// Whether this thread runs a solution that writes to standard output.
#[doc(hidden)]
pub fn is_writer() -> bool {
    IS_WRITER.with(Cell::get)
}

/// Where a solution writes: `writeln!(output, "{answer}")?`.
///
/// It is flushed whenever the input has to be waited for, at the end, and in a panic. Under `main!`
/// it is also flushed at an `exit`, and before judge-print's `println!`. Under [`run`](crate::run)
/// it is an ordinary buffer, which gets neither, even if the sink is standard output.
pub struct Output<'a>(pub(crate) Buffer<'a>);

impl<'a> Output<'a> {
    pub(crate) fn stdout() -> Self {
        flush_at_exit();
        IS_WRITER.with(|flag| flag.set(true));
        Self(Buffer::stdout())
    }

    pub(crate) fn with_sink(sink: impl Write + 'a) -> Self {
        let sink = RefCell::new(sink);
        Self(Buffer::new(move |shared| shared.flush(&mut *sink.borrow_mut())))
    }

    /// Writes bytes as they are.
    #[inline(always)]
    pub fn write_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        self.0.push(bytes).map(|()| self.0.publish())
    }

    /// What `write!` and `writeln!` call.
    ///
    /// # Panics
    ///
    /// If a `Display` implementation fails of its own accord, as with `format!`.
    pub fn write_fmt(&mut self, text: fmt::Arguments) -> Result<()> {
        if fmt::write(&mut self.0, text).is_err() {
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
    /// If `fill` returns more than `room`.
    #[inline]
    pub fn write_in_place(
        &mut self,
        room: usize,
        fill: impl FnOnce(&mut [u8]) -> usize,
    ) -> Result<()> {
        self.0.fill(room, fill).map(|()| self.0.publish())
    }

    /// Hands on what has been written. Waiting for input does so too, so a dialogue needs no call.
    pub fn flush(&mut self) -> Result<()> {
        (self.0.flush)()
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
    pub fn with_writer<'w, T>(
        &'w mut self,
        write: impl FnOnce(&mut Writer<'w>) -> io::Result<T>,
    ) -> Result<T> {
        write(&mut Writer(self)).map_err(|cause| Error::from_kind(Kind::Write(cause.into())))
    }
}

/// An [`Output`] as an [`io::Write`].
pub struct Writer<'w>(&'w mut dyn AnyOutput);

/// It hides the lifetime of the output's sink, so that a `Writer` has only one.
trait AnyOutput {
    fn write_any(&mut self, bytes: &[u8]) -> Result<()>;
    fn flush_any(&mut self) -> Result<()>;
}

impl AnyOutput for Output<'_> {
    #[inline]
    fn write_any(&mut self, bytes: &[u8]) -> Result<()> {
        self.write_bytes(bytes)
    }

    fn flush_any(&mut self) -> Result<()> {
        self.flush()
    }
}

impl Write for Writer<'_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write_any(bytes).map(|()| bytes.len()).map_err(into_io)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush_any().map_err(into_io)
    }
}

fn into_io(error: Error) -> io::Error {
    match *error.0 {
        Kind::Write(cause) => io::Error::new(cause.kind(), cause),
        _ => unreachable!("output fails only in writing"),
    }
}
