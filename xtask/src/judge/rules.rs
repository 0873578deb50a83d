//! From one run of a program to one verdict.

mod bytes;
mod checker;
mod crash;
mod interactor;
mod mismatch;
mod outcome;
pub mod overflow;
mod scan;
mod tokens;
mod verdict;

use std::fs::File;
use std::path::Path;
use std::process::Stdio;

use anyhow::{bail, ensure, Context, Result};

use crate::os::{self, Limits, OutputLimits, Program, MIB};
pub use checker::{Helper, Protocol};
pub use outcome::{input_report, Outcome};
pub use verdict::Verdict;

/// How much a program may print when no answer says how much to expect.
pub const LONGEST_OUTPUT: usize = 64 * MIB;

/// How the runs of one problem are judged.
#[derive(Clone)]
pub struct Judge {
    pub check: Comparison,
    pub interactor: Option<Helper>,
    pub limits: Limits,
}

/// How a finished output is found right or wrong.
#[derive(Clone)]
pub enum Comparison {
    Bytes,
    Tokens { tolerance: Option<f64> },
    Checker(Helper),
}

pub struct Expected {
    /// Only an interactive case can do without.
    pub stdout: Option<Vec<u8>>,
    pub stderr: Option<Vec<u8>>,
    pub status: i32,
    /// Where the answer comes from, as in "a BOM in the answer file".
    pub source: &'static str,
}

impl Expected {
    pub const NO_ANSWER: Self = Self { stdout: None, stderr: None, status: 0, source: "" };

    pub fn printed_by(source: &'static str, stdout: Vec<u8>) -> Self {
        Self { stdout: Some(stdout), source, ..Self::NO_ANSWER }
    }

    fn answer(&self) -> &[u8] {
        self.stdout.as_deref().unwrap_or_default()
    }
}

/// An `Err` from these methods means that there is no verdict, as when a checker crashes.
impl Judge {
    /// Runs `program` on `input`, and checks its output.
    pub fn judge(&self, program: &Program, input: &Path, expected: &Expected) -> Result<Outcome> {
        let can_check = expected.stdout.is_some() || self.interactor.is_some();
        ensure!(can_check, "the .in has no answer: add a .out or .ans file");
        self.check(self.run(program, input, expected)?, input, expected)
    }

    /// The first half of judging. The outcome is AC if the program ended well.
    pub fn run(&self, program: &Program, input: &Path, expected: &Expected) -> Result<Outcome> {
        let twice = |answer: &[u8]| 2 * answer.len() + MIB;
        let stdout = match (&self.check, &expected.stdout) {
            (Comparison::Bytes, Some(answer)) => twice(answer),
            // Another right output may be far longer than the answer.
            _ => twice(expected.answer()).max(LONGEST_OUTPUT),
        };
        let room =
            OutputLimits { stdout, stderr: twice(expected.stderr.as_deref().unwrap_or_default()) };
        match &self.interactor {
            Some(interactor) => interactor.interact(program, input, expected, self.limits, room),
            None => {
                Ok(Outcome::of(os::run(program, open(input)?, self.limits, room)?, expected.status))
            }
        }
    }

    /// The second half: checks the output of a run that ended well.
    pub fn check(
        &self,
        mut outcome: Outcome,
        input: &Path,
        expected: &Expected,
    ) -> Result<Outcome> {
        let has_output = self.has_output(&outcome);
        let output = std::mem::take(&mut outcome.output);
        if outcome.is_accepted() && has_output {
            let (actual, answer) = (("the output", &*output), (expected.source, expected.answer()));
            outcome.rule(match &self.check {
                Comparison::Checker(checker) => checker.check(input, &output, expected.answer())?,
                _ if expected.stdout.is_none() => bail!(
                    "the interactor wrote an output, but there is no answer or checker to check it"
                ),
                Comparison::Bytes => bytes::compare(actual, answer),
                Comparison::Tokens { tolerance } => tokens::compare(actual, answer, *tolerance),
            });
        }
        if let Some(answer) = expected.stderr.as_ref().filter(|_| outcome.is_accepted()) {
            outcome.rule(bytes::compare(("stderr", &outcome.stderr), ("the .err file", answer)));
        }
        Ok(outcome)
    }

    /// An interactor that writes no output has given the verdict already.
    pub fn has_output(&self, outcome: &Outcome) -> bool {
        self.interactor.is_none() || !outcome.output.is_empty()
    }

    pub fn with_limits(&self, limits: Limits) -> Self {
        Self { limits, ..self.clone() }
    }
}

/// Runs a program that nobody talks to or checks. The outcome is AC if it ends well.
pub fn run_alone(
    program: &Program,
    input: Option<&Path>,
    limits: Limits,
    most_output: usize,
) -> Result<Outcome> {
    let stdin = input.map_or(Ok(Stdio::null()), open)?;
    Ok(Outcome::of(os::run(program, stdin, limits, OutputLimits::for_stdout(most_output))?, 0))
}

fn open(input: &Path) -> Result<Stdio> {
    Ok(File::open(input).with_context(|| format!("cannot read {}", input.display()))?.into())
}
