//! Passes on what a program and its interactor say, and keeps the last lines for a report.

use std::collections::VecDeque;
use std::io::{Read, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use bstr::ByteSlice;

use crate::report::{section, shortened, WIDTH};

pub(super) const INTERACTOR: &str = "interactor";
pub(super) const SOLUTION: &str = "solution";

const LINES_KEPT: usize = 8;

/// Passing on a message takes less than this, even on a busy machine.
const RELAY_TIME: Duration = Duration::from_micros(250);

struct Line {
    speaker: &'static str,
    text: Vec<u8>,
}

#[derive(Default)]
struct Record {
    lines: VecDeque<Line>,
    allowance: Duration,
    /// Since when it is the solution's turn. It is `None` if the solution has spoken last.
    awaited_since: Option<Instant>,
}

/// Its clones share one record.
#[derive(Clone)]
pub(super) struct Dialogue(Arc<Mutex<Record>>);

impl Dialogue {
    pub fn new() -> Self {
        let record = Record { awaited_since: Some(Instant::now()), ..Record::default() };
        Self(Arc::new(Mutex::new(record)))
    }

    /// Returns when `speaker` has no more to say.
    pub fn pass_on(&self, speaker: &'static str, mut from: impl Read, to: &mut impl Write) {
        let mut buffer = vec![0; 64 * 1024];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            self.note(speaker, &buffer[..length]);
            // Reading goes on after the listener has left, so the speaker meets no broken pipe.
            let _ = to.write_all(&buffer[..length]);
        }
    }

    /// How much waiting we may have caused so far, which must not count against the program.
    pub fn allowance(&self) -> Duration {
        self.record().allowance
    }

    /// How long the solution had owed a reply at `moment`, if it has sent nothing since.
    pub fn unanswered_for(&self, moment: Instant) -> Option<Duration> {
        moment.checked_duration_since(self.record().awaited_since?)
    }

    pub fn section(&self) -> String {
        let draw = |Line { speaker, text }: &Line| {
            format!("{speaker:>10} | {}\n", shortened(text.to_str_lossy().trim_end(), WIDTH))
        };
        section(
            "the end of the dialogue",
            &self.record().lines.iter().map(draw).collect::<String>(),
        )
    }

    fn note(&self, speaker: &'static str, bytes: &[u8]) {
        let Record { lines, allowance, awaited_since } = &mut *self.record();
        *allowance += RELAY_TIME;
        *awaited_since =
            (speaker == INTERACTOR).then(|| awaited_since.unwrap_or_else(Instant::now));
        for piece in bytes.lines_with_terminator() {
            match lines.back_mut() {
                Some(line) if line.speaker == speaker && !line.text.ends_with(b"\n") => {
                    line.text.truncate(4 * WIDTH);
                    line.text.extend(piece);
                }
                _ => lines.push_back(Line { speaker, text: piece.into() }),
            }
            if lines.len() > LINES_KEPT {
                lines.pop_front();
            }
        }
    }

    fn record(&self) -> MutexGuard<'_, Record> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
