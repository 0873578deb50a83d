//! Reads what a crashed program left on stderr.

use bstr::ByteSlice;

use crate::os::{Ending, Run};
use crate::report::{shortened, WIDTH};

const OVERFLOW: &str = "has overflowed its stack";

/// The last panic of a Rust program.
#[derive(PartialEq)]
pub struct Panic {
    /// `FILE:LINE:COLUMN`
    pub place: String,
    pub message: String,
    /// The places in its backtrace, innermost first.
    pub callers: Vec<String>,
}

impl Panic {
    pub fn find(stderr: &[u8]) -> Option<Self> {
        let text = String::from_utf8_lossy(stderr);
        let mut lines = text.rsplit_once(" panicked at ")?.1.lines();
        let place = lines.next()?.strip_suffix(':')?.into();
        let message = shortened(lines.next()?, WIDTH);
        let callers = lines.filter_map(|line| line.trim_start().strip_prefix("at "));
        Some(Self { place, message, callers: callers.map(String::from).collect() })
    }
}

/// What a Rust program wrote before the message of a panic or a stack overflow.
pub fn before_crash(stderr: &[u8]) -> &[u8] {
    let is_crash = |&start: &usize| {
        let line = stderr[start + 1..].lines().next().unwrap_or_default();
        line.contains_str(" panicked at ") || line.contains_str(OVERFLOW)
    };
    let end = stderr.find_iter("\nthread '").find(is_crash).unwrap_or(stderr.len());
    stderr[..end].trim_ascii_end()
}

pub(super) fn explain(Run { stderr, ending, .. }: &Run) -> Option<String> {
    if stderr.contains_str(OVERFLOW) {
        return Some("stack overflow: the recursion is too deep, or never ends".into());
    }
    if let Some(Panic { place, message, .. }) = Panic::find(stderr) {
        return Some(format!("panic at {}: {message}", shortened(&place, 2 * WIDTH)));
    }
    let is_segmentation_fault =
        matches!(ending, Ending::Exited(status) if status.to_string().contains("SIGSEGV"));
    is_segmentation_fault.then(|| "that is a stack overflow or another bad use of memory".into())
}
