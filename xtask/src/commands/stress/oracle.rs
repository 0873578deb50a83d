//! What says whether an output is right.

use anyhow::{ensure, Context, Result};

use super::args::Args;
use crate::judge::{Comparison, Helper, Judge, Verdict};
use crate::os::UserCommand;
use crate::project::cases::Case;
use crate::project::{CaseSet, Role};
use crate::report::one_line;

/// The checker is tried on no more cases than this.
const MOST_CASES: usize = 10;

#[derive(Clone, Copy)]
pub(super) enum Oracle<'a> {
    Reference,
    Against(&'a UserCommand),
    /// The checker, with an empty answer.
    CheckerAlone,
    /// Under `--size` the reference is too slow, so the outputs may stay unchecked.
    Nothing,
}

impl<'a> Oracle<'a> {
    pub fn choose(args: &'a Args, set: &CaseSet, judge: &Judge) -> Result<Self> {
        if let Some(command) = &args.against {
            return Ok(Self::Against(command));
        }
        let otherwise = if args.size.is_some() { Self::Nothing } else { Self::Reference };
        let asks_reference = args.size.is_none() && set.problem.has(Role::Reference);
        // A Kattis interactor leaves nothing to a checker.
        let (Comparison::Checker(checker), true) =
            (&judge.comparison, !asks_reference && judge.compares(b""))
        else {
            return Ok(otherwise);
        };
        let is_dialogue = judge.interactor.is_some();
        match ensure_needs_no_answer(checker, set, is_dialogue) {
            Ok(()) => Ok(Self::CheckerAlone),
            // A dialogue asks for the reference later, if it turns out to need one.
            Err(_) if args.size.is_some() || is_dialogue => Ok(otherwise),
            Err(reason) => Err(reason.context(format!(
                "the checker cannot decide alone, so add a reference with {}",
                set.problem.command_to_add(&[Role::Reference])
            ))),
        }
    }
}

/// A checker that needs the answer would refuse, or accept, every output.
fn ensure_needs_no_answer(checker: &Helper, set: &CaseSet, is_dialogue: bool) -> Result<()> {
    let cases = set.cases()?;
    let answer_of = |case: &Case| {
        let expected = case.expected().ok().filter(|expected| expected.status == 0)?;
        let is_usable = case.input().is_ok() && case.args().ok()? == set.args;
        expected.stdout.filter(|answer| is_usable && !answer.trim_ascii().is_empty())
    };
    let mut has_tried = false;
    for (case, answer) in
        cases.iter().filter_map(|case| Some((case, answer_of(case)?))).take(MOST_CASES)
    {
        let name = format!("{set}/{}", one_line(&case.name));
        let accepts = |output: &[u8]| {
            let ruling = checker.check(case.input()?, output, b"");
            let (verdict, _) = ruling.with_context(|| format!("with an empty ANSWER on {name}"))?;
            anyhow::Ok(verdict == Verdict::Accepted)
        };
        ensure!(accepts(&answer)?, "with an empty ANSWER it refuses the right output for {name}");
        ensure!(!accepts(b"")?, "with an empty ANSWER it accepts an empty output for {name}");
        has_tried = true;
    }
    // The checker of a dialogue whose cases have no answers already does without one.
    ensure!(has_tried || is_dialogue, "testdata/{set} has no case with an answer to try it on");
    Ok(())
}
