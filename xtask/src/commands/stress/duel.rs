//! The solution against its oracle, on one input.

use std::path::Path;

use anyhow::{Context, Result};

use super::oracle::{needs_reference, Oracle};
use crate::judge::{Expected, Outcome};
use crate::os::{scratch, Limits, Program};
use crate::project::{CaseSet, Role};
use crate::setup::Setup;

/// Without `--size`, a seed also fixes the size: seeds 0, 100, 200... have size 1.
pub(super) const SIZES: u64 = 100;

pub(super) struct Duel<'a> {
    pub set: CaseSet<'a>,
    pub setup: Setup<'a>,
    pub oracle: Oracle<'a>,
    /// The limits of the generator and the reference. A manifest's limits do not bind those two.
    pub limits: Limits,
    /// The size of every input, from `--size`.
    pub size: Option<u64>,
}

/// One input and its verdict. It is a *finding* if that is not AC.
pub(super) struct Trial {
    pub seed: u64,
    pub input: Vec<u8>,
    pub culprit: Culprit,
    pub expected: Expected,
    pub outcome: Outcome,
}

/// The program that a trial's verdict is about.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Culprit {
    Solution,
    Reference,
}

impl Duel<'_> {
    pub fn size_of(&self, seed: u64) -> u64 {
        self.size.unwrap_or(seed % SIZES + 1)
    }

    pub fn generate(&self, seed: u64) -> Result<Vec<u8>> {
        self.setup.generate(&self.set.args, seed, self.size_of(seed), self.limits)
    }

    pub fn try_input(&self, seed: u64, input: Vec<u8>) -> Result<Trial> {
        let file = scratch::file(&input)?;
        let (culprit, expected, outcome) =
            self.judge(&file).with_context(|| format!("on seed {seed}"))?;
        Ok(Trial { seed, input, culprit, expected, outcome })
    }

    fn judge(&self, input: &Path) -> Result<(Culprit, Expected, Outcome)> {
        let judge = &self.setup.judge;
        let run = || self.run_solution(input, &Expected::NO_ANSWER);
        // A dialogue comes first, since it may need no answer, and so no reference.
        let dialogue = judge.interactor.as_ref().map(|_| run()).transpose()?;
        let expected = match self.oracle {
            Oracle::Nothing => {
                let outcome = dialogue.map_or_else(run, Ok)?;
                return Ok((Culprit::Solution, Expected::NO_ANSWER, outcome));
            }
            Oracle::CheckerAlone => Expected::NO_ANSWER,
            _ if dialogue.as_ref().is_some_and(|outcome| !self.needs_answer(outcome)) => {
                Expected::NO_ANSWER
            }
            _ => {
                let outcome = self.run_reference(&self.answerer()?, input)?;
                if !outcome.is_accepted() {
                    return Ok((Culprit::Reference, Expected::NO_ANSWER, outcome));
                }
                Expected::printed_by(self.reference_name(), outcome.output)
            }
        };
        let mut outcome = dialogue.map_or_else(|| self.run_solution(input, &expected), Ok)?;
        match judge.compare(&mut outcome, input, &expected) {
            // The checker wants an answer for this output, which then stays unchecked.
            Err(_) if judge.lacks_answer(&expected) && self.size.is_some() => {}
            Err(error) if judge.lacks_answer(&expected) => {
                return Err(needs_reference(self.set.problem, error))
            }
            compared => compared?,
        }
        Ok((Culprit::Solution, expected, outcome))
    }

    /// `--size` is about time, so there the bundle runs from the start.
    fn run_solution(&self, input: &Path, expected: &Expected) -> Result<Outcome> {
        let Self { set: CaseSet { name, args, .. }, setup, .. } = self;
        let run =
            |program: &Program, expected: &Expected| setup.judge.run(program, input, expected);
        let timing = setup.timing.as_ref().filter(|_| self.size.is_some());
        let timed = timing.and_then(|timing| timing.run_bundle(name, args, |it| run(it, expected)));
        timed.unwrap_or_else(|| setup.judge_solution(name, args, expected, run))
    }

    /// The `--against` program, or else the reference.
    pub fn answerer(&self) -> Result<Program> {
        match self.oracle {
            Oracle::Against(command) => Ok(command.program.clone()),
            _ => self.setup.reference(&self.set.args),
        }
    }

    pub fn run_reference(&self, reference: &Program, input: &Path) -> Result<Outcome> {
        self.setup.judge.with_limits(self.limits).run(reference, input, &Expected::NO_ANSWER)
    }

    pub fn reference_name(&self) -> &'static str {
        match self.oracle {
            Oracle::Against(_) => "the --against program",
            _ => "the reference",
        }
    }

    pub fn solution_name(&self) -> &str {
        if self.setup.has_substitute() {
            "the --program command"
        } else {
            &self.set.problem.name
        }
    }

    /// Whether judging this dialogue takes an answer. A checker of an empty output can do without
    /// one, so it gets one only if there is a reference.
    fn needs_answer(&self, dialogue: &Outcome) -> bool {
        let has_reference = self.set.problem.has(Role::Reference);
        let is_compared = self.setup.judge.compares(&dialogue.output)
            && (has_reference || !dialogue.output.is_empty());
        dialogue.is_accepted() && (is_compared || matches!(self.oracle, Oracle::Against(_)))
    }
}
