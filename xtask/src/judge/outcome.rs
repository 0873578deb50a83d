//! What came of one run, and the report on it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{ensure, Result};
use bstr::ByteSlice;
use xtask_scan::count_line_ends;

use super::crash;
use super::dialogue::Transcript;
use super::verdict::{Ruling, Verdict, ACCEPTED};
use crate::os::{Ending, Overrun, Run, Usage};
use crate::report::{
    indented, milliseconds, one_line, path_from, section, shortened, Excerpt, WIDTH,
};

const STDERR: Excerpt = Excerpt { first_lines: 3, last_lines: 5, width: WIDTH };
const OUTPUT: Excerpt = Excerpt { first_lines: 0, last_lines: 5, width: WIDTH };
const SHORT_INPUT: Excerpt = Excerpt { first_lines: 10, last_lines: 0, width: WIDTH };

/// An input of this many bytes is not shown, however few lines it has.
const LONG_INPUT: usize = 2_000;

const VERY_MANY_LINES: usize = 20_000;

pub const CHECKED_ALONE: &str = "there was no answer, so the checker decided alone";

#[derive(Clone)]
pub struct Outcome {
    pub verdict: Verdict,
    pub(super) reason: String,
    /// What the program printed, or what its interactor wrote. Comparing may drop it.
    pub output: Vec<u8>,
    /// The offset at which that first differs from the answer.
    pub(super) difference: Option<usize>,
    /// An output that a checker has refused, and any answer, each with its name.
    pub(super) refused: Vec<(&'static str, Vec<u8>)>,
    /// The exit status, unless a signal or a limit ended it.
    pub(super) status: Option<i32>,
    pub stderr: Vec<u8>,
    /// The section of a report with what its interactor said, if that gave no verdict.
    pub(super) interactors_message: String,
    pub dialogue: Transcript,
    pub usage: Usage,
    /// Whether a checker has ruled on the output, with no answer.
    pub was_checked_alone: bool,
}

impl Outcome {
    /// Judges how a run ended, and not yet what it printed.
    pub fn of(run: Run, expected_status: i32) -> Self {
        let cause = crash::explain(&run).map(|cause| format!("\n{cause}")).unwrap_or_default();
        let (verdict, reason) = match run.ending {
            Ending::Exited(status) if status.code() == Some(expected_status) => ACCEPTED,
            Ending::Exited(status) => {
                let reason =
                    format!("expected exit status {expected_status}, found {status}{cause}")
                        + &section(
                            "the end of the output",
                            &OUTPUT.of(run.stdout.trim_ascii_end()),
                        );
                (Verdict::RuntimeError, reason)
            }
            Ending::OutOfTime(limit, Overrun::Working) => (
                Verdict::TimeLimit,
                format!("ran for more than {limit} s{}", printing_hint(&run).unwrap_or_default()),
            ),
            Ending::OutOfTime(limit, Overrun::Waiting) => {
                let cpu = run.usage.cpu.map(milliseconds);
                let waiting =
                    cpu.map(|cpu| format!("\nit was waiting, and used only {cpu} of CPU time"));
                (
                    Verdict::TimeLimit,
                    format!("ran for more than {limit} s{}", waiting.unwrap_or_default()),
                )
            }
            Ending::OutOfMemory(limit) => {
                (Verdict::MemoryLimit, format!("held more than {limit} MiB{cause}"))
            }
            Ending::TooMuchOutput(limit) => {
                (Verdict::OutputLimit, format!("printed more than {limit} bytes"))
            }
        };
        let Run { stdout: output, stderr, usage, ending } = run;
        let status = if let Ending::Exited(status) = ending { status.code() } else { None };
        let (difference, refused, interactors_message, dialogue, was_checked_alone) =
            Default::default();
        Self {
            verdict,
            reason,
            output,
            difference,
            refused,
            status,
            stderr,
            interactors_message,
            dialogue,
            usage,
            was_checked_alone,
        }
    }

    pub(super) fn rule(&mut self, ruling: Ruling) {
        (self.verdict, self.reason) = ruling;
    }

    /// Gives the `place` of its panic another name, wherever the report shows it.
    pub fn move_panic(&mut self, place: &str, new_place: &str) {
        let [old, new] = [place, new_place].map(|place| format!(" at {place}:"));
        self.reason = self.reason.replace(&old, &new);
        self.stderr = self.stderr.replace(&old, &new);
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
        self.report_with(&SHORT_INPUT)
    }

    /// The report, with `remark` after its headline. A section's title keeps its colon.
    pub fn report_on_one_line(&self, remark: &str) -> String {
        let report = self.report();
        let mut lines = report.lines().map(str::trim);
        let headline = format!("{}{remark}", lines.next().unwrap_or_default());
        lines.fold(headline, |text, line| {
            let separator = if text.ends_with(':') { " " } else { "; " };
            text + separator + line
        })
    }

    /// The report, with that `excerpt` of an output that a checker has refused, and of its answer.
    pub fn report_with(&self, excerpt: &Excerpt) -> String {
        let mut report = self.reason.trim_end().to_owned();
        if self.was_checked_alone {
            report += &format!("\n{CHECKED_ALONE}");
        }
        for (name, text) in &self.refused {
            report += &match text.trim_ascii_end() {
                [] => format!("\n{name} is empty"),
                text => section(name, &excerpt.of(text)),
            };
        }
        if !self.is_accepted() {
            report.extend([&*self.interactors_message, &self.dialogue.text]);
        }
        // A panic's message starts with an empty line.
        let stderr = self.stderr.strip_prefix(b"\n").unwrap_or(&self.stderr).trim_ascii_end();
        report += &section("stderr", &STDERR.of(stderr));
        report.trim_start().into()
    }
}

/// A line for the report on a TLE, if the time may have gone on a system call for each line.
fn printing_hint(Run { stdout, usage, .. }: &Run) -> Option<String> {
    let (lines, share) = (count_line_ends(stdout), usage.system.div_duration_f64(usage.cpu?));
    (lines >= VERY_MANY_LINES && share >= 0.3).then(|| {
        format!(
            "\npossible cause: it printed {lines} lines, and the system took {:.0}% of its time\n\
             `println!` makes a system call for each line: use `output.line` or a `BufWriter`",
            100.0 * share
        )
    })
}

/// A warning, if a program that would go to a judge has written this `stderr`.
pub fn trace_warning(program: &str, input: &str, stderr: &[u8]) -> Option<String> {
    let line = shortened(&stderr.trim_ascii().lines().next()?.to_str_lossy(), WIDTH);
    Some(format!(
        "warning: {program} writes to stderr on {input}, and a forgotten trace can cost a TLE:\n    {line}"
    ))
}

/// Names the file, and shows it if it is short.
pub fn input_report(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let name = one_line(path_from(&here, path));

    let mut start = Vec::new();
    let _ = File::open(path).map(|file| file.take(LONG_INPUT as u64).read_to_end(&mut start));
    let is_short = start.len() < LONG_INPUT
        && start.trim_ascii_end().lines().count() <= SHORT_INPUT.first_lines;
    let text = if is_short { SHORT_INPUT.of(&start) } else { String::new() };
    format!("input: {name}\n{}", indented(&text)).trim_end().into()
}
