//! Finds out whether a checker may decide without an answer.
//!
//! It is not enough that the checker does not fail. C++'s `ifstream` takes a missing ANSWER for an
//! empty one, and the checker may then refuse, or accept, every output.

use std::path::Path;

use anyhow::{ensure, Context, Result};

use crate::judge::{Expected, Judge, Verdict};
use crate::project::cases::{self, Case};
use crate::report::one_line;

/// The checker is tried on no more cases than this.
const MOST_CASES: usize = 10;

/// With no answer, it must accept the answers of the cases in `folder`, and refuse an empty output.
pub fn try_checker(judge: &Judge, folder: &Path) -> Result<()> {
    let checker = judge.checker().context("there is no checker")?;
    let cases = if folder.exists() { cases::find(folder)? } else { Vec::new() };
    let answer_of = |case: &Case| {
        let expected = case.input().and(case.expected()).ok().filter(|it| it.status == 0)?;
        expected.stdout.filter(|answer| !answer.trim_ascii().is_empty())
    };
    let mut has_tried = false;
    for (case, answer) in
        cases.iter().filter_map(|case| Some((case, answer_of(case)?))).take(MOST_CASES)
    {
        let name = format!("the case `{}`", one_line(&case.name));
        let accepts = |output: &[u8]| {
            let ruling = judge.check(checker, case.input()?, output, &Expected::NO_ANSWER);
            let (verdict, _) = ruling.with_context(|| format!("without ANSWER, on {name}"))?;
            anyhow::Ok(verdict == Verdict::Accepted)
        };
        ensure!(accepts(&answer)?, "without ANSWER it refuses the right output for {name}");
        ensure!(!accepts(b"")?, "without ANSWER it accepts an empty output for {name}");
        has_tried = true;
    }
    // The checker of a dialogue whose cases have no answers already does without one.
    ensure!(
        has_tried || judge.interactor.is_some(),
        "there is no case with an answer to try it on"
    );
    Ok(())
}
