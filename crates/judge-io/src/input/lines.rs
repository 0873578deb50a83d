//! Readers for problems in which commas, spaces or blank lines are data.

use std::fmt::Display;

use nom::IResult;

use crate::separator::is_line_end;
use crate::{Input, Result};

/// # Lines
///
/// These skip nothing. After a word they read the rest of that word's line, which may be empty.
impl Input<'_> {
    /// Whether not one byte is left.
    pub fn at_end(&mut self) -> Result<bool> {
        Ok(self.peek()?.is_none())
    }

    /// Reads a line of any length, without its line end. `None` is the end of the input.
    pub fn line(&mut self) -> Result<Option<&[u8]>> {
        if self.at_end()? {
            return Ok(None);
        }
        let length = self.window.find(usize::MAX, is_line_end)?;
        self.window.take(self.window.ahead().len().min(length + 1));
        Ok(Some(&self.token()[..length]))
    }

    /// Reads a line with a complete nom parser, which must take all of it.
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
        let unread = match parser(line) {
            Ok(([], value)) => return Ok(value),
            Ok((rest, _)) => rest.len(),
            Err(nom::Err::Error(error) | nom::Err::Failure(error)) => error.input.len(),
            Err(nom::Err::Incomplete(_)) => 0,
        };
        let stop = line.len().saturating_sub(unread);
        self.narrow(stop..stop);
        Err(self.unexpected(what))
    }
}
