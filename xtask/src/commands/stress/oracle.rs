//! What says whether an output is right.

use anyhow::{Error, Result};

use super::args::Args;
use crate::judge::{AnswerNeed, NeedsAnswer};
use crate::os::UserCommand;
use crate::project::{Problem, Role};
use crate::setup::Setup;

pub(super) enum Oracle<'a> {
    Reference,
    Against(&'a UserCommand),
    /// The checker, with no answer.
    CheckerAlone,
    /// Under `--size` the reference is too slow, so the outputs may stay unchecked. It holds why a
    /// checker does not decide, if there is one.
    Nothing(Option<Error>),
}

impl<'a> Oracle<'a> {
    pub fn choose(args: &'a Args, problem: &Problem, setup: &Setup) -> Result<Self> {
        if let Some(command) = &args.against {
            return Ok(Self::Against(command));
        }
        let is_large = args.size.is_some();
        let asks_reference = !is_large && problem.has(Role::Reference);
        let Some(checker) = setup.judge.checker().filter(|_| !asks_reference) else {
            return Ok(if is_large { Self::Nothing(None) } else { Self::Reference });
        };
        let trial = match setup.judge.interactor {
            None => setup.checker_trial.ensure_may_decide_alone(&setup.judge, checker),
            Some(_) if is_large => setup.checker_trial.ensure_passed(&setup.judge, checker),
            // A dialogue shows only once it is played whether it needs an answer.
            Some(_) => Ok(()),
        };
        match trial {
            Ok(()) => Ok(Self::CheckerAlone),
            Err(reason) if is_large && checker.answer_need != AnswerNeed::Never => {
                Ok(Self::Nothing(Some(reason)))
            }
            Err(error) => Err(with_advice(problem, error)),
        }
    }
}

/// Advises a reference, if that would mend the `error`.
pub(super) fn with_advice(problem: &Problem, error: Error) -> Error {
    let command = problem.command_to_add(&[Role::Reference]);
    let advice = format!("there is no answer to check with: add a reference with {command}");
    NeedsAnswer::advise(error, &advice)
}
