//! Readers for problems in which commas, spaces or blank lines are data.

use crate::separator::is_line_end;
use crate::{Input, Result};

/// # Lines as bytes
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
        self.window.end_line();
        Ok(Some(&self.token()[..length]))
    }
}
