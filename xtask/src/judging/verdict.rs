//! Judges one run of one program.

use std::fmt;
use std::fs::File;
use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, Result};

use crate::judging::mismatch::{self, Side};
use crate::process::{self, Ending, Limits, Program, Room, Run};
use crate::text::{head, indented};

pub const MIB: usize = 1 << 20;

pub struct Expected {
    pub stdout: Vec<u8>,
    pub stderr: Option<Vec<u8>>,
    pub status: i32,
    /// Where the answer comes from, as in "a BOM in the answer file".
    pub source: &'static str,
}

impl Expected {
    pub fn printed_by(source: &'static str, stdout: Vec<u8>) -> Self {
        Self { stdout, stderr: None, status: 0, source }
    }
}

/// Any verdict but AC.
#[derive(Debug)]
pub struct Failure {
    pub verdict: &'static str,
    pub report: String,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}\n{}", self.verdict, indented(&self.report))
    }
}

impl std::error::Error for Failure {}

/// The inner result is the verdict. The outer one fails if there could be none.
pub fn judge(
    program: &Program,
    input: &Path,
    expected: &Expected,
    limits: &Limits,
) -> Result<Result<(), Failure>> {
    let room = |answer: &[u8]| 2 * answer.len() + MIB;
    let room = Room {
        stdout: room(&expected.stdout),
        stderr: room(expected.stderr.as_deref().unwrap_or_default()),
    };
    let run = run_to_end(program, Some(input), expected.status, limits, room)?;
    Ok(run.and_then(|run| {
        compare(("the output", &run.stdout), (expected.source, &expected.stdout))?;
        let stderr = expected.stderr.as_ref();
        stderr.map_or(Ok(()), |answer| compare(("stderr", &run.stderr), ("the .err file", answer)))
    }))
}

/// What a program prints, if it ends well. No answer says how much to expect, so `most_bytes` does.
pub fn output_of(
    program: &Program,
    input: Option<&Path>,
    limits: &Limits,
    most_bytes: usize,
) -> Result<Result<Vec<u8>, Failure>> {
    let room = Room { stdout: most_bytes, stderr: MIB };
    Ok(run_to_end(program, input, 0, limits, room)?.map(|run| run.stdout))
}

fn run_to_end(
    program: &Program,
    input: Option<&Path>,
    expected_status: i32,
    limits: &Limits,
    room: Room,
) -> Result<Result<Run, Failure>> {
    let stdin = match input {
        Some(path) => {
            File::open(path).with_context(|| format!("cannot read {}", path.display()))?.into()
        }
        None => Stdio::null(),
    };
    let most_output = room.stdout;
    let run = process::run(program, stdin, limits, room)?;
    let (verdict, mut report) = match run.ending {
        Ending::Exited(status) if status.code() == Some(expected_status) => return Ok(Ok(run)),
        Ending::Exited(status) => {
            ("RE", format!("expected exit status {expected_status}, found {status}"))
        }
        Ending::OutOfTime => ("TLE", format!("ran for more than {} s", limits.time_limit)),
        Ending::OutOfMemory => ("MLE", format!("held more than {} MiB", limits.memory_limit)),
        Ending::TooMuchOutput => ("OLE", format!("printed more than {most_output} bytes")),
    };
    if verdict == "RE" && !run.stderr.is_empty() {
        report += &format!("\nstderr:\n{}", indented(&head(&run.stderr, 10, 120)));
    }
    Ok(Err(Failure { verdict, report }))
}

fn compare(actual: Side, answer: Side) -> Result<(), Failure> {
    if actual.1 == answer.1 {
        return Ok(());
    }
    let is_presentation = without_white_space(actual.1).eq(without_white_space(answer.1));
    Err(Failure {
        verdict: if is_presentation { "PE" } else { "WA" },
        report: mismatch::report(actual, answer),
    })
}

fn without_white_space(bytes: &[u8]) -> impl Iterator<Item = u8> + '_ {
    bytes.utf8_chunks().flat_map(|chunk| {
        let words = chunk.valid().split_whitespace().flat_map(str::bytes);
        words.chain(chunk.invalid().iter().copied())
    })
}
