//! The readers that take a label, and for a number its limits.

use std::fmt::Display;
use std::str::{self, FromStr};

use super::range::{self, NumberRange};
use super::words::SHORT_WORD;
use crate::separator::{is_ascii_separator, is_line_end};
use crate::{fast, Input, Result};

/// # With a label and limits
///
/// A word is a run of anything but separators: spaces, tabs, line ends, commas, semicolons, and
/// no-break, zero-width or ideographic spaces.
impl Input<'_> {
    /// Reads a number in `range`, such as `1..=52`, `0..` or `..`. It may have 64 bytes at most.
    #[inline(always)]
    pub fn number<T>(&mut self, what: impl Display, range: impl NumberRange<T>) -> Result<T>
    where
        T: FromStr + PartialOrd + Display,
    {
        match self.fast_number(&range) {
            Some(number) => Ok(number),
            // Moving them keeps the fast path from storing them on every call.
            None => self.number_from_text(&{ what }, &{ range }),
        }
    }

    /// Reads `count` numbers in `range`. Memory is taken as they arrive, so any count is safe.
    pub fn numbers<T>(
        &mut self,
        count: usize,
        what: impl Display,
        range: impl NumberRange<T>,
    ) -> Result<Vec<T>>
    where
        T: FromStr + PartialOrd + Display + 'static,
    {
        let mut numbers = Vec::new();
        while numbers.len() < count {
            // The last number is read on its own, so that it becomes the token.
            let is_allowed = |number: &T| range.contains(number);
            let length = fast::integers(self.window.ahead(), is_allowed, &mut numbers, count - 1);
            self.window.skip(length);
            let next = self.fast_number(&range);
            numbers.push(next.map_or_else(|| self.number_from_text(&what, &range), Ok)?);
        }
        Ok(numbers)
    }

    /// Reads a word of any length as a `String`, a card or any other `FromStr` type.
    #[inline]
    pub fn word<T: FromStr>(&mut self, what: impl Display) -> Result<T> {
        let value = self.parse_text(usize::MAX, |word| word.parse().ok())?;
        value.ok_or_else(|| self.unexpected(what))
    }

    /// Reads `count` words. Memory is taken as they arrive, so any count is safe.
    pub fn words<T: FromStr>(&mut self, count: usize, what: impl Display) -> Result<Vec<T>> {
        (0..count).map(|_| self.word(&what)).collect()
    }

    /// Skips separators, and says whether a word follows. If not, the input has ended.
    #[inline]
    pub fn has_word(&mut self) -> Result<bool> {
        self.skip_gap(u64::MAX)
    }

    /// Like [`has_word`](Self::has_word), but the one word `sentinel` also ends the input.
    ///
    /// The sentinel is read. Any other word is left for the next reader.
    pub fn has_word_before(&mut self, sentinel: &str) -> Result<bool> {
        self.take_word(sentinel.len() + 1)?;
        let has_word = !self.token().is_empty() && self.token() != sentinel.as_bytes();
        if has_word {
            self.window.rewind();
        }
        Ok(has_word)
    }

    /// Reads the next line, without its line end. It may be empty.
    ///
    /// After a word or a number, that is the rest of its line if more words follow there, and
    /// otherwise the line below.
    pub fn next_line(&mut self, what: impl Display) -> Result<String> {
        if !is_line_end(self.window.previous()) {
            self.has_word_on_line()?;
        }
        let line = self.line()?.and_then(|line| str::from_utf8(line).ok()).map(String::from);
        line.ok_or_else(|| self.unexpected(what))
    }

    #[inline(always)]
    fn fast_number<T: PartialOrd>(&mut self, range: &impl NumberRange<T>) -> Option<T> {
        let found = fast::spaced_integer(self.window.ahead(), is_ascii_separator);
        let (number, place) = found.filter(|(number, _)| range.contains(number))?;
        self.window.take_at(place);
        Some(number)
    }

    #[inline(never)]
    fn number_from_text<T>(&mut self, what: &dyn Display, range: &impl NumberRange<T>) -> Result<T>
    where
        T: FromStr + PartialOrd + Display,
    {
        let number = self.parse_text(SHORT_WORD + 1, |word| range::parse(word, range))?;
        number.ok_or_else(|| self.refuse_number(what, range))
    }
}
