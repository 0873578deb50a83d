//! Streaming input. Each module adds one group of readers.

// The reference shows the groups in this order.
mod typed;

mod common;

mod words;

mod lines;

mod parsers;

mod faults;

mod bytes;

mod range;

use std::io::Read;

use crate::window::Window;
use crate::{Output, Position};
pub use range::NumberRange;
pub use typed::{Readable, Usize1};

/// Where a solution reads from.
///
/// | To read | Write |
/// |---|---|
/// | A number, a word, a card, or a tuple of them | [`input.read()?`](Self::read) |
/// | `n` of them | [`input.read_vec(n)?`](Self::read_vec) |
/// | Until the input ends | [`while input.has_more()?`](Self::has_more) |
/// | Every line | [`while let Some(line) = input.read_line()?`](Self::read_line) |
/// | A number within the statement's limits | [`input.number("a count", 1..=100)?`](Self::number) |
/// | Until a `#` | [`while input.has_word_before("#")?`](Self::has_word_before) |
///
/// A reader's `what` completes the sentence "expected ...". What it read becomes the *token*: the
/// place that [`error`](Self::error) and [`unexpected`](Self::unexpected) point at.
pub struct Input<'a> {
    window: Window<'a>,
    pub(crate) is_terminal: bool,
    pub(crate) on_warning: OnWarning<'a>,
}

type OnWarning<'a> = Box<dyn FnMut(Position, &str) + 'a>;

impl<'a> Input<'a> {
    pub(crate) fn new(source: impl Read + 'a, output: &Output<'a>) -> Self {
        Self {
            window: Window::new(source, output.0.flush.clone()),
            is_terminal: false,
            on_warning: Box::new(|_, _| {}),
        }
    }
}
