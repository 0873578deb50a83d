//! Tries the program that gave a finding its answer on the stored cases, since it may be the one
//! that is wrong.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{bail, Result};

use super::duel::{Answerer, Duel};
use crate::judge::{input_report, Expected, Outcome, Verdict};
use crate::os::{signals, Limits, Program};
use crate::project::cases::Case;
use crate::report::{indented, one_line, print_stderr};

const MOST_CASES: usize = 10;

/// A reference may be far too slow for a case, so each run is cut short, and so are all together.
const SECONDS_FOR_A_RUN: f64 = 0.5;
const TIME_FOR_ALL: Duration = Duration::from_secs(2);

/// Fails if one of the smallest cases speaks against the `answerer`.
pub(super) fn ensure_believable(duel: &Duel, answerer: &Answerer) -> Result<()> {
    let (Duel { set, .. }, name) = (duel, answerer.name);
    let mut cases = set.cases()?;
    cases.retain(|case| case.args().is_ok_and(|args| args == set.args));
    cases.sort_by_cached_key(|case| Some(case.input().ok()?.metadata().ok()?.len()));
    let deadline = Instant::now() + TIME_FOR_ALL;
    for (case, input, stored) in cases.iter().filter_map(with_plain_answer).take(MOST_CASES) {
        if let Some(failure) = dispute(duel, answerer, input, &stored, deadline) {
            let (solution, verdict) = (duel.solution_name(), failure.verdict);
            bail!(
                "{name} may be at fault, and not {solution}\n\
                 on the case {}, {solution} passes with the stored answer, but gets {verdict} with \
                 {name}'s:\n{}\n\
                 a reference that suits only small inputs should panic on others",
                one_line(format_args!("{set}/{}", case.name)),
                indented(&format!("{}\n{}", failure.report(), input_report(input))),
            );
        }
        if signals::has_come() {
            print_stderr(format_args!("note: Ctrl-C came before {name} was tried on the cases"));
            break;
        }
    }
    Ok(())
}

/// The case with its input and its answer, unless it is faulty or about an error.
fn with_plain_answer(case: &Case) -> Option<(&Case, &Path, Expected)> {
    let (input, stored) = (case.input().ok()?, case.expected().ok()?);
    let is_plain = stored.stdout.is_some() && stored.stderr.is_none() && stored.status == 0;
    is_plain.then_some((case, input, stored))
}

/// How the solution fails with the `answerer`'s answer, if it passes with the `stored` one. A run
/// that gives no verdict says nothing against anyone.
///
/// The `answerer`'s output is never judged itself. It may be right as an answer and not as an
/// output, as when it is only the YES or NO that a checker needs.
fn dispute(
    duel: &Duel,
    answerer: &Answerer,
    input: &Path,
    stored: &Expected,
    deadline: Instant,
) -> Option<Outcome> {
    let judge = &duel.setup.judge;
    let run = |program: &Program, limits: Limits, expected: &Expected| {
        let brief = judge.with_limits(Limits { seconds: SECONDS_FOR_A_RUN, ..limits });
        let is_due = Instant::now() < deadline;
        is_due.then(|| brief.run(program, input, expected))?.ok().filter(Outcome::is_accepted)
    };
    let answer = run(&answerer.program, duel.limits, &Expected::NO_ANSWER)?.output;
    if stored.stdout.as_ref() == Some(&answer) {
        return None;
    }
    let mut with_stored = run(&duel.setup.solution(&duel.set.args), judge.limits, stored)?;
    let mut with_theirs = with_stored.clone();
    judge.compare(&mut with_stored, input, stored).ok()?;
    judge.compare(&mut with_theirs, input, &Expected::printed_by(answerer.name, answer)).ok()?;
    let is_refused =
        matches!(with_theirs.verdict, Verdict::WrongAnswer | Verdict::PresentationError);
    (with_stored.is_accepted() && is_refused).then_some(with_theirs)
}
