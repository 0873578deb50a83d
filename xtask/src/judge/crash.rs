//! Reads what a crashed program left on stderr.

use bstr::ByteSlice;

use crate::os::{Ending, Run};
use crate::report::{shortened, WIDTH};

const OVERFLOW: &str = "has overflowed its stack";

pub(super) const STATUS_OF_A_PANIC: i32 = 101;

/// What a panic says if it only passes on an earlier one, as `thread.join().unwrap()` does.
const ECHOES: [&str; 5] = [
    ": Any { .. }",
    ": PoisonError { .. }",
    "a scoped thread panicked",
    "panic in a destructor during cleanup",
    "panic in a function that cannot unwind",
];

/// The panic that ended a Rust program.
#[derive(Clone)]
pub struct Panic {
    /// `FILE:LINE:COLUMN`
    pub place: String,
    pub message: String,
    /// The places in its backtrace, innermost first.
    pub callers: Vec<String>,
}

impl Panic {
    /// It is the last that is no echo, since the program may have caught those before it.
    pub fn find(stderr: &[u8]) -> Option<Self> {
        let text = String::from_utf8_lossy(stderr);
        let panics: Vec<_> = text.split(" panicked at ").skip(1).collect();
        let is_echo = |message: &str| ECHOES.iter().any(|echo| message.ends_with(echo));
        let cause = panics.iter().rfind(|panic| !panic.lines().nth(1).is_some_and(is_echo));
        let mut lines = cause.or(panics.last())?.lines();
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

/// Whether a Rust program ended for want of stack or memory.
pub fn has_run_out_of_room(stderr: &[u8]) -> bool {
    stderr.contains_str(OVERFLOW) || stderr.contains_str("memory allocation of ")
}

pub(super) fn explain(Run { stderr, ending, .. }: &Run) -> Option<String> {
    if stderr.contains_str(OVERFLOW) {
        return Some("stack overflow: the recursion is too deep, or never ends".into());
    }
    // A panic that the program has caught is not why it ended. Windows aborts with a negative code.
    let is_fatal = matches!(ending, Ending::Exited(status)
        if status.code().is_none_or(|code| code == STATUS_OF_A_PANIC || code < 0));
    if let Some(Panic { place, message, .. }) = Panic::find(stderr).filter(|_| is_fatal) {
        return Some(format!("panic at {}: {message}", shortened(&place, 2 * WIDTH)));
    }
    let is_segmentation_fault =
        matches!(ending, Ending::Exited(status) if status.to_string().contains("SIGSEGV"));
    is_segmentation_fault.then(|| "that is a stack overflow or another bad use of memory".into())
}
