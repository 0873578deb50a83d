//! More readers of words, and the tolerant path under all of them.

use std::fmt::Display;
use std::str::FromStr;

use crate::separator::{classify, ends_line, Next};
use crate::wording::quoted;
use crate::{fast, Input, Result};

/// The most bytes that a number may have.
pub(super) const SHORT_WORD: usize = 64;

/// # More about words
impl Input<'_> {
    /// Parses `text`, which is a piece of the word just read. An error points at that word.
    ///
    /// ```
    /// let outcome = judge_io::run(&b" Px7"[..], Vec::new(), |input, output| {
    ///     let label: String = input.word("a label such as P07")?;
    ///     let number: u8 = input.piece(label.trim_start_matches('P'), "a number")?;
    ///     writeln!(output, "{number}")
    /// });
    /// assert_eq!(outcome.unwrap_err().to_string(), "1:2: expected a number, found `x7`");
    /// ```
    pub fn piece<T: FromStr>(&mut self, text: &str, what: impl Display) -> Result<T> {
        text.parse().map_err(|_| {
            let found = if text.is_empty() { "nothing".into() } else { quoted(text.as_bytes()) };
            self.error(format_args!("expected {what}, found {found}"))
        })
    }

    /// Like [`has_word`](Self::has_word), but gives up just after the end of this line.
    pub fn has_word_on_line(&mut self) -> Result<bool> {
        self.skip_gap(1)
    }

    /// Like [`has_word`](Self::has_word), but gives up just after a line of nothing but
    /// separators. Call it from the line of the last word read.
    pub fn has_word_before_blank_line(&mut self) -> Result<bool> {
        self.skip_gap(2)
    }

    /// Refuses an input without a single word. Call it first.
    pub fn refuse_empty(&mut self, what: impl Display) -> Result<()> {
        match self.has_word()? {
            true => Ok(()),
            false => Err(self.unexpected(what).titled("the input is empty")),
        }
    }

    /// What `parse` makes of the next word. The tolerant path reads at most `limit` bytes of it.
    #[inline(always)]
    pub(super) fn parse_text<T>(
        &mut self,
        limit: usize,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        if let Some((value, place)) =
            fast::word(self.window.ahead()).and_then(|(word, place)| Some((parse(word)?, place)))
        {
            self.window.take_at(place);
            return Ok(Some(value));
        }
        self.take_word(limit)?;
        Ok(self.token_as_word().and_then(parse))
    }

    pub(super) fn token_as_word(&self) -> Option<&str> {
        std::str::from_utf8(self.token()).ok().filter(|word| !word.is_empty())
    }

    /// Makes the next word, or `limit` bytes of it, the token. At the end of the input it is empty.
    pub(super) fn take_word(&mut self, limit: usize) -> Result<()> {
        self.skip_gap(u64::MAX)?;
        self.take_word_here(limit)
    }

    pub(super) fn take_word_here(&mut self, limit: usize) -> Result<()> {
        self.window.start_token()?;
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

    /// Says whether a word follows before that many `line_ends`.
    pub(super) fn skip_gap(&mut self, mut line_ends: u64) -> Result<bool> {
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
        self.window.end_line();
        Ok(false)
    }
}
