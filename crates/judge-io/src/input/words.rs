//! Readers that skip separators.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::{self, FromStr};

use nom::IResult;

use crate::separator::{classify, ends_line, Next};
use crate::{Input, Result};

/// The most bytes that a number may have.
pub(super) const SHORT_WORD: usize = 64;

/// # Words
///
/// A word is a run of anything but separators: spaces, tabs, line ends, commas, semicolons, and
/// no-break, zero-width or ideographic spaces.
impl Input<'_> {
    /// Reads a number in `range`, of at most 64 bytes.
    pub fn number<T>(&mut self, what: impl Display, range: RangeInclusive<T>) -> Result<T>
    where
        T: FromStr + PartialOrd + Display,
    {
        self.has_word()?;
        let word = self.short_word()?;
        let is_too_long = word.len() > SHORT_WORD;
        match from_bytes(word) {
            Some(number) if !is_too_long && range.contains(&number) => Ok(number),
            _ => {
                let (low, high) = range.into_inner();
                Err(self.unexpected(format_args!("{what} from {low} to {high}")))
            }
        }
    }

    /// Reads a word of any length as a `String`, a card or any other `FromStr` type.
    pub fn word<T: FromStr>(&mut self, what: impl Display) -> Result<T> {
        self.whole_word(&what)?;
        from_bytes(self.token()).ok_or_else(|| self.unexpected(what))
    }

    /// Reads a word of any length with a complete nom parser, which must take all of it.
    ///
    /// `parser` is a `fn(&[u8]) -> IResult<&[u8], T>`, as for every reader that takes one.
    pub fn parse_word<T>(
        &mut self,
        what: impl Display,
        parser: impl FnOnce(&[u8]) -> IResult<&[u8], T>,
    ) -> Result<T> {
        self.whole_word(&what)?;
        match parser(self.token()) {
            Ok(([], value)) => Ok(value),
            _ => Err(self.unexpected(what)),
        }
    }

    /// Reads the word that starts right here, which is empty before a separator or the end.
    ///
    /// It stops after 65 bytes, so that an endless word can be refused at once.
    pub fn short_word(&mut self) -> Result<&[u8]> {
        self.take_word(SHORT_WORD + 1)?;
        Ok(self.token())
    }

    /// Skips separators, and says whether a word follows. If not, the input has ended.
    pub fn has_word(&mut self) -> Result<bool> {
        self.skip_separators(u64::MAX)
    }

    /// Like [`has_word`](Self::has_word), but gives up just after the end of this line.
    pub fn has_word_on_line(&mut self) -> Result<bool> {
        self.skip_separators(1)
    }

    /// Like [`has_word`](Self::has_word), but gives up just after a line of nothing but
    /// separators. Call it from the line of the last word read.
    pub fn has_word_before_blank_line(&mut self) -> Result<bool> {
        self.skip_separators(2)
    }

    /// Refuses an input without a single word. Call it first.
    pub fn refuse_empty(&mut self, what: impl Display) -> Result<()> {
        match self.has_word()? {
            true => Ok(()),
            false => Err(self.unexpected(what).titled("the input is empty")),
        }
    }

    fn whole_word(&mut self, what: &dyn Display) -> Result<()> {
        match self.has_word()? {
            true => self.take_word(usize::MAX),
            false => Err(self.unexpected(what)),
        }
    }

    fn take_word(&mut self, limit: usize) -> Result<()> {
        self.window.skip(0);
        let mut length = 0;
        while length < limit {
            match classify(&self.window.ahead()[length..]) {
                Next::Separator(_) => break,
                Next::Unknown if self.window.fill()? => {}
                _ if length == self.window.ahead().len() => break,
                _ => length += 1,
            }
        }
        self.window.take(length);
        Ok(())
    }

    fn skip_separators(&mut self, mut line_ends: u64) -> Result<bool> {
        self.window.skip(0);
        while line_ends > 0 {
            match classify(self.window.ahead()) {
                Next::Separator(length) => {
                    let byte = self.window.ahead()[0];
                    line_ends -= u64::from(ends_line(self.window.previous(), byte));
                    self.window.skip(length);
                }
                Next::Unknown if self.window.fill()? => {}
                _ => return Ok(!self.window.ahead().is_empty()),
            }
        }
        Ok(false)
    }
}

fn from_bytes<T: FromStr>(word: &[u8]) -> Option<T> {
    str::from_utf8(word).ok()?.parse().ok()
}
