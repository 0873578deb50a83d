//! Readers for formats that are neither words nor lines, and for speed.

use nom::IResult;

use crate::{Input, Result};

/// # Streaming
///
/// These skip nothing, and wait for no byte that they do not need.
impl Input<'_> {
    /// Reads with a streaming nom parser, or returns `None` and reads nothing.
    ///
    /// The parser runs again from the start whenever it is `Incomplete`, so keep what it takes
    /// short. At the end of the input it sees one more LF, which lets it finish.
    #[inline]
    pub fn parse<T>(
        &mut self,
        mut parser: impl FnMut(&[u8]) -> IResult<&[u8], T>,
    ) -> Result<Option<T>> {
        self.window.skip(0);
        loop {
            let text = self.window.ahead();
            match parser(text) {
                Ok((rest, value)) => {
                    self.window.take(text.len() - rest.len());
                    return Ok(Some(value));
                }
                Err(nom::Err::Incomplete(_)) => {}
                Err(_) => return Ok(None),
            }
            if !self.window.fill()? {
                let text = [self.window.ahead(), b"\n"].concat();
                return Ok(parser(&text).ok().map(|(rest, value)| {
                    self.window.take(text.len() - rest.len().max(1));
                    value
                }));
            }
        }
    }

    /// Tries a streaming nom parser on what has already arrived, or returns `None` and reads
    /// nothing.
    ///
    /// This is for a quick parser of clean input. It also fails at the edge of a block, so a
    /// patient reader must stand behind it.
    #[inline]
    pub fn attempt<T>(&mut self, parser: impl FnOnce(&[u8]) -> IResult<&[u8], T>) -> Option<T> {
        let text = self.window.ahead();
        let (rest, value) = parser(text).ok()?;
        self.window.take(text.len() - rest.len());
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
        loop {
            let length = self.window.ahead().iter().take_while(|&&b| skip(b)).count();
            self.window.skip(length);
            if !self.window.ahead().is_empty() || !self.window.fill()? {
                return Ok(());
            }
        }
    }
}
