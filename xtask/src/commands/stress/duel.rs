//! The solution against the reference, on one input.

use std::path::Path;

use anyhow::Result;

use crate::judge::{Expected, Outcome};
use crate::os::{scratch, Limits, Program, UserCommand};
use crate::project::{CaseSet, Role};
use crate::setup::Setup;

pub(super) struct Duel<'a> {
    pub set: CaseSet<'a>,
    pub setup: Setup<'a>,
    pub against: Option<&'a UserCommand>,
    /// The limits of the generator and the reference. A manifest's limits do not bind those two.
    pub limits: Limits,
}

pub(super) struct Finding {
    pub seed: u64,
    pub input: Vec<u8>,
    pub culprit: Culprit,
    pub expected: Expected,
    pub outcome: Outcome,
}

/// The program that a finding's verdict is about.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Culprit {
    Solution,
    Reference,
}

impl Duel<'_> {
    pub fn try_input(&self, seed: u64, input: Vec<u8>) -> Result<Option<Finding>> {
        let (file, judge) = (scratch::file(&input)?, &self.setup.judge);
        let solution = self.setup.solution(&self.set.args);
        let finding =
            |culprit, expected, outcome| Finding { seed, input, culprit, expected, outcome };

        // A dialogue comes first, since it may need no answer, and so no reference.
        let mut expected = Expected::NO_ANSWER;
        let dialogue = judge.interactor.as_ref().map(|_| judge.run(&solution, &file, &expected));
        let dialogue = dialogue.transpose()?;
        if dialogue.as_ref().is_none_or(|outcome| self.needs_answer(outcome)) {
            let outcome = self.run_reference(&self.answerer()?, &file)?;
            if !outcome.is_accepted() {
                return Ok(Some(finding(Culprit::Reference, expected, outcome)));
            }
            expected = Expected::printed_by(self.reference_name(), outcome.output);
        }
        let outcome = match dialogue {
            Some(outcome) => judge.compare(outcome, &file, &expected)?,
            None => judge.judge(&solution, &file, &expected)?,
        };
        Ok((!outcome.is_accepted()).then(|| finding(Culprit::Solution, expected, outcome)))
    }

    /// The program whose answers the solution is compared with.
    fn answerer(&self) -> Result<Program> {
        match self.against {
            Some(command) => Ok(command.program.clone()),
            None => self.setup.reference(&self.set.args),
        }
    }

    fn has_reference(&self) -> bool {
        self.set.problem.target(Role::Reference).is_ok()
    }

    pub fn run_reference(&self, reference: &Program, input: &Path) -> Result<Outcome> {
        self.setup.judge.with_limits(self.limits).run(reference, input, &Expected::NO_ANSWER)
    }

    pub fn reference_name(&self) -> &'static str {
        self.against.map_or("the reference", |_| "the --against program")
    }

    /// Whether judging this dialogue takes an answer. A checker of an empty output can do without
    /// one, so it gets one only if there is a reference.
    fn needs_answer(&self, dialogue: &Outcome) -> bool {
        let is_compared = self.setup.judge.compares(&dialogue.output)
            && (self.has_reference() || !dialogue.output.is_empty());
        dialogue.is_accepted() && (is_compared || self.against.is_some())
    }
}
