//! Streaming input. The readers that most problems need are in `words` and `lines`.

mod faults;
mod lines;
mod stream;
mod words;

use std::io::Read;

use crate::window::Window;
use crate::{Output, Position};

/// Where a solution reads from.
///
/// It holds one block of the input at a time. Each reader makes what it read the *token*: the
/// place that [`error`](Self::error) and [`unexpected`](Self::unexpected) point at.
///
/// A reader's `what` completes the sentence "expected ...".
pub struct Input<'a> {
    window: Window<'a>,
    pub(crate) is_terminal: bool,
    pub(crate) on_warning: OnWarning<'a>,
}

type OnWarning<'a> = Box<dyn FnMut(Position, &str) + 'a>;

impl<'a> Input<'a> {
    pub(crate) fn new(source: impl Read + 'a, output: &Output<'a>) -> Self {
        Self {
            window: Window::new(source, output.share()),
            is_terminal: false,
            on_warning: Box::new(|_, _| {}),
        }
    }

    /// Whether someone is typing the input, and would have to end it for a test for more.
    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// The bytes that were read last.
    #[inline]
    pub fn token(&self) -> &[u8] {
        &self.window.bytes[self.window.start..self.window.cursor]
    }

    /// Where the token starts. After a skip, that is where the next reader will start.
    pub fn position(&mut self) -> Position {
        self.window.position()
    }
}
