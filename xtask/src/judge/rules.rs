//! The order of judging: run the program, then compare what it printed.

use std::mem::take;
use std::path::Path;

use anyhow::{anyhow, bail, Result};

use super::answer_need::{key_for_no_answer, AnswerNeed, NeedsAnswer};
use super::compare::{self, hints, Mismatch, Side};
use super::expected::{Expected, LONGEST_OUTPUT};
use super::helper::{Helper, Protocol};
use super::interactor::interact;
use super::outcome::Outcome;
use super::verdict::{Ruling, Verdict, ACCEPTED};
use crate::os::{self, Limits, OutputLimits, Program, MIB};

const NOTHING_TO_CHECK_WITH: &str = "the interactor wrote an output, but there is no answer or \
    checker to check it: add a .out file, or run `cargo xtask new PROBLEM --add checker`";

/// How the runs of one problem are judged.
#[derive(Clone)]
pub struct Judge {
    pub comparison: Comparison,
    pub interactor: Option<Helper>,
    pub limits: Limits,
}

/// How a finished output is found right or wrong.
#[derive(Clone)]
pub enum Comparison {
    /// It is the default, unless the manifest or a flag has chosen it.
    Bytes {
        is_chosen: bool,
    },
    Lines {
        ignores_case: bool,
    },
    Tokens {
        ignores_case: bool,
        tolerance: Option<f64>,
    },
    Checker(Helper),
}

/// An `Err` from these methods means that there is no verdict, as when a checker crashes.
impl Judge {
    /// Runs `program` on `input`, and compares its output.
    pub fn judge(&self, program: &Program, input: &Path, expected: &Expected) -> Result<Outcome> {
        let mut outcome = self.run(program, input, expected)?;
        self.compare(&mut outcome, input, expected)?;
        Ok(outcome)
    }

    /// The first half of judging. The outcome is AC if the program ended well.
    pub fn run(&self, program: &Program, input: &Path, expected: &Expected) -> Result<Outcome> {
        let twice = |answer: &[u8]| 2 * answer.len() + MIB;
        let stdout = match (&self.comparison, &expected.stdout) {
            (Comparison::Bytes { .. }, Some(answer)) => twice(answer),
            // Another right output may be far longer than the answer.
            _ => twice(expected.answer()).max(LONGEST_OUTPUT),
        };
        let stderr = twice(expected.stderr.as_deref().unwrap_or_default());
        let output_limits = OutputLimits { stdout, stderr };
        if let Some(interactor) = &self.interactor {
            return interact(interactor, program, input, expected, self.limits, output_limits);
        }
        let run = os::run(program, Some(input), self.limits, output_limits)?;
        Ok(Outcome::of(run, expected.status))
    }

    /// The second half: compares the output of a run that ended well.
    pub fn compare(&self, outcome: &mut Outcome, input: &Path, expected: &Expected) -> Result<()> {
        if outcome.is_accepted() && self.compares(&outcome.output) {
            outcome.was_checked_alone = self.lacks_answer(expected, &outcome.output);
            let actual = Side { name: "the output", bytes: &outcome.output };
            let answer = Side { name: expected.source, bytes: expected.answer() };
            let mismatch = match &self.comparison {
                Comparison::Checker(checker) => {
                    outcome.rule(self.check(checker, input, &outcome.output, expected)?);
                    if !outcome.is_accepted() {
                        outcome.refused.push(("the output", take(&mut outcome.output)));
                        let answer = expected.stdout.clone();
                        outcome.refused.extend(answer.map(|answer| (expected.source, answer)));
                    }
                    None
                }
                _ if expected.stdout.is_none() => bail!(NOTHING_TO_CHECK_WITH),
                Comparison::Bytes { .. } => compare::bytes(actual, answer),
                &Comparison::Lines { ignores_case } => compare::lines(actual, answer, ignores_case),
                &Comparison::Tokens { ignores_case, tolerance } => {
                    compare::tokens(actual, answer, ignores_case, tolerance)
                }
            };
            if let Some(Mismatch { offset, verdict, report }) = mismatch {
                let hint = self.hint(verdict, &outcome.output, expected.answer());
                outcome.rule((verdict, report + &hint.unwrap_or_default()));
                outcome.difference = Some(offset);
            }
        }
        if let Some(answer) = expected.stderr.as_ref().filter(|_| outcome.is_accepted()) {
            let actual = Side { name: "stderr", bytes: &outcome.stderr };
            let mismatch = compare::bytes(actual, Side { name: "the .err file", bytes: answer });
            outcome.rule(mismatch.map_or(ACCEPTED, |found| (found.verdict, found.report)));
        }
        // Many outcomes may wait to be reported, and only the search in `bisect.rs` needs an output.
        if outcome.difference.is_none() && outcome.verdict != Verdict::RuntimeError {
            outcome.output = Vec::new();
        }
        Ok(())
    }

    /// Names a setting under which a refused output might pass.
    fn hint(&self, verdict: Verdict, output: &[u8], answer: &[u8]) -> Option<String> {
        match self.comparison {
            Comparison::Bytes { is_chosen: false } if verdict == Verdict::PresentationError => {
                hints::by_lines(output, answer)
            }
            _ if verdict != Verdict::WrongAnswer => None,
            Comparison::Bytes { .. } => hints::case_in_lines(output, answer, true)
                .or_else(|| hints::tolerance(output, answer, false)),
            Comparison::Lines { ignores_case } => hints::case_in_lines(output, answer, false)
                .or_else(|| hints::tolerance(output, answer, ignores_case)),
            Comparison::Tokens { ignores_case, tolerance: None } => {
                hints::case_in_tokens(output, answer, None)
                    .or_else(|| hints::tolerance(output, answer, ignores_case))
            }
            Comparison::Tokens { tolerance, .. } => {
                hints::case_in_tokens(output, answer, tolerance)
            }
            Comparison::Checker(_) => None,
        }
    }

    /// Calls the checker. Where there is no answer, ANSWER is a path with no file.
    pub fn check(
        &self,
        checker: &Helper,
        input: &Path,
        output: &[u8],
        expected: &Expected,
    ) -> Result<Ruling> {
        // testlib.h opens ANSWER even if the checker never reads it, so in a dialogue it is an empty
        // file. Only the example can show a need for the answer, by missing the file.
        let has_no_file = self.lacks_answer(expected, output)
            && (self.interactor.is_none() || checker.answer_need == AnswerNeed::FailsIfMissing);
        let ruling = checker.check(input, output, (!has_no_file).then(|| expected.answer()));
        ruling.map_err(|error| match error.is::<NeedsAnswer>() && self.interactor.is_some() {
            true => anyhow!(NeedsAnswer(format!(
                "{error}\nit gets an empty file with {}",
                key_for_no_answer(true)
            ))),
            false => error,
        })
    }

    /// Whether only a checker could judge `output`. A dialogue that leaves none needs no answer.
    pub fn lacks_answer(&self, expected: &Expected, output: &[u8]) -> bool {
        expected.stdout.is_none() && (self.interactor.is_none() || !output.is_empty())
    }

    /// The checker, if it rules on every output. A Kattis interactor leaves nothing to one.
    pub fn checker(&self) -> Option<&Helper> {
        let Comparison::Checker(checker) = &self.comparison else { return None };
        self.interactor
            .as_ref()
            .is_none_or(|it| it.protocol == Protocol::Testlib)
            .then_some(checker)
    }

    /// Whether this output is compared with an answer. An interactor that writes none has given the
    /// verdict itself, unless there is a checker.
    pub fn compares(&self, output: &[u8]) -> bool {
        self.interactor.is_none() || !output.is_empty() || self.checker().is_some()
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
    Ok(Outcome::of(os::run(program, input, limits, OutputLimits::for_stdout(most_output))?, 0))
}
