//! Errors and warnings that point into the input.

use std::fmt::Display;

use super::words::SHORT_WORD;
use crate::error::{Error, Fault, Kind, Result};
use crate::separator::{classify, Next};
use crate::wording::quoted;
use crate::{Input, Position};

/// # Errors
impl Input<'_> {
    /// An error that says "expected `what`, found" and quotes the token.
    ///
    /// If the token is empty, as after a skip or a failed parser, it reads what stands there.
    pub fn unexpected(&mut self, what: impl Display) -> Error {
        match self.describe_token() {
            Ok(found) => self.error(format_args!("expected {what}, found {found}")),
            Err(failure) => failure,
        }
    }

    /// An error that points at the token. Reading can go on afterwards, to learn more for a note.
    pub fn error(&mut self, message: impl Display) -> Error {
        match self.excerpt() {
            Ok(excerpt) => Error::from_kind(Kind::Input(Fault {
                position: self.position(),
                title: message.to_string(),
                label: None,
                notes: Vec::new(),
                help: Vec::new(),
                excerpt,
            })),
            Err(failure) => failure,
        }
    }

    /// Flushes the output, then warns about the place of the token.
    pub fn warn(&mut self, message: impl Display) -> Result<()> {
        (self.window.flush)()?;
        let position = self.position();
        (self.on_warning)(position, &message.to_string());
        Ok(())
    }

    /// Where the token starts. After a skip, that is where the next reader will start.
    pub fn position(&mut self) -> Position {
        self.window.position()
    }

    fn describe_token(&mut self) -> Result<String> {
        if self.token().is_empty() && self.short_word()?.is_empty() {
            match classify(self.window.ahead()) {
                Next::Separator(length) => self.window.take(length),
                _ => return Ok("the end of the input".into()),
            }
        }
        let token = match self.token() {
            [b'\n' | b'\r'] => return Ok("the end of the line".into()),
            [line @ .., b'\n' | b'\r'] => line,
            token => token,
        };
        Ok(match token.len() > SHORT_WORD {
            true => format!("{}, over {SHORT_WORD} bytes long", quoted(token)),
            false => quoted(token),
        })
    }

    /// A bundle's errors show no line, which keeps it smaller.
    #[cfg(not(feature = "cli"))]
    fn excerpt(&mut self) -> Result<[Vec<u8>; 3]> {
        Ok(Default::default())
    }

    /// It waits for the rest of a short line, so that it is the same however the input arrives.
    #[cfg(feature = "cli")]
    fn excerpt(&mut self) -> Result<[Vec<u8>; 3]> {
        use crate::separator::is_line_end;
        use crate::window::HISTORY;

        let is_endless = self.token().len() > SHORT_WORD;
        let has_line_end = self.token().iter().any(|&byte| is_line_end(byte));
        let reach = if is_endless || has_line_end { 0 } else { HISTORY };
        let rest = self.window.find(reach, is_line_end)?;

        let before = self.window.behind();
        let before = &before[before.len().saturating_sub(HISTORY)..];
        let before = before.rsplit(|&byte| is_line_end(byte)).next().unwrap_or_default();
        let at = self.token().iter().copied().take(HISTORY).take_while(|&byte| !is_line_end(byte));
        Ok([before.to_vec(), at.collect(), self.window.ahead()[..rest].to_vec()])
    }
}
