//! Printing a line of values.

use std::fmt::Display;

use crate::integer_types::to_i128;
use crate::{digits, Output, Result};

/// What [`Output::line`] prints: any `Display` type, and tuples, slices, arrays and `Vec`s of these.
///
/// The marker `M` only lets those impls stand together. It is inferred.
pub trait Printable<M> {
    /// `has_text` is whether the line has had a value, so that the next needs a space.
    #[doc(hidden)]
    fn print_to(&self, output: &mut Output, has_text: &mut bool) -> Result<()>;
}

impl Output<'_> {
    /// Prints the values with spaces between them, and a line end: `output.line((cost, &path))`.
    #[inline(always)]
    pub fn line<M>(&mut self, values: impl Printable<M>) -> Result<()> {
        values.print_to(self, &mut false)?;
        self.write_bytes(b"\n")
    }

    /// Like [`line`](Self::line), for the items of an iterator.
    pub fn line_of<M>(&mut self, items: impl IntoIterator<Item = impl Printable<M>>) -> Result<()> {
        let mut has_text = false;
        items.into_iter().try_for_each(|item| item.print_to(self, &mut has_text))?;
        self.write_bytes(b"\n")
    }
}

impl<T: Display + ?Sized> Printable<()> for T {
    #[inline(always)]
    fn print_to(&self, output: &mut Output, has_text: &mut bool) -> Result<()> {
        if std::mem::replace(has_text, true) {
            output.write_bytes(b" ")?;
        }
        match to_i128(self)
            .and_then(|value| Some((value < 0, value.unsigned_abs().try_into().ok()?)))
        {
            Some((is_negative, number)) => output
                .write_in_place(digits::ROOM, |space| digits::write(space, is_negative, number)),
            None => write!(output, "{self}"),
        }
    }
}

// Every other marker has the form `[_; 1]`. That keeps this impl from a reference that is `Display`.
impl<T: Printable<[M; 1]> + ?Sized, M> Printable<[Option<M>; 1]> for &T {
    #[inline(always)]
    fn print_to(&self, output: &mut Output, has_text: &mut bool) -> Result<()> {
        T::print_to(self, output, has_text)
    }
}

macro_rules! printable_lists {
    ($($list:ty $(where $length:ident)?),*) => {$(
        impl<T: Printable<M>, M $(, const $length: usize)?> Printable<[Vec<M>; 1]> for $list {
            fn print_to(&self, output: &mut Output, has_text: &mut bool) -> Result<()> {
                self.iter().try_for_each(|item| item.print_to(output, has_text))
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
            fn print_to(&self, output: &mut Output, has_text: &mut bool) -> Result<()> {
                let ($first, $($rest),*) = self;
                $first.print_to(output, has_text)?;
                $($rest.print_to(output, has_text)?;)*
                Ok(())
            }
        }
        printable_tuples!($($rest $markers)*);
    };
}

printable_tuples!(A MA B MB C MC D MD E ME F MF G MG H MH);
