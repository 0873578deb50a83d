//! The lowest readers, on which the workspace's own fast parsers and notations are built.

use std::ops::Range;

use nom::IResult;

use super::words::SHORT_WORD;
use crate::{Input, Result};

/// # For fast parsers and unusual formats
///
/// Most problems need none of these. They skip nothing, and wait for no byte that they do not need.
impl Input<'_> {
    /// Tries a streaming parser on what has already arrived, or returns `None` and reads nothing.
    ///
    /// This is only for a fast parser with a tolerant reader behind it, since it also fails at the
    /// edge of a block. A complete parser would silently get a cut value there: give that to
    /// [`parse_word`](Self::parse_word).
    #[inline]
    pub fn attempt<T>(&mut self, parser: impl FnOnce(&[u8]) -> IResult<&[u8], T>) -> Option<T> {
        let line_feed = self.window.pending_line_feed();
        let text = &self.window.ahead()[line_feed..];
        let (rest, value) = parser(text).ok()?;
        let length = text.len() - rest.len();
        self.window.skip(line_feed);
        self.window.take(length);
        Some(value)
    }

    /// The next byte, unread. The LF of a CRLF is passed over, so every line end is one byte.
    #[inline]
    pub fn peek(&mut self) -> Result<Option<u8>> {
        self.window.skip(0);
        loop {
            match self.window.ahead().first().copied() {
                Some(b'\n') if self.window.previous() == b'\r' => self.window.skip(1),
                None if self.window.fill()? => {}
                next => return Ok(next),
            }
        }
    }

    /// Reads the byte that [`peek`](Self::peek) shows.
    #[inline]
    pub fn byte(&mut self) -> Result<Option<u8>> {
        let next = self.peek()?;
        self.window.take(usize::from(next.is_some()));
        Ok(next)
    }

    /// Passes over any number of bytes in constant memory.
    #[inline]
    pub fn skip_while(&mut self, skip: impl Fn(u8) -> bool) -> Result<()> {
        self.window.start_token()?;
        loop {
            let length = self.window.ahead().iter().take_while(|&&b| skip(b)).count();
            self.window.skip(length);
            if !self.window.ahead().is_empty() || !self.window.fill()? {
                return Ok(());
            }
        }
    }

    /// Reads the word that starts right here, which is empty before a separator or the end.
    ///
    /// It stops after 65 bytes, so that an endless word can be refused at once.
    pub fn short_word(&mut self) -> Result<&[u8]> {
        self.take_word_here(SHORT_WORD + 1)?;
        Ok(self.token())
    }

    /// The bytes that were read last.
    #[inline]
    pub fn token(&self) -> &[u8] {
        self.window.token()
    }

    /// Narrows the token to a part of it. What follows that part is unread again.
    ///
    /// # Panics
    ///
    /// If `part` is not within the token.
    pub fn narrow(&mut self, part: Range<usize>) {
        let length = self.token()[part.clone()].len();
        self.window.rewind();
        self.window.skip(part.start);
        self.window.take(length);
    }

    /// Whether the input is a terminal, where looking ahead would block.
    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }
}
