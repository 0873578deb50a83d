//! Readers that take a nom parser.

use std::fmt::Display;

use nom::IResult;

use crate::separator::{is_line_end, Gap};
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
        self.take_word(Gap::Separators, usize::MAX)?;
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
    /// which lets it finish. It runs again whenever more has arrived.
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

    /// Like [`parse_streaming`](Self::parse_streaming), for a parser that may also be a complete one.
    ///
    /// A complete parser first gets the whole rest of the line. Do not mix the two kinds in one
    /// parser. To tell its kind, the parser is also run on other text, so it should change nothing.
    #[inline]
    pub fn parse<T>(
        &mut self,
        mut parser: impl FnMut(&[u8]) -> IResult<&[u8], T>,
    ) -> Result<Option<T>> {
        self.window.start_token()?;
        let whole_lines = self.window.whole_lines();
        // In a line whose end has not arrived, only a streaming parser may run at once.
        if whole_lines > 0 || is_streaming(&mut parser) {
            let text = self.window.ahead();
            let outcome = parser(text);
            let stop = text.len().saturating_sub(unread(&outcome));
            if stop + 1 < if whole_lines > 0 { whole_lines } else { text.len() } {
                let value = outcome.ok().map(|(_, value)| value);
                self.window.take(if value.is_some() { stop } else { 0 });
                return Ok(value);
            }
        }
        self.parse_near_the_edge(&mut parser)
    }

    #[inline(never)]
    fn parse_near_the_edge<T>(
        &mut self,
        mut parser: impl FnMut(&[u8]) -> IResult<&[u8], T>,
    ) -> Result<Option<T>> {
        let mut is_complete = !is_streaming(&mut parser);
        let mut reach = 0;
        loop {
            let mut has_ended = false;
            while is_complete && !has_ended && self.window.whole_lines() <= reach {
                has_ended = !self.window.fill()?;
            }
            let text = self.window.ahead();
            let outcome = parser(text);
            let stop = text.len().saturating_sub(unread(&outcome));
            if matches!(outcome, Err(nom::Err::Incomplete(_))) {
                match self.window.fill()? {
                    true => continue,
                    false => return Ok(self.parse_last(parser)),
                }
            }
            let value = outcome.ok().map(|(_, value)| value);
            if !is_complete && stop == text.len() {
                is_complete = value.is_none() || takes_more(&mut parser, text);
            }
            if is_complete && !has_ended && self.may_be_cut(stop, value.is_some()) {
                reach = stop.max(self.window.whole_lines());
                continue;
            }
            self.window.take(if value.is_some() { stop } else { 0 });
            return Ok(value);
        }
    }

    /// Whether a complete parser that got as far as `stop` might do otherwise with more input.
    fn may_be_cut(&mut self, stop: usize, has_matched: bool) -> bool {
        let is_in_open_line = stop >= self.window.whole_lines();
        let (taken, rest) = self.window.ahead().split_at(stop);
        match has_matched {
            true => is_in_open_line && !taken.last().is_some_and(|&byte| is_line_end(byte)),
            false => is_in_open_line || rest == b"\r",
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

/// Only a streaming parser asks for more when it is given nothing.
#[inline]
fn is_streaming<T>(mut parser: impl FnMut(&[u8]) -> IResult<&[u8], T>) -> bool {
    matches!(parser(b""), Err(nom::Err::Incomplete(_)))
}

/// How many bytes were left where the parser stopped.
fn unread<T>(outcome: &IResult<&[u8], T>) -> usize {
    match outcome {
        Ok((rest, _)) => rest.len(),
        Err(nom::Err::Error(error) | nom::Err::Failure(error)) => error.input.len(),
        Err(nom::Err::Incomplete(_)) => 0,
    }
}

/// Finds out a parser that starts as a streaming one and ends as a complete one: having taken all
/// of `text`, it would take one more such byte too.
#[cold]
fn takes_more<T>(mut parser: impl FnMut(&[u8]) -> IResult<&[u8], T>, text: &[u8]) -> bool {
    let longer = [text, &text[text.len().saturating_sub(1)..]].concat();
    matches!(parser(&longer), Ok(([], _)))
}
