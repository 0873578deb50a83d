//! The rolling buffer under [`Input`](crate::Input).

use std::io::{ErrorKind, Read};
use std::ops::Range;

use crate::buffer::Flush;
use crate::error::{Error, Kind, Result};
use crate::position::{Counter, Position};

const BLOCK: usize = 128 * 1024;

/// How far an error's excerpt reaches to either side, and so how much is kept before the token.
pub const HISTORY: usize = 512;

pub const DOS_END_OF_FILE: u8 = 0x1A;

/// The part of the input that is in memory. It grows only for a token that outgrows it.
///
/// The offsets into `bytes` are in this order: `counted`, `start`, `cursor`, `end`, `filled`.
pub struct Window<'a> {
    source: Box<dyn Read + 'a>,
    pub flush: Flush<'a>,
    bytes: Vec<u8>,
    /// Lines are counted in bulk, and have been up to here.
    counted: usize,
    counter: Counter,
    /// The token, which is what was read last, runs from `start` to `cursor`.
    start: usize,
    cursor: usize,
    /// One short of `filled` while the last byte could be the DOS end-of-file mark.
    end: usize,
    filled: usize,
    exhausted: bool,
    /// Where a reader has last stopped after a line end. If that is a CR, its LF is still to skip.
    after_line: usize,
}

impl<'a> Window<'a> {
    pub fn new(source: impl Read + 'a, flush: Flush<'a>) -> Self {
        Self {
            source: Box::new(source),
            flush,
            bytes: vec![0; BLOCK + 4 * HISTORY],
            counted: 0,
            counter: Counter::START,
            start: 0,
            cursor: 0,
            end: 0,
            filled: 0,
            exhausted: false,
            after_line: usize::MAX,
        }
    }

    /// What is still in memory before the token: at least [`HISTORY`] bytes, if there were so many.
    #[cfg(feature = "cli")]
    pub fn behind(&self) -> &[u8] {
        &self.bytes[..self.start]
    }

    #[inline]
    pub fn token(&self) -> &[u8] {
        &self.bytes[self.start..self.cursor]
    }

    /// What has arrived and is not yet read.
    #[inline]
    pub fn ahead(&self) -> &[u8] {
        &self.bytes[self.cursor..self.end]
    }

    /// The byte before the cursor. The input starts as if after a line end.
    #[inline]
    pub fn previous(&self) -> u8 {
        self.bytes[..self.cursor].last().copied().unwrap_or(b'\n')
    }

    /// Makes the next `length` bytes the token.
    #[inline]
    pub fn take(&mut self, length: usize) {
        self.start = self.cursor;
        self.cursor += length;
    }

    /// Passes over the next `length` bytes, and leaves an empty token behind them.
    #[inline]
    pub fn skip(&mut self, length: usize) {
        self.cursor += length;
        self.start = self.cursor;
    }

    /// Notes that the cursor is just after a line end.
    pub fn end_line(&mut self) {
        self.after_line = self.cursor;
    }

    /// Empties the token, and passes over the LF of a line that was read up to its CR.
    #[inline]
    pub fn start_token(&mut self) -> Result<()> {
        self.skip(0);
        if self.cursor == self.after_line && self.previous() == b'\r' {
            while self.ahead().is_empty() && self.fill()? {}
            self.skip(self.pending_line_feed());
        }
        Ok(())
    }

    /// 1 if such an LF has arrived, and else 0.
    #[inline]
    pub fn pending_line_feed(&self) -> usize {
        usize::from(
            self.cursor == self.after_line
                && self.previous() == b'\r'
                && self.ahead().starts_with(b"\n"),
        )
    }

    /// Makes the token unread again.
    pub fn rewind(&mut self) {
        self.cursor = self.start;
    }

    /// Where the token starts.
    pub fn position(&mut self) -> Position {
        self.counter.pass(&self.bytes[self.counted..self.start]);
        self.counted = self.start;
        self.counter.position
    }

    /// Makes a `place` among the bytes ahead the token.
    #[inline]
    pub fn take_at(&mut self, place: Range<usize>) {
        self.skip(place.start);
        self.take(place.len());
    }

    /// How many bytes ahead the first one to satisfy `stop` is, or else the end of the input.
    ///
    /// It looks no further than `limit` bytes.
    pub fn find(&mut self, limit: usize, stop: impl Fn(u8) -> bool) -> Result<usize> {
        let mut searched = 0;
        loop {
            let reach = self.ahead().len().min(limit);
            if let Some(found) = self.ahead()[searched..reach].iter().position(|&b| stop(b)) {
                return Ok(searched + found);
            }
            searched = reach;
            if searched == limit || !self.fill()? {
                return Ok(searched);
            }
        }
    }

    /// Flushes the output and reads once more. Returns `false` at the end of the input.
    #[cold]
    pub fn fill(&mut self) -> Result<bool> {
        while !self.exhausted {
            (self.flush)()?;
            self.make_room();
            match self.source.read(&mut self.bytes[self.filled..][..BLOCK]) {
                Ok(0) => self.exhausted = true,
                Ok(length) => {
                    self.filled += length;
                    let held_back = self.bytes[self.filled - 1] == DOS_END_OF_FILE;
                    self.end = self.filled - usize::from(held_back);
                    return Ok(true);
                }
                Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
                Err(cause) => return Err(Error::from_kind(Kind::Read(cause))),
            }
        }
        Ok(false)
    }

    fn make_room(&mut self) {
        if self.bytes.len() - self.filled < BLOCK && self.start > HISTORY {
            self.position();
            let dropped = self.start - HISTORY;
            self.bytes.copy_within(dropped..self.filled, 0);
            self.counted -= dropped;
            self.start -= dropped;
            self.cursor -= dropped;
            self.end -= dropped;
            self.filled -= dropped;
            self.after_line = self.after_line.wrapping_sub(dropped);
        }
        self.bytes.resize(self.bytes.len().max(self.filled + BLOCK), 0);
    }
}

#[cfg(test)]
mod tests {
    use std::io;

    use super::*;

    #[test]
    fn the_buffer_stays_bounded_however_long_the_input_is() {
        let source = io::repeat(b'x').take(100 * BLOCK as u64);
        let mut window = Window::new(source, std::rc::Rc::new(|| Ok(())));
        while window.fill().unwrap() {
            window.skip(window.ahead().len() - 100);
            assert!(window.bytes.capacity() <= 2 * BLOCK);
        }
        assert_eq!(window.position().column, 100 * BLOCK as u64 - 99);
    }
}
