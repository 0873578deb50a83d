//! The readers that need only a type.

use std::any::type_name;
use std::str::{self, FromStr};

use crate::separator::{is_line_end, is_space};
use crate::wording::{described, quoted};
use crate::{fast, Error, Input, Result};

/// # By type
///
/// As on a judge, only ASCII white space separates words. Commas and semicolons are data.
impl Input<'_> {
    /// Reads a value of any [`Readable`] type: `let (n, m): (usize, usize) = input.read()?`.
    #[inline(always)]
    pub fn read<T: Readable<M>, M>(&mut self) -> Result<T> {
        T::read_from(self)
    }

    /// Reads `count` values. Memory is taken as they arrive, so any count is safe.
    pub fn read_vec<T: Readable<M>, M>(&mut self, count: usize) -> Result<Vec<T>> {
        let mut values = Vec::new();
        for _ in 0..count {
            values.push(T::read_from(self)?);
        }
        Ok(values)
    }

    /// Reads a whole line, which may be empty, without its line end. `None` is the end of the input.
    ///
    /// After a word, that is the rest of its line if more follows there, and else the line below.
    pub fn read_line(&mut self) -> Result<Option<String>> {
        if !is_line_end(self.window.previous()) {
            self.skip_while(|byte| is_space(byte) && !is_line_end(byte))?;
            if self.peek()?.is_some_and(is_line_end) {
                self.line()?;
            }
        }
        let line = self.line()?.map(|line| str::from_utf8(line).map(String::from));
        line.transpose().map_err(|_| self.unexpected("a line of text"))
    }

    /// Skips white space, and says whether a word follows. If not, the input has ended.
    #[inline]
    pub fn has_more(&mut self) -> Result<bool> {
        self.skip_while(is_space)?;
        Ok(!self.window.ahead().is_empty())
    }

    /// Makes the next word the token. At the end of the input there is none.
    #[inline]
    fn next_word(&mut self) -> Result<Option<&[u8]>> {
        self.has_more()?;
        let length = self.window.find(usize::MAX, is_space)?;
        self.window.take(length);
        Ok(Some(self.token()).filter(|word| !word.is_empty()))
    }

    /// `None` if the next word is no `T`, or if there is none.
    #[inline(always)]
    fn next_value<T: FromStr>(&mut self) -> Result<Option<T>> {
        let Some((value, place)) = fast::spaced_integer(self.window.ahead(), is_space) else {
            return self.parse_next_word();
        };
        self.window.take_at(place);
        Ok(Some(value))
    }

    #[inline(never)]
    fn parse_next_word<T: FromStr>(&mut self) -> Result<Option<T>> {
        Ok(self.next_word()?.and_then(|word| str::from_utf8(word).ok()?.parse().ok()))
    }

    /// Like `unexpected`, which would bring the other readers' separators into a bundle.
    #[cold]
    fn refuse_word(&mut self, what: &str) -> Error {
        let found = match self.token() {
            [] => "the end of the input".into(),
            word => quoted(word),
        };
        self.error(format_args!("expected {what}, found {found}"))
    }
}

/// What [`Input::read`] reads: any `FromStr` type, a word as `Vec<char>` or `Vec<u8>`, a
/// [`Usize1`], and tuples and arrays of these.
///
/// The marker `M` only lets those impls stand together. It is inferred, so write `_` for it.
pub trait Readable<M>: Sized {
    #[doc(hidden)]
    fn read_from(input: &mut Input) -> Result<Self>;
}

/// An index that the input counts from 1. It holds the index from 0.
///
/// ```
/// # use judge_io::Usize1;
/// let outcome = judge_io::run(&b"1 3"[..], Vec::new(), |input, _| {
///     let (Usize1(from), Usize1(to)) = input.read()?;
///     assert_eq!((from, to), (0, 2));
///     Ok(())
/// });
/// assert!(outcome.is_ok());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Usize1(pub usize);

impl<T: FromStr + 'static> Readable<()> for T {
    #[inline(always)]
    fn read_from(input: &mut Input) -> Result<Self> {
        input.next_value()?.ok_or_else(|| input.refuse_word(&described(type_name::<T>())))
    }
}

impl Readable<u8> for Vec<u8> {
    fn read_from(input: &mut Input) -> Result<Self> {
        let word = input.next_word()?.map(Vec::from);
        word.ok_or_else(|| input.refuse_word("a word"))
    }
}

impl Readable<u8> for Vec<char> {
    fn read_from(input: &mut Input) -> Result<Self> {
        Ok(input.read::<String, ()>()?.chars().collect())
    }
}

impl Readable<u8> for Usize1 {
    #[inline(always)]
    fn read_from(input: &mut Input) -> Result<Self> {
        let index = input.next_value()?.and_then(|number: usize| number.checked_sub(1));
        index.map(Self).ok_or_else(|| input.refuse_word("an index that counts from 1"))
    }
}

impl<T: Readable<M>, M, const N: usize> Readable<[M; N]> for [T; N] {
    #[inline]
    fn read_from(input: &mut Input) -> Result<Self> {
        let mut values = [(); N].map(|()| None);
        for value in &mut values {
            *value = Some(T::read_from(input)?);
        }
        Ok(values.map(Option::unwrap))
    }
}

/// Implements it for the tuple of these types, and for each shorter one.
macro_rules! readable_tuples {
    () => {};
    ($first:ident $marker:ident $($rest:ident $markers:ident)*) => {
        impl<$first: Readable<$marker>, $marker, $($rest: Readable<$markers>, $markers),*>
            Readable<($marker, $($markers),*)> for ($first, $($rest),*)
        {
            #[inline(always)]
            fn read_from(input: &mut Input) -> Result<Self> {
                Ok(($first::read_from(input)?, $($rest::read_from(input)?),*))
            }
        }
        readable_tuples!($($rest $markers)*);
    };
}

readable_tuples!(A MA B MB C MC D MD E ME F MF G MG H MH);
