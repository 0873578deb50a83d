//! Readers that take a nom parser.

use std::fmt::Display;

use nom::IResult;

use crate::{Input, Result};

/// # With nom
///
/// A parser is a `fn(&[u8]) -> IResult<&[u8], T>`, or a closure such as `|text| digit1(text)`.
impl Input<'_> {
    /// Reads a word of any length with a complete parser, which must take all of it.
    pub fn parse_word<T>(
        &mut self,
        what: impl Display,
        parser: impl FnOnce(&[u8]) -> IResult<&[u8], T>,
    ) -> Result<T> {
        self.take_word(usize::MAX)?;
        match Some(self.token()).filter(|word| !word.is_empty()).map(parser) {
            Some(Ok(([], value))) => Ok(value),
            _ => Err(self.unexpected(what)),
        }
    }

    /// Reads a [`line`](Self::line) with a complete parser, which must take all of it.
    ///
    /// An error points at where the parser stopped.
    pub fn parse_line<T>(
        &mut self,
        what: impl Display,
        parser: impl FnOnce(&[u8]) -> IResult<&[u8], T>,
    ) -> Result<T> {
        let Some(line) = self.line()? else {
            return Err(self.unexpected(what));
        };
        let stop = match parser(line) {
            Ok(([], value)) => return Ok(value),
            outcome => line.len().saturating_sub(unread(&outcome)),
        };
        self.narrow(stop..stop);
        Err(self.unexpected(what))
    }

    /// Reads whatever a streaming parser takes from right here, or returns `None` and reads nothing.
    ///
    /// The parser gets input only until it is satisfied, and at the end of the input one more LF,
    /// which lets it finish. It runs again whenever more has arrived. A complete parser would take
    /// the edge of a block for the end of its word, so give that to [`parse_word`](Self::parse_word).
    #[inline]
    pub fn parse_streaming<T>(
        &mut self,
        mut parser: impl FnMut(&[u8]) -> IResult<&[u8], T>,
    ) -> Result<Option<T>> {
        self.window.start_token()?;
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
                return Ok(self.parse_last(parser));
            }
        }
    }

    #[cold]
    fn parse_last<T>(&mut self, mut parser: impl FnMut(&[u8]) -> IResult<&[u8], T>) -> Option<T> {
        let text = [self.window.ahead(), b"\n"].concat();
        let (rest, value) = parser(&text).ok()?;
        self.window.take(text.len() - rest.len().max(1));
        Some(value)
    }
}

/// How many bytes were left where the parser stopped.
fn unread<T>(outcome: &IResult<&[u8], T>) -> usize {
    match outcome {
        Ok((rest, _)) => rest.len(),
        Err(nom::Err::Error(error) | nom::Err::Failure(error)) => error.input.len(),
        Err(nom::Err::Incomplete(_)) => 0,
    }
}
