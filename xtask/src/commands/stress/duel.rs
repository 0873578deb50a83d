//! The solution against its oracle, on one input.

use std::path::Path;

use anyhow::{Context, Error, Result};

use super::oracle::{with_advice, Oracle};
use crate::judge::{Expected, NeedsAnswer, Outcome};
use crate::os::{scratch, Limits, Program};
use crate::project::CaseSet;
use crate::setup::Setup;

/// Without `--size`, a seed also fixes the size: seeds 0, 100, 200... have size 1.
pub(super) const SIZES: u64 = 100;

const REFERENCE: &str = "the reference";

pub(super) struct Duel<'a> {
    pub set: CaseSet<'a>,
    pub setup: Setup<'a>,
    pub oracle: Oracle<'a>,
    /// The limits of the generator and the reference. A manifest's limits do not bind those two.
    pub limits: Limits,
    /// The size of every input, from `--size`.
    pub size: Option<u64>,
}

/// A program that gives the right answers.
pub(super) struct Answerer {
    pub program: Program,
    pub name: &'static str,
}

/// One input and its verdict. It is a *finding* if that is not AC.
pub(super) struct JudgedInput {
    pub seed: u64,
    pub input: Vec<u8>,
    pub culprit: Culprit,
    pub expected: Expected,
    pub outcome: Outcome,
    /// Whether there was an output to compare. A dialogue may leave none.
    pub has_output: bool,
    /// Why the checker has left the output unchecked, as it may under `--size`.
    pub unchecked: Option<Error>,
}

/// The program that a verdict is about.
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

    pub fn try_input(&self, seed: u64, input: Vec<u8>) -> Result<JudgedInput> {
        let file = scratch::file(&input)?;
        let judge = || {
            let (culprit, expected, mut outcome) = self.run_both(&file)?;
            let has_output = self.setup.judge.compares(&outcome.output);
            let compared = match (&self.oracle, culprit) {
                (Oracle::Nothing(_), _) | (_, Culprit::Reference) => Ok(()),
                _ => self.setup.compare(&mut outcome, &file, &expected),
            };
            let unchecked = match compared {
                Err(reason) if reason.is::<NeedsAnswer>() && self.size.is_some() => Some(reason),
                compared => {
                    compared.map(|()| None).map_err(|error| with_advice(self.set.problem, error))?
                }
            };
            anyhow::Ok(JudgedInput {
                seed,
                input,
                culprit,
                expected,
                outcome,
                has_output,
                unchecked,
            })
        };
        judge().with_context(|| format!("on seed {seed}"))
    }

    /// Runs the solution, and whatever gives its answer. The output is not yet compared.
    fn run_both(&self, input: &Path) -> Result<(Culprit, Expected, Outcome)> {
        // A dialogue comes first, since it may need no answer, and so no reference.
        let play = |_| self.run_solution(input, &Expected::NO_ANSWER);
        let dialogue = self.setup.judge.interactor.as_ref().map(play).transpose()?;
        let expected = match self.oracle {
            Oracle::Nothing(_) | Oracle::CheckerAlone => Expected::NO_ANSWER,
            _ if dialogue.as_ref().is_some_and(|outcome| !self.needs_answer(outcome)) => {
                Expected::NO_ANSWER
            }
            _ => {
                let answerer = self.answerer()?;
                let outcome = self.ask(&answerer, input)?;
                if !outcome.is_accepted() {
                    return Ok((Culprit::Reference, Expected::NO_ANSWER, outcome));
                }
                Expected::printed_by(answerer.name, outcome.output)
            }
        };
        let outcome = dialogue.map_or_else(|| self.run_solution(input, &expected), Ok)?;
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
    pub fn answerer(&self) -> Result<Answerer> {
        let Oracle::Against(command) = self.oracle else { return self.reference() };
        Ok(Answerer { program: command.program.clone(), name: self.answerer_name() })
    }

    pub fn reference(&self) -> Result<Answerer> {
        Ok(Answerer { program: self.setup.reference(&self.set.args)?, name: REFERENCE })
    }

    pub fn ask(&self, Answerer { program, .. }: &Answerer, input: &Path) -> Result<Outcome> {
        self.setup.judge.with_limits(self.limits).run(program, input, &Expected::NO_ANSWER)
    }

    pub fn answerer_name(&self) -> &'static str {
        match self.oracle {
            Oracle::Against(_) => "the --against program",
            _ => REFERENCE,
        }
    }

    pub fn solution_name(&self) -> &str {
        if self.setup.has_substitute() {
            "the --program command"
        } else {
            &self.set.problem.name
        }
    }

    /// Whether judging this dialogue takes an answer.
    fn needs_answer(&self, dialogue: &Outcome) -> bool {
        let is_compared = self.setup.judge.compares(&dialogue.output);
        dialogue.is_accepted() && (is_compared || matches!(self.oracle, Oracle::Against(_)))
    }
}
