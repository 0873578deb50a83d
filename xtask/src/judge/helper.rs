//! Checkers, and the two protocols that they share with interactors.

use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{anyhow, bail, Result};
use bstr::ByteSlice;
use tempfile::TempDir;

use super::answer_need::{AnswerNeed, NeedsAnswer};
use super::expected::LONGEST_OUTPUT;
use super::verdict::{Ruling, Verdict, ACCEPTED};
use crate::os::{self, scratch, Ending, Limits, OutputLimits, Program, Run};
use crate::report::{section, Excerpt, WIDTH};

const CHECKER: &str = "checker";

const MESSAGE: Excerpt = Excerpt { first_lines: 2, last_lines: 4, width: 2 * WIDTH };

/// Python, Java and node exit with 1 or 2 when they crash, which testlib takes for WA and PE. So does
/// Rust if `main` returns an `io::Error`.
const CRASH_LINES: [&str; 12] = [
    "Traceback (most recent call last)",
    "SyntaxError: ",
    "IndentationError: ",
    "TabError: ",
    "Exception in thread ",
    "Error: Could not find or load main class ",
    "Error: Unable to access jarfile ",
    "error: compilation failed",
    "Node.js v",
    "Error: Custom { kind: ",
    "Error: Error { kind: ",
    "Error: Kind(",
];

/// How Rust prints an error from the system, by `Display` and by `Debug`.
const SYSTEM_ERROR: [&str; 2] = ["(os error ", "Os { code: "];
const FILE_NOT_FOUND: [&str; 2] = ["(os error 2)", "Os { code: 2,"];

/// How testlib's `_pc(n)` starts its message. It exits with n, which may be 0.
const PARTIAL_SCORE: &str = "partially correct (";

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Protocol {
    /// Called with INPUT OUTPUT ANSWER; exits with 0 for AC, 1 for WA or 2 for PE (the default)
    Testlib,
    /// Called with INPUT ANSWER FEEDBACK_DIR/; exits with 42 for AC or 43 for WA
    Kattis,
}

/// A checker or an interactor.
#[derive(Clone)]
pub struct Helper {
    program: Program,
    pub(super) protocol: Protocol,
    pub(super) limits: Limits,
    pub answer_need: AnswerNeed,
}

/// The files of one call to a helper.
pub(super) struct Call {
    pub(super) program: Program,
    /// `checker` or `interactor`, for messages.
    role: &'static str,
    protocol: Protocol,
    folder: TempDir,
}

impl Helper {
    /// Tight `limits` are meant for solutions, so a helper never gets less than the default.
    pub fn new(
        program: Program,
        protocol: Protocol,
        limits: Limits,
        answer_need: AnswerNeed,
    ) -> Self {
        let seconds = limits.seconds.max(Limits::DEFAULT.seconds);
        let mebibytes = limits.mebibytes.max(Limits::DEFAULT.mebibytes);
        Self { program, protocol, limits: Limits { seconds, mebibytes }, answer_need }
    }

    /// Without an `answer`, ANSWER is a path with no file, so a checker that wants it fails.
    pub(super) fn check(
        &self,
        input: &Path,
        output: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<Ruling> {
        let call = self.prepare(CHECKER, input, answer)?;
        let path = call.output();
        fs::write(&path, output)?;
        let stdin = (self.protocol == Protocol::Kattis).then_some(&*path);
        let output_limits = OutputLimits::for_stdout(LONGEST_OUTPUT);
        let run = os::run(&call.program, stdin, self.limits, output_limits)?;
        let has_missed_answer = answer.is_none()
            && self.answer_need == AnswerNeed::FailsIfMissing
            && FILE_NOT_FOUND.iter().any(|error| run.stderr.contains_str(error));
        call.ruling(&run).map_err(|error| match has_missed_answer {
            true => anyhow!(NeedsAnswer(format!("{error:#}"))),
            false => error,
        })
    }

    pub(super) fn prepare(
        &self,
        role: &'static str,
        input: &Path,
        answer: Option<&[u8]>,
    ) -> Result<Call> {
        let folder = scratch::folder()?;
        let inside = |name| folder.path().join(name);
        if answer.is_some() || role != CHECKER {
            fs::write(inside("answer"), answer.unwrap_or_default())?;
        }
        fs::create_dir(inside("feedback"))?;
        let mut args = vec![path::absolute(input)?];
        match self.protocol {
            Protocol::Testlib if answer.is_none() && role != CHECKER => args.push(inside("output")),
            Protocol::Testlib => args.extend([inside("output"), inside("answer")]),
            Protocol::Kattis => args.extend([inside("answer"), inside("feedback/")]),
        }
        Ok(Call {
            program: self.program.clone().with_args(args),
            role,
            protocol: self.protocol,
            folder,
        })
    }
}

impl Call {
    /// The output to check, which a testlib interactor writes.
    pub(super) fn output(&self) -> PathBuf {
        self.folder.path().join("output")
    }

    /// The section of a report with what the helper said.
    pub(super) fn message(&self, run: &Run) -> String {
        let feedback = |name| fs::read(self.feedback(name)).unwrap_or_default();
        let parts =
            [&feedback("judgemessage.txt"), &feedback("judgeerror.txt"), &run.stdout, &run.stderr];
        let parts = parts.map(|part| part.trim_ascii()).into_iter().filter(|part| !part.is_empty());
        section(&format!("the {} says", self.role), &MESSAGE.of(&bstr::join("\n", parts)))
    }

    /// What the helper decided. Its own failure is an error, and no verdict.
    pub(super) fn ruling(&self, run: &Run) -> Result<Ruling> {
        let (role, message) = (self.role, self.message(run));
        let status = match run.ending {
            Ending::Exited(status) => status,
            Ending::OutOfTime(limit, _) => bail!("the {role} ran for more than {limit} s{message}"),
            Ending::OutOfMemory(limit) => bail!("the {role} held more than {limit} MiB{message}"),
            Ending::TooMuchOutput(_) => bail!("the {role} printed too much{message}"),
        };
        let is_partial = run.stderr.lines().any(|line| line.starts_with_str(PARTIAL_SCORE));
        let (verdict, meaning) = match (self.protocol, status.code()) {
            (Protocol::Testlib, Some(code)) if is_partial || code == 7 => {
                (Verdict::WrongAnswer, "only a partial score")
            }
            (Protocol::Kattis, Some(42)) if self.feedback("nextpass.in").exists() => {
                bail!("the {role} asks for another pass, but multi-pass problems are not supported")
            }
            (Protocol::Testlib, Some(0)) | (Protocol::Kattis, Some(42)) => return Ok(ACCEPTED),
            _ if has_crashed(&run.stderr) => bail!("the {role} crashed{message}"),
            (Protocol::Testlib, Some(1)) | (Protocol::Kattis, Some(43)) => {
                (Verdict::WrongAnswer, "a wrong answer")
            }
            (Protocol::Testlib, Some(2)) => (Verdict::PresentationError, "a presentation error"),
            (Protocol::Testlib, Some(8)) => (Verdict::WrongAnswer, "that the output ends too soon"),
            (Protocol::Testlib, Some(42 | 43)) => {
                bail!("the {role} failed with {status}; is its `protocol` kattis?{message}")
            }
            _ => bail!("the {role} failed with {status}{message}"),
        };
        Ok((verdict, format!("the {role} reports {meaning}{message}")))
    }

    fn feedback(&self, name: &str) -> PathBuf {
        self.folder.path().join("feedback").join(name)
    }
}

fn has_crashed(stderr: &[u8]) -> bool {
    let has_system_error = SYSTEM_ERROR.iter().any(|error| stderr.contains_str(error));
    let has_usage = stderr.lines().any(|line| line.starts_with(b"usage: "));
    String::from_utf8_lossy(stderr).lines().any(|line| {
        let is_from_argparse = has_usage && line.contains(": error: ");
        let lacks_script = line.contains("python") && line.contains(": can't open file ");
        let is_from_main = has_system_error && line.starts_with("Error: ");
        let is_known = CRASH_LINES.iter().any(|start| line.starts_with(start));
        lacks_script || is_from_argparse || is_from_main || is_known
    })
}
