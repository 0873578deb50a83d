//! Finds the lines of input that a program read just before it went wrong.
//!
//! The program runs on ever shorter starts of the input, and each run shows how much of the full
//! output those lines give. That says nothing about a program which makes up answers once its input
//! has ended, as C's `scanf` lets it, or which loses buffered output to a signal.

use std::collections::HashMap;
use std::fs;
use std::ops::Range;
use std::path::Path;
use std::time::Instant;

use bstr::ByteSlice;
use xtask_scan::{common_length, count_line_ends, lines};

use super::crash::{Panic, STATUS_OF_A_PANIC};
use super::expected::Expected;
use super::outcome::Outcome;
use super::verdict::Verdict;
use crate::os::{self, scratch, Limits, OutputLimits, Program};
use crate::report::{counted, shortened, WIDTH};

const FIRST_LINES: usize = 5;
const LAST_LINES: usize = 3;

/// A made-up YES or NO often matches by chance, so this many more cuts are tried on either side.
const MORE_CUTS: usize = 6;

/// A section for the report on the `failure` of `program`, unless there is nothing sure to add.
pub fn lines_at_fault(
    program: &Program,
    input: &Path,
    failure: &Outcome,
    mebibytes: u64,
    deadline: Instant,
) -> Option<String> {
    let has_panicked =
        failure.verdict == Verdict::RuntimeError && failure.status == Some(STATUS_OF_A_PANIC);
    let panic = Panic::find(&failure.stderr).filter(|_| has_panicked);
    let (output, difference) = (&failure.output[..], failure.difference);
    let is_wanted =
        difference.map_or(panic.is_some() && !output.is_empty(), |at| at < output.len());
    // UTF-16 cannot be cut after the byte of a line end.
    let input =
        is_wanted.then(|| fs::read(input).ok())?.filter(|text| text.find_byte(0).is_none())?;
    let (ends, runs) = (&lines::ends(&input), HashMap::new());
    let mut search = Search { program, input: &input, ends, output, mebibytes, deadline, runs };

    let (title, mut numbers) = match difference {
        Some(offset) => ("the wrong output came after reading", search.lines_for(offset)?),
        None => ("between its last output and the panic, it read", search.lines_before(&panic?)?),
    };
    if search.makes_up_answers(&numbers) {
        return None;
    }
    let digits = (numbers.end - 1).to_string().len();
    let draw = |number: usize| {
        let line = input[ends[number - 1]..ends[number]].trim_ascii_end().to_str_lossy();
        format!("\n  {number:digits$} | {}", shortened(&line, WIDTH))
    };
    let start: String = numbers.by_ref().take(FIRST_LINES).map(draw).collect();
    let gap = numbers.len().saturating_sub(LAST_LINES);
    let end: String = numbers.skip(gap).map(draw).collect();
    Some(format!("{title}:{start}{}{end}", if gap > 0 { "\n  ..." } else { "" }))
}

/// An ending for that section, if the output has a line too many or too few. That moves the rest,
/// which may then match the answer for a while.
pub fn doubt_on_lines(failure: &Outcome, expected: &Expected) -> Option<String> {
    let (output, answer) = (&failure.output[..], failure.difference.map(|_| expected.answer())?);
    let count = |text: &[u8]| count_line_ends(text) + usize::from(!text.is_empty());
    let [printed, wanted] = [output, answer].map(|text| count(text.trim_ascii_end()));
    let printed_lines = counted(printed, "line");
    (printed != wanted).then(|| {
        format!("\n  the fault may lie earlier: the output has {printed_lines}, and the answer {wanted}")
    })
}

struct Search<'a> {
    program: &'a Program,
    input: &'a [u8],
    /// At each index, the length of that many lines of the input.
    ends: &'a [usize],
    /// What the program printed for all of the input.
    output: &'a [u8],
    mebibytes: u64,
    deadline: Instant,
    runs: HashMap<usize, Option<Run>>,
}

/// What came of a run on the start of the input.
#[derive(Clone)]
struct Run {
    /// How many bytes of the full output it gave.
    reproduced: usize,
    has_printed_more: bool,
    /// Whether it ended in a way that loses no output.
    has_exited: bool,
    panic: Option<Panic>,
}

impl Search<'_> {
    /// The numbers of the lines between the previous output and the one at `offset`.
    fn lines_for(&mut self, offset: usize) -> Option<Range<usize>> {
        let last = self.fewest_lines(offset + 1, self.ends.len())?;
        let previous = self.whole_run(last.checked_sub(1)?)?.reproduced;
        let before = self.fewest_lines(previous, last)?;
        // If these lines give all the output, it came only at the end, or was made up.
        let is_all = before == 0 && self.whole_run(last)?.reproduced == self.output.len();
        (!is_all).then_some(before + 1..last + 1)
    }

    /// The numbers of the lines from the last output to the `panic`, if that needs any more.
    fn lines_before(&mut self, panic: &Panic) -> Option<Range<usize>> {
        let (length, ends) = (self.output.len(), self.ends);
        let before = self.fewest_lines(length, ends.len())?;
        let is_same = |own: Panic| own.place == panic.place && own.message == panic.message;
        let lacks_it = |run: Run| !run.panic.is_some_and(is_same);
        let last =
            before + ends[before..].partition_point(|&end| self.run(end).is_some_and(lacks_it));
        (before > 0 && last > before && !lacks_it(self.whole_run(last)?))
            .then_some(before + 1..last + 1)
    }

    /// Whether any run, such as one that ends near the lines `found`, prints what the full one does not.
    fn makes_up_answers(&mut self, found: &Range<usize>) -> bool {
        let (before, after) = self.ends.split_at(found.end);
        let near =
            before[..found.start].iter().rev().take(MORE_CUTS).chain(after.iter().take(MORE_CUTS));
        near.for_each(|&end| drop(self.run(end)));
        self.runs.values().flatten().any(|run| run.has_printed_more)
    }

    /// The smallest count of lines, below `limit`, that gives `length` bytes of the output.
    fn fewest_lines(&mut self, length: usize, limit: usize) -> Option<usize> {
        let count = self.ends[..limit]
            .partition_point(|&end| self.run(end).is_some_and(|run| run.reproduced < length));
        self.whole_run(count).filter(|run| run.reproduced >= length).map(|_| count)
    }

    /// The run on that many lines, unless it may have lost output.
    fn whole_run(&mut self, lines: usize) -> Option<Run> {
        self.run(*self.ends.get(lines)?).filter(|run| run.has_exited)
    }

    /// Runs the program on the input up to `end`, unless the time is up.
    fn run(&mut self, end: usize) -> Option<Run> {
        let seconds = self.deadline.checked_duration_since(Instant::now())?.as_secs_f64();
        let run = || {
            let (limits, most) = (Limits { seconds, mebibytes: self.mebibytes }, self.output.len());
            let file = scratch::file(&self.input[..end]).ok()?;
            let run = os::run(self.program, Some(&file), limits, OutputLimits::for_stdout(most));
            let Outcome { output, stderr, status, .. } = Outcome::of(run.ok()?, 0);
            let reproduced = common_length(&output, self.output, false);
            // A shell reports a signal as 128 or more, and Windows a crash as less than 0.
            let has_exited = matches!(status, Some(0..128));
            Some(Run {
                reproduced,
                has_printed_more: output.len() > reproduced,
                has_exited,
                panic: Panic::find(&stderr),
            })
        };
        self.runs.entry(end).or_insert_with(run).clone()
    }
}
