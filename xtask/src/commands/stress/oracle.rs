//! What says whether an output is right.

use anyhow::{Error, Result};

use super::args::Args;
use crate::os::UserCommand;
use crate::project::{Problem, Role};
use crate::setup::Setup;

#[derive(Clone, Copy)]
pub(super) enum Oracle<'a> {
    Reference,
    Against(&'a UserCommand),
    /// The checker, with no answer.
    CheckerAlone,
    /// Under `--size` the reference is too slow, so the outputs may stay unchecked.
    Nothing,
}

impl<'a> Oracle<'a> {
    pub fn choose(args: &'a Args, problem: &Problem, setup: &Setup) -> Result<Self> {
        if let Some(command) = &args.against {
            return Ok(Self::Against(command));
        }
        let otherwise = if args.size.is_some() { Self::Nothing } else { Self::Reference };
        let asks_reference = args.size.is_none() && problem.has(Role::Reference);
        if asks_reference || setup.judge.checker().is_none() {
            return Ok(otherwise);
        }
        match setup.try_checker() {
            Ok(()) => Ok(Self::CheckerAlone),
            // A dialogue asks for the reference later, if it turns out to need one.
            Err(_) if args.size.is_some() || setup.judge.interactor.is_some() => Ok(otherwise),
            Err(reason) => Err(needs_reference(problem, reason)),
        }
    }
}

pub(super) fn needs_reference(problem: &Problem, reason: Error) -> Error {
    let command = problem.command_to_add(&[Role::Reference]);
    reason.context(format!("this checker needs an answer, so add a reference with {command}"))
}
