//! Passes on what a program and its interactor say, and keeps its start and its end for a report.

use std::fmt::{self, Display};
use std::io::{Read, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use bstr::ByteSlice;

use super::screen::{Line, Screen};
use crate::os::lock;
use crate::report::{counted, section, shortened, WIDTH};

pub(super) const INTERACTOR: &str = "interactor";
pub(super) const SOLUTION: &str = "solution";

/// A report has this many lines from either end.
const LINES_KEPT: usize = 20;

/// Passing on a message takes less than this, even on a busy machine.
const RELAY_TIME: Duration = Duration::from_micros(250);

/// A text that ends with a dialogue. It is also the error of an interactor that has failed.
#[derive(Debug, Default)]
pub struct Transcript {
    pub(super) text: String,
    /// Whether it leaves out any of the dialogue.
    pub is_cut: bool,
}

impl Display for Transcript {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

#[derive(Default)]
struct Record {
    lines: Vec<Line>,
    /// How many lines have been dropped from the middle.
    left_out: usize,
    allowance: Duration,
    /// Since when it is the solution's turn. It is `None` if the solution has spoken last.
    awaited_since: Option<Instant>,
}

pub(super) struct Dialogue {
    record: Mutex<Record>,
    /// It is there if a person watches.
    screen: Option<Screen>,
}

impl Dialogue {
    pub fn new(is_watched: bool) -> Self {
        let record = Record { awaited_since: Some(Instant::now()), ..Record::default() };
        Self { record: Mutex::new(record), screen: is_watched.then(Screen::new) }
    }

    /// Returns when `speaker` has no more to say.
    pub fn pass_on(&self, speaker: &'static str, mut from: impl Read, to: &mut impl Write) {
        let mut buffer = vec![0; 64 * 1024];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            self.screen.iter().for_each(|screen| screen.show(speaker, &buffer[..length]));
            self.note(speaker, &buffer[..length]);
            // Reading goes on after the listener has left, so the speaker meets no broken pipe.
            let _ = to.write_all(&buffer[..length]);
        }
    }

    /// How much waiting we may have caused so far, which must not count against the program.
    pub fn allowance(&self) -> Duration {
        self.screen.as_ref().map_or(Duration::ZERO, Screen::delay) + lock(&self.record).allowance
    }

    pub fn is_printing(&self) -> bool {
        self.screen.as_ref().is_some_and(Screen::is_printing)
    }

    /// How long the solution had owed a reply at `moment`, if it has sent nothing since.
    pub fn unanswered_for(&self, moment: Instant) -> Option<Duration> {
        moment.checked_duration_since(lock(&self.record).awaited_since?)
    }

    /// The section of a report. A person who has watched needs none.
    pub fn finish(&self) -> Transcript {
        if let Some(screen) = &self.screen {
            screen.end_line();
            return Transcript::default();
        }
        let Record { lines, left_out, .. } = &*lock(&self.record);
        let whole: Vec<_> = lines.iter().map(Line::to_string).collect();
        let mut shown: Vec<_> = whole.iter().map(|line| shortened(line, WIDTH)).collect();
        if *left_out > 0 {
            shown.insert(LINES_KEPT, format!("{:>10} | ({})", "...", counted(*left_out, "line")));
        }
        Transcript { text: section("the dialogue", &shown.join("\n")), is_cut: shown != whole }
    }

    fn note(&self, speaker: &'static str, bytes: &[u8]) {
        let Record { lines, left_out, allowance, awaited_since } = &mut *lock(&self.record);
        *allowance += RELAY_TIME;
        *awaited_since =
            (speaker == INTERACTOR).then(|| awaited_since.unwrap_or_else(Instant::now));
        for piece in bytes.lines_with_terminator() {
            match lines.last_mut() {
                Some(line) if line.speaker == speaker && !line.text.ends_with(b"\n") => {
                    line.text.truncate(4 * WIDTH);
                    line.text.extend(piece);
                }
                _ => lines.push(Line { speaker, text: piece.into() }),
            }
            if lines.len() > 2 * LINES_KEPT {
                lines.remove(LINES_KEPT);
                *left_out += 1;
            }
        }
    }
}
