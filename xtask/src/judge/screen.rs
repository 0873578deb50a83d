//! Prints a dialogue as it passes.
//!
//! A slow reader, such as `less`, then holds up both programs. That time is measured, so that it
//! counts against neither.

use std::fmt::{self, Display};
use std::mem::{replace, take};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use bstr::ByteSlice;

use crate::os::{is_stderr_full, lock, MIB};
use crate::report::print_stdout;

#[derive(Default)]
pub(super) struct Line {
    pub speaker: &'static str,
    pub text: Vec<u8>,
}

impl Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:>10} | {}", self.speaker, self.text.trim_ascii_end().to_str_lossy())
    }
}

pub(super) struct Screen {
    /// The line that has not ended yet. It is locked while anything is printed.
    open: Mutex<Line>,
    /// When [`Self::delay`] was last called, and what it returned.
    delay: Mutex<(Instant, Duration)>,
}

impl Screen {
    pub fn new() -> Self {
        Self { open: Mutex::default(), delay: Mutex::new((Instant::now(), Duration::ZERO)) }
    }

    pub fn show(&self, speaker: &'static str, bytes: &[u8]) {
        let open = &mut *lock(&self.open);
        if open.speaker != speaker {
            print(replace(open, Line { speaker, text: Vec::new() }));
        }
        for piece in bytes.lines_with_terminator() {
            open.text.extend(piece);
            // An endless line must not fill the memory.
            if piece.ends_with(b"\n") || open.text.len() > MIB {
                print(Line { speaker, text: take(&mut open.text) });
            }
        }
    }

    pub fn end_line(&self) {
        self.show("", b"");
    }

    pub fn is_printing(&self) -> bool {
        self.open.try_lock().is_err()
    }

    /// How long printing has taken so far. It looks only when it is called, as the stopwatch does.
    pub fn delay(&self) -> Duration {
        let (last_call, delay) = &mut *lock(&self.delay);
        let step = replace(last_call, Instant::now()).elapsed();
        // The solution writes its traces to stderr itself.
        if self.is_printing() || is_stderr_full() {
            *delay += step;
        }
        *delay
    }
}

fn print(line: Line) {
    if !line.text.is_empty() {
        print_stdout(line);
    }
}
