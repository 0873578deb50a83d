//! What came of one run, and the report on it.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use anyhow::{ensure, Result};

use super::crash;
use super::verdict::{Ruling, Verdict, ACCEPTED};
use crate::os::{Ending, Peak, Run};
use crate::report::{indented, one_line, section, Excerpt, WIDTH};

const STDERR: Excerpt = Excerpt { first_lines: 3, last_lines: 5, width: WIDTH };
const SHORT_INPUT: Excerpt = Excerpt { first_lines: 10, last_lines: 0, width: WIDTH };

pub struct Outcome {
    pub verdict: Verdict,
    pub(super) reason: String,
    /// What the program printed, or what its interactor wrote, until that has been checked.
    pub output: Vec<u8>,
    pub stderr: Vec<u8>,
    /// The last lines that it exchanged with an interactor.
    pub(super) dialogue: String,
    pub time: Duration,
    pub memory: Peak,
}

impl Outcome {
    /// Judges how a run ended, and not yet what it printed.
    pub fn of(run: Run, expected_status: i32) -> Self {
        let (verdict, reason) = match run.ending {
            Ending::Exited(status) if status.code() == Some(expected_status) => ACCEPTED,
            Ending::Exited(status) => {
                let cause = crash::explain(&run.stderr, status).map(|cause| format!("\n{cause}"));
                let cause = cause.unwrap_or_default();
                let reason =
                    format!("expected exit status {expected_status}, found {status}{cause}");
                (Verdict::RuntimeError, reason)
            }
            Ending::OutOfTime(limit) => {
                (Verdict::TimeLimit, format!("ran for more than {limit} s"))
            }
            Ending::OutOfMemory(limit) => {
                (Verdict::MemoryLimit, format!("held more than {limit} MiB"))
            }
            Ending::TooMuchOutput(limit) => {
                (Verdict::OutputLimit, format!("printed more than {limit} bytes"))
            }
        };
        let Run { stdout: output, stderr, time, memory, .. } = run;
        Self { verdict, reason, output, stderr, dialogue: String::new(), time, memory }
    }

    pub(super) fn rule(&mut self, ruling: Ruling) {
        (self.verdict, self.reason) = ruling;
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// Turns any other verdict into an error.
    pub fn accepted(self) -> Result<Self> {
        ensure!(self.is_accepted(), "{}\n{}", self.verdict, indented(&self.report()));
        Ok(self)
    }

    /// Why the run got its verdict, and what it said on the way.
    pub fn report(&self) -> String {
        let mut report = self.reason.trim_end().to_owned();
        if !self.is_accepted() {
            report += &section("the end of the dialogue", &self.dialogue);
        }
        // A panic's message starts with an empty line.
        let stderr = self.stderr.strip_prefix(b"\n").unwrap_or(&self.stderr).trim_ascii_end();
        report += &section("stderr", &STDERR.of(stderr));
        report.trim_start().into()
    }
}

/// Names the file, and shows it if it is short.
pub fn input_report(path: &Path) -> String {
    const MOST_LINES: usize = SHORT_INPUT.first_lines;
    const MOST_BYTES: usize = MOST_LINES * 2 * WIDTH;
    let here = std::env::current_dir().unwrap_or_default();
    let name = one_line(path.strip_prefix(here).unwrap_or(path).display());

    let mut start = Vec::new();
    let _ = File::open(path).map(|file| file.take(MOST_BYTES as u64).read_to_end(&mut start));
    let is_short = start.len() < MOST_BYTES
        && start.trim_ascii_end().split(|&b| b == b'\n').count() <= MOST_LINES;
    let text = if is_short { SHORT_INPUT.of(&start) } else { String::new() };
    format!("input: {name}\n{}", indented(&text)).trim_end().into()
}
