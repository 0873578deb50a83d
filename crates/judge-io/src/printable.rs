//! Printing a line of values.

use std::fmt::Display;

use crate::quick_types::{to_i128, to_str};
use crate::{digits, Output, Result};

/// What [`Output::line`] prints: any `Display` type, and tuples, slices, arrays and `Vec`s of these.
///
/// The marker `M` only lets those impls stand together. It is inferred.
pub trait Printable<M> {
    #[doc(hidden)]
    fn print_to(&self, line: &mut Line) -> Result<()>;
}

/// A line that is being printed. It is published at its end, or before the solution's code runs.
pub struct Line<'b, 'a> {
    output: &'b mut Output<'a>,
    /// Whether it has had a value, so that the next needs a space.
    has_text: bool,
}

impl Output<'_> {
    /// Prints the values with spaces between them, and a line end: `output.line((cost, &path))`.
    #[inline(always)]
    pub fn line<M>(&mut self, values: impl Printable<M>) -> Result<()> {
        values.print_to(&mut Line { output: self, has_text: false })?;
        self.write_bytes(b"\n")
    }

    /// Like [`line`](Self::line), for the items of an iterator.
    pub fn line_of<M>(&mut self, items: impl IntoIterator<Item = impl Printable<M>>) -> Result<()> {
        let mut line = Line { output: self, has_text: false };
        for item in items {
            item.print_to(&mut line)?;
            // The iterator may print or exit.
            line.output.0.publish();
        }
        self.write_bytes(b"\n")
    }
}

impl<T: Display + ?Sized> Printable<()> for T {
    #[inline(always)]
    fn print_to(&self, line: &mut Line) -> Result<()> {
        let buffer = &mut line.output.0;
        if std::mem::replace(&mut line.has_text, true) {
            buffer.push(b" ")?;
        }
        let integer = to_i128(self)
            .and_then(|value| Some((value < 0, value.unsigned_abs().try_into().ok()?)));
        if let Some((is_negative, number)) = integer {
            buffer.fill(digits::ROOM, |space| digits::write(space, is_negative, number))
        } else if let Some(text) = to_str(self) {
            buffer.push(text.as_bytes())
        } else {
            buffer.publish();
            write!(line.output, "{self}")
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
