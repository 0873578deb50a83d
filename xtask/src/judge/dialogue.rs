//! Passes on what a program and its interactor say. Each line is printed if a person watches, and
//! otherwise the first and the last are kept for a report. So is the rest of a watched dialogue, once
//! the solution talks to nobody or floods.

use std::fmt::{self, Display};
use std::io::{Read, Write};
use std::mem::replace;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use bstr::ByteSlice;

use super::expected::LONGEST_OUTPUT;
use crate::os::{is_stderr_full, lock, MIB};
use crate::report::{counted, print_stdout, section, shortened, WIDTH};

pub(super) const INTERACTOR: &str = "interactor";
pub(super) const SOLUTION: &str = "solution";

/// A report has this many lines from either end.
const LINES_KEPT: usize = 20;

/// A person who watches gets no more than this many lines as they pass.
const MOST_PRINTED: usize = 1_000_000;

/// Passing on a message takes less than this, apart from any wait for a processor.
const RELAY_TIME: Duration = Duration::from_micros(250);

/// A text that ends with a dialogue. It is also the error of an interactor that has failed.
#[derive(Clone, Debug, Default)]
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

struct Line {
    speaker: &'static str,
    text: Vec<u8>,
}

impl Line {
    fn draw(&self) -> String {
        format!("{:>10} | {}", self.speaker, self.text.trim_ascii_end().to_str_lossy())
    }
}

#[derive(Default)]
struct Record {
    lines: Vec<Line>,
    /// How many lines have been dropped from the middle.
    left_out: usize,
    printed_lines: usize,
    printed_bytes: usize,
    /// Whether all that the interactor has said has been printed or kept.
    has_interactors_end: bool,
}

impl Record {
    fn print_first(&mut self, count: usize) {
        for line in self.lines.drain(..count) {
            print_stdout(line.draw());
            self.printed_lines += 1;
            self.printed_bytes += line.text.len();
        }
    }
}

struct Clock {
    allowance: Duration,
    /// When the allowance was last asked for.
    last_look: Instant,
    /// Since when it is the solution's turn. It is `None` if the solution has spoken last.
    awaited_since: Option<Instant>,
}

pub(super) struct Dialogue {
    is_watched: bool,
    /// Whether lines are still printed as they pass.
    is_live: AtomicBool,
    has_interactor_exited: AtomicBool,
    /// It stays locked while a line is printed.
    record: Mutex<Record>,
    clock: Mutex<Clock>,
}

impl Dialogue {
    pub fn new(is_watched: bool) -> Self {
        let now = Instant::now();
        let clock = Clock { allowance: Duration::ZERO, last_look: now, awaited_since: Some(now) };
        let (is_live, (has_interactor_exited, record)) = (is_watched.into(), Default::default());
        Self { is_watched, is_live, has_interactor_exited, record, clock: Mutex::new(clock) }
    }

    /// Returns when `speaker` has no more to say.
    pub fn pass_on(&self, speaker: &'static str, mut from: impl Read, to: &mut impl Write) {
        let mut buffer = vec![0; 64 * 1024];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            self.add_lines(speaker, &buffer[..length]);
            self.note_turn(speaker);
            // Reading goes on after the listener has left, so the speaker meets no broken pipe.
            let _ = to.write_all(&buffer[..length]);
        }
        let record = &mut *lock(&self.record);
        // Its last line may have no end.
        if self.is_live.load(Relaxed) && record.lines.iter().all(|line| line.speaker == speaker) {
            record.print_first(record.lines.len());
        }
        record.has_interactors_end |= speaker == INTERACTOR;
    }

    pub fn note_interactors_exit(&self) {
        self.has_interactor_exited.store(true, Relaxed);
    }

    /// How much waiting we may have caused so far, which must not count against either program.
    pub fn allowance(&self) -> Duration {
        let clock = &mut *lock(&self.clock);
        let step = replace(&mut clock.last_look, Instant::now()).elapsed();
        // A slow reader, such as `less`, holds up our printing, or the solution's own traces.
        if self.is_printing() || self.is_live.load(Relaxed) && is_stderr_full() {
            clock.allowance += step;
        }
        clock.allowance
    }

    pub fn is_printing(&self) -> bool {
        self.is_live.load(Relaxed) && self.record.try_lock().is_err()
    }

    /// How long the solution had owed a reply at `moment`, if it has sent nothing since.
    pub fn unanswered_for(&self, moment: Instant) -> Option<Duration> {
        moment.checked_duration_since(lock(&self.clock).awaited_since?)
    }

    /// The section of a report. A person who has watched needs none, but gets the lines that are left.
    pub fn finish(&self) -> Transcript {
        let Record { lines, left_out, .. } = &*lock(&self.record);
        let whole: Vec<_> = lines.iter().map(Line::draw).collect();
        let mut shown: Vec<_> = whole.iter().map(|line| shortened(line, WIDTH)).collect();
        if *left_out > 0 {
            shown.insert(LINES_KEPT, format!("{:>10} | ({})", "...", counted(*left_out, "line")));
        }
        if self.is_watched {
            shown.iter().for_each(print_stdout);
            return Transcript::default();
        }
        Transcript { text: section("the dialogue", &shown.join("\n")), is_cut: shown != whole }
    }

    fn add_lines(&self, speaker: &'static str, bytes: &[u8]) {
        let record = &mut *lock(&self.record);
        for piece in bytes.lines_with_terminator() {
            let is_live = self.stays_live(record);
            match record.lines.last_mut() {
                Some(line) if line.speaker == speaker && !line.text.ends_with(b"\n") => {
                    // A report shows only the start of a line.
                    if !is_live {
                        line.text.truncate(4 * WIDTH);
                    }
                    line.text.extend(piece);
                }
                _ => record.lines.push(Line { speaker, text: piece.into() }),
            }
            let last = record.lines.len() - 1;
            if is_live {
                // An endless line must not fill the memory.
                let has_ended = piece.ends_with(b"\n") || record.lines[last].text.len() > MIB;
                record.print_first(last + usize::from(has_ended));
            } else if last >= 2 * LINES_KEPT {
                record.lines.remove(LINES_KEPT);
                record.left_out += 1;
            }
        }
    }

    /// The interactor's exit alone is not enough, since we may be far behind with its lines.
    fn stays_live(&self, record: &Record) -> bool {
        let is_unheard = record.has_interactors_end && self.has_interactor_exited.load(Relaxed);
        if is_unheard
            || record.printed_lines >= MOST_PRINTED
            || record.printed_bytes >= LONGEST_OUTPUT
        {
            self.is_live.store(false, Relaxed);
        }
        self.is_live.load(Relaxed)
    }

    fn note_turn(&self, speaker: &'static str) {
        let Clock { allowance, awaited_since, .. } = &mut *lock(&self.clock);
        *allowance += RELAY_TIME;
        *awaited_since =
            (speaker == INTERACTOR).then(|| awaited_since.unwrap_or_else(Instant::now));
    }
}
