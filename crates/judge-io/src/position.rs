//! Lines and columns.

use std::fmt;

use crate::separator::{ends_line, is_line_end};

/// A place in the input. It displays as `line 3, column 51`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// From 1. LF, CRLF and CR each end a line.
    pub line: u64,
    /// From 1, in characters. A byte that is not UTF-8 counts as one.
    pub column: u64,
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// Follows the position through text that arrives in pieces, cut anywhere.
pub struct Counter {
    pub position: Position,
    last_byte: u8,
    /// How many bytes the current character still needs.
    continuations: u32,
}

impl Counter {
    pub const START: Self =
        Self { position: Position { line: 1, column: 1 }, last_byte: 0, continuations: 0 };

    pub fn pass(&mut self, text: &[u8]) {
        let Some(&last_byte) = text.last() else {
            return;
        };
        self.position.line += count_line_ends(self.last_byte, text);
        self.last_byte = last_byte;

        let line_end = text.iter().rposition(|&byte| is_line_end(byte));
        if line_end.is_some() {
            (self.position.column, self.continuations) = (1, 0);
        }
        self.pass_within_line(&text[line_end.map_or(0, |end| end + 1)..]);
    }

    fn pass_within_line(&mut self, text: &[u8]) {
        if self.continuations == 0 && text.is_ascii() {
            self.position.column += text.len() as u64;
            return;
        }
        for byte in text {
            match byte.leading_ones() {
                1 if self.continuations > 0 => self.continuations -= 1,
                length => {
                    self.continuations = length.saturating_sub(1);
                    self.position.column += 1;
                }
            }
        }
    }
}

/// Every byte of the input passes here. Blocks whose count fits a `u8` let the compiler vectorise.
fn count_line_ends(previous: u8, text: &[u8]) -> u64 {
    const BLOCK: usize = 224;
    let mut count = u64::from(ends_line(previous, text[0]));
    for (before, block) in text.chunks(BLOCK).zip(text[1..].chunks(BLOCK)) {
        let pairs = before.iter().zip(block);
        let ends = pairs.map(|(&previous, &byte)| u8::from(ends_line(previous, byte)));
        count += u64::from(ends.sum::<u8>());
    }
    count
}
