//! Finds out whether a checker may decide without an answer.
//!
//! A trial on the problem's cases cannot prove that, but it catches many a checker that may not.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{anyhow, bail, ensure, Context, Result};

use crate::judge::{key_for_no_answer, AnswerNeed, Expected, Helper, Judge, NeedsAnswer, Verdict};
use crate::project::cases::{self, Case};
use crate::report::one_line;

/// The checker is tried on no more cases than this.
const MOST_CASES: usize = 10;

pub struct CheckerTrial {
    /// Where the problem's cases are.
    folder: PathBuf,
    result: OnceLock<Result<()>>,
}

impl CheckerTrial {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, result: OnceLock::new() }
    }

    /// Fails unless `checker` passes the trial and, if it is a command, the user has vouched for it.
    pub fn ensure_may_decide_alone(&self, judge: &Judge, checker: &Helper) -> Result<()> {
        let key = key_for_no_answer(judge.interactor.is_some());
        let reason = format!("a checker that is a command decides alone only with {key}");
        ensure!(checker.answer_need != AnswerNeed::Unknown, NeedsAnswer(reason));
        self.ensure_passed(judge, checker)
    }

    /// The trial is held only once.
    pub fn ensure_passed(&self, judge: &Judge, checker: &Helper) -> Result<()> {
        match self.result.get_or_init(|| try_checker(judge, checker, &self.folder)) {
            Ok(()) => Ok(()),
            Err(error) if error.is::<NeedsAnswer>() => bail!(NeedsAnswer(format!("{error:#}"))),
            Err(error) => bail!("{error:#}"),
        }
    }
}

/// With no answer, it must accept the answers of the cases in `folder`, and refuse an empty output.
fn try_checker(judge: &Judge, checker: &Helper, folder: &Path) -> Result<()> {
    let failed = |reason: String| match checker.answer_need {
        AnswerNeed::Never => anyhow!("`answer-optional` is set, but {reason}"),
        _ => anyhow!(NeedsAnswer(reason)),
    };
    let cases = if folder.exists() { cases::find(folder)? } else { Vec::new() };
    let answer_of = |case: &Case| {
        let expected = case.input().and(case.expected()).ok().filter(|it| it.status == 0)?;
        expected.stdout.filter(|answer| !answer.trim_ascii().is_empty())
    };
    let (key, mut has_tried) = (key_for_no_answer(judge.interactor.is_some()), false);
    for (case, answer) in
        cases.iter().filter_map(|case| Some((case, answer_of(case)?))).take(MOST_CASES)
    {
        let name = format!("the case `{}`", one_line(&case.name));
        let accepts = |output: &[u8]| {
            let ruling = judge.check(checker, case.input()?, output, &Expected::NO_ANSWER);
            let (verdict, _) = ruling.with_context(|| format!("without ANSWER, on {name}"))?;
            anyhow::Ok(verdict == Verdict::Accepted)
        };
        let fault = |what| failed(format!("without ANSWER the checker {what} for {name}"));
        let has_accepted = accepts(&answer).map_err(|error| match checker.answer_need {
            AnswerNeed::Never => anyhow!("{error:#}\nit ran with no answer because of {key}"),
            _ => error,
        });
        ensure!(has_accepted?, fault("rejects the right output"));
        // Many a checker crashes on an empty output, which is no acceptance either.
        ensure!(!accepts(b"").unwrap_or(false), fault("accepts an empty output"));
        has_tried = true;
    }
    // The checker of a dialogue whose cases have no answers already does without one.
    let no_case = "there is no case with an answer to try the checker on: give one case its answer";
    ensure!(has_tried || judge.interactor.is_some(), failed(no_case.into()));
    Ok(())
}
