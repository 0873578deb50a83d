//! The report on a finding.

use tempfile::TempPath;

use super::duel::{Culprit, Duel, Trial};
use super::oracle::Oracle;
use crate::judge::CHECKED_ALONE;
use crate::os::{scratch, signals};
use crate::report::{indented, print_stdout};

/// Which program failed, and on which input.
pub(super) fn origin(duel: &Duel, Trial { seed, culprit, .. }: &Trial) -> String {
    let name = match culprit {
        Culprit::Reference => duel.reference_name(),
        Culprit::Solution => duel.solution_name(),
    };
    format!("from {name} at size {}, seed {seed}", duel.size_of(*seed))
}

/// Prints the verdict, its reason, and any cause that the debug build shows.
pub(super) fn verdict(duel: &Duel, finding: &Trial) {
    let Trial { input, culprit, expected, outcome, .. } = finding;
    outcome.verdict.print(format_args!(" {}", origin(duel, finding)));
    print_stdout(indented(&outcome.report()));
    if matches!(duel.oracle, Oracle::CheckerAlone) && duel.setup.judge.interactor.is_some() {
        print_stdout(indented(CHECKED_ALONE));
    }
    if *culprit == Culprit::Solution && !signals::has_come() {
        let explain = |file: TempPath| duel.setup.explain(outcome, &duel.set.args, &file, expected);
        if let Some(cause) = scratch::file(input).ok().and_then(explain) {
            print_stdout(indented(&cause));
        }
    }
}
