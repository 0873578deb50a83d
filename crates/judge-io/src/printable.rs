//! Printing a line of values.

use std::fmt::Display;
use std::sync::MutexGuard;

use crate::buffer::Buffer;
use crate::quick_types::to_i128;
use crate::{digits, Output, Result};

/// What [`Output::line`] prints: any `Display` type, and tuples, slices, arrays and `Vec`s of these.
///
/// The marker `M` only lets those impls stand together. It is inferred.
pub trait Printable<M> {
    #[doc(hidden)]
    fn print_to(&self, line: &mut Line) -> Result<()>;
}

/// A line that is being printed. It keeps the buffer locked from one integer to the next, for speed.
pub struct Line<'b, 'a> {
    output: &'b Output<'a>,
    held: Option<MutexGuard<'b, Buffer>>,
    /// Whether it has had a value, so that the next needs a space.
    has_text: bool,
}

impl Line<'_, '_> {
    #[inline(always)]
    fn buffer(&mut self, room: usize) -> Result<&mut Buffer> {
        let buffer = self.output.buffer(self.held.take(), room)?;
        Ok(self.held.insert(buffer))
    }
}

impl Output<'_> {
    /// Prints the values with spaces between them, and a line end: `output.line((cost, &path))`.
    #[inline(always)]
    pub fn line<M>(&mut self, values: impl Printable<M>) -> Result<()> {
        let mut line = Line { output: self, held: None, has_text: false };
        values.print_to(&mut line)?;
        line.buffer(1).map(|buffer| buffer.push(b"\n"))
    }

    /// Like [`line`](Self::line), for the items of an iterator.
    pub fn line_of<M>(&mut self, items: impl IntoIterator<Item = impl Printable<M>>) -> Result<()> {
        let mut has_text = false;
        for item in items {
            // The iterator may print or exit, so each item takes the lock anew.
            let mut line = Line { output: self, held: None, has_text };
            item.print_to(&mut line)?;
            has_text = line.has_text;
        }
        self.write_bytes(b"\n")
    }
}

impl<T: Display + ?Sized> Printable<()> for T {
    #[inline(always)]
    fn print_to(&self, line: &mut Line) -> Result<()> {
        if std::mem::replace(&mut line.has_text, true) {
            line.buffer(1)?.push(b" ");
        }
        match to_i128(self)
            .and_then(|value| Some((value < 0, value.unsigned_abs().try_into().ok()?)))
        {
            Some((is_negative, number)) => line.buffer(digits::ROOM).map(|buffer| {
                buffer.fill(digits::ROOM, |space| digits::write(space, is_negative, number))
            }),
            None => {
                // A `Display` may print or exit.
                line.held = None;
                write!(line.output.share(), "{self}")
            }
        }
    }
}

// A reference to a `Display` type is `Display` too, so two impls would fit it. To leave those out,
// this one asks for a marker of the form `[_; 1]`, which only lists, tuples and references have.
impl<T: Printable<[M; 1]> + ?Sized, M> Printable<[Option<M>; 1]> for &T {
    #[inline(always)]
    fn print_to(&self, line: &mut Line) -> Result<()> {
        T::print_to(self, line)
    }
}

macro_rules! printable_lists {
    ($($list:ty $(where $length:ident)?),*) => {$(
        impl<T: Printable<M>, M $(, const $length: usize)?> Printable<[Vec<M>; 1]> for $list {
            fn print_to(&self, line: &mut Line) -> Result<()> {
                self.iter().try_for_each(|item| item.print_to(line))
            }
        }
    )*};
}

printable_lists!([T], Vec<T>, [T; N] where N);

/// Implements it for the tuple of these types, and for each shorter one.
macro_rules! printable_tuples {
    () => {};
    ($first:ident $marker:ident $($rest:ident $markers:ident)*) => {
        #[allow(non_snake_case)]
        impl<$first: Printable<$marker>, $marker, $($rest: Printable<$markers>, $markers),*>
            Printable<[($marker, $($markers),*); 1]> for ($first, $($rest),*)
        {
            #[inline(always)]
            fn print_to(&self, line: &mut Line) -> Result<()> {
                let ($first, $($rest),*) = self;
                $first.print_to(line)?;
                $($rest.print_to(line)?;)*
                Ok(())
            }
        }
        printable_tuples!($($rest $markers)*);
    };
}

printable_tuples!(A MA B MB C MC D MD E ME F MF G MG H MH);
